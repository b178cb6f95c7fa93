"""Imports a game's class, and describes it."""

import os
import sys
import types
from typing import Any, Dict

from .. import support

MODULE = "game"
_METHODS = ("to_move", "legal", "play", "state", "scores")
_DEFAULTS = {"settings": {}, "most_turns": 10000, "cpu_seconds": 60, "answer_seconds": 10}


class Breach(Exception):
    """The rules break their contract, in a way that no traceback would explain."""


def load_class(path: str) -> Any:
    if os.path.basename(path) == MODULE + ".py":
        folder = os.path.dirname(path)
        sys.path[:0] = [folder, os.path.join(folder, support.FOLDER)]
    module = sys.modules[MODULE] = types.ModuleType(MODULE)
    module.__file__ = path
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    exec(code, vars(module))
    game_class = getattr(module, "Game", None)
    if not isinstance(game_class, type):
        raise Breach(f"{os.path.basename(path)} has no `class Game`")
    missing = [name + "()" for name in _METHODS if not hasattr(game_class, name)]
    if missing:
        raise Breach(f"its class Game lacks {', '.join(missing)}")
    return game_class


def attribute(game_class: Any, name: str) -> Any:
    return getattr(game_class, name, _DEFAULTS[name])


def describe(game_class: Any) -> Dict[str, Any]:
    players = getattr(game_class, "players", 2)
    return {
        "title": getattr(game_class, "title", None),
        "players": [players, players] if isinstance(players, int) else players,
        **{name: attribute(game_class, name) for name in _DEFAULTS},
        "withdraws": hasattr(game_class, "withdraw"),
        "hidden": getattr(game_class, "hidden", False) is True or hasattr(game_class, "shown"),
    }
