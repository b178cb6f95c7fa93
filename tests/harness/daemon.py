"""`referee serve` on a free port of the loopback."""

import re
import select
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor

from harness.client import Client, first_legal
from harness.programs import PATIENCE_SECONDS, REFEREE, assert_no_sanitizer_report


class Daemon:
    def __init__(self, *flags, program=REFEREE, under=(), **options):
        """`under` is a command that execs the rest. The options are those of subprocess.Popen."""
        self._clients = []
        self._log = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            [str(word) for word in (*under, program, "serve", "--listen", "127.0.0.1:0", *flags)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._log,
            **options,
        )
        self.port = self._read_port()
        self.address = f"127.0.0.1:{self.port}"

    def _read_port(self):
        has_spoken = select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]
        line = self.process.stdout.readline() if has_spoken else b""
        found = re.fullmatch(rb"listening on 127\.0\.0\.1:(\d+)\n", line)
        if not found:
            self.process.kill()
            self.process.wait()
            raise AssertionError(f"the daemon began with {line!r}\n{self._read_log()}")
        return int(found[1])

    def _read_log(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def connect(self, name=None):
        """A new client, which has said `hello` if it is given a name."""
        client = Client(("127.0.0.1", self.port))
        self._clients.append(client)
        if name is not None:
            client.hello(name)
        return client

    def seat(self, names, game, **join):
        """New clients that fill one table in this order. Each has its `start` still to read."""
        clients = [self.connect(name) for name in names]
        for client in clients:
            client.send("join", game=game, **join)
            if client is not clients[-1]:
                client.expect("waiting")
        return clients

    def begin(self, names, game, **join):
        """As `seat`, but all have said `ready`."""
        clients = self.seat(names, game, **join)
        for client in clients:
            client.ready()
        return clients

    def resume(self, client):
        """A new connection that has taken up the client's session."""
        successor = self.connect()
        successor.hello(client.name, session=client.session)
        return successor

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self, status=0):
        """Ends the daemon, which must leave with this status, and returns its standard error."""
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            self.process.kill()
        log = self._read_log()
        assert_no_sanitizer_report(log)
        assert self.process.returncode == status, log
        return log

    def close(self):
        for client in self._clients:
            client.close()
        try:
            if not self.process.stdout.closed:
                self.stop()
        finally:
            self._log.close()


def play_out(clients, choose=first_legal):
    """Lets all the clients play at once, and returns the `end` that each got."""
    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(lambda client: client.play_out(choose), clients))
