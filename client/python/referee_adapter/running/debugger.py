"""Puts breakpoint() and pdb on the user's terminal, since a bot's own streams lead elsewhere.

Without a terminal the bot plays on: a forgotten breakpoint is no reason to lose a marked game.
"""

import functools
import os
import sys
from importlib.machinery import ModuleSpec
from typing import Any, Optional, TextIO, Tuple

from .patching import patching_spec

_NO_TERMINAL = ("[a breakpoint was skipped: to stop there, play from a terminal with the flags "
                "--no-sandbox --cpu none]")
_CLOCKS = "[the bot's clock runs while it is stopped, unless you gave --cpu none]"


def install() -> None:
    if "pdb" in sys.modules:
        _patch(sys.modules["pdb"])
    if not os.environ.get("REFEREE_TERMINAL"):
        setattr(sys, "breakpointhook", _skip)  # loading pdb would cost the bot time and memory


def pdb_spec() -> Optional[ModuleSpec]:
    return patching_spec("pdb", None, "Pdb", _patch)


def _patch(pdb: Any) -> None:
    if not os.environ.get("REFEREE_TERMINAL"):
        pdb.Pdb.set_trace = pdb.Pdb.interaction = _skip
        return
    initialise = pdb.Pdb.__init__

    def initialise_on_terminal(self: Any, *arguments: Any, **options: Any) -> None:
        initialise(self, *arguments, **options)
        self.stdin, self.stdout = _open_terminal()
        self.use_rawinput = False

    pdb.Pdb.__init__ = initialise_on_terminal


@functools.lru_cache(maxsize=None)
def _open_terminal() -> Tuple[TextIO, TextIO]:
    # The bot leads a session, which would otherwise claim a terminal that has none.
    terminal = os.open(os.environ["REFEREE_TERMINAL"], os.O_RDWR | os.O_NOCTTY)
    keyboard = open(terminal, encoding="utf-8", errors="replace", closefd=False)
    screen = open(terminal, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)
    print(_CLOCKS, file=screen)
    return keyboard, screen


def _skip(*arguments: Any, **options: Any) -> None:
    _say_once(_NO_TERMINAL)


@functools.lru_cache(maxsize=None)
def _say_once(text: str) -> None:
    print(text, file=sys.stderr)
