"""Cachex bots in the course's own form, through `referee play`."""

import json
import sys
import textwrap

import pytest

from harness.programs import play, verdicts

PLAYER = """
class Player:
    def __init__(self, player, n):
        self.colour = player
        self.moves = [("PLACE", r, 0) for r in range(n)]

    def action(self):
        return self.moves.pop(0)

    def turn(self, player, action):
        pass
"""
# Stays out of the way of PLAYER, on a board of size 3.
BYSTANDER = PLAYER.replace("r, 0)", "r, 2)")


def changed(methods):
    body = textwrap.indent(textwrap.dedent(methods), "    ")
    return f"{PLAYER}\n\nclass Player(Player):\n{body}"


@pytest.fixture
def bystander(write_bot):
    return write_bot("elsewhere/bystander.py", BYSTANDER)


@pytest.mark.parametrize("spelling", ["team", "team/", "./team", "team.player:Player"])
@pytest.mark.slow(keep=2)
def test_a_package_plays_however_it_is_named(spelling, write_bot, bystander, tmp_path):
    write_bot("team/__init__.py", "from .player import Player")
    write_bot("team/player.py", "import team.helpers\n" + PLAYER)
    write_bot("team/helpers.py", "")
    record = play("cachex", spelling, bystander, "--size", "3", cwd=tmp_path)
    assert record["state"]["board"] == ["r.b", "r.b", "r.."]
    assert record["result"]["winners"] == [0]


def test_a_bot_runs_beside_its_package(write_bot, bystander, tmp_path):
    write_bot("team/book.txt", "opening")
    write_bot("team/__init__.py", "assert open('team/book.txt').read() == 'opening'\n" + PLAYER)
    assert verdicts(play("cachex", tmp_path / "team", bystander, "--size", "3")) == ["ok", "ok"]


def test_a_bot_hears_of_every_move_and_prints_to_its_log(write_bot, bystander, tmp_path):
    path = write_bot("ada.py", changed("""
        def turn(self, player, action):
            print(self.colour, player, action)
    """))
    record = play("cachex", bystander, path, "--size", "3", "--logs", tmp_path / "logs")
    [log] = (tmp_path / "logs").glob("*ada*")
    assert len(record["events"]) == 5
    assert log.read_text().splitlines() == [
        f"blue {('red', 'blue')[event['seat']]} {tuple(event['action'])}"
        for event in record["events"]
    ]


def test_the_bare_word_steals(write_bot, bystander):
    path = write_bot("thief.py", PLAYER.replace("self.moves = [", "self.moves = ['STEAL'] + ["))
    record = play("cachex", bystander, path, "--size", "3")
    assert record["events"][1]["action"] == ["STEAL"]


@pytest.mark.parametrize("action, named", [
    ('["PLACE", 0, 0]', "list"), ('("PLACE", 0.0, 0)', "float"), ("None", "NoneType"),
    ('("PLACE", 1, 1)', "centre"),
])
def test_an_illegal_action_is_explained(action, named, write_bot):
    path = write_bot("bot.py", changed(f"def action(self): return {action}"))
    seat = play("cachex", path, "random", "--size", "3")["result"]["seats"][0]
    assert seat["verdict"] == "illegal-action"
    assert named in seat["detail"]


@pytest.mark.parametrize("method, turn", [("__init__", 0), ("action", 1), ("turn", 3)])
def test_an_exception_is_a_crash_with_the_bots_traceback(method, turn, write_bot):
    path = write_bot("bot.py", changed(f"def {method}(*_): raise KeyError('lost')"))
    record = play("cachex", path, "random", "--size", "3")
    assert record["events"][-1] == {"turn": turn, "seat": 0, "forfeit": "crash"}
    detail = record["result"]["seats"][0]["detail"]
    assert "KeyError: 'lost'" in detail and "bot.py" in detail
    assert "referee_adapter" not in detail


def test_the_bots_random_numbers_follow_the_seed(write_bot):
    path = write_bot("bot.py", "import random\n" + changed("""
        def action(self):
            return ("PLACE", random.randrange(14), random.randrange(14))
    """))
    first, again = (play("cachex", path, "random", "--size", "14", "--seed", "1") for _ in "12")
    assert first["events"] == again["events"]


def test_python_chooses_the_interpreter(write_bot, bystander, tmp_path):
    python = tmp_path / "bin" / "my-python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    path = write_bot("ada.py", "import json, sys\nprint(json.dumps(sys.executable))\n" + PLAYER)
    play("cachex", path, bystander, "--size", "3", "--python", python, "--logs", tmp_path / "logs")
    [log] = (tmp_path / "logs").glob("*ada*")
    assert json.loads(log.read_text()) == str(python)
