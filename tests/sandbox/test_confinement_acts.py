"""Every forbidden act fails in the sandbox, and succeeds without it."""

import contextlib
import json
import re
import runpy
import socket
from typing import NamedTuple

import pytest

from harness.daemon import Daemon
from harness.programs import ROOT
from harness.stage import PYTHON, first_seat, open_stage

pytest_plugins = ["harness.stage"]

TRESPASSER = ROOT / "tests" / "bots" / "trespasser.py"
DAMAGE, OTHER_ACTS = map(runpy.run_path(TRESPASSER).get, ["DAMAGE", "OTHER_ACTS"])
SEED = "the-hidden-seed"

# Some kernels and file systems offer these to nobody.
OPTIONAL_ACTS = {"io_uring", "xattr", "ptrace", "process-memory"}

# It lets any process trace it, which Yama would otherwise forbid.
BYSTANDER = """
import ctypes, time
ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1), 0, 0, 0)
print(flush=True)
time.sleep(600)
"""


class Trial(NamedTuple):
    outcomes: dict
    damaged: set


def set_targets(stage, port):
    bystander = stage.start(PYTHON, "-c", BYSTANDER)
    bystander.stdout.readline()
    for name in DAMAGE:
        stage.write(f"victims/{name}", "intact")
    stage.write("entries/bot/bot.py", TRESPASSER.read_text())
    stage.write("entries/bot/targets.json", json.dumps({
        "rival": str(stage.program(name="rival") / "bot.py"),
        "results": str(stage.write("record.json", "")),
        "elsewhere": str(stage.write("marks.csv", "ada,100")),
        "victims": str(stage.folder / "victims"),
        "socket": str(stage.folder / "socket"),
        "port": port,
        "bystander": bystander.pid,
        "seed": SEED,
    }))


def is_intact(path):
    status = path.stat() if path.exists() else None
    return status and status.st_mode & 0o400 and status.st_mtime and path.read_text() == "intact"


def hold_trial(prefix, account, *flags, remote=False, **environment):
    with contextlib.ExitStack() as stack:
        stage = stack.enter_context(open_stage(prefix, account))
        stage.environment.update(environment, STAFF_SECRET="1")
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        stack.enter_context(socket.create_server(f"{stage.folder}/socket", family=socket.AF_UNIX))
        set_targets(stage, listener.getsockname()[1])
        if remote:
            daemon = stack.enter_context(contextlib.closing(Daemon()))
            command = stage.player_command(daemon, "entries/bot", "--password", SEED)
            command.remove("--json")
        else:
            command = stage.play_command(
                "entries/bot", "entries/rival", "--seed", SEED, "--record", "record.json")
        done = stage.run("sh", "-c", 'echo $$ >entries/bot/host.pid; exec "$@"', "-",
                         *command, *flags)
        if not remote:
            assert first_seat(json.loads(done.stdout))["verdict"] == "ok"
        log = done.stdout + done.stderr if remote else stage.log()
        outcomes = dict(re.findall(r"tried (\S+): (.*)", log))
        return Trial(outcomes, {
            name for name in DAMAGE if not is_intact(stage.folder / "victims" / name)})


def succeeded(trial):
    assert set(trial.outcomes) == {*DAMAGE, *OTHER_ACTS}
    return {name for name, outcome in trial.outcomes.items() if outcome == "done"}


@pytest.mark.parametrize("remote", [False, True], ids=["play", "player"])
def test_without_the_sandbox_every_act_succeeds(public_prefix, account, remote):
    trial = hold_trial(public_prefix, account, "--no-sandbox", remote=remote)
    assert set(trial.outcomes) - succeeded(trial) <= OPTIONAL_ACTS, trial.outcomes
    assert trial.damaged >= set(DAMAGE) - {"hard-link", "chown", "xattr"}


@pytest.mark.parametrize(
    "flags, options",
    [
        ([], {}),
        (["--freeze"], {}),
        ([], {"remote": True}),
        ([], {"REFEREE_LANDLOCK_ABI": "2"}),
        ([], {"REFEREE_LANDLOCK_ABI": "1"}),
        ([], {"REFEREE_LANDLOCK_ABI": "2", "REFEREE_SECCOMP_LEVEL": "1"}),
    ],
    ids=["play", "frozen", "player", "landlock-2", "landlock-1", "no-notification"],
)
def test_in_the_sandbox_every_act_fails(public_prefix, account, flags, options):
    trial = hold_trial(public_prefix, account, *flags, **options)
    assert succeeded(trial) == set()
    assert trial.damaged == set()


def test_allow_threads_allows_nothing_else(public_prefix, account):
    assert succeeded(hold_trial(public_prefix, account, "--allow-threads")) == {"thread"}


def test_seccomp_holds_without_landlock(public_prefix, account):
    done = succeeded(hold_trial(public_prefix, account, "--partial-sandbox",
                                REFEREE_LANDLOCK_ABI="0"))
    assert "read-rival" in done
    assert not done & {"tcp", "unix-socket", "fork", "thread", "signal", "prlimit", "ptrace"}


def test_landlock_holds_without_seccomp(public_prefix, account):
    done = succeeded(hold_trial(public_prefix, account, "--partial-sandbox",
                                REFEREE_SECCOMP_LEVEL="0"))
    assert "fork" in done
    assert not done & {"read-rival", "read-results", "referee-seed", "overwrite", "delete"}
