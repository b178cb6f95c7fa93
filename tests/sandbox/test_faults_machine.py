"""A machine that runs short of room or descriptors, or loses files. It never costs a bot a game."""

import json
import os
import shutil
import zipfile

import pytest

from harness import bots
from harness.programs import PATIENCE_SECONDS, REFEREE, ROOT, referee, run, verdicts
from harness.tournaments import query, running, stored, wait_for

SCHEME = "[all]\nmarks = 1\nplay = random games=2 size=3\n"
SHORT_GAME = ("goats", "--max-rounds", 3)

# A course bot, which an adapter runs. `{}` is what it does first in each turn.
PLAYER = """
import os, tempfile, time

class Player:
    def __init__(self, colour, n):
        self.free = {{(r, q) for r in range(n) for q in range(n)}}

    def action(self):
        {}
        return ("PLACE", *min(self.free))

    def turn(self, colour, action):
        self.free.discard(tuple(action[1:]))
"""
ONE_GAME_EACH_WAY = ("cachex", "--size", 3, "--jobs", 1)


@pytest.fixture
def on_small_disk(tmp_path):
    """Runs referee in tmp_path, where `disk` has that much room. Its files are then copied out."""
    if run("unshare", "-rm", "true", status=None).returncode != 0:
        pytest.skip("there are no mount namespaces here")
    (tmp_path / "disk").mkdir()

    def run_there(kilobytes, *arguments, is_temporary=False, first=":", **options):
        script = (f"mount -t tmpfs -o size={kilobytes}k disk disk || exit 9; {first}; "
                  '"$@"; s=$?; cp -r disk/. .; exit $s')
        temporary = {"TMPDIR": str(tmp_path / "disk")} if is_temporary else {}
        return run("unshare", "-rm", "sh", "-c", script, "sh", REFEREE, *arguments, cwd=tmp_path,
                   env={**os.environ, **temporary}, **options)

    return run_there


def assert_nobody_was_blamed(db):
    if db.exists() and query(db, "SELECT 1 FROM sqlite_master"):
        assert query(db, "SELECT name, problem FROM entries WHERE problem IS NOT NULL") == []
        assert query(db, "SELECT verdict FROM seats WHERE verdict != 'ok'") == []


def test_a_record_that_does_not_fit_leaves_the_old_one_whole(on_small_disk, tmp_path):
    old = ROOT / "tests/data/format-1/cachex.json"
    done = on_small_disk(4, "play", *SHORT_GAME, "random", "random", "--record", "disk/game.json",
                         first=f"head -c 4096 '{old}' >disk/game.json", status=1)
    assert "game.json" in done.stderr and "No space left" in done.stderr
    assert sorted(os.listdir(tmp_path)) == ["disk", "game.json"]
    assert (tmp_path / "game.json").read_bytes() == old.read_bytes()[:4096]


@pytest.mark.parametrize("option", ["--db", "--csv", "--feedback"])
def test_marks_that_do_not_fit_are_a_failure(on_small_disk, tmp_path, option):
    (tmp_path / "scheme.ini").write_text(SCHEME)
    done = on_small_disk(4, "grade", "cachex", "greedy", "--scheme", "scheme.ini", option,
                         "disk/marks", first="echo >disk/filler", status=1)
    assert "disk/marks" in done.stderr
    assert "No space left" in done.stderr or "disk is full" in done.stderr


def test_a_bot_that_finds_the_temporary_folder_full_has_not_crashed(on_small_disk, write_bot):
    bot = write_bot("bot.py", PLAYER.format("tempfile.TemporaryFile().write(bytes(2 << 20))"))
    done = on_small_disk(1024, "play", "cachex", bot, "random", "--json", is_temporary=True,
                         status=1)
    result = json.loads(done.stdout)["result"]
    assert result["reason"] == "void" and "TMPDIR" in result["detail"]


def test_a_crash_that_owes_nothing_to_the_disk_stands(on_small_disk, write_bot):
    bot = write_bot("bot.py", PLAYER.format("1 / 0"))
    done = on_small_disk(1024, "play", "cachex", bot, "random", "--json", is_temporary=True)
    assert verdicts(json.loads(done.stdout)) == ["crash", "ok"]


def hand_in(kind, folder):
    """An entry for Mountain Goats that needs room, and descriptors, to be taken in."""
    if kind in ("c", "java"):
        return shutil.copytree(ROOT / "client" / kind / "starters" / "goats", folder / "bot")
    with zipfile.ZipFile(folder / "bot.zip", "w") as archive:
        archive.writestr("bot", bots.program() + "#" * 100000)
    return folder / "bot.zip"


@pytest.mark.parametrize("kind, kilobytes", [("zip", 40), ("zip", 160), ("c", 16), ("java", 4)])
def test_an_entry_that_does_not_fit_is_not_broken(on_small_disk, tmp_path, kind, kilobytes):
    done = on_small_disk(kilobytes, "tournament", *SHORT_GAME, hand_in(kind, tmp_path), "random",
                         "--db", "results.db", is_temporary=True, status=1)
    assert "TMPDIR" in done.stderr or "No space left" in done.stderr
    assert_nobody_was_blamed(tmp_path / "results.db")


@pytest.mark.parametrize("limit", [6, 8, 10, 19, 20, 22, 24, 28])
def test_too_few_descriptors_are_a_failure_of_ours(tmp_path, limit):
    db = tmp_path / "results.db"
    done = run("prlimit", f"--nofile={limit}", REFEREE, "tournament", *SHORT_GAME,
               hand_in("zip", tmp_path), "random", "--db", db, status=None)
    assert done.returncode == 0 or (done.returncode == 1 and "open files" in done.stderr), done
    assert_nobody_was_blamed(db)


@pytest.fixture
def held_tournament(tmp_path, write_bot):
    """Its one entry waits in its first turn until a file is gone, and then imports a module."""

    def begin(condition):
        write_bot("team/__init__.py", PLAYER.format(
            f"while {condition}: time.sleep(0.01)\n        from team import helper"))
        write_bot("team/helper.py", "")
        return running(tmp_path / "results.db", *ONE_GAME_EACH_WAY, tmp_path / "team", "greedy",
                       "--wall", 600)

    return begin


def frozen_copy(folder):
    """The entry's, once a match has begun."""
    wait_for(lambda: list(folder.glob(".referee-work-*/scratch-*")))
    (copy,) = folder.glob(".referee-work-*/entry-*/team")
    return copy


def test_a_tournament_outlives_the_folder_that_was_handed_in(held_tournament, tmp_path):
    with held_tournament(f"os.path.exists({str(tmp_path / 'team')!r})") as process:
        frozen_copy(tmp_path)
        shutil.rmtree(tmp_path / "team")
        assert process.wait(PATIENCE_SECONDS) == 0, process.stderr.read()
    assert stored(tmp_path / "results.db") == 2
    assert_nobody_was_blamed(tmp_path / "results.db")


@pytest.mark.parametrize("lost", ["helper.py", ".", "../.."])
def test_losing_the_frozen_copy_makes_its_matches_void(held_tournament, tmp_path, lost):
    db = tmp_path / "results.db"
    with held_tournament(
            "os.path.exists(os.path.dirname(__file__) + '/helper.py')") as process:
        copy = frozen_copy(tmp_path)
        run("chmod", "-R", "u+w", copy.parent)
        run("rm", "-rf", (copy / lost).resolve(), status=None)
        assert process.wait(PATIENCE_SECONDS) == 1
        assert "could not be played" in process.stderr.read()
    assert stored(db) == 0
    assert_nobody_was_blamed(db)
    referee("standings", db)


def test_descriptors_that_run_out_in_mid_tournament_cost_nobody_a_game(held_tournament, tmp_path):
    db = tmp_path / "results.db"
    with held_tournament(f"os.path.exists({str(tmp_path / 'team')!r})") as process:
        frozen_copy(tmp_path)
        run("prlimit", "--pid", process.pid, "--nofile=16")
        shutil.rmtree(tmp_path / "team")
        assert process.wait(PATIENCE_SECONDS) == 1
        assert "open files" in process.stderr.read()
    assert_nobody_was_blamed(db)
