"""A match over TCP: its messages, misplaced actions and forfeits."""

import pytest

from harness.daemon import play_out
from harness.programs import verdicts, without_causes


@pytest.fixture
def pair(daemon):
    """Red and Blue on a board of size 3. Red's first `turn` is on its way."""
    return daemon.begin(["ada", "bob"], "cachex", settings={"size": 3})


def place(r, q):
    return lambda turn: ["PLACE", r, q]


def test_a_whole_match_message_by_message(daemon):
    ada, bob = daemon.seat(["ada", "bob"], "cachex", settings={"size": 3})
    for seat, client in enumerate((ada, bob)):
        client.expect(
            "start", protocol=1, game="cachex", seat=seat, players=["ada", "bob"],
            settings={"size": 3}, budget={"cpu_ms": 9000, "wall_ms": 28000, "memory_mb": 100},
            setup={}, events=[], state={"board": ["...", "...", "..."]},
        )
    ada.send("ready")
    ada.expect_nothing()
    bob.send("ready")

    assert ["PLACE", 1, 1] not in ada.move(place(0, 2))["legal"]
    opening = {"turn": 1, "seat": 0, "action": ["PLACE", 0, 2], "captured": []}
    turn = bob.expect("turn", turn=2, events=[opening], state={"board": ["..r", "...", "..."]})
    assert turn["legal"][-2:] == [["PLACE", 2, 2], ["STEAL"]]
    ada.expect_nothing()
    bob.send("action", action=["STEAL"])
    assert ada.move(place(0, 0))["events"] == [
        opening, {"turn": 2, "seat": 1, "action": ["STEAL"], "captured": []}
    ]
    bob.move(place(2, 1))
    ada.move(place(0, 1))
    bob.move(place(2, 2))

    for client, turns in ((ada, [5, 6]), (bob, [6])):
        end = client.expect("end", state={"board": ["rr.", "...", "bbb"]})
        assert [event["turn"] for event in end["events"]] == turns
        result = end["result"]
        assert (result["reason"], result["winners"]) == ("connection", [1])
        assert [(seat["rank"], seat["score"]) for seat in result["seats"]] == [(2, 0), (1, 1)]


def test_legal_false_leaves_the_list_out_for_that_seat_only(daemon):
    ada, bob = daemon.seat(["ada", "bob"], "goats")
    ada.ready(legal=False)
    bob.ready()
    assert "legal" not in ada.move(lambda turn: [])
    assert [] in bob.move()["legal"]
    assert "legal" not in ada.expect("turn")


def test_an_action_that_names_an_earlier_turn_is_ignored(pair):
    ada, bob = pair
    ada.move(place(0, 0))
    ada.send("action", turn=1, action=["PLACE", 0, 0])
    ada.expect_nothing()
    bob.move(place(2, 2))
    ada.expect("turn", turn=3)
    ada.send("action", turn=1, action=["PLACE", 0, 1])
    ada.send("action", turn=3, action=["PLACE", 0, 2])
    bob.expect("turn", state={"board": ["r.r", "...", "..b"]})


def test_an_action_that_names_an_earlier_match_is_ignored(pair):
    ada, _ = pair
    ada.expect("turn")
    ada.send("forfeit")
    ada.expect_error("resigned")
    earlier = ada.expect("end")["match"]
    ada.send("join", game="cachex", against=["random"])
    current = ada.ready()["match"]
    ada.expect("turn", turn=1)
    ada.send("action", match=earlier, turn=1, action=["PLACE", 0, 0])
    ada.send("action", match=current, turn=1, action=["PLACE", 0, 1])
    assert ada.expect("turn")["events"][0]["action"] == ["PLACE", 0, 1]


def test_an_answer_that_crosses_the_end_of_its_match_costs_nothing(pair):
    ada, bob = pair
    ada.send("forfeit")
    match = bob.expect("end")["match"]
    bob.send("action", match=match, turn=1, action=["PLACE", 0, 0])
    bob.send("ready")
    bob.send("forfeit")
    bob.expect_nothing()


@pytest.mark.parametrize(
    "message",
    [
        {"type": "action", "turn": 2, "action": ["PLACE", 0, 0]},
        {"type": "action", "match": "999", "action": ["PLACE", 0, 0]},
        {"type": "action"},
        {"type": "ready"},
        {"type": "hello", "protocol": 1, "name": "ada"},
        {"type": "chat"},
    ],
    ids=["later-turn", "later-match", "no-move", "ready", "hello", "unknown"],
)
def test_a_misplaced_message_forfeits(pair, message):
    ada, bob = pair
    ada.expect("turn")
    ada.send(**message)
    ada.expect_error("bad-message")
    assert verdicts(bob.expect("end")) == ["bad-message", "ok"]


def test_a_join_from_a_seat_is_refused_without_a_forfeit(pair):
    ada, bob = pair
    ada.expect("turn")
    ada.send("join", game="goats")
    ada.expect_error("already-joined")
    ada.send("action", action=["PLACE", 0, 0])
    bob.expect("turn", turn=2)


def test_an_action_before_ready_forfeits_at_turn_0(daemon):
    ada, bob = daemon.seat(["ada", "bob"], "cachex")
    ada.expect("start")
    ada.send("action", action=["PLACE", 0, 0])
    ada.expect_error("bad-message")
    bob.ready()
    bob.expect("end", events=[{"turn": 0, "seat": 0, "forfeit": "bad-message"}])


def test_a_fault_out_of_turn_is_told_at_once_and_takes_effect_on_the_next_turn(pair):
    ada, bob = pair
    ada.move(place(0, 0))
    ada.send("action", action=["PLACE", 0, 0])
    assert "out of turn" in ada.expect_error("bad-message")["message"]
    bob.move(place(2, 2))
    assert bob.expect("end")["events"][-1] == {"turn": 3, "seat": 0, "forfeit": "bad-message"}


@pytest.mark.parametrize(
    "action",
    [["PLACE", 1, 1], ["PLACE", 3, 0], ["PLACE", 2**32, 0], ["PLACE", 0.0, 0], ["PLACE", "0", 0],
     ["STEAL"], "STEAL", [], {}, None, 7],
    ids=str,
)
def test_a_wrong_action_of_any_shape_is_illegal(pair, action):
    ada, bob = pair
    ada.move(lambda turn: action)
    told = ada.expect_error("illegal-action")["message"]
    assert told.startswith("turn 1: ")
    result = ada.expect("end")["result"]
    assert (result["reason"], result["winners"]) == ("forfeit", [1])
    assert result["seats"][0]["detail"] == told
    assert without_causes(bob.expect("end")["result"]) == without_causes(result)


def test_the_others_play_on_after_forfeits_and_a_later_one_ranks_higher(daemon):
    ada, bob, cat, dan = daemon.begin(
        ["ada", "bob", "cat", "dan"], "goats", settings={"players": 4, "max_rounds": 3}
    )
    ada.move(lambda turn: [99])
    ada.expect_error("illegal-action")
    bob.expect("turn", events=[{"turn": 1, "seat": 0, "forfeit": "illegal-action"}])
    bob.send("forfeit", detail="time for tea")
    assert "time for tea" in bob.expect_error("resigned")["message"]
    end, _ = play_out([cat, dan], choose=lambda turn: [])

    assert [event["seat"] for event in cat.events()] == [0, 1, 2, 3, 2, 3, 2, 3]
    assert verdicts(end) == ["illegal-action", "resigned", "ok", "ok"]
    assert [seat["rank"] for seat in end["result"]["seats"]] == [4, 3, 1, 1]
    assert (end["result"]["reason"], end["result"]["winners"]) == ("round-limit", [2, 3])
    for client in (ada, bob):
        assert without_causes(client.expect("end")["result"]) == without_causes(end["result"])


def test_nobody_wins_when_all_fail_to_start(daemon):
    clients = daemon.seat(["ada", "bob"], "chutes")
    for client in clients:
        client.expect("start")
        client.send("forfeit", verdict="crash")
        client.expect_error("crash")
    result = clients[0].expect("end")["result"]
    assert result["winners"] == []
    assert [seat["rank"] for seat in result["seats"]] == [1, 1]


def test_reported_usage_is_marked_as_self_metered(pair):
    ada, bob = pair
    ada.expect("turn")
    ada.send("action", action=["PLACE", 0, 0], usage={"cpu_ms": 1500, "memory_mb": 2.5})
    bob.move()
    ada.expect("turn", cpu_left_ms=7500)
    ada.send("forfeit")
    seats = bob.expect("end")["result"]["seats"]
    assert [(seat["metered"], seat["cpu_ms"], seat["memory_mb"]) for seat in seats] == [
        ("self", 1500, 2.5), ("none", None, None)
    ]


def test_a_match_in_progress_is_void_when_the_daemon_is_stopped(daemon, pair):
    ada, bob = pair
    ada.expect("turn")
    cat, dan, stranger = daemon.connect("cat"), daemon.connect("dan"), daemon.connect()
    cat.send("join", game="goats")
    cat.expect("waiting")
    dan.send("join", game="chutes", against=["greedy"])
    dan.ready()
    dan.expect("turn")
    stranger.expect_nothing()
    daemon.stop()

    for client in (ada, bob, dan):
        end = client.expect("end")
        assert (end["result"]["reason"], end["result"]["winners"]) == ("void", [])
        assert verdicts(end) == ["ok", "ok"]
    for client in (ada, bob, cat, dan, stranger):
        client.expect_error("shutting-down")
        client.expect_closed()
