"""`player` takes up its seat after a drop, and its bot notices nothing."""

import contextlib
import json

import pytest
from harness import bots
from harness.programs import player, verdicts
from harness.relay import Relay
from harness.tournaments import records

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


def diary_through(judge, daemon, write_bot):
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
@pytest.mark.slow(keep=3)
def test_whatever_line_is_lost_the_bot_hears_each_event_once(serve, write_bot, tmp_path, kind,
                                                             occurrence, ruling):
    daemon = serve("--db", tmp_path / "evening.db")
    diary, connections = diary_through(at(kind, occurrence, ruling), daemon, write_bot)
    daemon.stop()
    [record] = records(tmp_path / "evening.db").values()
    events = record["events"]
    assert connections >= 2
    assert diary == [
        ["start", []],
        [1, []],
        *([turn, events[turn - 3:turn - 1]] for turn in (3, 5, 7, 9, 11)),
        ["end", events[10:]],
    ]


def test_it_gives_up_when_the_referee_stays_away(daemon):
    has_begun = []

    def judge(line, _):
        has_begun.extend([line] if b'"turn"' in line else [])
        return "cut" if has_begun else None

    with contextlib.closing(Relay(daemon.port, judge)) as relay:
        done = player("random", "--connect", relay.address, "--game", "goats", "--against",
                      "random", "--reconnect", 1, status=1)
    assert "did not come back within 1 s" in done.stderr
