"""Connecting to the daemon: `hello`, names and `ping`."""

import pytest

from harness.programs import referee


def test_welcome_repeats_the_name_and_gives_each_client_its_own_session(daemon):
    ada, bob = daemon.connect(), daemon.connect()
    assert ada.hello("Ada") == {
        "type": "welcome", "protocol": 1, "name": "Ada", "session": ada.session
    }
    assert bob.hello("bob")["session"] != ada.session
    assert len(ada.session) >= 32


@pytest.mark.parametrize("name", ["x", "x" * 64, "é" * 64, "🐐" * 64, 'a "b" \\ <c> %s'])
def test_a_name_is_any_1_to_64_characters(daemon, name):
    assert daemon.connect().hello(name)["name"] == name


@pytest.mark.parametrize("name", [None, "", "x" * 65, "a\nb", "\x1b[2J", "a\x7f", "a\x85"])
def test_a_bad_name_is_refused(daemon, name):
    client = daemon.connect()
    client.send("hello", protocol=1, name=name)
    client.expect_error("bad-name")


@pytest.mark.parametrize("first, second", [("ada", "ada"), ("ada", "ADA"), ("Émile", "éMILE")])
def test_a_name_in_use_is_refused_in_any_letter_case(daemon, first, second):
    owner, other = daemon.connect(first), daemon.connect()
    other.send("hello", protocol=1, name=second)
    other.expect_error("name-in-use")
    owner.expect_nothing()


def test_a_name_is_free_again_once_its_owner_has_left(daemon):
    daemon.connect("ada").hang_up()
    assert daemon.connect().hello("ada")["name"] == "ada"


@pytest.mark.parametrize("protocol", [None, 0, 2])
def test_another_version_of_the_protocol_is_refused(daemon, protocol):
    client = daemon.connect()
    client.send("hello", protocol=protocol, name="ada")
    client.expect_error("bad-protocol")
    client.expect_closed()


def test_a_second_hello_does_not_rename_the_client(daemon):
    ada = daemon.connect("ada")
    ada.send("hello", protocol=1, name="eve")
    ada.expect_error("bad-message")
    ada.send("join", game="cachex", against=["random"])
    assert "ada" in ada.expect("start")["players"]


def test_hello_comes_before_join(daemon):
    client = daemon.connect()
    client.send("join", game="cachex")
    client.expect_error("hello-required")


def test_unknown_fields_are_ignored(daemon):
    client = daemon.connect()
    client.hello("ada", colour={"deep": [1, 2]})
    client.send("join", game="cachex", mood="keen")
    client.expect("waiting")


def test_ping_is_answered_at_every_stage_and_pong_never(daemon):
    def check(client):
        client.send("pong")
        client.send("ping")
        client.expect("pong")

    ada = daemon.connect()
    check(ada)
    ada.hello("ada")
    check(ada)
    ada.send("join", game="cachex")
    ada.expect("waiting")
    check(ada)
    bob = daemon.connect("bob")
    bob.send("join", game="cachex")
    ada.expect("start")
    check(ada)
    ada.send("ready")
    bob.ready()
    ada.expect("turn")
    check(ada)
    check(bob)


def test_a_port_in_use_is_reported_in_one_line(daemon):
    done = referee("serve", "--listen", daemon.address, status=None)
    assert done.returncode in (1, 2)
    assert done.stdout == ""
    assert str(daemon.port) in done.stderr
    assert done.stderr.count("\n") == 1
