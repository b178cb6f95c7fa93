"""Nothing is lost to a signal or a full disk, and nothing is overwritten."""

import os
import random
import shutil
import signal
import time

import pytest

from harness import bots
from harness.programs import PATIENCE_SECONDS, REFEREE, referee, run
from harness.tournaments import (
    HOUSE, descendants, is_alive, outcomes, proc_text, query, running, stored, tournament,
    wait_for,
)

LONG = ("goats", *HOUSE, "--max-rounds", 6, "--rounds", 20, "--seed", "s")

# It never answers, and shows in its process's name that it has been asked.
THINKER = """
    import ctypes

    def on_turn(message):
        PR_SET_NAME = 15
        ctypes.CDLL(None).prctl(PR_SET_NAME, b"thinking")
        time.sleep(600)
"""


@pytest.fixture
def db(tmp_path):
    return tmp_path / "results.db"


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    db = tmp_path_factory.mktemp("undisturbed") / "results.db"
    tournament(db, *LONG)
    return outcomes(db)


def thinkers(process, count):
    def found():
        pids = [p for p in descendants(process.pid) if proc_text(p, "comm") == "thinking\n"]
        return len(pids) == count and pids
    return wait_for(found)


@pytest.mark.unsanitized
@pytest.mark.slow
def test_twenty_kills_change_nothing(db, undisturbed):
    moments = random.Random(20)
    counts = [0]
    for kill in range(20):
        with running(db, *LONG, "--jobs", 1) as process:
            # Every fourth comes after a write, so that there is progress on a slow machine too.
            if kill % 4 == 3:
                wait_for(lambda: stored(db) > counts[-1] or process.poll() is not None)
            time.sleep(moments.uniform(0, 0.15))
        counts.append(stored(db))
    assert counts == sorted(counts) and counts[-1] > 0
    tournament(db, *LONG)
    assert outcomes(db) == undisturbed and stored(db) == 240
    assert query(db, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_ends_it_soon_with_no_bot_left_and_no_forfeit(db, write_bot, number):
    thinker = write_bot("thinker", bots.program(THINKER))
    with running(db, "goats", thinker, "greedy", "--jobs", 2) as process:
        thinkers(process, 2)
        started = descendants(process.pid)
        os.killpg(process.pid, number)
        said = process.communicate(timeout=10)[1]
    if number != signal.SIGKILL:
        assert process.returncode == 1 and "the same command carries on" in said
        assert not any(map(is_alive, started)) and not list(db.parent.glob(".referee-*"))
    wait_for(lambda: not any(map(is_alive, started)))
    assert stored(db) == 0


def test_ctrl_c_keeps_what_was_played(db, undisturbed):
    with running(db, *LONG, "--jobs", 1) as process:
        wait_for(lambda: stored(db))
        os.killpg(process.pid, signal.SIGINT)
        process.wait(10)
    assert stored(db) > 0
    tournament(db, *LONG)
    assert outcomes(db) == undisturbed


def test_a_shutdown_that_reaches_the_bots_first_costs_them_nothing(db, write_bot):
    thinker = write_bot("thinker", bots.program(THINKER))
    with running(db, "goats", thinker, "greedy", "--jobs", 2) as process:
        for pid in thinkers(process, 2):
            os.kill(pid, signal.SIGTERM)
        time.sleep(0.05)
        process.terminate()
        assert process.wait(PATIENCE_SECONDS) == 1
    assert stored(db) == 0


def test_a_full_disk_stops_it_and_loses_nothing(db, undisturbed):
    if run("unshare", "-rm", "true", status=None).returncode != 0:
        pytest.skip("there are no mount namespaces here")
    (db.parent / "disk").mkdir()
    script = 'mount -t tmpfs -o size=300k disk disk || exit 9; "$@"; s=$?; cp disk/* .; exit $s'
    done = run("unshare", "-rm", "sh", "-c", script, "sh", REFEREE, "tournament", *LONG,
               "--db", "disk/results.db", status=1, cwd=db.parent)
    assert "disk is full" in done.stderr and "run the same command again" in done.stderr
    assert 0 < stored(db) < 240
    tournament(db, *LONG)
    assert outcomes(db) == undisturbed


@pytest.mark.parametrize("size", [5000, 100000])
def test_a_file_size_limit_is_a_full_disk_too(db, size):
    command = ("tournament", "goats", *HOUSE, "--db", db)
    assert "make room" in run("prlimit", f"--fsize={size}", REFEREE, *command, status=1).stderr
    referee(*command)
    assert stored(db) == 12


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    db = tmp_path_factory.mktemp("played") / "results.db"
    tournament(db, "goats", *HOUSE, "--seed", "the-secret")
    return db


def refusal(db, *arguments):
    before = db.read_bytes()
    said = referee(*arguments, status=2).stderr
    assert db.read_bytes() == before and not list(db.parent.glob("*-journal"))
    return said


@pytest.mark.parametrize("change, said", [
    (("chutes",), "has game: goats, not chutes"),
    (("goats", "--players", 3), "has settings"),
    (("goats", "--max-rounds", "200,100"), "has settings"),
    (("goats", "--seed", "other"), "has another seed"),
    (("goats", "--cpu", 1), "has budgets"),
    (("goats", "--memory", 50), "has budgets"),
    (("goats", "--format", "gauntlet"), "has format"),
    (("goats", "--games-each", 4), "has format"),
    (("goats", "--openings", 2), "has openings"),
    (("goats", "--allow-threads"), "has allowances"),
])
def test_changed_terms_are_refused(db, played, change, said):
    shutil.copy(played, db)
    message = refusal(db, "tournament", *change, *HOUSE, "new=random", "--rounds", 2, "--db", db)
    assert said in message and "the-secret" not in message


@pytest.mark.parametrize("spoil, said", [
    (lambda db: db.write_text("x"), "not a results file"),
    (lambda db: db.write_text("name,mark\n" * 500), "not a results file"),
    (lambda db: query(db, "PRAGMA application_id = 0"), "not a results file"),
    (lambda db: query(db, "PRAGMA user_version = 99"), "newer referee"),
    (lambda db: os.truncate(db, 10000), "damaged"),
])
def test_a_file_that_is_not_ours_is_refused_by_every_command(db, played, spoil, said):
    shutil.copy(played, db)
    spoil(db)
    for command in [("tournament", "goats", *HOUSE, "--db", db), ("merge", db, played),
                    ("merge", db.parent / "out.db", db), ("export", db), ("rematch", db, "1")]:
        assert said in refusal(db, *command)
    assert not (db.parent / "out.db").exists()


def test_a_second_writer_is_refused_but_a_reader_is_not(db, write_bot):
    command = ("goats", write_bot("thinker", bots.program(THINKER)), "greedy", "--jobs", 1)
    with running(db, *command) as process:
        thinkers(process, 1)
        assert "another referee is writing" in refusal(db, "tournament", *command, "--db", db)
        assert "another referee is writing" in refusal(db, "merge", db, db)
        referee("export", db)


def test_the_file_is_for_its_owner_alone(played):
    assert played.stat().st_mode & 0o077 == 0
