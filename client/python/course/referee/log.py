"""Prints messages with a star before each line, up to a level of detail."""

import builtins
import sys
from typing import Any, Callable, Optional, TextIO

_print = builtins.print


class StarLog:
    def __init__(self, level: int = 1, file: Optional[TextIO] = None,
                 timefn: Optional[Callable[[], object]] = None, star: str = "*", pad: str = "  ",
                 ansi: bool = False) -> None:
        self.level, self.timefn, self.star, self.pad = level, timefn, star, pad
        self.kwargs: Any = dict(file=file or sys.stdout, flush=True)
        self.clear = "\x1b[H\x1b[2J" if ansi else ""

    def log(self, *args: object, level: Optional[int] = None, depth: int = 0, clear: bool = False,
            **kwargs: Any) -> None:
        """Like print(). A positive `depth` indents the lines, and a negative one adds stars."""
        if level is not None and level > self.level:
            return
        separator = kwargs.get("sep", " ")
        lines = separator.join(str(arg) for arg in args).splitlines()
        margin = self.clear if clear else ""
        margin += self.star * (1 + max(-depth, 0)) + self.pad * max(depth, 0)
        if lines and self.timefn is not None:
            margin += f"{separator}[{self.timefn()}]"
        for line in lines:
            _print(margin, line, **self.kwargs, **kwargs)

    def print(self, *args: object, **kwargs: Any) -> None:
        self.log(*args, level=0, **kwargs)

    def comment(self, *args: object, **kwargs: Any) -> None:
        self.log(*args, level=1, **kwargs)

    def debug(self, *args: object, **kwargs: Any) -> None:
        self.log(*args, level=2, **kwargs)


_DEFAULT_STARLOG = StarLog()


def config(**kwargs: Any) -> None:
    """Replace the log that the functions below write to. It takes StarLog's arguments."""
    global _DEFAULT_STARLOG
    _DEFAULT_STARLOG = StarLog(**kwargs)


def log(*args: object, **kwargs: Any) -> None:
    _DEFAULT_STARLOG.log(*args, **kwargs)


def print(*args: object, **kwargs: Any) -> None:
    _DEFAULT_STARLOG.print(*args, **kwargs)


def comment(*args: object, **kwargs: Any) -> None:
    _DEFAULT_STARLOG.comment(*args, **kwargs)


def debug(*args: object, **kwargs: Any) -> None:
    _DEFAULT_STARLOG.debug(*args, **kwargs)
