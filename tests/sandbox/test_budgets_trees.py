"""With --no-sandbox, all the processes that a bot starts are charged to it."""

import pytest

pytest_plugins = ["harness.stage"]
pytestmark = pytest.mark.slow(keep=2)


def with_daemon(stage, work):
    """A bot that leaves `work`, one line, to an orphan in another session, and waits."""
    return stage.program(f"""
        def on_turn(message):
            if os.fork() == 0:
                os.setsid()
                if os.fork() == 0:
                    {work}
                os._exit(0)
            time.sleep(100)
    """)


@pytest.mark.parametrize(
    "work, budget, words",
    [
        ("while True: pass", ["--cpu", 0.2], "of CPU"),
        ("table = b'x' * (30 << 20); time.sleep(100)", ["--memory", 20], "memory"),
    ],
    ids=["cpu", "memory"],
)
def test_an_orphan_is_charged_and_ended(stage, judge, work, budget, words):
    seat = judge(with_daemon(stage, work), "--no-sandbox", *budget)
    assert words in seat["detail"]
    assert stage.bot_processes() == []


def test_children_that_have_ended_stay_charged(stage):
    bot = stage.course_bot(
        top="from multiprocessing import Process",
        action="[(child := Process(target=burn, args=[0.03]), child.start(), child.join()) "
               "for _ in range(12)]")
    assert "of CPU" in stage.judge(bot, "--no-sandbox", "--cpu", 0.25)["detail"]


def test_the_memory_of_several_processes_is_added_up(stage):
    bot = stage.program("""
        def on_turn(message):
            os.fork()
            table = b"x" * (15 << 20)
            time.sleep(100)
    """)
    assert stage.judge(bot, "--no-sandbox", "--memory", 25)["verdict"] == "memory"


def test_memory_that_a_fork_shares_counts_once(stage):
    bot = stage.course_bot(
        top="import multiprocessing, subprocess; table = b'x' * (60 << 20)",
        init="multiprocessing.Process(target=time.sleep, args=[100]).start(); "
             "[subprocess.run('/bin/true') for _ in range(200)]")
    seat = stage.judge(bot, "--no-sandbox")
    assert seat["verdict"] == "ok" and 59 < seat["memory_mb"] < 80
