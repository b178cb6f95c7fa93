"""Starts the servers and the crowds of a benchmark on the loopback, and reads their meters."""

import contextlib
import json
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

Counts = dict[str, int]


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.port = int(self.read_line().rsplit(":", 1)[1].rstrip("/\n"))

    def read_line(self) -> str:
        assert self.process.stdout
        return self.process.stdout.readline()

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9

    def megabytes(self, field: str) -> float:
        """VmRSS for now, or VmHWM for the peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def descriptors(self) -> int:
        return len(list(Path(f"/proc/{self.process.pid}/fd").iterdir()))


class Rig:
    def __init__(self, build: Path) -> None:
        self.referee = build / "referee" / "referee"
        self.player = build / "client" / "player"
        self._tools = build / "tests" / "bench"

    @contextlib.contextmanager
    def _server(self, *command: object) -> Iterator[Server]:
        with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True) as process:
            try:
                yield Server(process)
            finally:
                process.send_signal(signal.SIGINT)

    def daemon(self, *flags: object) -> "contextlib.AbstractContextManager[Server]":
        return self._server(self.referee, "serve", "--listen", "127.0.0.1:0", *flags)

    def contest(self, db: Path, roster: Path,
                *flags: object) -> "contextlib.AbstractContextManager[Server]":
        return self._server(self.referee, "contest", "cachex", "--db", db, "--roster", roster,
                            "--web", 0, "--python", sys.executable, *flags)

    def floor(self, line_bytes: int) -> "contextlib.AbstractContextManager[Server]":
        return self._server(self._tools / "bench-floor", line_bytes)

    def start_crowd(self, server: Server, *flags: object) -> "subprocess.Popen[str]":
        command = [self._tools / "bench-crowd", "--port", server.port, *flags]
        return subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True)

    def crowd(self, server: Server, *flags: object) -> Counts:
        return counts_of(self.start_crowd(server, *flags))


def counts_of(crowd: "subprocess.Popen[str]") -> Counts:
    output = crowd.communicate()[0]
    if crowd.returncode != 0:
        raise SystemExit("the crowd failed")
    counts: Counts = json.loads(output)
    return counts
