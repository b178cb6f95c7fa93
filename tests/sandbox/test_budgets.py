"""What a bot is charged for, and what it is not."""

import re
import subprocess

import pytest

from harness.programs import verdicts
from harness.stage import PYTHON, first_seat, outcome_of

pytest_plugins = ["harness.stage"]
pytestmark = pytest.mark.slow(keep=2)

# The promise is 50 ms. But the referee can stop a bot only while it has a core itself, and the
# tests share their machine, so a run that misses it is tried again.
OVERSHOOT_MS = 50
TRIES = 3

SPIN = "[0 for _ in iter(int, 1) if 0]"


def peak_in(detail):
    return float(re.search(r"peak\w* (?:at|was) ([\d.]+) MB", detail)[1])


@pytest.mark.parametrize("is_native", [False, True], ids=["python", "native"])
def test_a_spinning_bot_is_stopped_soon_after_its_budget(stage, judge, is_native):
    bot = stage.native_bot("spin") if is_native else stage.course_bot(action=SPIN)
    for _ in range(TRIES):
        seat = judge(bot, "--cpu", 0.1)
        assert seat["verdict"] == "time" and "of CPU" in seat["detail"]
        assert seat["cpu_ms"] > 100
        if seat["cpu_ms"] <= 100 + OVERSHOOT_MS:
            return
    pytest.fail(f"it was stopped only at {seat['cpu_ms']} ms")


@pytest.mark.parametrize(
    "nap", ["time.sleep(100)", "import signal; os.kill(os.getpid(), signal.SIGSTOP)"],
    ids=["sleep", "stop"])
def test_a_sleeping_bot_is_stopped_by_the_wall_clock(stage, judge, nap):
    seat = judge(stage.course_bot(action=nap), wall=["--wall", 0.2])
    assert seat["verdict"] == "time" and "wall clock" in seat["detail"]
    assert seat["wall_ms"] >= 200


@pytest.mark.parametrize("part", ["top", "init", "turn"])
def test_work_outside_action_is_charged(stage, part):
    seat = stage.judge(stage.course_bot(**{part: "burn(0.15)"}), "--cpu", 0.1)
    assert seat["verdict"] == "time" and seat["cpu_ms"] > 100


def test_work_during_the_rivals_turn_is_charged(stage):
    bot = stage.program("""
        def on_turn(message):
            send(type="action", action=message["legal"][0])
            while True:
                pass
    """)
    rival = stage.course_bot("rival", action="time.sleep(0.7 * (len(self.board) == 1))")
    record = stage.play(bot, rival, "--cpu", "0.05,9")
    assert verdicts(record) == ["time", "ok"]
    assert "another seat's" in record["result"]["seats"][0]["detail"]


def test_every_thread_is_charged(stage):
    bot = stage.course_bot(
        top="import threading; threading.Thread(target=burn, args=[100]).start()",
        action="time.sleep(100)")
    assert "of CPU" in stage.judge(bot, "--cpu", 0.1, "--allow-threads")["detail"]


def test_usage_is_reported_and_the_interpreter_is_free(stage, judge):
    seat = judge(stage.course_bot(top="burn(0.1); table = b'x' * (20 << 20)"))
    assert seat["verdict"] == "ok" and seat["metered"] in ("referee", "self")
    assert 100 <= seat["cpu_ms"] < 600
    assert 19 < seat["memory_mb"] < 23


def test_each_bot_has_its_own_budgets(stage):
    bot = stage.course_bot(top="burn(0.1); table = b'x' * (20 << 20)")
    assert verdicts(stage.play(bot, bot, "--memory", 30)) == ["ok", "ok"]
    assert verdicts(stage.play(bot, bot, "--memory", "30,10")) == ["ok", "memory"]
    assert verdicts(stage.play(bot, bot, "--cpu", "0.05,64")) == ["time", "ok"]
    sleeper = stage.course_bot(action="time.sleep(0.3)")
    assert verdicts(stage.play(sleeper, sleeper, "--wall", "none,0.1")) == ["ok", "time"]
    assert "one for each" in stage.refusal(bot, bot, "--cpu", "1,2,3")


def test_player_holds_a_bot_to_the_daemons_budgets(stage, serve):
    bot = stage.course_bot(top="table = b'x' * (60 << 20)")
    player = stage.player_command(serve("--memory", 50), bot, "--memory", 500)
    assert first_seat(outcome_of(stage.start(*player)))["verdict"] == "memory"


@pytest.mark.parametrize("part", ["top", "action"])
def test_a_peak_counts_though_it_was_freed(stage, judge, part):
    seat = judge(stage.course_bot(**{part: "len(b'x' * (12 << 20))"}), "--memory", 10)
    assert seat["verdict"] == "memory"
    assert 10 < peak_in(seat["detail"]) < 15
    assert seat["memory_mb"] > 10


# A sanitized referee is larger than the peak, which a crash then hides.
@pytest.mark.parametrize(
    "deed",
    ["peak", pytest.param("peak-and-crash", marks=pytest.mark.unsanitized), "peak-and-exec"],
)
def test_a_peak_is_not_lost_with_the_program_that_made_it(stage, deed):
    seat = stage.judge(stage.native_bot(deed), "--memory", 10)
    assert seat["verdict"] == "memory" and 10 < peak_in(seat["detail"]) < 16


def test_an_allocation_that_the_system_refuses_is_a_memory_verdict(stage):
    seat = stage.judge(stage.course_bot(action="bytearray(1 << 60)"))
    assert seat["verdict"] == "memory" and peak_in(seat["detail"]) < 10


def test_reserved_address_space_is_free(stage):
    seat = stage.judge(stage.native_bot("reserve"), "--memory", 10)
    assert seat["verdict"] == "ok"


@pytest.mark.parametrize("megabytes, verdict", [(60, "ok"), (110, "memory")])
def test_libraries_are_free_and_the_bots_tables_are_not(stage, megabytes, verdict):
    if subprocess.run([PYTHON, "-c", "import scipy"]).returncode != 0:
        pytest.skip(f"{PYTHON} has no scipy")
    bot = stage.course_bot(
        top=f"import numpy, scipy; table = numpy.ones({megabytes} << 17)",
        action="import scipy.stats; scipy.stats.norm.cdf(table[:9])")
    seat = stage.judge(bot, "--memory", 100)
    assert seat["verdict"] == verdict
    assert 59 < seat["memory_mb"] < megabytes + 10


def test_a_flood_of_output_neither_blocks_nor_fills_the_disk(stage):
    bot = stage.course_bot(
        top="print('first words'); [print('x' * 9999) for _ in range(10000)]; print('last words')")
    assert stage.judge(bot)["verdict"] == "ok"
    log = stage.log()
    assert len(log) < 300_000
    assert log.startswith("first words") and "left out" in log and log.endswith("last words\n")


def test_a_flood_of_messages_does_not_hold_up_the_clock(stage):
    bot = stage.program("""
        def on_turn(message):
            for number in range(400):
                os.mkdir(f"{os.environ['TMPDIR']}/{number}")
            while True:
                os.write(1, b'{"type":"pong"}\\n' * 4000)
    """)
    done = stage.run(*stage.play_command(bot, "random", "--wall", 0.5), timeout=20)
    assert "wall clock" in done.stdout


def test_a_bot_that_sent_nothing_is_told_about_flushing(stage, start_match):
    bot = stage.program("""
        def on_turn(message):
            print(json.dumps({"type": "action", "action": message["legal"][0]}))
    """)
    output = "".join(start_match(bot, wall=["--wall", 0.2]).communicate())
    assert '"verdict":"time"' in output and "flush" in output
