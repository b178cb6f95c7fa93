"""The web API of `referee tournament`."""

import contextlib
import json
import os
import pty
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from harness.client import Client
from harness.programs import PATIENCE_SECONDS, REFEREE, referee
from harness.site import Site, watched_tournament

SECRET = "the-secret-of-the-draw"


def tournament(*arguments, **options):
    return watched_tournament("cachex", "--size", 3, "--seed", SECRET, *arguments, **options)


def test_a_hosted_tournament_is_watched_without_a_results_file():
    with tournament("greedy", "random", "--rounds", 5000, "--jobs", 1, status=1) as started:
        process, site, _ = started
        now = site.overview(lambda now: now["finished"] >= 2 and now["live"])
        assert (now["play"], now["title"], now["standings"]) == (None, None, ["cachex"])
        assert (now["tournament"]["total"], now["tournament"]["absent"]) == (10000, [])
        site.post("/api/channels", "{}", 403)
        shown = [now, site.get("/api/standings/cachex"), site.get("/api/matches")]
        for match in (now["live"][0]["match"], shown[2]["matches"][0]["match"]):
            shown += [site.get(f"/api/matches/{match}"), site.get(f"/api/matches/{match}/frames")]
        shown.append(site.get(f"/api/matches/{match}/record"))
        assert SECRET not in json.dumps(shown)
        process.send_signal(signal.SIGINT)


def test_the_absent_are_named_and_the_final_standings_are_seen(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,password\nada,open-sesame\n")
    flags = ("--listen", "127.0.0.1:0", "--roster", roster, "--db", tmp_path / "cup.db")
    with tournament("random", *flags) as (process, site, port):
        now = site.get("/api/overview")
        assert now["tournament"] == {"game": "cachex", "played": 0, "total": 2, "absent": ["ada"]}
        assert (now["play"], now["title"]) == ({"port": port, "roster": True}, "cup.db")
        with contextlib.closing(Client(("127.0.0.1", port))) as ada:
            ada.hello("ada", password="open-sesame")
            for _ in range(2):
                site.overview(lambda now: now["tournament"]["absent"] == [])
                ada.send("join", game="cachex")
                ada.play_out()
        site.overview(lambda now: now["finished"] == now["tournament"]["played"] == 2)
        assert site.get("/api/standings/cachex")["games"] == 2
        # Too late to stop it: the tournament still counts as finished.
        process.send_signal(signal.SIGINT)


@contextlib.contextmanager
def on_terminal(*arguments):
    """Yields the site of a command that must serve it until Ctrl-C, and then leave with 0."""
    ours, theirs = pty.openpty()
    command = [str(word) for word in (REFEREE, *arguments, "--web", 0)]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs) as process, open(ours) as shown:
        os.close(theirs)
        try:
            yield Site(next(line for line in shown if line.startswith("web on")))
            assert process.poll() is None
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_SECONDS) == 0
        finally:
            process.kill()


def test_on_a_terminal_the_page_outlasts_the_games(tmp_path):
    command = ("tournament", "cachex", "greedy", "random", "--size", 3, "--db", tmp_path / "cup.db")
    for _ in ("playing", "all have been played"):
        with on_terminal(*command) as site:
            now = site.overview(lambda now: now["phase"] == "finished")
            assert now["tournament"]["played"] == site.get("/api/standings/cachex")["games"] == 2
            referee(*command)  # The file is free.


def test_serve_shows_a_tournaments_file_while_the_tournament_goes_on(tmp_path):
    db = tmp_path / "cup.db"
    command = ("tournament", "cachex", "greedy", "random", "--size", 3, "--db", db)
    referee(*command)
    with on_terminal("serve", "--db", db) as site:
        now = site.get("/api/overview")
        assert (now["phase"], now["play"], now["finished"]) == ("file", None, 2)
        site.post("/api/channels", "{}", 403)
        referee(*command, "--rounds", 2)
        assert site.get("/api/standings/cachex")["games"] == 4


@pytest.mark.parametrize("name", ["tournament.db", "grade.db"])
def test_serve_leaves_an_older_file_as_it_is_and_keeps_its_secrets(name, tmp_path):
    original = Path(__file__).parents[1] / "data" / "format-1" / name
    db = Path(shutil.copy(original, tmp_path))
    with on_terminal("serve", "--db", db) as site:
        matches = site.get("/api/matches")["matches"]
        ends = [site.get(f"/api/matches/{match['match']}/frames") for match in matches]
    assert {end["seed"] for end in ends} == {None}
    causes = {seat.get("detail") for end in ends for seat in end["result"]["seats"]}
    assert causes == {None, "only that seat is told why"}
    assert db.read_bytes() == original.read_bytes()
