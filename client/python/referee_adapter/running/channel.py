"""The line protocol's connection, on descriptors that print() and input() do not reach."""

import json
import os
from typing import TYPE_CHECKING, Any, Dict

from .streams import flush_log

if TYPE_CHECKING:
    from typing import NoReturn  # not in Python 3.6.0 and 3.6.1

Message = Dict[str, Any]


def encode(message: Message) -> bytes:
    text = json.dumps(message, separators=(",", ":"), ensure_ascii=False)
    return text.encode("utf-8", "replace") + b"\n"


class Channel:
    """When the host has gone there is nobody left to tell, so the process just ends."""

    def __init__(self) -> None:
        self.input_fd = os.dup(0)
        self.output_fd = os.dup(1)
        self._lines = open(self.input_fd, "rb", closefd=False)

    def receive(self) -> Message:
        while True:
            try:
                line = self._lines.readline()
            except OSError:
                self.exit()
            if not line.endswith(b"\n"):
                self.exit()
            if line.strip():
                message: Message = json.loads(line.decode("utf-8"))
                return message

    def send(self, message: Message) -> None:
        self.send_line(encode(message))

    def send_line(self, line: bytes) -> None:
        try:
            while line:
                line = line[os.write(self.output_fd, line):]
        except OSError:
            self.exit()

    def finish(self, message: Message) -> "NoReturn":
        flush_log()
        self.send(message)
        self.exit()

    def exit(self) -> "NoReturn":
        """End without the interpreter's tear-down, which is slow for a bot with large tables."""
        flush_log()
        os._exit(0)
