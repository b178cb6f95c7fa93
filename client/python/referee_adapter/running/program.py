"""Runs a program that speaks the protocol itself, as `python FILE` would."""

import _socket  # a tenth of the cost of `socket`
import builtins
import os
import re
import select
import sys
import time
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Optional

from ..plan import Plan
from . import streams
from .channel import Channel
from .faults import give_up
from .importer import Importer

_SEED = re.compile(rb'"seed"\s*:\s*(\d+)\s*[,}]')
_PEEK_BYTES = 1 << 16
_PEEK_TRIES = 100


def play(plan: Plan, channel: Channel, importer: Importer) -> None:
    select.select([channel.input_fd], [], [])
    importer.admit_bot(_peek_seed(channel))
    streams.give_output_back(channel.output_fd)

    package = plan.module.rpartition(".")[0]
    loader = SourceFileLoader("__main__", plan.file)
    main = ModuleType("__main__")
    vars(main).update(__file__=plan.file, __package__=package or None, __loader__=loader,
                      __builtins__=builtins)
    sys.modules["__main__"] = main
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # for the adapter's own frames
    try:
        if package:
            import_module(package)
        exec(compile(loader.get_data(plan.file), plan.file, "exec", dont_inherit=True), vars(main))
    except SystemExit as stop:
        if stop.code not in (None, 0):
            give_up(channel, importer, stop, "while it ran")
    except BaseException as error:
        give_up(channel, importer, error, "while it ran")


def _peek_seed(channel: Channel) -> Optional[int]:
    """The seed in `start`, which stays unread for the program. None if it cannot be seen."""
    try:
        connection = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0,
                                    os.dup(channel.input_fd))
    except OSError:
        return None
    try:
        for _ in range(_PEEK_TRIES):
            data = connection.recv(_PEEK_BYTES, _socket.MSG_PEEK)
            if not data:
                channel.exit()
            found = _SEED.search(data)
            if found:
                return int(found.group(1))
            if b"\n" in data.lstrip() or len(data) == _PEEK_BYTES:
                break
            time.sleep(0.001)  # the rest of the line is on its way
    except OSError:
        pass
    finally:
        connection.close()
    return None
