"""Loads a bot's libraries ahead of it, so that their time and memory are not charged to it."""

import sys
from importlib import import_module
from types import ModuleType
from typing import List

from ..origins import COURSE_LIBRARIES, is_standard
from ..plan import Plan

# Importing one of these does something: it prints, opens a window or starts a program.
_ACTIVE_MODULES = {"antigravity", "this", "__hello__", "__phello__", "idlelib", "turtledemo",
                   "test"}

# The course's referee has loaded these by the time it imports a bot, and bots rely on that.
_REFEREE_MODULES = ("referee.log", "referee.board", "referee.game")


class Missing(Exception):
    """The machine lacks a library that the course promises."""


def is_unlisted(library: str) -> bool:
    return library not in COURSE_LIBRARIES


def preload(plan: Plan) -> List[str]:
    """Returns the top-level libraries that loaded, apart from the standard ones."""
    for library in plan.required:
        _require(library)
    for module, names in plan.libraries.items():
        if module.partition(".")[0] == "referee" and not plan.lend_referee:
            continue
        _try_loading(module, names)

    tops = {module.partition(".")[0] for module in plan.libraries}.union(plan.required)
    if plan.lend_referee and "referee" in tops:
        for module in _REFEREE_MODULES:
            _try_loading(module, [])
    return sorted(top for top in tops - {"referee"} if top in sys.modules and not is_standard(top))


def _require(library: str) -> None:
    try:
        import_module(library)
    except Exception as error:
        absent = isinstance(error, ModuleNotFoundError) and error.name == library
        problem = "does not have it" if absent else f"cannot load it ({ascii(error)[:300]})"
        raise Missing(
            f"the bot needs {library}, and {sys.executable} {problem}: install it (on Debian, "
            f"apt install python3-{library}; elsewhere, pip install {library}), or name another "
            "Python with --python PATH")


def _try_loading(module: str, names: List[str]) -> None:
    parts = module.split(".")
    if parts[0] in _ACTIVE_MODULES or "__main__" in parts:
        return
    for name in [""] + names:
        try:
            _reach(import_module(module), name)
        except (Exception, SystemExit):
            if not name:
                return  # the bot will meet the same failure, if it really imports this


def _reach(module: ModuleType, dotted: str) -> None:
    """Load the subpackages along `dotted`, as `from module import ...` would."""
    if dotted == "*":
        __import__(module.__name__, fromlist=["*"])
        return
    for part in dotted.split("."):
        if part in ("", "__main__") or not hasattr(module, "__path__"):
            return
        if not hasattr(module, part):
            import_module(f"{module.__name__}.{part}")
        module = getattr(module, part)
        if not isinstance(module, ModuleType):
            return
