"""Drawn tables, as entries leave, come back and join."""

import contextlib
import json
import sqlite3

import pytest

from harness.tournaments import names, records, tournament

FIELD = "abcdefg"


@pytest.fixture
def run(tmp_path):
    """run(letters, games) gives the games that count, and the standings with their shares."""
    def run(letters, games=9):
        db = tmp_path / "results.db"
        done = tournament(db, "goats", *(f"{name}=random" for name in letters), "--players", 3,
                          "--max-rounds", 2, "--games-each", games, "--seed", "s",
                          "--share", 100, "--json")
        return records(db), json.loads(done.stdout)

    return run


def games_of(name, games):
    return {match for match, record in games.items() if name in names(record)}


@pytest.mark.parametrize("games", [9, 7])
def test_the_same_entries_get_the_same_games_whatever_came_between(run, games):
    run(FIELD[1:], games)
    first = run(FIELD, games)
    without = run(FIELD[:-1], games)
    assert run(FIELD, games) == first
    run(FIELD + "z", games)
    assert run(FIELD[:-1], games) == without
    assert run(FIELD, games) == first


@pytest.mark.parametrize("letters, games", [(FIELD + "z", 9), (FIELD, 12)])
def test_an_entry_that_comes_back_keeps_its_games_after_other_changes(run, letters, games):
    own = games_of("g", run(FIELD)[0])
    run(letters.replace("g", ""), games)
    after, _ = run(letters, games)
    assert len(own) == 9 and own <= games_of("g", after)
    assert {len(games_of(name, after)) for name in letters} <= {games, games + 1}


def test_a_file_that_kept_only_its_latest_draw_finds_its_first_again(run, tmp_path):
    first = run(FIELD)
    run(FIELD[:-1])
    with contextlib.closing(sqlite3.connect(tmp_path / "results.db")) as db, db:
        db.execute("DELETE FROM notes WHERE name = 'earlier drawn tables'")
    assert run(FIELD) == first
