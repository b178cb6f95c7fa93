"""Files of format 1 stay usable. If a test here fails, mend the program and not the files."""

import json
import shutil
import sys

import pytest

from harness.programs import ROOT, referee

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
    ("cachex", "greedy wins (connection)"),
    ("goats", "greedy wins (mountains)"),
    ("chutes", "random wins (finish)"),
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


def test_serve_adds_to_its_file(serve):
    before = exported("serve.db")
    daemon = serve("--db", "serve.db")
    (client,) = daemon.begin(["ada"], "cachex", settings={"size": 3}, against=["random"])
    client.play_out()
    daemon.stop()
    after = exported("serve.db")
    assert set(before) < set(after) and len(after) == len(before) + 1
