"""`referee play --from RECORD --turn N`."""

import json

import pytest
from harness import bots
from harness.programs import play, referee


@pytest.fixture
def record_of(tmp_path):
    def record(game):
        path = tmp_path / "record.json"
        return path, play(game, "greedy", "random", "--seed", "taken up", "--record", path)
    return record


@pytest.mark.parametrize("game", ["cachex", "goats", "chutes"])
def test_the_earlier_turns_stand_and_the_new_record_holds(record_of, tmp_path, game):
    path, old = record_of(game)
    new_path = tmp_path / "new.json"
    new = play("--from", path, "--turn", 8, "random", "greedy", "--record", new_path)
    assert new["events"][:7] == old["events"][:7]
    assert new["events"] != old["events"]
    assert new["opening_turns"] == 7
    referee("replay", new_path)


def test_without_bots_the_recorded_ones_play_the_same_match_again(record_of):
    path, old = record_of("goats")
    assert play("--from", path)["events"] == old["events"]


def test_a_bot_gets_the_earlier_events_and_the_recorded_roll(record_of, write_bot, tmp_path):
    path, old = record_of("goats")
    bot = write_bot("echo/bot.py", bots.program("""
        def on_start(message):
            print(json.dumps(message["events"]), file=sys.stderr)
            send(type="ready")
    """))
    new = play("goats", bot, "greedy", "--from", path, "--turn", 5, "--logs", tmp_path / "logs")
    assert json.loads((tmp_path / "logs" / "bot.log").read_text()) == old["events"][:4]
    assert new["events"][4]["dice"] == old["events"][4]["dice"]


def test_a_course_bot_is_warned_about(record_of, write_bot):
    path, _ = record_of("cachex")
    bot = write_bot("team/player.py", """
        class Player:
            def __init__(self, player, n): pass
            def action(self): return ("PLACE", 0, 0)
            def turn(self, player, action): pass
    """)
    assert "counts its own action() calls" in referee(
        "play", "--from", path, "--turn", 3, bot, "greedy").stderr
    assert "action() calls" not in referee("play", "--from", path, bot, "greedy").stderr


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--turn", 9999], "has no turn 9999"),
        (["--size", 9], "from the record"),
        (["--seed", "x"], "from the record"),
        (["goats", "random", "random"], "is of cachex"),
        (["random"], "has 2 seats"),
    ],
)
def test_what_contradicts_the_record_is_refused(record_of, arguments, cause):
    path, _ = record_of("cachex")
    assert cause in referee("play", "--from", path, *arguments, status=2).stderr
