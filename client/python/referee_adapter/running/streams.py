"""Keeps a bot's print() and input() apart from the protocol's lines."""

import builtins
import os
import sys
from typing import List, TextIO

_NO_KEYBOARD = ("input() has nothing to read, because a hosted bot has no keyboard: "
                "to play by hand, enter the bot `human`")

_logs: List[TextIO] = []


def send_output_to_log() -> None:
    os.dup2(2, 1)
    _logs.append(sys.stdout)  # still within a bot's reach, as sys.__stdout__
    for name, fd in (("stdout", 1), ("stderr", 2)):
        # Line by line, so that a bot which is killed has lost none of its log.
        log = open(fd, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False)
        _logs.append(log)
        setattr(sys, name, log)


def give_output_back(protocol_fd: int) -> None:
    """For a program that speaks the protocol: its standard output as Python set it up."""
    flush_log()
    _logs[:] = [sys.stderr]  # flushing the protocol's lines is the program's own job
    os.dup2(protocol_fd, 1)
    sys.stdout = sys.__stdout__


def close_input() -> None:
    read_end, write_end = os.pipe()  # not /dev/null, which confinement may hide
    os.dup2(read_end, 0)
    os.close(read_end)
    os.close(write_end)
    setattr(builtins, "input", _input)


def flush_log() -> None:
    for log in _logs:
        try:
            log.flush()
        except (OSError, ValueError):
            pass  # the bot closed it


def _input(prompt: object = "") -> str:
    print(f"{prompt}[{_NO_KEYBOARD}]")
    raise EOFError(_NO_KEYBOARD)
