"""`player` takes up its seat after a drop, and its bot notices nothing."""

import contextlib
import json

import pytest
from harness import bots
from harness.programs import player, verdicts
from harness.relay import Relay

DIARIST = bots.program("""
    def on_start(message):
        print("diary", json.dumps(["start", []]), file=sys.stderr)
        send(type="ready")

    def on_turn(message):
        print("diary", json.dumps([message["turn"], message["events"]]), file=sys.stderr)
        send(type="action", action=message["legal"][-1])

    def on_end(message):
        print("diary", json.dumps(["end", message["events"]]), file=sys.stderr)
""")


def at(kind, occurrence, ruling="cut"):
    """Breaks the link at the given line of that type."""
    seen = []

    def judge(line, _):
        if json.loads(line)["type"] == kind:
            seen.append(line)
            return ruling if len(seen) == occurrence else None
    return judge


def diary_through(judge, serve, write_bot):
    daemon = serve("--seed", "the same match every time")
    with contextlib.closing(Relay(daemon.port, judge)) as relay:
        done = player(write_bot("diarist.py", DIARIST), "--connect", relay.address, "--json",
                      "--game", "goats", "--max-rounds", 6, "--against", "greedy")
    assert verdicts(json.loads(done.stdout)) == ["ok", "ok"]
    lines = [line.split("diary ")[1] for line in done.stderr.splitlines() if "diary " in line]
    return [json.loads(line) for line in lines], relay.connections


@pytest.mark.parametrize(
    "kind, occurrence, ruling",
    [
        ("join", 1, "cut"), ("start", 1, "cut"), ("ready", 1, "cut"), ("turn", 1, "cut"),
        ("turn", 3, "cut"), ("action", 3, "cut"), ("action", 6, "cut"), ("end", 1, "cut"),
        ("action", 3, "mute"),
    ],
)
def test_whatever_line_is_lost_the_bot_hears_the_same(serve, write_bot, kind, occurrence, ruling):
    undisturbed, _ = diary_through(lambda line, way: None, serve, write_bot)
    disturbed, connections = diary_through(at(kind, occurrence, ruling), serve, write_bot)
    assert connections >= 2
    assert [entry[0] for entry in undisturbed] == ["start", 1, 3, 5, 7, 9, 11, "end"]
    assert disturbed == undisturbed


def test_it_gives_up_when_the_referee_stays_away(daemon):
    has_begun = []

    def judge(line, _):
        has_begun.extend([line] if b'"turn"' in line else [])
        return "cut" if has_begun else None

    with contextlib.closing(Relay(daemon.port, judge)) as relay:
        done = player("random", "--connect", relay.address, "--game", "goats", "--against",
                      "random", "--reconnect", 1, status=1)
    assert "did not come back within 1 s" in done.stderr
