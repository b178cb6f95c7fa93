"""Clients that act at random, in orders that no other test thinks of."""

import contextlib
import random

import pytest

from harness.daemon import play_out
from harness.programs import verdicts
from harness.schema import validator

NAMES = ["ada", "bob", "cat", "dan", "eve"]
STEPS = 600
JOINS = [
    {"game": "cachex", "settings": {"size": 3}},
    {"game": "goats", "settings": {"players": 3, "max_rounds": 2}},
    {"game": "chutes", "settings": {"board": [3, 3], "tokens": 1, "max_rounds": 3}},
    {"game": "cachex", "settings": {"size": 3}, "against": ["random"]},
]


def catch_up(client):
    """Reads all that the daemon has for this client. False if it has closed the connection."""
    with contextlib.suppress(ConnectionError):
        client.send("ping")
        for message in iter(client.receive, None):
            if message["type"] == "pong":
                client.received.pop()
                return True
    return False


def behave(client, dice):
    last = client.received[-1] if client.received else {"type": None}
    if last["type"] == "start":
        client.send("ready")
    elif last["type"] == "turn":
        client.send("action", turn=last["turn"], action=dice.choice(last["legal"]))
    else:
        client.send("join", **dice.choice(JOINS))


def misbehave(client, dice):
    client.send(**dice.choice([
        {"type": "ready"},
        {"type": "forfeit"},
        {"type": "nonsense"},
        {"type": "action", "action": 0, "turn": dice.randrange(4)},
    ]))


def reconnect(daemon, client, name, dice):
    if dice.random() < 0.7:
        client.close()
    successor = daemon.connect()
    session = client.session if dice.random() < 0.8 else None
    successor.send("hello", protocol=1, name=name, session=session)
    successor.session = successor.receive().get("session", client.session)
    return successor


@pytest.mark.parametrize("seed", range(3))
def test_the_daemon_stays_sound_and_speaks_the_protocol(serve, seed):
    daemon = serve("--grace", 0.05)
    bystanders = daemon.begin(["red", "blue"], "cachex")
    dice = random.Random(seed)
    current = {name: daemon.connect(name) for name in NAMES}
    everyone = list(current.values())
    for _ in range(STEPS):
        name, luck = dice.choice(NAMES), dice.random()
        if not catch_up(current[name]) or luck < 0.15:
            current[name] = reconnect(daemon, current[name], name, dice)
            everyone.append(current[name])
        elif luck < 0.25:
            misbehave(current[name], dice)
        else:
            behave(current[name], dice)

    assert verdicts(play_out(bystanders)[0]) == ["ok", "ok"]
    messages = [message for client in everyone for message in client.received]
    assert {"start", "end"} <= {message["type"] for message in messages}
    checker = validator("from-referee")
    for message in messages:
        checker.validate(message)
        assert message.get("result", {}).get("reason") != "void"
