"""Files of format 1 stay usable. If a test here fails, mend the program and not the files."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from harness.marking import csv_rows, python_with
from harness.programs import ROOT, referee
from harness.tournaments import names, query, records

MATCHES = {"tournament.db": 6, "grade.db": 4, "serve.db": 3}
TOURNAMENT = ["tournament", "cachex", "ada=random", "bob=random", "quitter.py", "--size", 3,
              "--db", "tournament.db", "--python", sys.executable]


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    """Opening a file may upgrade it."""
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/data/format-1", tmp_path / "copy"))


def exported(results):
    return referee("export", results).stdout.splitlines()


def wins(*arguments):
    rows = json.loads(referee("standings", *arguments, "--json").stdout)["standings"]
    return {row["name"]: row["wins"] for row in rows}


@pytest.mark.parametrize("game, result", [
    ("cachex", "greedy wins by joining two opposite sides"),
    ("goats", "greedy wins on points, after three mountains ran out of tokens"),
    ("chutes", "random wins on points, after a token reached the last cell"),
])
def test_a_record_replays(game, result):
    assert result in referee("replay", f"{game}.json").stdout


def test_the_standings_are_as_they_were():
    assert wins("tournament.db") == {"ada": 3, "bob": 3, "quitter": 0}
    assert wins("grade.db") == {"house/random": 3, "ada": 1, "quitter": 0}
    assert wins("serve.db", "--game", "cachex") == {"house:greedy": 2, "ada": 0}
    assert wins("serve.db", "--game", "goats") == {"house:greedy": 1, "ada": 0}


@pytest.mark.parametrize("results", MATCHES)
def test_every_stored_record_is_exported_and_replays(results):
    records = exported(results)
    assert len(records) == MATCHES[results]
    for record in records:
        referee("replay", "-", "--quiet", input=record)


def test_a_stored_log_is_exported():
    forfeited = next(record for record in exported("tournament.db") if "quitter" in record)
    logs = referee("export", "tournament.db", "--match", json.loads(forfeited)["match"], "--logs")
    assert "this bot always gives up" in logs.stdout


@pytest.mark.parametrize("results", MATCHES)
def test_a_report_holds_every_match(results, tmp_path):
    referee("report", results, "--private", "--out", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert all(json.loads(record)["seed"] in page for record in exported(results))


# A record holds its date and its timings, so one that was played again would differ.
def test_the_tournament_carries_on_and_plays_nothing_again():
    before = exported("tournament.db")
    referee(*TOURNAMENT)
    assert exported("tournament.db") == before

    referee(*TOURNAMENT, "--rounds", 2)
    after = exported("tournament.db")
    assert set(before) < set(after) and len(after) == 2 * len(before)


def test_the_marking_gives_the_same_marks_and_plays_nothing_again():
    before = exported("grade.db")
    done = referee("grade", "cachex", "ada=random", "quitter.py", "--scheme", "scheme.ini",
                   "--db", "grade.db", "--python", sys.executable)
    marks = [line.split()[:2] for line in done.stdout.splitlines()]
    assert ["ada", "3.000"] in marks and ["quitter", "0.000"] in marks
    assert exported("grade.db") == before


def mark_class(*arguments, db="marks.db"):
    referee("grade", "cachex", *arguments, "--scheme", "scheme.ini", "--db", db,
            "--csv", "marks.csv", cwd="marking")
    return csv_rows("marking/marks.csv")


def played_again(before, results):
    return {name for match, record in records(results).items() if match not in before
            for name in names(record) if "/" not in name}


def test_wrong_zeros_are_mended_and_sound_games_are_kept():
    before = records("marking/marks.db")
    old = csv_rows("marking/marks.csv")
    assert old["optional"]["mark"] == old["needs"]["mark"] == "0"
    python = python_with("venv", "coursekit", "def first(items): return items[0]")

    rows = mark_class("--entries", "class", "--python", python)
    assert rows["optional"]["mark"] == rows["sound"]["mark"] == old["sound"]["mark"]
    assert played_again(before, "marking/marks.db") == {"optional"}

    rows = mark_class("--entries", "class", "--python", python, "--again", "needs")
    assert rows["needs"]["mark"] == old["sound"]["mark"]
    assert played_again(before, "marking/marks.db") == {"optional", "needs"}


def test_games_without_landlock_are_played_again_unless_only_house_bots_played():
    before = records("marking/unconfined.db")
    mark_class("class/sound.py", "greedy", db="unconfined.db")
    assert played_again(before, "marking/unconfined.db") == {"sound"}


def test_only_a_command_that_stores_something_migrates_a_file():
    before = Path("tournament.db").read_bytes()
    referee("standings", "tournament.db")
    referee(*TOURNAMENT, "--dry-run")
    referee(*TOURNAMENT, "--cpu", 99, status=2)
    referee("merge", "joined.db", "tournament.db")
    assert Path("tournament.db").read_bytes() == before
    assert exported("joined.db") == exported("tournament.db")
    referee(*TOURNAMENT)
    version = query("tournament.db", "PRAGMA user_version")
    assert version == query("joined.db", "PRAGMA user_version") != [(1,)]


def test_serve_adds_to_its_file(serve):
    before = exported("serve.db")
    daemon = serve("--db", "serve.db")
    (client,) = daemon.begin(["ada"], "cachex", settings={"size": 3}, against=["random"])
    client.play_out()
    daemon.stop()
    after = exported("serve.db")
    assert set(before) < set(after) and len(after) == len(before) + 1
