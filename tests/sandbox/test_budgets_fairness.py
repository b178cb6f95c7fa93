"""A referee that is stopped, or a machine that is overloaded, costs nobody a game."""

import os
import signal
import time

import pytest
from harness.programs import verdicts
from harness.stage import first_seat, outcome_of

pytest_plugins = ["harness.stage"]

# Its first turn lasts until the test removes the mark.
WAITING = """
    def on_turn(message):
        mark = os.environ["TMPDIR"] + "/thinking"
        if message["turn"] == 1:
            open(mark, "w").close()
        while os.path.exists(mark):
            time.sleep(0.01)
        send(type="action", action=message["legal"][0])
"""


def stop_while_the_bot_answers(stage, process):
    mark = stage.await_mark("thinking")
    process.send_signal(signal.SIGSTOP)
    mark.unlink()
    time.sleep(2)
    process.send_signal(signal.SIGCONT)


def crowd_one_core(stage):
    """Returns the words that put a command on that core."""
    on_core = ["taskset", "--cpu-list", max(os.sched_getaffinity(0))]
    for _ in range(5):
        # A session each, as the bots have, because the kernel may share a core out by session.
        # Ctrl-C does not reach them there, so they are tied to the life of the test's process.
        stage.start(*on_core, "setsid", "setpriv", "--pdeathsig", "KILL",
                    "sh", "-c", "while :; do :; done")
    return on_core


def test_a_stopped_referee_bills_nobody(stage):
    referee = stage.start(*stage.play_command(stage.program(WAITING), "random", "--wall", 1.5))
    stop_while_the_bot_answers(stage, referee)
    assert verdicts(outcome_of(referee)) == ["ok", "ok"]


def test_a_stopped_daemon_bills_nobody(stage, serve):
    daemon = serve("--wall", 1.5)
    player = stage.start(*stage.player_command(daemon, stage.program(WAITING)))
    stop_while_the_bot_answers(stage, daemon.process)
    assert verdicts(outcome_of(player)) == ["ok", "ok"]


@pytest.mark.slow
def test_waiting_for_a_core_is_not_billed(stage):
    bot = stage.course_bot(action="burn(0.2 * (not self.board))")
    command = stage.play_command(bot, "random", "--cpu", 0.3, "--wall", 0.6)
    seat = first_seat(outcome_of(stage.start(*crowd_one_core(stage), *command)))
    assert seat["verdict"] == "ok", seat


@pytest.mark.unsanitized
def test_the_referees_own_wait_for_a_core_is_not_billed(stage):
    long_game = ["chutes", "random", "random", "--tokens", 4, "--die", 2, "--max-rounds", 1500]
    referee = stage.start(*crowd_one_core(stage), stage.referee, "play", *long_game, "--json")
    for seat in outcome_of(referee)["result"]["seats"]:
        assert seat["wall_ms"] < 3 * seat["cpu_ms"] + 50
