"""A daemon that cannot store its matches seats nobody, and loses none."""

import contextlib
import os
import resource
import shlex
import sqlite3
import subprocess
from pathlib import Path

import pytest
from harness import schema
from harness.daemon import play_out
from harness.programs import PATIENCE_SECONDS, PLAYER, referee, run
from harness.site import Site
from harness.tournaments import records, stored, wait_for

# Its record does not fit in a page that the file has already.
LONG = {"settings": {"max_rounds": 100}}


def limit_files(daemon, size):
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def pause(daemon, watcher):
    """Finishes a match that cannot be stored, and returns its id once the daemon has noticed."""
    watcher.send("join", game="cachex", settings={"size": 3})
    assert "paused" not in watcher.expect("waiting")
    end = play_out(daemon.seat(["ada", "bob"], "goats", **LONG), lambda turn: [])[0]
    assert "cannot store" in watcher.expect("waiting", needs=1)["paused"]
    return end["match"]


@pytest.fixture
def on_small_disk(serve, tmp_path):
    """A daemon, and the disk as seen from here. It holds the daemon's TMPDIR."""
    if run("unshare", "-rm", "true", status=None).returncode != 0:
        pytest.skip("there are no mount namespaces here")
    disk = tmp_path / "disk"
    disk.mkdir()

    def start(*flags):
        under = ("unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m disk "$0" && exec "$@"')
        daemon = serve(*flags, under=(*under, disk), env={**os.environ, "TMPDIR": str(disk)})
        return daemon, Path(f"/proc/{daemon.process.pid}/root{disk}")

    return start


def fill(disk):
    with pytest.raises(OSError, match="No space"):
        (disk / "filler").write_bytes(bytes(2 << 20))


@pytest.mark.parametrize("has_db", [True, False])
def test_it_pauses_on_a_full_disk_and_carries_on_once_it_has_room(on_small_disk, tmp_path, has_db):
    daemon, disk = on_small_disk("--web", 0, *(["--db", tmp_path / "disk/evening.db"] * has_db))
    site = Site.of(daemon)
    fill(disk)
    cy, di = daemon.connect("cy"), daemon.connect("di")
    held = pause(daemon, cy)
    di.send("join", game="cachex", settings={"size": 3})
    notice = di.expect("waiting", needs=0)["paused"]
    assert str(tmp_path) not in notice
    now = site.overview(lambda now: now["paused"])
    assert (now["paused"], now["live"], now["finished"]) == (notice, [], 0)

    (disk / "filler").unlink()
    later = play_out([cy, di])[0]["match"]
    site.overview(lambda now: now["finished"] == 2 and not now["paused"])
    assert [match["match"] for match in site.get("/api/matches")["matches"]] == [later, held]
    log = daemon.stop()
    assert "paused: cannot write" in log and "play goes on" in log


def test_those_who_joined_meanwhile_are_seated_in_order(serve, tmp_path):
    db = tmp_path / "evening.db"
    daemon = serve("--db", db)
    limit_files(daemon, db.stat().st_size)
    queue = [daemon.connect(name) for name in "cdefgh"]
    held = pause(daemon, queue[0])
    for client in queue[1:]:
        client.send("join", game="cachex", settings={"size": 3})
        client.expect("waiting", needs=0)
    queue.pop(1).hang_up()
    alone, leaving = daemon.connect("alone"), daemon.connect("leaving")
    for client in (alone, leaving):
        client.send("join", game="cachex", against=["greedy"], seat=1)
        schema.validator("from-referee").validate(client.expect("waiting", needs=0))
    leaving.hang_up()
    assert "make room" in referee("control", "void", held, "--port", daemon.port, status=2).stderr

    limit_files(daemon, resource.RLIM_INFINITY)
    seated = [client.expect("start")["players"] for client in (*queue[:4], alone)]
    assert seated == [["c", "e"], ["c", "e"], ["f", "g"], ["f", "g"], ["greedy", "alone"]]
    assert "paused" not in queue[4].expect("waiting", needs=1)
    assert list(records(db)) == [held]


def test_player_says_why_it_waits_and_then_plays(serve, tmp_path):
    db = tmp_path / "evening.db"
    daemon = serve("--db", db)
    limit_files(daemon, db.stat().st_size)
    pause(daemon, daemon.connect("cy"))
    command = [PLAYER, "random", "--connect", daemon.address, "--game", "cachex", "--against",
               "random"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as player:
        said = player.stderr.readline()
        limit_files(daemon, resource.RLIM_INFINITY)
        assert player.wait(PATIENCE_SECONDS) == 0
    assert "cannot store results" in said
    wait_for(lambda: stored(db) == 2)


def test_a_file_that_another_program_has_locked_pauses_it_too(serve, tmp_path):
    db = tmp_path / "evening.db"
    daemon = serve("--db", db)
    with contextlib.closing(sqlite3.connect(db)) as editor:
        editor.execute("BEGIN IMMEDIATE")
        held = pause(daemon, daemon.connect("cy"))
    wait_for(lambda: held in records(db))


def test_what_is_held_at_the_end_is_saved_elsewhere_and_can_be_merged(serve, tmp_path):
    db = tmp_path / "the evening.db"
    daemon = serve("--db", db, env={**os.environ, "TMPDIR": str(tmp_path)})
    earlier = [
        play_out(daemon.seat([f"a{number}", f"b{number}"], "goats", **LONG), lambda turn: [])[0]
        for number in range(3)
    ]
    wait_for(lambda: stored(db) == 3)
    limit_files(daemon, db.stat().st_size)
    held = pause(daemon, daemon.connect("cy"))
    command = shlex.split(daemon.stop(status=1).split("run: ")[-1])
    assert command[:3] == ["referee", "merge", str(db)]
    assert Path(command[3]).stat().st_mode & 0o777 == 0o600
    assert "holds 4 games" in referee(*command[1:]).stdout
    assert set(records(db)) == {held, *(end["match"] for end in earlier)}


def test_they_are_saved_even_if_the_temporary_folder_is_full_too(on_small_disk, tmp_path):
    daemon, disk = on_small_disk("--db", tmp_path / "disk/evening.db")
    fill(disk)
    held = pause(daemon, daemon.connect("cy"))
    saved = Path(daemon.stop(status=1).split()[-1])
    assert saved.match("/dev/shm/unsaved-matches-*.db")
    try:
        assert list(records(saved)) == [held]
    finally:
        saved.unlink()


def test_it_says_so_if_they_fit_nowhere(serve, tmp_path):
    db = tmp_path / "evening.db"
    daemon = serve("--db", db, env={**os.environ, "TMPDIR": str(tmp_path)})
    limit_files(daemon, db.stat().st_size)
    held = pause(daemon, daemon.connect("cy"))
    log = daemon.stop(status=1)
    assert "the last matches are lost" in log and f"match {held} ended" in log
    assert not list(tmp_path.glob("unsaved*"))
