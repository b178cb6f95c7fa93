"""Loads a bot's libraries ahead of it, so that their time and memory are not charged to it."""

import re
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any, List

from .. import support
from ..origins import OPTIONAL_PARTS, OTHER_PLATFORMS, OTHER_VERSIONS, Rule, is_standard, top_name
from ..plan import Plan

# Importing one of these does something: it prints, opens a window or starts a program.
_ACTIVE_MODULES = {"antigravity", "this", "__hello__", "__phello__", "idlelib", "turtledemo",
                   "test"}

# Debian's Python has only a stub of distutils, unless a further package is installed.
_MAIN_MODULES = {"distutils": "distutils.core"}

# The course's referee has loaded these by the time it imports a bot, and bots rely on that.
_REFEREE_MODULES = ("referee.log", "referee.board", "referee.game")


class Missing(Exception):
    """The machine lacks a library that the bot may use."""


def preload(plan: Plan) -> List[str]:
    """Returns the top-level libraries that loaded, apart from the standard ones."""
    for module in plan.required:
        _require(module)
    for module, names in plan.libraries.items():
        if top_name(module) == "referee" and not plan.lend_referee:
            continue
        _try_loading(module, names)

    tops = set(map(top_name, [*plan.libraries, *plan.required]))
    if plan.lend_referee and "referee" in tops:
        for module in _REFEREE_MODULES:
            _try_loading(module, [])
    return sorted(top for top in tops - {"referee"} if top in sys.modules and not is_standard(top))


def load_wrapper(plan: Plan) -> Any:
    try:
        return support.load_wrapper(plan.support) if plan.is_wrapped else None
    except (Exception, SystemExit) as error:
        raise Missing(f"the game's wrapper for bots cannot be loaded: {ascii(error)[:300]}")


def find_lacking(plan: Plan) -> List[str]:
    """What the bot may ask for by a computed name, and this interpreter does not have.

    It is found now because the host believes nothing of the kind once the bot's code has run.
    """
    if not plan.rule or not plan.imports_by_name:
        return []
    signs = {**{name: name for name in Rule(plan.rule).names}, **OPTIONAL_PARTS}
    return sorted(name for name, sign in signs.items() if not _is_installed(sign))


def _is_installed(name: str) -> bool:
    return name in sys.builtin_module_names or PathFinder.find_spec(name) is not None


def _require(module: str) -> None:
    library = top_name(module)
    if library in _ACTIVE_MODULES:
        if library in OPTIONAL_PARTS and not _is_installed(library):
            raise _missing(library, "does not have it")
        return
    try:
        import_module(_MAIN_MODULES.get(library, library))
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == library:
            raise _missing(library, "does not have it")
        unread = re.search(r"(\S+): cannot open shared object file", str(error))
        if unread:
            raise Missing(f"the bot needs {library}, which is installed, but cannot load "
                          f"{unread.group(1)}: add that library's folder to LD_LIBRARY_PATH")
        raise _missing(library, f"cannot load it ({ascii(error)[:300]})")
    if "__main__" not in module.split("."):
        _require_dependencies(module)


def _require_dependencies(module: str) -> None:
    """A part that the library does not have is the bot's mistake, but not what a part needs."""
    try:
        import_module(module)
    except ModuleNotFoundError as error:
        needed = top_name(error.name or module)
        if needed != top_name(module) and needed not in OTHER_PLATFORMS:
            raise Missing(f"the bot needs {module}, which needs {needed}, and {sys.executable} "
                          "does not have it: install it, or name another Python with --python PATH")
    except (Exception, SystemExit):
        pass  # the bot will meet the same failure


def _missing(library: str, problem: str) -> Missing:
    if library in ("tkinter", "turtle"):
        remedy = "install it (on Debian, apt install python3-tk)"
    elif is_standard(library) or library in OTHER_VERSIONS:
        remedy = "install that part of the standard library"
    else:
        remedy = (f"install it (on Debian, apt install python3-{library}; elsewhere, pip install "
                  f"{library})")
    return Missing(f"the bot needs {library}, and {sys.executable} {problem}: {remedy}, or name "
                   "another Python with --python PATH")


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
