"""A client of the daemon that does only what a test tells it to."""

import json
import socket

from harness.programs import PATIENCE_SECONDS


def first_legal(turn):
    return turn["legal"][0]


class Client:
    def __init__(self, address):
        self.socket = socket.create_connection(address, timeout=PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._lines = self.socket.makefile("rb")
        self.sent = []
        self.received = []
        self.name = None
        self.session = None

    def close(self):
        self._lines.close()
        self.socket.close()

    def hang_up(self):
        """Closes the connection, and returns once the daemon has noticed."""
        self.socket.shutdown(socket.SHUT_WR)
        while self.receive():
            pass
        self.close()

    def send_bytes(self, data):
        self.socket.sendall(data)

    def send(self, type, **fields):
        message = {"type": type, **fields}
        self.sent.append(message)
        self.send_bytes(json.dumps(message).encode() + b"\n")

    def receive(self):
        """The next message, or None once the daemon has closed the connection."""
        line = self._lines.readline()
        if not line:
            return None
        assert line.endswith(b"\n"), line
        self.received.append(json.loads(line.decode("utf-8")))
        return self.received[-1]

    def events(self):
        """Every event that this connection has been told of, in order."""
        return [event for message in self.received for event in message.get("events", [])]

    @property
    def match(self):
        """The id in the latest `start` that was read."""
        return [message for message in self.received if message["type"] == "start"][-1]["match"]

    def expect(self, type, **fields):
        """The next message, which must be of this type and hold these fields."""
        message = self.receive()
        assert message is not None, f"the connection closed before `{type}`"
        wanted = {"type": type, **fields}
        assert {key: message.get(key) for key in wanted} == wanted, message
        return message

    def expect_error(self, code):
        return self.expect("error", code=code)

    def expect_closed(self):
        assert self.receive() is None

    def expect_nothing(self):
        """Shows that the daemon has dealt with all that was sent, and had nothing to say."""
        self.send("ping")
        self.expect("pong")

    def hello(self, name, **fields):
        self.send("hello", protocol=1, name=name, **fields)
        welcome = self.expect("welcome")
        self.name, self.session = welcome["name"], welcome["session"]
        return welcome

    def ready(self, **fields):
        """Answers the `start` that must come next, and returns it."""
        start = self.expect("start")
        self.send("ready", **fields)
        return start

    def move(self, choose=first_legal):
        """Answers the `turn` that must come next, and returns it."""
        turn = self.expect("turn")
        self.send("action", turn=turn["turn"], action=choose(turn))
        return turn

    def play_out(self, choose=first_legal):
        """Answers every `start` and `turn`, and returns the `end`."""
        while True:
            message = self.receive()
            assert message is not None, "the connection closed before `end`"
            assert message["type"] != "error", message
            if message["type"] == "start":
                self.send("ready")
            elif message["type"] == "turn":
                self.send("action", turn=message["turn"], action=choose(message))
            elif message["type"] == "end":
                return message
