"""`join`: who meets whom, in which seats, and under which settings."""

import pytest

from harness.daemon import play_out
from harness.programs import verdicts

QUICK = {"cachex": {"size": 4}, "goats": {"max_rounds": 5}, "chutes": {"board": [5, 4, 2]}}


def test_waiting_fills_in_the_defaults_and_counts_the_empty_seats(daemon):
    settings = {"players": 3, "rules": "course", "max_rounds": 200}
    for name, needs in (("ada", 2), ("bob", 1)):
        client = daemon.connect(name)
        client.send("join", game="goats", settings={"players": 3}, table="friday")
        client.expect("waiting", game="goats", settings=settings, table="friday", needs=needs)


def test_seats_follow_the_order_of_the_joins(daemon):
    clients = {name: daemon.connect(name) for name in "abcd"}
    for name in "cadb":
        clients[name].send("join", game="goats", settings={"players": 4})
        if name != "b":
            clients[name].expect("waiting")
    for seat, name in enumerate("cadb"):
        clients[name].expect("start", seat=seat, players=list("cadb"))


def test_spelling_out_a_default_makes_no_difference(daemon):
    ada, bob = daemon.connect("ada"), daemon.connect("bob")
    ada.send("join", game="goats")
    ada.expect("waiting")
    bob.send("join", game="goats", settings={"max_rounds": 200, "rules": "course", "players": 2})
    ada.expect("start", players=["ada", "bob"])


@pytest.mark.parametrize(
    "difference",
    [{"game": "chutes"}, {"settings": {"rules": "published"}}, {"table": "x"}, {"untimed": True}],
    ids=lambda difference: next(iter(difference)),
)
def test_only_equal_joins_meet(daemon, difference):
    usual, other = {"game": "goats"}, {"game": "goats", **difference}
    ada, bob, cat, dan = (daemon.connect(name) for name in ("ada", "bob", "cat", "dan"))
    ada.send("join", **usual)
    ada.expect("waiting")
    bob.send("join", **other)
    bob.expect("waiting")
    cat.send("join", **other)
    cat.expect("start", players=["bob", "cat"])
    dan.send("join", **usual)
    dan.expect("start", players=["ada", "dan"])


def test_once_a_tile_is_given_the_missing_ones_are_zero(daemon):
    ada = daemon.connect("ada")
    ada.send("join", game="chutes", settings={"JStack": [40]}, against=["random"])
    start = ada.expect("start")
    assert start["settings"]["treasurePotA"] == start["settings"]["Hold"] == [0, 0, 0]
    assert start["settings"]["board"] == [10, 10, 5]
    assert {tile["tile"] for tile in start["setup"]["tiles"]} == {"JStack"}


@pytest.mark.parametrize(
    "join, code, cause",
    [
        ({}, "unknown-game", "cachex"),
        ({"game": "chess"}, "unknown-game", "cachex"),
        ({"game": "cachex", "settings": {"sise": 5}}, "bad-settings", "sise"),
        ({"game": "cachex", "settings": {"size": 16}}, "bad-settings", "size"),
        ({"game": "cachex", "settings": {"size": "5"}}, "bad-settings", "size"),
        ({"game": "cachex", "settings": {"size": 5.5}}, "bad-settings", "size"),
        ({"game": "cachex", "settings": {"size": 2**32 + 5}}, "bad-settings", "size"),
        ({"game": "cachex", "settings": {"size": 1e300}}, "bad-settings", "size"),
        ({"game": "cachex", "settings": {"players": 3}}, "bad-settings", "players"),
        ({"game": "cachex", "settings": [5]}, "bad-settings", "object"),
        ({"game": "cachex", "settings": {"x" + "é" * 60: 5}}, "bad-settings", "xé"),
        ({"game": "goats", "settings": {"rules": "mine"}}, "bad-settings", "published"),
        ({"game": "chutes", "settings": {"board": [999, 999, 999]}}, "bad-settings", "board"),
        ({"game": "chutes", "settings": {"Hold": [60, 1, 2], "JStack": [60]}}, "bad-settings",
         "100"),
        ({"game": "cachex", "against": ["nobody"]}, "unknown-bot", "greedy"),
        ({"game": "cachex", "against": ["random", "random"]}, "bad-settings", "against"),
        ({"game": "cachex", "against": ["random"], "seat": 2}, "bad-settings", "seat"),
        ({"game": "cachex", "against": ["random"], "seat": 2**32}, "bad-settings", "seat"),
        ({"game": "cachex", "seat": 1}, "bad-settings", "against"),
        ({"game": "cachex", "table": "a\nb"}, "bad-settings", "table"),
        ({"game": "chutes", "settings": {"max_rounds": 10**6}}, "limit", "max_rounds"),
    ],
)
def test_a_refused_join_names_the_cause_and_may_be_tried_again(daemon, join, code, cause):
    ada = daemon.connect("ada")
    ada.send("join", **join)
    assert cause in ada.expect_error(code)["message"]
    ada.send("join", game="cachex")
    ada.expect("waiting", needs=1)


def test_a_client_cannot_meet_itself(daemon):
    ada, bob = daemon.connect("ada"), daemon.connect("bob")
    ada.send("join", game="cachex")
    ada.expect("waiting")
    ada.send("join", game="cachex")
    ada.expect_error("already-joined")
    bob.send("join", game="cachex")
    ada.expect("start", players=["ada", "bob"])


def test_a_client_that_leaves_the_queue_is_not_seated(daemon):
    ada = daemon.connect("ada")
    ada.send("join", game="cachex")
    ada.expect("waiting")
    ada.hang_up()
    bob, _ = daemon.seat(["bob", "cat"], "cachex")
    bob.expect("start", players=["bob", "cat"])


@pytest.mark.parametrize("game", QUICK)
def test_against_fills_the_table_with_house_bots(daemon, game):
    ada = daemon.connect("ada")
    ada.send("join", game=game, settings=QUICK[game], against=["greedy"])
    end = ada.play_out()
    assert verdicts(end) == ["ok", "ok"]
    assert [(seat["name"], seat["metered"]) for seat in end["result"]["seats"]] == [
        ("ada", "none"), ("greedy", "referee")
    ]


@pytest.mark.parametrize(
    "join, players",
    [
        ({"against": ["greedy"], "seat": 1}, ["greedy", "ada"]),
        ({"against": ["greedy", "random"]}, ["ada", "greedy", "random"]),
        ({"against": ["greedy"], "settings": {"players": 3}}, ["ada", "greedy", "greedy-2"]),
    ],
    ids=["chosen-seat", "larger-table", "repeated-list"],
)
def test_the_seating_against_house_bots(daemon, join, players):
    ada = daemon.connect("ada")
    ada.send("join", game="goats", **join)
    ada.expect("start", players=players, seat=players.index("ada"))


def test_against_takes_nobody_from_the_queue(daemon):
    ada, bob = daemon.connect("ada"), daemon.connect("bob")
    ada.send("join", game="goats", settings={"players": 3})
    ada.expect("waiting")
    bob.send("join", game="goats", settings={"players": 3}, against=["random", "random"])
    bob.expect("start", players=["bob", "random", "random-2"])
    ada.expect_nothing()


def test_against_runs_nothing_but_house_bots(serve, write_bot, tmp_path):
    bot = write_bot("mine", f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    ada = serve(cwd=tmp_path).connect("ada")
    for word in (str(bot), "./mine", "mine", "x=./mine", "house:./mine", "human"):
        ada.send("join", game="cachex", against=[word])
        ada.expect_error("unknown-bot")
    assert not (tmp_path / "ran").exists()


def test_clients_may_join_again_after_the_end(daemon):
    ada, bob = daemon.connect("ada"), daemon.connect("bob")
    matches = set()
    for game, (first, second) in zip(QUICK, [(ada, bob), (bob, ada), (ada, bob)]):
        first.send("join", game=game, settings=QUICK[game])
        first.expect("waiting")
        second.send("join", game=game, settings=QUICK[game])
        end, _ = play_out([first, second])
        assert verdicts(end) == ["ok", "ok"]
        matches.add(end["match"])
    assert len(matches) == 3


def test_many_matches_of_all_games_run_at_once(daemon):
    tables = [
        daemon.seat([f"{game}-{copy}-{seat}" for seat in (0, 1)], game, settings=QUICK[game])
        for game in QUICK
        for copy in range(6)
    ]
    clients = [client for table in tables for client in table]
    # No match can be over before all have begun, for none has had its `ready`.
    assert len({client.expect("start")["match"] for client in clients}) == len(tables)
    for client in clients:
        client.send("ready")
    play_out(clients)
    for first, second in tables:
        assert verdicts(first.received[-1]) == ["ok", "ok"]
        assert first.received[-1]["result"] == second.received[-1]["result"]
        assert first.events() == second.events()
        turns = [event["turn"] for event in first.events()]
        assert turns == list(range(1, len(turns) + 1))
