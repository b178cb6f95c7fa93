"""A client of the web API."""

import contextlib
import http.client
import json
import re
import socket
import subprocess

from harness.client import Client
from harness.programs import PATIENCE_SECONDS, REFEREE, assert_no_sanitizer_report
from harness.tournaments import wait_for

AS_JSON = {"Content-Type": "application/json"}


class Site:
    def __init__(self, line, daemon=None):
        """`line` is the one in which the referee announced it."""
        found = re.fullmatch(r"web on http://127\.0\.0\.1:(\d+)/\n", line)
        assert found, line
        self.port = int(found[1])
        self.daemon = daemon

    @classmethod
    def of(cls, daemon):
        return cls(daemon.process.stdout.readline().decode(), daemon)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE_SECONDS)

    def _open(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        return contextlib.closing(connection)

    def request(self, method, path, body=None, headers=AS_JSON):
        """The response, and its body."""
        with self._open() as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response, response.read()

    def _ask(self, method, path, body, status):
        response, answer = self.request(method, path, body)
        assert response.status == status, answer
        return json.loads(answer)

    def get(self, path, status=200):
        return self._ask("GET", path, None, status)

    def post(self, path, body, status=200):
        return self._ask("POST", path, body, status)

    def overview(self, condition):
        """The first overview that meets the condition."""
        return wait_for(lambda: condition(now := self.get("/api/overview")) and now)

    def frames(self, match, limit=500):
        """All of them, a page at a time."""
        frames = []
        while True:
            page = self.get(f"/api/matches/{match}/frames?from={len(frames)}&limit={limit}")
            frames += page["frames"]
            if len(frames) == page["total"]:
                return frames

    @contextlib.contextmanager
    def channel(self):
        path = "/api/channels/" + self.post("/api/channels", "{}")["channel"]
        with self._open() as connection:
            connection.request("GET", path)
            with connection.getresponse() as stream:
                assert stream.getheader("Content-Type") == "text/event-stream"
                yield Channel(self, path, stream)


class Channel(Client):
    """A client that speaks as a browser does."""

    def __init__(self, site, path, stream):
        self._site, self.path, self._stream = site, path, stream
        self.sent, self.received = [], []

    def send_bytes(self, data):
        self._site.post(self.path, data.rstrip(b"\n"))

    def receive(self):
        for line in self._stream:
            if line.startswith(b"data: "):
                self.received.append(json.loads(line.removeprefix(b"data: ")))
                return self.received[-1]
        return None


@contextlib.contextmanager
def watched_tournament(*arguments, status=0):
    """Yields the process, its site and the port for bots, and then awaits its end."""
    with subprocess.Popen(
        [str(word) for word in (REFEREE, "tournament", *arguments, "--web", 0)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            port = None
            while (line := process.stderr.readline()) and not line.startswith("web on"):
                if line.startswith("listening on"):
                    port = int(line.rpartition(":")[2])
            yield process, Site(line), port
            log = process.communicate(timeout=PATIENCE_SECONDS)[1]
        finally:
            process.kill()
    assert_no_sanitizer_report(log)
    assert process.returncode == status, log
