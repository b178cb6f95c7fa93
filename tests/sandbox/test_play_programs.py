"""Hosted programs that speak the protocol, well and badly."""

import json

import pytest

from harness.bots import program
from harness.programs import play, referee, verdicts


@pytest.fixture
def play_with(write_bot):
    """The record of a game in which a program with these overrides has seat 0."""
    def play_with(overrides, *flags, game="goats"):
        return play(game, write_bot("bot.py", program(overrides)), "random", "--seed", "1", *flags)
    return play_with


def forfeit_of(record):
    """The verdict, turn and detail of seat 0, which must have lost by it."""
    seat = record["result"]["seats"][0]
    [event] = [event for event in record["events"] if "forfeit" in event]
    assert (event["seat"], event["forfeit"]) == (0, seat["verdict"])
    assert record["result"]["winners"] == [1]
    return seat["verdict"], event["turn"], seat["detail"]


@pytest.mark.parametrize("game", ["cachex", "goats", "chutes"])
def test_a_program_is_told_the_whole_match(game, write_bot, tmp_path):
    source = program("""
        told = []

        def on_start(message):
            told.extend(message["events"])
            send(type="ready")

        def on_turn(message):
            told.extend(message["events"])
            send(type="action", turn=message["turn"], action=message["legal"][-1])

        def on_end(message):
            print(json.dumps([told + message["events"], message["result"]]), file=sys.stderr)
    """)
    flags = ["--size", "4"] if game == "cachex" else ["--max-rounds", "10"]
    record = play(game, "random", write_bot("ada", source), "--logs", tmp_path / "logs", *flags)
    assert verdicts(record) == ["ok", "ok"]
    [log] = (tmp_path / "logs").glob("*ada*")
    assert json.loads(log.read_text()) == [record["events"], record["result"]]


def test_padding_split_lines_unknown_fields_and_stale_actions_are_accepted(play_with):
    record = play_with(r"""
        def on_turn(message):
            if message["turn"] > 1:
                send(type="action", turn=message["turn"] - 2, action="stale")
            os.write(1, b'\r\n\n \t{"mood":"fine","type":"act')
            time.sleep(0.02)
            os.write(1, b'ion","action":[]} \r\n')
    """, "--max-rounds", "3")
    assert verdicts(record) == ["ok", "ok"]


def test_a_line_may_have_16_kib_and_no_more(play_with):
    record = play_with("""
        def on_turn(message):
            length = 16384 if message["turn"] == 1 else 16385
            print('{"type":"action","action":[]'.ljust(length - 1) + "}", flush=True)
    """)
    assert forfeit_of(record)[:2] == ("bad-message", 3)


BAD_LINES = {
    "not-json": (r"b'I choose 5\n'", "I choose 5"),
    "cut-short": (r"""b'{"type":"action"\n'""", "JSON"),
    "not-utf8": (r"""b'{"type":"action","action":"\xff"}\n'""", "UTF-8"),
    "nul": (r"""b'{"type":"action","action":0\0}\n'""", "NUL"),
    "duplicate-key": (r"""b'{"type":"action","action":[],"action":[]}\n'""", "duplicate"),
    "endless": (r"b'x' * 100000", "too long"),
    "nested": (r"b'[' * 5000 + b'\n'", "nested"),
    "no-object": (r"b'[5]\n'", "object"),
    "unknown-type": (r"""b'{"type":"move"}\n'""", "move"),
    "wrong-type": (r"""b'{"type":"action","turn":"1","action":[]}\n'""", "turn"),
    "huge-number": (r"""b'{"type":"action","turn":1e999,"action":[]}\n'""", "1e999"),
    "later-turn": (r"""b'{"type":"action","turn":2,"action":[]}\n'""", "turn"),
    "ready-again": (r"""b'{"type":"ready"}\n'""", "ready"),
    "join": (r"""b'{"type":"join","game":"goats"}\n'""", "join"),
}


@pytest.mark.parametrize("kind", BAD_LINES)
def test_a_bad_message_forfeits_with_its_cause(kind, play_with):
    expression, cause = BAD_LINES[kind]
    record = play_with(f"def on_turn(message): os.write(1, {expression})")
    verdict, turn, detail = forfeit_of(record)
    assert (verdict, turn) == ("bad-message", 1)
    assert "turn 1" in detail and cause in detail


def test_an_action_out_of_turn_takes_effect_on_the_next_turn(play_with):
    record = play_with(r"""
        def on_turn(message):
            os.write(1, b'{"type":"action","action":[]}\n' * 2)
    """)
    assert forfeit_of(record)[:2] == ("bad-message", 3)


@pytest.mark.parametrize("game, action", [
    ("cachex", ["PLACE", 8, 0]), ("cachex", ["STEAL"]), ("goats", [10, 10, 10]), ("goats", None),
    ("chutes", 3), ("chutes", "0"),
])
def test_an_illegal_action_is_quoted(game, action, play_with):
    record = play_with(f"def on_turn(message): send(type='action', action={action!r})", game=game)
    verdict, turn, detail = forfeit_of(record)
    assert (verdict, turn) == ("illegal-action", 1)
    assert json.dumps(action, separators=(",", ":")) in detail


@pytest.mark.parametrize("overrides, verdict, turn", [
    ("sys.exit(3)", "crash", 0),
    ("def on_start(message): send(type='action', action=[])", "bad-message", 0),
    ("def on_turn(message): sys.exit(0)", "crash", 1),
    ("def on_turn(message): os.abort()", "crash", 1),
    ("def on_turn(message): send(type='action', action=[]); os._exit(0)", "crash", 3),
    ("def on_turn(message): send(type='forfeit', verdict='resigned'); os._exit(0)", "resigned", 1),
])
def test_a_program_that_stops_forfeits_where_it_was_needed(overrides, verdict, turn, play_with):
    assert forfeit_of(play_with(overrides))[:2] == (verdict, turn)


def test_a_program_that_will_not_leave_keeps_its_result(play_with):
    record = play_with("def on_end(message): time.sleep(1000)", "--max-rounds", "1")
    assert verdicts(record) == ["ok", "ok"]


def test_the_others_play_on(write_bot):
    broken = write_bot("broken.py", program("def on_turn(message): 1 / 0"))
    record = play("goats", "greedy", broken, "random", "--max-rounds", "3")
    assert [event["seat"] for event in record["events"]] == [0, 1, 2, 0, 2, 0, 2]
    assert record["result"]["seats"][1]["rank"] == 3
    assert "ZeroDivisionError" in record["result"]["seats"][1]["detail"]


def test_a_bot_cannot_drive_the_terminal(write_bot):
    source = program(r"def on_turn(message): send(type='forfeit', detail='\033[2Jgone')")
    done = referee("play", "goats", write_bot("bot.py", source), "random")
    assert "gone" in done.stdout
    assert "\033" not in done.stdout + done.stderr


def test_a_bot_that_spins_is_stopped_at_its_cpu_budget(play_with):
    record = play_with("def on_turn(message):\n while True: pass", "--cpu", "0.5", "--wall", "999")
    verdict, _, detail = forfeit_of(record)
    assert verdict == "time" and "CPU" in detail
    assert record["result"]["seats"][0]["cpu_ms"] >= 500


def test_a_bot_that_sleeps_is_stopped_at_its_wall_budget(play_with):
    record = play_with("def on_turn(message): time.sleep(1000)", "--wall", "0.5")
    verdict, turn, detail = forfeit_of(record)
    assert (verdict, turn) == ("time", 1) and "wall" in detail
    assert record["result"]["seats"][0]["wall_ms"] >= 500


def test_the_wait_for_ready_is_not_billed(play_with):
    record = play_with("time.sleep(1.2)", "--wall", "1", "--max-rounds", "1")
    assert verdicts(record) == ["ok", "ok"]


def test_a_bot_that_hoards_is_stopped_at_its_memory_budget(play_with):
    record = play_with("""
        def on_turn(message):
            hoard = b"x" * (60 << 20)
            time.sleep(1000)
    """, "--memory", "40")
    assert forfeit_of(record)[:2] == ("memory", 1)
    assert record["result"]["seats"][0]["memory_mb"] > 40


def test_a_brief_peak_in_the_last_turn_counts(play_with):
    record = play_with("""
        def on_turn(message):
            len(b"x" * (60 << 20))
            send(type="action", action=[])
    """, "--memory", "40", "--max-rounds", "1")
    assert forfeit_of(record)[0] == "memory"
