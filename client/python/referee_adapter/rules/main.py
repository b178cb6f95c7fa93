"""Answers the referee's questions. The rules' code is touched only once it is fully confined."""

import os
import signal
from typing import Any

from ..running import streams
from ..running.channel import Channel
from .loading import Breach, attribute, describe, load_class
from .table import Message, Table, encode

_FRAMES_SHOWN = 8


class _Overdue(BaseException):
    """Not an Exception, so that the rules do not catch it by chance."""


class _Rules:
    def __init__(self, path: str) -> None:
        self._path = path
        self._class: Any = None
        self._seconds: float = attribute(None, "answer_seconds")
        signal.signal(signal.SIGALRM, self._interrupt)

    def _interrupt(self, number: int, frame: Any) -> None:
        raise _Overdue(f"a step took over {self._seconds} s; if it needs that long, raise "
                       "`answer_seconds` in class Game")

    def answer(self, question: Message) -> bytes:
        signal.setitimer(signal.ITIMER_REAL, self._seconds)
        try:
            return (encode(self._work_out(question)) + "\n").encode("ascii")
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _work_out(self, question: Message) -> Message:
        self._class = self._class or load_class(self._path)
        if question["type"] == "describe":
            return {"type": "description", **describe(self._class)}
        if question["type"] == "start":
            self._seconds = attribute(self._class, "answer_seconds")
            signal.setitimer(signal.ITIMER_REAL, self._seconds)
            self._table = Table(self._class, question)
        return self._table.step(question)


def _explain(error: BaseException, folder: str) -> Message:
    import traceback  # slow to import

    if isinstance(error, Breach):
        return {"type": "error", "message": str(error)}
    ours = os.path.dirname(__file__)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if not frame.filename.startswith(ours)]
    last = traceback.format_exception_only(type(error), error)
    lines = traceback.format_list(frames[-_FRAMES_SHOWN:]) + last
    message = str(error) if isinstance(error, _Overdue) else f"they raised {last[-1].strip():.300}"
    return {"type": "error", "message": message,
            "traceback": "".join(lines[:-1]).replace(folder + "/", "").replace("\0", "")}


def main(path: str) -> None:
    channel = Channel()
    streams.send_output_to_log()
    streams.close_input()
    channel.send({"type": "loaded", "libraries": [], "lacking": []})
    rules = _Rules(path)
    while True:
        question = channel.receive()
        try:
            channel.send_line(rules.answer(question))
        except BaseException as error:
            channel.finish(_explain(error, os.path.dirname(path)))
