"""The `referee` package that is lent to entries without one."""

from adapter_rig import course_bot

CHECKS = """
import copy, numpy
from referee.board import Board, _CAPTURE_PATTERNS
from referee.game import COLOURS, Game, IllegalActionException, play, _ACTION_PLACE, _ACTION_STEAL
from referee.log import comment
from referee.player import PlayerWrapper

def after(size, *moves):
    game = Game(size)
    for move in moves:
        action = (_ACTION_PLACE,) + move if move else _ACTION_STEAL
        game.update(COLOURS[game.nturns % 2], action)
    return game

def refused(size, *moves):
    try:
        after(size, *moves)
    except IllegalActionException:
        return True

assert refused(3, (1, 1)) and not refused(4, (1, 1)) and refused(3, (0, 3)) and refused(3, ())
assert refused(3, (0, 0), (0, 0)) and refused(3, (0, 0), (0, 1), ()) and refused(3, (0, True))

stolen = after(3, (0, 2), ()).board
assert (stolen[2, 0], stolen[0, 2], stolen._data[2][0]) == ("blue", None, 2)

game = after(4, (0, 0), (0, 1), (3, 3), (1, 0), (1, 1))
assert sorted(game.last_captures) == [(0, 1), (1, 0)] and not game.board.is_occupied((0, 1))
assert isinstance(game.last_captures[0][0], numpy.integer) and len(_CAPTURE_PATTERNS) == 12
assert copy.deepcopy(game).board.digest() == game.board.digest()

won = after(3, (0, 0), (0, 2), (1, 0), (1, 2), (2, 0))
assert won.over() and won.end() == "winner: red" and won.result_cluster == {(0, 0), (1, 0), (2, 0)}

class Narrow(Board):
    def inside_bounds(self, coord):
        return coord[1] == 1 and super().inside_bounds(coord)

assert Board(3)._coord_neighbours((0, 1)) == [(1, 0), (1, 1), (0, 2), (0, 0)]
assert Narrow(3)._coord_neighbours((0, 1)) == [(1, 1)]

class Column:
    def __init__(self, colour, n):
        self.moves = [("PLACE", r, 0 if colour == "red" else 2) for r in range(n)]
    def action(self):
        return self.moves.pop()
    def turn(self, player, action):
        pass

players = [PlayerWrapper(name, (__name__, "Column")) for name in "ab"]
assert play(players, 3) == "winner: red"
comment("one\\ntwo", depth=1)
"""


def test_the_lent_package_follows_the_rules(numpy_rig):
    match = numpy_rig.host(course_bot(top=CHECKS))
    assert match.greeting["libraries"] == ["numpy"]
    assert match.first_answer()["type"] == "action", match.log
    assert match.log.endswith("*   one\n*   two\n")


def test_an_entrys_own_package_comes_first_and_ours_fills_its_gaps(rig):
    bot = course_bot('return "PLACE", 0, Q', top="from referee.board import Q\nimport referee.log")
    rig.write({"referee/board.py": "Q = 3", "team/__init__.py": bot})
    assert rig.action_of(rig.describe()) == ["PLACE", 0, 3]


def test_a_folder_that_is_only_called_referee_does_not_count(rig):
    rig.write({"referee/main.c": ""})
    match = rig.host(course_bot(top="from referee.log import comment\ncomment('hello')"))
    assert match.first_answer()["type"] == "action" and match.log == "* hello\n"
