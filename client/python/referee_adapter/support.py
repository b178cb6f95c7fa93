"""What a staff's game offers its bots, in its folder `bots`."""

import os
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any, Set

FOLDER = "bots"
WRAPPER = "wrapper.py"


def module_names(folder: str) -> Set[str]:
    """Those that a bot may import. `folder` is empty if the game offers nothing."""
    names = {name[:-3] if name.endswith(".py") else name
             for name in (os.listdir(folder) if folder else ()) if name != WRAPPER
             and (name.endswith(".py") or os.path.isdir(os.path.join(folder, name)))}
    return {name for name in names if name.isidentifier() and not name.startswith("__")}


def load_wrapper(folder: str) -> Any:
    """Its class Bot, which is made from the course's player class."""
    module = ModuleType("wrapper")
    module.__file__ = os.path.join(folder, WRAPPER)
    SourceFileLoader(module.__name__, module.__file__).exec_module(module)
    return module.Bot
