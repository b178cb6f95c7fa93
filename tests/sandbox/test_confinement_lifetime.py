"""No process of a bot outlives its match or its host."""

import pytest

from harness import bots
from harness.stage import wait_until

pytest_plugins = ["harness.stage"]
pytestmark = pytest.mark.slow(keep=2)

# It ignores every polite request to go. Where it may, it leaves a daemon behind.
CLINGING = """
    import signal

    def on_start(message):
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            signal.signal(number, signal.SIG_IGN)
        try:
            if os.fork() == 0:
                os.setsid()
                if os.fork() == 0:
                    time.sleep(100)
                os._exit(0)
            os.wait()
        except PermissionError:
            pass
        send(type="ready")

    def on_end(message):
        time.sleep(100)
"""

STALLING = """
    def on_turn(message):
        open(os.environ["TMPDIR"] + "/thinking", "w")
        time.sleep(100)
"""

either_way = pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["confined", "trusted"])


@either_way
def test_no_bot_outlives_its_match(stage, judge, flags):
    assert judge(stage.program(CLINGING), *flags)["verdict"] == "ok"
    assert stage.bot_processes() == []


@either_way
def test_no_bot_outlives_a_killed_host(stage, start_match, flags):
    host = start_match(stage.program(CLINGING + STALLING), *flags)
    stage.await_mark("thinking")
    assert len(stage.bot_processes()) >= (2 if flags else 1)
    host.kill()
    wait_until(lambda: not stage.bot_processes())


def test_without_seccomp_a_killed_referee_still_takes_the_tree_along(stage):
    stage.environment["REFEREE_SECCOMP_LEVEL"] = "0"
    bot = stage.program(CLINGING + STALLING)
    host = stage.start(*stage.play_command(bot, "random", "--partial-sandbox"))
    stage.await_mark("thinking")
    assert len(stage.bot_processes()) >= 2
    host.kill()
    wait_until(lambda: not stage.bot_processes())


def test_a_wrapper_script_needs_no_sandbox_and_is_told_so(stage):
    stage.write("entries/bot/real.py", bots.program())
    wrapper = stage.write("entries/bot/run.sh", "#!/bin/sh\npython3 real.py\nexit\n")
    seat = stage.judge(wrapper)
    assert seat["verdict"] == "crash" and "--no-sandbox" in seat["detail"]
    assert stage.judge(wrapper, "--no-sandbox")["verdict"] == "ok"
