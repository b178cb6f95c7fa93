"""A command is killed at each of its writes to a new results file, and is then run again."""

import itertools
import os
import signal

import pytest

from harness.programs import REFEREE, referee, run
from harness.tournaments import outcomes

TOURNAMENT = ("tournament", "cachex", "a=random", "b=greedy", "--size", 3, "--seed", "s")


def is_killed_at(call, count, command, folder):
    injection = f"inject={call}:signal=KILL:when={count}"
    # LeakSanitizer cannot work under a tracer.
    env = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0", "TMPDIR": str(folder)}
    done = run("strace", "-o", os.devnull, "-e", f"trace={call}", "-e", injection, REFEREE,
               *command, status=None, cwd=folder, env=env)
    assert done.returncode in (0, -signal.SIGKILL), done.stderr
    return done.returncode != 0


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    db = tmp_path_factory.mktemp("whole") / "whole.db"
    referee(*TOURNAMENT, "--db", db)
    return db


@pytest.mark.parametrize("call, step", [("pwrite64", 7), ("unlink", 1)])
@pytest.mark.parametrize("writer", ["merge", "tournament"])
def test_the_same_command_carries_on(whole, writer, call, step, tmp_path):
    db = tmp_path / "out.db"
    command = ("merge", db, whole) if writer == "merge" else (*TOURNAMENT, "--db", db)
    wanted = outcomes(whole)
    for count in itertools.count(1, step):
        if not is_killed_at(call, count, command, tmp_path):
            break
        referee(*command)
        assert outcomes(db) == wanted
        db.unlink()
    assert count > 1


def test_a_shard_that_was_killed_as_it_began_is_merged_as_nothing(whole, tmp_path):
    assert is_killed_at("unlink", 1, (*TOURNAMENT, "--db", "shard.db"), tmp_path)
    referee("merge", "all.db", "shard.db", whole, cwd=tmp_path)
    assert outcomes(tmp_path / "all.db") == outcomes(whole)
