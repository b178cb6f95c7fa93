"""The schemas in protocol/ accept real traffic and records, and reject wrong ones."""

import copy
import json
import re

import pytest
from jsonschema import Draft202012Validator

from harness import bots
from harness.daemon import play_out
from harness.programs import ROOT, play, verdicts
from harness.schema import SCHEMAS, validator

# On this Chutes board most cells hold a token back, so that skipped turns are certain enough.
SETTINGS = {
    "cachex": {"size": 4},
    "goats": {"players": 3, "max_rounds": 6},
    "chutes": {"players": 3, "tokens": 1, "max_rounds": 25, "Hold": [60, -2, 2], "JStack": [9.5]},
}
FLAGS = {
    "cachex": ["--size", 4],
    "goats": ["--rules", "published"],
    "chutes": ["--tokens", 2, "--max-rounds", 60],
}

# It plays a fixed but varied game, and copies what it is sent to its log.
WITNESS = bots.program("""
    import random
    choices = random.Random(1)

    def on_end(message):
        print(json.dumps(message), file=sys.stderr, flush=True)

    def on_start(message):
        on_end(message)
        send(type="ready")

    def on_turn(message):
        on_end(message)
        send(type="action", action=choices.choice(message["legal"]))
""")
CHEAT = bots.program("""
    def on_turn(message):
        send(type="action", action=99)
""")


def check(name, documents, game=None):
    """A `turn` does not name its game, so only a reader who knows it can be exact."""
    checkers = [validator(name)] + ([validator(game)] if game else [])
    for document in documents:
        for checker in checkers:
            checker.validate(document)


def types_of(messages):
    return {message["type"] for message in messages}


@pytest.mark.parametrize("name", sorted(SCHEMAS))
def test_each_file_is_a_schema(name):
    Draft202012Validator.check_schema(SCHEMAS[name])


@pytest.mark.parametrize("game", FLAGS)
def test_hosted_traffic_and_its_record(game, write_bot, tmp_path):
    witness = write_bot("witness.py", WITNESS)
    record = play(game, witness, "greedy", *FLAGS[game], "--seed", 1, "--logs", tmp_path / "logs")
    (log,) = (tmp_path / "logs").glob("*witness*")
    messages = [json.loads(line) for line in log.read_text().splitlines()]
    assert types_of(messages) == {"start", "turn", "end"}
    check("from-referee", messages, game)
    check("record", [record])


@pytest.mark.parametrize("game", FLAGS)
def test_a_record_with_forfeits(game, write_bot):
    record = play(game, write_bot("cheat.py", CHEAT), "random", *FLAGS[game])
    assert verdicts(record) == ["illegal-action", "ok"]
    check("record", [record])

    record = play(game, write_bot("quitter", "#!/bin/sh\nexit 3\n"), "random")
    assert record["events"] == [{"turn": 0, "seat": 0, "forfeit": "crash"}]
    check("record", [record])


@pytest.mark.parametrize("game", SETTINGS)
def test_tcp_traffic_of_a_whole_match(daemon, game):
    names = ["ada", "bob", "cat"][: SETTINGS[game].get("players", 2)]
    clients = daemon.seat(names, game, settings=SETTINGS[game], table="friday")
    play_out(clients, choose=lambda turn: turn["legal"][-1])
    if game == "chutes":
        assert any(event["action"] is None for event in clients[0].events())
    for client in clients:
        check("from-referee", client.received, game)
        check("to-referee", client.sent)


@pytest.mark.parametrize("game", SETTINGS)
def test_tcp_traffic_with_refusals_a_resume_a_forfeit_and_a_void(daemon, game):
    ada, bob = daemon.begin(["ada", "bob"], game)
    ada.move()
    again = daemon.resume(ada)
    again.ready(legal=False)
    again.expect_nothing()
    again.send("pong")
    bob.expect("turn")
    bob.send("forfeit", verdict="memory", detail="too big", usage={"cpu_ms": 5, "memory_mb": 101.5})
    again.expect("end")
    again.send("join", game=game, against=["nobody"])
    again.expect_error("unknown-bot")
    again.send("join", game=game, against=["random"], untimed=True)
    again.ready()
    again.expect("turn")
    daemon.stop()

    received, sent = [], []
    for client in (ada, bob, again):
        while client.receive():
            pass
        received += client.received
        sent += client.sent
    assert types_of(received) == {"welcome", "waiting", "start", "turn", "end", "error", "pong"}
    assert types_of(sent) == {"hello", "join", "ready", "action", "forfeit", "ping", "pong"}
    check("from-referee", received, game)
    check("to-referee", sent)


def damaged_copies(value):
    """Yields (path, copy), with one value in each copy replaced by an object that fits nowhere."""
    yield (), {"stray": 1}
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(min(len(value), 1)):
            for path, damaged in damaged_copies(value[key]):
                changed = copy.copy(value)
                changed[key] = damaged
                yield (key, *path), changed


@pytest.mark.parametrize("game", SETTINGS)
def test_every_value_in_real_messages_is_constrained(daemon, game):
    settings = {"board": [6, 3], "treasurePotB": [100, 9]} if game == "chutes" else {}
    ada, bob = daemon.begin(["ada", "bob"], game, settings=settings)
    ada.move()
    bob.expect("turn")
    bob.send("forfeit")
    bob.expect_error("resigned")
    bob.expect("end")
    checker = validator("from-referee")
    for message in ada.received[:2] + bob.received:
        assert checker.is_valid(message)
        assert not checker.is_valid({**message, "stray": 1})
        assert [path for path, wrong in damaged_copies(message) if checker.is_valid(wrong)] == []
        for key in message.keys() - {"legal"}:
            assert not checker.is_valid({k: v for k, v in message.items() if k != key}), key


def test_every_value_in_a_record_is_constrained():
    record = play("cachex", "greedy", "random", "--size", 3)
    checker = validator("record")
    assert checker.is_valid(record)
    assert [path for path, wrong in damaged_copies(record) if checker.is_valid(wrong)] == []


BOARD = {"board": ["...", "...", "..."]}
TURN = {"type": "turn", "turn": 1, "cpu_left_ms": 1, "wall_left_ms": None, "events": [],
        "state": BOARD}
SEAT = {"name": "ada", "rank": 1, "score": 0.5, "verdict": "ok", "metered": "none", "cpu_ms": None,
        "wall_ms": 0, "memory_mb": None}
RESULT = {"reason": "repetition", "winners": [0, 1], "seats": [SEAT, SEAT]}
END = {"type": "end", "match": "1", "events": [], "state": BOARD, "result": RESULT, "summary": ""}
HELLO = {"type": "hello", "protocol": 1, "name": "ada"}
JOIN = {"type": "join", "game": "cachex"}
ACTION = {"type": "action", "action": 0}


@pytest.mark.parametrize(
    "schema, right, change",
    [
        ("from-referee", TURN, {"turn": 0}),
        ("from-referee", TURN, {"legal": []}),
        ("from-referee", TURN, {"legal": [[5, 9]]}),
        ("from-referee", TURN, {"state": {"board": ["..x", "...", "..."]}}),
        ("from-referee", TURN, {"events": [{"turn": 1, "seat": 0, "forfeit": "ok"}]}),
        ("from-referee", END, {"result": {**RESULT, "reason": "finish"}}),
        ("from-referee", END, {"result": {**RESULT, "reason": "void", "detail": "stopped"}}),
        ("from-referee", END, {"result": {**RESULT, "seats": [SEAT, {**SEAT, "verdict": "time"}]}}),
        ("from-referee", {"type": "error", "code": "time", "message": "late"}, {"code": "oops"}),
        ("from-referee", {"type": "ping"}, {"type": "ready"}),
        ("to-referee", HELLO, {"protocol": 2}),
        ("to-referee", HELLO, {"name": "ada\n"}),
        ("to-referee", HELLO, {"name": "x" * 65}),
        ("to-referee", JOIN, {"game": "chess"}),
        ("to-referee", JOIN, {"settings": {"size": 16}}),
        ("to-referee", JOIN, {"settings": {"die": 6}}),
        ("to-referee", ACTION, {"action": ["PLACE", 1]}),
        ("to-referee", ACTION, {"action": "STEAL"}),
        ("to-referee", ACTION, {"match": 7}),
        ("to-referee", {"type": "forfeit"}, {"verdict": "ok"}),
    ],
)
def test_one_wrong_field_fails_a_message(schema, right, change):
    assert validator(schema).is_valid(right)
    assert not validator(schema).is_valid({**right, **change})


def test_the_code_the_schema_and_the_specification_list_the_same_refusals():
    header = (ROOT / "protocol" / "server_message.h").read_text()
    in_code = re.findall(r'X\(REFUSAL_\w+, "([a-z-]+)"\)', header)
    specification = (ROOT / "protocol" / "README.md").read_text()
    in_table = re.findall(r"^\| `([a-z-]+)` \| (?:yes|no) \|", specification, re.MULTILINE)
    in_schema = SCHEMAS["from-referee.schema.json"]["$defs"]["refusal"]["enum"]
    assert sorted(in_code) == sorted(in_table) == sorted(in_schema)


def test_the_examples_in_the_specification_are_valid():
    specification = (ROOT / "protocol" / "README.md").read_text()
    for arrow, name in (("→", "to-referee"), ("←", "from-referee")):
        examples = re.findall(rf"^{arrow} (.*(?:\n  .*)*)", specification, re.MULTILINE)
        assert examples
        check(name, map(json.loads, examples))
