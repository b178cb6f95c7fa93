"""Rosters and passwords."""

import csv
import io
import json
import os
import time

import pytest
from harness.programs import player, referee, verdicts


@pytest.fixture
def roster(write_bot):
    return write_bot("roster.csv", "name,password\nAda,first-secret\nBob,second-secret\n")


def rows(text):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"))))


def test_a_member_is_welcomed_as_the_roster_spells_the_name(serve, roster):
    client = serve("--roster", roster).connect()
    assert client.hello("ADA", password="first-secret")["name"] == "Ada"


@pytest.mark.parametrize(
    "hello",
    [
        {"name": "Ada"}, {"name": "Ada", "password": ""}, {"name": "Ada", "password": "first"},
        {"name": "Ada", "password": "second-secret"}, {"name": "Eve", "password": "first-secret"},
    ],
)
def test_anybody_else_is_refused_slowly_and_in_the_same_words(serve, roster, hello):
    client = serve("--roster", roster).connect()
    began = time.monotonic()
    client.send("hello", protocol=1, **hello)
    client.send("hello", protocol=1, name="Bob", password="second-secret")
    refusal = client.expect_error("bad-password")
    assert time.monotonic() - began > 0.9
    assert refusal["message"] == "that name is not on the roster, or the password is wrong"
    client.expect_closed()


def test_more_connections_give_no_more_guesses_but_hold_up_nobody_else(serve, roster):
    daemon = serve("--roster", roster)
    guessers = [daemon.connect() for _ in range(3)]
    for guesser in guessers:
        guesser.expect_nothing()
    for guesser, guess in zip(guessers[:2], ["wrong", "first-secret"]):
        guesser.send("hello", protocol=1, name="Ada", password=guess)
        time.sleep(0.1)
    guessers[2].hello("Bob", password="second-secret")
    guessers[1].expect_error("bad-password")
    guessers[0].expect_error("bad-password")
    daemon.connect().hello("Ada", password="first-secret")


def test_no_password_reaches_the_log_or_the_results(serve, roster, tmp_path):
    db = tmp_path / "evening.db"
    daemon = serve("--roster", roster, "--db", db)
    daemon.connect().send("hello", protocol=1, name="Bob", password="mistyped-secret")
    ada = daemon.connect()
    ada.hello("Ada", password="first-secret")
    ada.send("join", game="cachex", against=["random"])
    ada.expect("start")
    ada.send_bytes(b'{"type":"hello","password":"first-secret",}\n')
    ada.expect_error("bad-message")
    assert verdicts(ada.expect("end"))[0] == "bad-message"
    log = daemon.stop()
    assert "Ada forfeited" in log and "secret" not in log
    assert b"bad-message" in db.read_bytes() and b"secret" not in db.read_bytes()


@pytest.mark.parametrize("way", ["flag", "file", "environment"])
def test_player_takes_its_password_three_ways(serve, roster, write_bot, way):
    daemon = serve("--roster", roster)
    file = write_bot("password.txt", "first-secret\r\n")
    flags = {"flag": ["--password", "first-secret"], "file": ["--password-file", file]}.get(way, [])
    environment = dict(os.environ, REFEREE_PASSWORD="first-secret" if not flags else "stale")
    done = player("random", "--connect", daemon.address, "--game", "cachex", "--name", "ada",
                  "--against", "random", "--json", *flags, env=environment)
    assert json.loads(done.stdout)["result"]["seats"][0]["name"] == "Ada"


def test_player_says_how_to_give_a_password(serve, roster):
    done = player("random", "--connect", serve("--roster", roster).address, "--game", "cachex",
                  status=2)
    assert "--password-file or REFEREE_PASSWORD" in done.stderr


def test_passwords_makes_a_private_roster_that_the_daemon_takes(serve, write_bot, tmp_path):
    class_list = tmp_path / "class.csv"
    text = 'Class of 2026\r\nID;Student;Password\r\n1;"Løv, Ada";\r\n2;=Bob;kept\r\n;;\r\n'
    class_list.write_bytes(text.encode("cp1252"))
    out = tmp_path / "roster.csv"
    referee("passwords", class_list, "--out", out)
    assert out.stat().st_mode & 0o077 == 0
    header, ada, bob = rows(out.read_text(encoding="utf-8"))
    assert (header, ada[0], bob) == (["name", "password"], "Løv, Ada", ["'=Bob", "kept"])
    assert ada[1] != rows(referee("passwords", class_list).stdout)[1][1]

    daemon = serve("--roster", out)
    daemon.connect().hello("Løv, Ada", password=ada[1])
    daemon.connect().hello("=Bob", password="kept")
    assert "there already" in referee("passwords", class_list, "--out", out, status=2).stderr


@pytest.mark.parametrize(
    "text, cause",
    [
        ("name\nAda\n", "name, password"),
        ("name,password\n", "has 0 names"),
        ("name,password\nAda,\n", "line 2: it has no password"),
        ("name,password\nAda,x-secret\nADA,y-secret\n", "line 3: ADA is on an earlier line"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(write_bot, text, cause):
    done = referee("serve", "--roster", write_bot("roster.csv", text), status=2)
    assert cause in done.stderr and "secret" not in done.stderr
