"""Broken and unruly TCP clients. Each is told what is wrong, and no other match notices."""

import json
import socket
import struct
import time

import pytest

from harness.daemon import play_out
from harness.programs import PATIENCE_SECONDS, verdicts

LINE_LIMIT = 16 * 1024

# Each line, and a piece of the explanation that it must earn.
BAD_LINES = {
    "not-json": (b"PLACE 0 0", "JSON"),
    "cut-short": (b'{"type":"ping"', "JSON"),
    "two-on-a-line": (b'{"type":"ping"}{"type":"ping"}', "JSON"),
    "not-an-object": (b'["ping"]', "object"),
    "no-type": (b"{}", "type"),
    "numeric-type": (b'{"type":7}', "type"),
    "unknown-type": (b'{"type":"dance"}', "type"),
    "invalid-utf8": (b'{"type":"ping","x":"\xff\xfe"}', "UTF-8"),
    "overlong-utf8": (b'{"type":"ping","x":"\xc0\xaf"}', "UTF-8"),
    "lone-surrogate": (b'{"type":"ping","x":"\\ud800"}', "Unicode"),
    "quote-cut-in-a-character": (b"x" + "é".encode() * 200, "JSON"),
    "terminal-escape": (b"\x1b[2J\x07", "JSON"),
    "nul": (b'{"type":"ping"}\0', "NUL"),
    "nul-after-a-number": (b'{"type":"ping","x":1\0}', "NUL"),
    "escaped-nul": (b'{"type":"ping\\u0000x"}', "u0000"),
    "duplicate-key": (b'{"type":"pong","type":"ping"}', "duplicate"),
    "deep": (b'{"type":"ping","x":' + b"[" * 5000 + b"]" * 5000 + b"}", "nested"),
    "one-byte-too-long": (b'{"type":"ping"}'.ljust(LINE_LIMIT + 1), "too long"),
    "a-megabyte": (b"x" * 2**20, "too long"),
    "huge-integer": (b'{"type":"action","action":0,"turn":' + b"9" * 40 + b"}", "too big"),
    "huge-real": (b'{"type":"action","action":0,"turn":1e999}', "overflow"),
    "huge-usage": (b'{"type":"action","action":0,"usage":{"cpu_ms":1e300}}', "cpu_ms"),
    "negative-turn": (b'{"type":"action","action":0,"turn":-1}', "whole number"),
    "text-for-a-number": (b'{"type":"action","action":0,"turn":"1"}', "whole number"),
    "number-for-a-text": (b'{"type":"hello","protocol":1,"name":5}', "string"),
    "text-for-a-list": (b'{"type":"join","game":"goats","against":"random"}', "array"),
    "number-for-a-flag": (b'{"type":"ready","legal":0}', "true or false"),
    "forfeit-as-ok": (b'{"type":"forfeit","verdict":"ok"}', "verdict"),
}


@pytest.fixture
def daemon(serve, request):
    """A daemon with a match under way, which must end as though nothing had happened."""
    daemon = serve("--grace", 0.2, *getattr(request, "param", []))
    red, blue = daemon.begin(["red", "blue"], "cachex")
    red.move()
    yield daemon
    end, _ = play_out([red, blue])
    assert (end["result"]["reason"], verdicts(end)) == ("connection", ["ok", "ok"])


@pytest.mark.parametrize("line, cause", BAD_LINES.values(), ids=BAD_LINES)
def test_a_bad_line_is_explained_at_every_stage(daemon, line, cause):
    def check(client):
        client.send_bytes(line + b"\n")
        explanation = client.expect_error("bad-message")["message"]
        assert cause in explanation
        assert explanation.isprintable() and len(explanation) < 400

    check(daemon.connect())

    ada = daemon.connect("ada")
    check(ada)
    ada.expect_nothing()

    bob, cat = daemon.begin(["bob", "cat"], "goats")
    bob.expect("turn")
    check(bob)
    assert verdicts(cat.expect("end")) == ["bad-message", "ok"]
    bob.expect("end")
    bob.expect_nothing()


def test_a_line_of_exactly_the_limit_is_accepted(daemon):
    ada = daemon.connect("ada")
    for ending in (b"\n", b"\r\n"):
        ada.send_bytes(b'{"type":"ping"}'.ljust(LINE_LIMIT) + ending)
        ada.expect("pong")


def test_a_line_without_an_end_is_refused_when_it_passes_the_limit(daemon):
    ada = daemon.connect("ada")
    ada.send_bytes(b"x" * (2 * LINE_LIMIT))
    assert "too long" in ada.expect_error("bad-message")["message"]


def test_blank_lines_and_white_space_are_accepted(daemon):
    client = daemon.connect()
    client.send_bytes(b'\n\r\n \t\n  {"type": "hello", "protocol": 1, "name": "ada"}\t \r\n\n')
    client.expect("welcome")
    client.expect_nothing()


def test_a_line_may_arrive_a_byte_at_a_time(daemon):
    client = daemon.connect()
    for byte in '{"type":"hello","protocol":1,"name":"é🐐"}\r\n'.encode():
        client.send_bytes(bytes([byte]))
        time.sleep(0.002)
    client.expect("welcome", name="é🐐")


def test_several_lines_may_arrive_in_one_packet(daemon):
    messages = [
        {"type": "hello", "protocol": 1, "name": "ada"},
        {"type": "join", "game": "goats"},
        {"type": "ping"},
    ]
    client = daemon.connect()
    client.send_bytes("".join(json.dumps(message) + "\n" for message in messages).encode())
    assert [client.receive()["type"] for _ in messages] == ["welcome", "waiting", "pong"]


@pytest.mark.parametrize(
    "message", [{"type": "ready"}, {"type": "action", "action": 0}, {"type": "forfeit"}], ids=str
)
def test_a_match_message_outside_a_match_is_refused(daemon, message):
    stranger, ada = daemon.connect(), daemon.connect("ada")
    stranger.send(**message)
    stranger.expect_error("hello-required")
    ada.send(**message)
    ada.expect_error("bad-message")
    ada.expect_nothing()


def test_endless_nonsense_ends_the_connection(daemon):
    ada = daemon.connect("ada")
    ada.send_bytes(b"?\n" * 1000)
    codes = [message["code"] for message in iter(ada.receive, None)]
    assert set(codes[:-1]) == {"bad-message"}
    assert codes[-1] == "too-many-errors"


@pytest.mark.parametrize("daemon", [["--hello-timeout", 2]], indirect=True, ids=["2s"])
def test_a_client_that_never_says_hello_is_sent_away(daemon):
    silent, pinging, ada = daemon.connect(), daemon.connect(), daemon.connect("ada")
    pinging.expect_nothing()
    for client in (silent, pinging):
        client.expect_error("hello-timeout")
        client.expect_closed()
    ada.expect_nothing()


def test_a_client_that_never_reads_is_dropped(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "goats")
    deadline = time.monotonic() + PATIENCE_SECONDS
    with pytest.raises(ConnectionError):
        while time.monotonic() < deadline:
            ada.send_bytes(b'{"type":"ping"}\n' * 4096)
    assert verdicts(bob.expect("end")) == ["disconnect", "ok"]


def test_a_connection_that_is_reset_with_answers_on_their_way_is_a_disconnect(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "goats")
    ada.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    ada.send_bytes(b'{"type":"ping"}\n' * 100)
    ada.close()
    assert verdicts(bob.expect("end")) == ["disconnect", "ok"]
