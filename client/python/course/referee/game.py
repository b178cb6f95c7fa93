"""The rules of Cachex, for bots that search with them."""

import collections
import logging
import sys  # noqa: F401 (bots get this and islice by `import *`)
import time
from itertools import islice  # noqa: F401
from typing import Any, Callable, List, Optional, Sequence, Set, TextIO, Tuple

from .board import Board
from .log import comment

GAME_NAME = "Cachex"
COLOURS = ("red", "blue")
NUM_PLAYERS = len(COLOURS)

_PLAYER_TURN_ORDER = list(COLOURS)
_PLAYER_AXIS = {colour: axis for axis, colour in enumerate(COLOURS)}
_ACTION_PLACE = "PLACE"
_ACTION_STEAL = "STEAL"
_ACTION_TYPES = {(_ACTION_PLACE, int, int), (_ACTION_STEAL,)}
_MAX_REPEAT_STATES = 7
_MAX_TURNS = 343
_RED_SYM, _BLUE_SYM, _CAPTURE_SYM = "r", "b", "X"

_Action = Tuple[Any, ...]


class IllegalActionException(Exception):
    """Game.update was given an action that the rules forbid."""


class Game:
    """A game in progress. `result` is None, then "winner: COLOUR" or "draw: REASON"."""

    def __init__(self, n: int, log_filename: Optional[str] = None,
                 log_file: Optional[TextIO] = None) -> None:
        self.board = Board(n)
        self.nturns = 0
        self.last_captures: List[Tuple[Any, Any]] = []
        self.last_coord = (-1, -1)
        self.history = collections.Counter([self.board.digest()])
        self.result: Optional[str] = None
        self.result_cluster: Set[Tuple[Any, Any]] = set()

        self.logger = logging.getLogger(log_filename)
        self.handler: Optional[logging.Handler] = None  # only a file that we opened and must close
        if log_file is not None:
            self._log_to(logging.StreamHandler(log_file))
        elif log_filename is not None:
            self.handler = logging.FileHandler(log_filename, "w")
            self._log_to(self.handler)

    def update(self, player: str, action: Any) -> _Action:
        """Play an action and return it as a plain tuple, or raise IllegalActionException."""
        if player != self._turn_player():
            self._illegal_action(action, f"{self._turn_player()} is to move, not {player}.")
        move = tuple(action) if isinstance(action, tuple) and action else (action,)
        if not isinstance(move[0], str) or (move[0], *map(type, move[1:])) not in _ACTION_TYPES:
            self._illegal_action(move, 'An action is ("PLACE", int, int) or ("STEAL",).')

        if move[0] == _ACTION_PLACE:
            self._validate_place(move)
            cell = (move[1], move[2])
            self.last_captures = self.board.place(player, cell)
            self.last_coord = cell
        else:
            self._validate_steal(move)
            self.board.swap()
            self.last_coord = (-1, -1)
        self._turn_detect_end(player, move)
        if self.logger.isEnabledFor(logging.INFO):
            self.logger.info("turn %d: %s: %s", self.nturns, player, _FORMAT_ACTION(move))
        return move

    def over(self) -> bool:
        return self.result is not None

    def end(self) -> Optional[str]:
        """The result. If there is one, it is logged, and the log is closed."""
        if self.result:
            self.logger.info(self.result)
            self.close()
        return self.result

    def close(self) -> None:
        handler, self.handler = self.handler, None
        if handler is not None:
            self.logger.removeHandler(handler)
            handler.close()

    def _log_to(self, handler: logging.Handler) -> None:
        self.logger.setLevel(logging.INFO)
        self.logger.addHandler(handler)

    def _turn_player(self) -> str:
        return _PLAYER_TURN_ORDER[self.nturns % NUM_PLAYERS]

    def _validate_steal(self, action: _Action) -> None:
        if self.nturns != 1:
            self._illegal_action(action, "STEAL is legal only as Blue's first move.")

    def _validate_place(self, action: _Action) -> None:
        _, r, q = action
        size = self.board.n
        if not self.board.inside_bounds((r, q)):
            self._illegal_action(action, f"({r}, {q}) is off a board of size {size}.")
        if self.nturns == 0 and size % 2 == 1 and r == q == size // 2:
            self._illegal_action(action, "The first stone may not go in the centre.")
        if self.board.is_occupied((r, q)):
            self._illegal_action(action, f"({r}, {q}) is occupied.")

    def _illegal_action(self, action: Any, message: str) -> None:
        self.logger.info("error: %s: illegal action %r", self._turn_player(), action)
        self.close()
        raise IllegalActionException(message.strip())

    def _turn_detect_end(self, player: str, action: _Action) -> None:
        """Count the turn just played, and set `result` if it ended the game."""
        position = self.board.digest()
        self.history[position] += 1
        self.nturns += 1

        size = self.board.n
        if self.nturns >= 2 * size - 1:  # before this, nobody has enough stones
            _, r, q = action
            group = self.board.connected_coords((r, q))
            lines = {cell[_PLAYER_AXIS[player]] for cell in group}
            if 0 in lines and size - 1 in lines:
                self.result = f"winner: {player}"
                self.result_cluster = set(group)
                return
        if self.history[position] >= _MAX_REPEAT_STATES:
            self.result = f"draw: one position came up {_MAX_REPEAT_STATES} times"
        elif self.nturns >= _MAX_TURNS:
            self.result = f"draw: nobody won in {_MAX_TURNS} turns"


def play(players: Sequence[Any], n: int = 5, delay: float = 0, print_state: bool = True,
         use_debugboard: bool = False, use_colour: bool = False, use_unicode: bool = False,
         log_filename: Optional[str] = None, log_file: Optional[TextIO] = None,
         out_function: Callable[..., None] = comment) -> Optional[str]:
    """Play a game between two referee.player.PlayerWrapper objects, and return its result."""
    game = Game(n, log_filename, log_file)
    for colour, player in zip(COLOURS, players):
        player.init(colour, n)
    while not game.over():
        mover = players[game.nturns % NUM_PLAYERS]
        action = game.update(mover.colour, mover.action())
        if print_state:
            out_function(_RENDER(game, f"after turn {game.nturns}", use_debugboard))
        for player in players:
            player.turn(mover.colour, action)
        time.sleep(max(delay, 0))
    return game.end()


def _RENDER(game: Game, message: str = "", use_debugboard: bool = False, use_colour: bool = False,
            use_unicode: bool = False) -> str:
    """A plain picture of the board, with r = 0 at the bottom."""
    symbols = {None: ".", "red": _RED_SYM, "blue": _BLUE_SYM}
    captured = game.last_captures if use_debugboard else []
    size = game.board.n
    rows = [" " * r + " ".join(_CAPTURE_SYM if (r, q) in captured else symbols[game.board[r, q]]
                               for q in range(size)) for r in reversed(range(size))]
    return "\n".join([message, *rows, ""])


def _FORMAT_ACTION(action: Any) -> str:
    """An action as the course's log files spell it."""
    if action == _ACTION_STEAL or action[0] == _ACTION_STEAL:
        return "STEAL first move"
    return f"PLACE token in cell {tuple(action[1:])}"
