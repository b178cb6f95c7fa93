"""The wall clock of a remote seat.

A daemon on a busy machine bills less than a pause lasted, so the margins are wide.
"""

import signal
import time

from harness.programs import verdicts


def test_a_silent_seat_loses_on_time(serve):
    ada, bob = serve("--wall", 0.3).begin(["ada", "bob"], "cachex")
    ada.expect("turn", wall_left_ms=300)
    assert "0.3 s" in ada.expect_error("time")["message"]
    end = bob.expect("end", events=[{"turn": 1, "seat": 0, "forfeit": "time"}])
    assert end["result"]["seats"][0]["wall_ms"] >= 300


def test_turns_add_up_and_only_the_seat_to_move_is_billed(serve):
    ada, bob = serve("--wall", 100, "--lag", 0).begin(["ada", "bob"], "goats")
    ada.expect("turn", wall_left_ms=100_000)
    time.sleep(0.5)
    ada.send("action", action=[])
    assert bob.move()["wall_left_ms"] == 100_000
    left = ada.expect("turn")["wall_left_ms"]
    assert left < 99_950
    ada.send("action", action=[])
    bob.move()
    assert ada.expect("turn")["wall_left_ms"] <= left


def test_the_lag_allowance_of_each_turn_is_free(serve):
    ada, bob = serve("--wall", 0.1, "--lag", 10_000).begin(["ada", "bob"], "goats")
    for _ in range(2):
        ada.expect("turn", wall_left_ms=100)
        time.sleep(0.2)
        ada.send("action", action=[])
        bob.move()
    ada.expect("turn", wall_left_ms=100)


def test_the_wait_for_ready_is_not_billed(serve):
    ada, bob = serve("--wall", 0.1).seat(["ada", "bob"], "cachex")
    bob.ready()
    time.sleep(0.4)
    ada.ready()
    ada.expect("turn", wall_left_ms=100)


def test_a_punctual_answer_counts_though_the_daemon_was_stopped(serve):
    daemon = serve("--wall", 2)
    ada, bob = daemon.begin(["ada", "bob"], "cachex")
    ada.expect("turn")
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        ada.send("action", action=["PLACE", 0, 0])
        time.sleep(2.5)
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    bob.move()
    ada.expect("turn", turn=3)


def test_an_untimed_table_has_no_clocks(serve):
    ada, bob = serve("--wall", 0.1).seat(["ada", "bob"], "cachex", untimed=True)
    assert ada.ready()["budget"]["wall_ms"] is None
    bob.ready()
    ada.expect("turn", cpu_left_ms=None, wall_left_ms=None)
    time.sleep(0.4)
    ada.send("action", action=["PLACE", 0, 0])
    bob.expect("turn")
    bob.send("forfeit")
    assert verdicts(ada.expect("end")) == ["ok", "resigned"]


def test_an_untimed_table_has_an_idle_limit(serve):
    ada, bob = serve("--idle", 2).begin(["ada", "bob"], "cachex", untimed=True)
    ada.expect("turn")
    assert "idle" in ada.expect_error("time")["message"]
    assert verdicts(bob.expect("end")) == ["time", "ok"]
