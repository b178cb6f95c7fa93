"""`referee replay`, and records held against their specification."""

import functools
import hashlib
import json
import re

import pytest

from harness.bots import program
from harness.programs import ENDINGS, ROOT, play, referee

GAMES = ["cachex", "goats", "chutes"]


@functools.lru_cache
def record_text(game):
    return referee("play", game, "ada=greedy", "bob=random", "--seed", "größe", "--json").stdout


def record_of(game):
    return json.loads(record_text(game))


@pytest.fixture
def replay(tmp_path):
    def replay(content, status):
        path = tmp_path / "match.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return referee("replay", path, status=status)
    return replay


@pytest.fixture(scope="module")
def specified():
    """The functions of the dice generator's specification."""
    page = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")
    functions = {}
    exec(re.search("```python\n(.*?)```", page, re.DOTALL)[1], functions)
    return functions


@pytest.mark.parametrize("game", GAMES)
def test_a_record_holds_and_is_shown(game, replay):
    record = record_of(game)
    shown = replay(record_text(game).encode(), status=0).stdout
    assert "ada" in shown and "bob" in shown and ENDINGS[record["result"]["reason"]] in shown


def test_a_record_with_a_forfeit_holds_and_shows_its_cause(replay, write_bot):
    bot = write_bot("bot.py", program("def on_turn(message): send(type='action', action='oops')"))
    assert "oops" in replay(play("goats", "random", bot, "greedy"), status=0).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_holds_after_an_editor_has_saved_it(encoding, replay):
    text = json.dumps(record_of("chutes"), indent=2, sort_keys=True, ensure_ascii=False)
    replay(text.replace("\n", "\r\n").encode(encoding), status=0)


def test_a_record_can_come_from_standard_input():
    assert "ada" in referee("replay", "-", input=record_text("cachex")).stdout


def change_dice(record):
    record["events"][4]["dice"][0] += 1


def change_roll(record):
    record["events"][4]["roll"] += 1


def change_move(record):
    record["events"][-1]["action"] = record["events"][-2]["action"]


def change_board(record):
    record["setup"]["tiles"].pop()


def change_seed(record):
    record["seed"] += "!"


def change_winner(record):
    record["result"]["winners"] = [1 - record["result"]["winners"][0]]


def change_score(record):
    record["result"]["seats"][1]["score"] += 1


def change_names(record):
    first, second = record["result"]["seats"]
    first["name"], second["name"] = second["name"], first["name"]


def drop_last_move(record):
    record["events"].pop()


@pytest.mark.parametrize("game, edit, named", [
    ("goats", change_dice, "turn 5"),
    ("chutes", change_roll, "turn 5"),
    ("cachex", change_move, "illegal"),
    ("chutes", change_board, "setup"),
    ("goats", change_seed, "turn 1"),
    ("cachex", change_winner, "winners"),
    ("goats", change_score, "score"),
    ("cachex", change_names, "digest"),
    ("cachex", drop_last_move, "before the game is over"),
])
def test_a_changed_record_is_refused_with_what_changed(game, edit, named, replay):
    record = record_of(game)
    edit(record)
    done = replay(record, status=1)
    assert named in done.stdout + done.stderr
    assert " wins " not in done.stdout


@pytest.mark.parametrize("content", [b"", b"ada won", b"[]", b"{}", b'{"format":1', b"\0\0\0\0"])
def test_what_is_no_record_is_bad_input(content, replay):
    done = replay(content, status=2)
    [message] = done.stderr.splitlines()
    assert "match.json" in message


def test_a_missing_digest_is_pointed_out(replay):
    record = record_of("cachex")
    del record["digest"]
    assert "digest is missing" in replay(record, status=0).stderr


def test_a_record_cannot_drive_the_terminal(replay):
    record = record_of("goats")
    del record["digest"]
    record["match"] = record["version"] = record["result"]["seats"][0]["name"] = "\033[2J"
    done = replay(record, status=0)
    assert "\033" not in done.stdout + done.stderr


@pytest.mark.parametrize("game", GAMES)
def test_the_digest_is_as_specified(game):
    record = record_of(game)
    settings, events = (
        json.dumps(record[key], separators=(",", ":")) for key in ("settings", "events")
    )
    texts = [game, settings, record["seed"], record["result"]["reason"], "ada", "bob", events[1:-1]]
    digest = hashlib.blake2b("\0".join(texts).encode(), digest_size=32)
    assert record["digest"] == digest.hexdigest()


@pytest.mark.parametrize("game, field, stream, count", [
    ("goats", "dice", "turn", 4), ("chutes", "roll", "turn", 1), ("chutes", "exit_roll", "extra", 1)
])
def test_the_dice_are_as_specified(game, field, stream, count, specified):
    record = record_of(game)
    words = [specified["words"](record["seed"], stream, seat) for seat in (0, 1)]
    events = [event for event in record["events"] if field in event]
    assert events
    for event in events:
        faces = sorted(1 + specified["draw"](words[event["seat"]], 6) for _ in range(count))
        assert event[field] == (faces if count > 1 else faces[0])


def test_a_bots_seed_is_as_specified(specified, write_bot):
    source = program("def on_start(message): send(type='forfeit', detail=str(message['seed']))")
    record = play("cachex", "random", write_bot("bot.py", source), "--seed", "x")
    assert record["result"]["seats"][1]["detail"].endswith(f" {specified['bot_seed']('x', 1)}")
