"""`referee tournament --listen`: remote entries among hosted ones."""

import contextlib
import json
import time

import pytest
from harness import bots
from harness.client import Client
from harness.network import read_until, started
from harness.programs import PATIENCE_SECONDS, PLAYER, REFEREE, referee, verdicts
from harness.tournaments import names, records, running, stored, wait_for

SLOW = bots.program("""
    def on_turn(message):
        print("asked", message["turn"], file=sys.stderr)
        time.sleep(0.03)
        send(type="action", action=message["legal"][-1])
""")


@pytest.fixture
def roster(write_bot):
    return write_bot("roster.csv", "name,password\nada,ada-secret\nbob,bob-secret\n")


def guest(bot, name, address, *before, flags=()):
    return started(*before, PLAYER, bot, "--connect", address, "--game", "goats", "--name", name,
                   "--password", f"{name}-secret", *flags)


def address_of(tournament):
    return read_until(tournament.stderr, "listening on ").split()[-1]


def finish(*processes):
    for process in processes:
        errors = process.communicate(timeout=PATIENCE_SECONDS)[1]
        assert process.returncode == 0, errors


def test_remote_and_hosted_entries_meet_and_no_remote_one_sees_dice_twice(roster, tmp_path):
    db = tmp_path / "lan.db"
    with running(db, "goats", "greedy", "random", "--rounds", 2, "--roster", roster,
                 "--listen", "127.0.0.1:0") as tournament:
        address = address_of(tournament)
        with guest("greedy", "ada", address) as ada, guest("random", "bob", address) as bob:
            finish(ada, bob, tournament)
    played = records(db).values()
    assert len(played) == 24 and all(verdicts(record) == ["ok", "ok"] for record in played)
    remote = [record["seed"] for record in played if {"ada", "bob"} & set(names(record))]
    assert len(set(remote)) == len(remote) == 20
    assert len({record["seed"] for record in played}) == 22


def test_a_bare_join_means_ready_and_the_absent_forfeit_last(roster, tmp_path):
    db = tmp_path / "lan.db"
    with running(db, "goats", "greedy", "--roster", roster, "--listen", "127.0.0.1:0",
                 "--wait", 3) as tournament:
        ada = Client(("127.0.0.1", int(address_of(tournament).split(":")[1])))
        assert ada.hello("ada", password="ada-secret")["tournament"] == "goats"
        ada.send("join", game="cachex")
        ada.expect_error("unknown-game")
        ends = []
        for _ in range(4):
            ada.send("join")
            ends.append(ada.play_out())
        ada.expect_error("tournament-over")
        ada.close()
        finish(tournament)
    assert [end["result"]["reason"] == "forfeit" for end in ends] == [False, False, True, True]
    assert "greedy" not in json.dumps(ada.received)
    for record in records(db).values():
        assert verdicts(record) == ["disconnect" if n == "bob" else "ok" for n in names(record)]


def test_the_guests_carry_on_after_the_referee_is_killed_and_restarted(roster, write_bot, tmp_path):
    db = tmp_path / "lan.db"
    terms = ["goats", "greedy", "--rounds", 2, "--max-rounds", 8, "--roster", roster, "--listen"]
    bot = write_bot("bot/slow.py", SLOW)
    with contextlib.ExitStack() as stack:
        first = stack.enter_context(running(db, *terms, "127.0.0.1:0"))
        address = address_of(first)
        guests = [stack.enter_context(guest(bot, name, address)) for name in ("ada", "bob")]
        wait_for(lambda: stored(db) >= 2)
        first.kill()
        first.wait()
        assert stored(db) < 12
        finish(*guests, stack.enter_context(running(db, *terms, address)))
    played = records(db).values()
    assert len(played) == 12 and all(verdicts(record) == ["ok", "ok"] for record in played)


def test_listening_needs_a_roster():
    done = referee("tournament", "goats", "greedy", "random", "--listen", status=2)
    assert "--roster" in done.stderr


def test_three_hosts_lose_no_game_when_a_link_is_cut(hosts, roster, write_bot, tmp_path):
    db = tmp_path / "lan.db"
    bot = write_bot("bot/slow.py", SLOW)
    with contextlib.ExitStack() as stack:
        tournament = stack.enter_context(started(
            *hosts.prefix(0), REFEREE, "tournament", "goats", "greedy", "--roster", roster, "--lan",
            "--db", db))
        address, *flags = read_until(tournament.stderr, "give out").split()[5:8]
        assert address == "192.0.2.1:7420"
        ada = stack.enter_context(guest(bot, "ada", address, *hosts.prefix(1), flags=flags))
        bob = stack.enter_context(guest("greedy", "bob", address, *hosts.prefix(2), flags=flags))

        read_until(ada.stderr, "asked")
        hosts.ip(0, "link set to1 nomaster")
        read_until(ada.stderr, "the referee does not answer")
        time.sleep(1)
        hosts.ip(0, "link set to1 master lan")
        read_until(tournament.stderr, "ada is back, from 192.0.2.2")
        finish(ada, bob, tournament)
    played = records(db).values()
    assert len(played) == 6 and all(verdicts(record) == ["ok", "ok"] for record in played)
    assert max(max(ms or 0 for ms in record["measured"]["turn_ms"]) for record in played) > 3000
