"""Losing a connection, and taking its session up again."""

import time

from harness.daemon import play_out
from harness.programs import verdicts, without_causes


def test_a_seat_resumes_with_every_event_once_and_its_open_turn(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "goats", settings={"max_rounds": 4})
    ada.move()
    bob.move()
    asked = ada.expect("turn", turn=3)
    ada.hang_up()

    again = daemon.resume(ada)
    start = again.expect("start", resumed=True, seat=0, events=ada.events())
    assert start["seed"] == ada.received[2]["seed"]
    assert "dice" not in start["state"]
    again.expect_nothing()
    again.send("ready")
    turn = again.move()
    assert (turn["turn"], turn["events"], turn["state"]) == (3, [], asked["state"])

    end, _ = play_out([again, bob])
    assert verdicts(end) == ["ok", "ok"]
    assert again.events() == bob.events()


def test_the_match_goes_on_while_a_seat_is_away(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "cachex")
    bob.hang_up()
    ada.move()
    ada.expect_nothing()
    again = daemon.resume(bob)
    assert [event["turn"] for event in again.ready()["events"]] == [1]
    again.expect("turn", turn=2, events=[])


def test_a_seat_that_had_not_said_ready_can_resume(daemon):
    ada, bob = daemon.seat(["ada", "bob"], "cachex")
    ada.hang_up()
    bob.ready()
    again = daemon.resume(ada)
    again.ready()
    again.expect("turn", turn=1)


def test_taking_up_a_session_closes_the_older_connection(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "cachex", settings={"size": 3})
    ada.expect("turn")
    again = daemon.resume(ada)
    ada.expect_error("replaced")
    ada.expect_closed()
    ada.close()
    assert verdicts(play_out([again, bob])[0]) == ["ok", "ok"]


def test_half_a_line_from_the_older_connection_is_forgotten(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "cachex", settings={"size": 3})
    ada.expect("turn")
    ada.send_bytes(b'{"type":"action","act')
    ada.hang_up()
    assert verdicts(play_out([daemon.resume(ada), bob])[0]) == ["ok", "ok"]


def test_an_action_sent_again_after_a_resume_is_ignored(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "cachex")
    ada.move()
    bob.move()
    ada.expect("turn", turn=3)
    again = daemon.resume(ada)
    again.ready()
    again.send(**ada.sent[-1])
    again.expect("turn", turn=3)
    again.expect_nothing()


def test_after_a_resume_an_action_must_name_its_turn(daemon):
    ada, _ = daemon.begin(["ada", "bob"], "cachex")
    again = daemon.resume(ada)
    again.ready()
    again.expect("turn")
    again.send("action", action=["PLACE", 0, 0])
    assert "resume" in again.expect_error("bad-message")["message"]


def test_a_client_gets_the_end_that_it_missed_and_may_join_again(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "cachex")
    ada.move()
    ada.hang_up()
    bob.expect("turn")
    bob.send("forfeit")
    bob.expect_error("resigned")
    result = bob.expect("end")["result"]
    assert result["winners"] == [0]

    again = daemon.resume(ada)
    assert without_causes(again.play_out()["result"]) == without_causes(result)
    again.send("join", game="goats")
    again.expect("waiting")


def test_the_clock_runs_while_a_seat_is_away(serve):
    daemon = serve("--wall", 100, "--lag", 0)
    ada, _ = daemon.begin(["ada", "bob"], "cachex")
    ada.expect("turn")
    ada.hang_up()
    time.sleep(0.5)
    again = daemon.resume(ada)
    again.ready()
    assert again.expect("turn")["wall_left_ms"] < 99_950


def test_a_seat_that_stays_away_forfeits_as_disconnect(serve):
    ada, bob = serve("--grace", 0.2).begin(["ada", "bob"], "cachex")
    ada.hang_up()
    end = bob.expect("end", events=[{"turn": 1, "seat": 0, "forfeit": "disconnect"}])
    assert end["result"]["winners"] == [1]


def test_a_clock_that_runs_out_first_gives_time(serve):
    ada, bob = serve("--wall", 0.3).begin(["ada", "bob"], "cachex")
    ada.hang_up()
    assert verdicts(bob.expect("end")) == ["time", "ok"]


def test_coming_back_stops_the_grace_period(serve):
    daemon = serve("--grace", 2)
    ada, bob = daemon.begin(["ada", "bob"], "cachex", settings={"size": 3})
    ada.hang_up()
    again = daemon.resume(ada)
    time.sleep(2.3)
    assert verdicts(play_out([again, bob])[0]) == ["ok", "ok"]


def test_an_absent_seat_cannot_be_taken_by_its_name_or_a_wrong_session(daemon):
    ada, bob = daemon.begin(["ada", "bob"], "cachex", settings={"size": 3})
    ada.hang_up()
    for session, code in (
        (None, "name-in-use"),
        (ada.session[:-1], "unknown-session"),
        (ada.session + "0", "unknown-session"),
        ("", "unknown-session"),
    ):
        other = daemon.connect()
        other.send("hello", protocol=1, name="ada", session=session)
        other.expect_error(code)
    assert verdicts(play_out([daemon.resume(ada), bob])[0]) == ["ok", "ok"]
