"""One tournament on many machines: --shard, merge, and the scripts for ssh and Slurm."""

import concurrent.futures
import contextlib
import os
import shutil

import pytest

from harness import sshd
from harness.programs import REFEREE, ROOT, referee, run
from harness.tournaments import (
    HOUSE, descendants, outcomes, proc_text, query, stored, tournament, wait_for,
)

GOATS = ("goats", *HOUSE, "--rounds", 2, "--seed", "s")


def play_shards(folder, *command):
    files = [folder / f"{i}.db" for i in (1, 2, 3)]
    for i, db in enumerate(files, 1):
        tournament(db, *command, "--shard", f"{i}/3")
    return files


@pytest.mark.parametrize("more", [(), ("e=random", "--players", 3, "--games-each", 7)])
@pytest.mark.slow(keep=1)
def test_three_merged_shards_equal_one_run(tmp_path, more):
    whole, merged = tmp_path / "whole.db", tmp_path / "merged.db"
    tournament(whole, *GOATS, *more)
    files = play_shards(tmp_path, *GOATS, *more)
    assert sum(map(stored, files)) == stored(whole) and all(map(stored, files))
    done = referee("merge", merged, *files, files[0])
    assert f"{stored(files[0])} duplicates" in done.stdout and done.stderr == ""
    assert outcomes(merged) == outcomes(whole)
    assert "all have been played" in tournament(merged, *GOATS, *more).stderr


def test_missing_and_unfinished_shards_are_named_and_can_be_played_anywhere(tmp_path):
    merged = tmp_path / "merged.db"
    one, two, three = play_shards(tmp_path, *GOATS)
    tournament(one, "goats", *HOUSE, "--rounds", 3, "--shard", "1/3")
    three.write_bytes(b"")
    said = referee("merge", merged, one, two, three).stderr
    assert "2/3 is unfinished" in said and "3/3 is missing" in said and "1/3" not in said
    tournament(merged, "goats", *HOUSE)
    assert stored(merged) == 36


def test_a_merge_keeps_the_logs_and_the_games_that_were_set_aside(tmp_path, write_bot):
    db, merged = tmp_path / "one.db", tmp_path / "merged.db"
    for version in ("first", "second"):
        tournament(db, "goats", "greedy", write_bot("ada", f"#!/bin/sh\necho {version} >&2\n"))
    referee("merge", merged, db)
    sql = "SELECT counts, log FROM logs JOIN matches ON number = match ORDER BY 1"
    assert query(merged, sql) == [(0, b"first\n")] * 2 + [(1, b"second\n")] * 2


@pytest.mark.parametrize("other, said", [
    (("goats", *HOUSE, "--seed", "t"), "the seed"),
    (("goats", *HOUSE, "--seed", "s", "--players", 3), "the settings"),
    (("goats", *HOUSE[1:], "--seed", "s"), "the entry a"),
    (("goats", *HOUSE[1:], "a=random", "--seed", "s"), "the entry a"),
])
def test_different_tournaments_are_not_merged(tmp_path, other, said):
    one, two, out = (tmp_path / name for name in ("1.db", "2.db", "out.db"))
    tournament(one, *GOATS, "--shard", "1/2")
    tournament(two, *other, "--shard", "2/2")
    before = one.read_bytes()
    assert said in referee("merge", out, one, two, status=2).stderr and not out.exists()
    assert said in referee("merge", one, two, status=2).stderr and one.read_bytes() == before


def test_a_shard_never_draws_a_seed_of_its_own(tmp_path):
    (tmp_path / "1.db").touch()
    done = tournament(tmp_path / "1.db", "goats", *HOUSE, "--shard", "1/2", status=2)
    assert "one seed" in done.stderr


def test_a_seed_file_is_read_as_windows_saves_it(tmp_path):
    (tmp_path / "seed.txt").write_bytes("sécret \r\n".encode("utf-16"))
    tournament(tmp_path / "1.db", "goats", *HOUSE[:2], "--seed-file", tmp_path / "seed.txt")
    tournament(tmp_path / "1.db", "goats", *HOUSE[:2], "--seed", "sécret")


def slurm_task(folder, task, **options):
    slurm = {"SLURM_ARRAY_TASK_ID": str(task), "SLURM_CPUS_PER_TASK": "2"}
    return run(ROOT / "scripts/shard-slurm", "--shards", 3, "--referee", REFEREE, "--",
               "tournament", *GOATS, cwd=folder, env={**os.environ, **slurm}, **options)


def test_the_tasks_of_a_job_array_play_it_all(tmp_path):
    for task in (1, 2, 3):
        slurm_task(tmp_path, task)
    assert "all have been played" in slurm_task(tmp_path, 2).stderr
    for task in (0, 4, ""):
        assert "--array=1-3" in slurm_task(tmp_path, task, status=2).stderr
    referee("merge", tmp_path / "merged.db", *tmp_path.glob("shards/*-of-3.db"))
    tournament(tmp_path / "whole.db", *GOATS)
    assert outcomes(tmp_path / "merged.db") == outcomes(tmp_path / "whole.db")


@pytest.fixture
def workers(tmp_path):
    if reason := sshd.why_unavailable():
        pytest.skip(reason)
    if not (shutil.which("parallel") and shutil.which("rsync")):
        pytest.skip("GNU parallel or rsync is missing")
    sshd.make_keys(tmp_path)
    (tmp_path / "hosts").write_text("# The lab\none\ntwo\n")
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(contextlib.closing(sshd.Worker(tmp_path, name)))
               for name in ("one", "two")]


def is_playing(worker):
    return any("house:" in proc_text(pid, "cmdline") for pid in descendants(worker.process.pid))


@pytest.mark.unsanitized
@pytest.mark.slow
def test_over_ssh_a_killed_workers_share_is_finished_elsewhere(tmp_path, workers):
    course = tmp_path / "the course"
    course.mkdir()
    (course / "seed {}.txt").write_text("s\n")
    command = ("goats", *HOUSE, "O'Neil $x=random", "--max-rounds", 6, "--seed-file", "seed {}.txt")

    def shard_ssh(rounds, **options):
        return run(
            ROOT / "scripts/shard-ssh", "--hosts", tmp_path / "hosts", "--shards", 3,
            "--out", "merged.db", "--referee", REFEREE, "--ssh", f"ssh -F {tmp_path}/ssh-config",
            "--", "tournament", *command, "--rounds", rounds,
            cwd=course, env={**os.environ, "HOME": str(tmp_path)}, **options)

    with concurrent.futures.ThreadPoolExecutor() as pool:
        script = pool.submit(shard_ssh, 6)
        wait_for(lambda: is_playing(workers[0]) or script.done())
        workers[0].close()
        assert "120 of 120 games" in script.result().stdout
    assert list(workers[0].home.glob(".parallel/tmp/*/*.db")), "it died with a shard in hand"
    tournament(tmp_path / "whole.db", *command, "--rounds", 6, cwd=course)
    assert outcomes(course / "merged.db") == outcomes(tmp_path / "whole.db")

    (tmp_path / "hosts").write_text("two\n")
    assert "140 of 140 games; 120 duplicates" in shard_ssh(7).stdout

    workers[1].close()
    assert "run it again" in shard_ssh(8, status=1).stderr
    assert stored(course / "merged.db") == 140
