"""`referee standings`, on results that the tests write themselves."""

import contextlib
import csv
import json
import random
import shutil
import sqlite3
import unicodedata

import pytest

from harness.programs import ROOT, referee

# Each game is its places, best first. Names in one place tie, and "!" marks a forfeit.
SEASON = ["ada bob cy", "ada=bob cy", "cy ada !bob", "bob ada cy", "ada !bob=!cy"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A real tournament's file, and the standings that it printed."""
    path = tmp_path_factory.mktemp("played") / "results.db"
    done = referee("tournament", "goats", "random", "greedy", "--seed", "1", "--db", path, "--json")
    return path, done.stdout


def execute(path, statement, *values):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute(statement, values)


def seats_of(places):
    rank = 1
    for place in places.split():
        for name in place.split("="):
            yield name.lstrip("!"), rank, "crash" if name.startswith("!") else "ok"
        rank += place.count("=") + 1


@pytest.fixture
def write_results(played, tmp_path):
    def write_results(games, entries=("ada", "bob", "cy"), shuffle=None):
        path = shutil.copy(played[0], tmp_path / f"results-{shuffle}.db")
        ids = {name: number for number, name in enumerate(entries, 1)}
        numbered = list(enumerate(games, 1))
        if shuffle:
            random.Random(shuffle).shuffle(numbered)
        with contextlib.closing(sqlite3.connect(path)) as database, database:
            for table in ("logs", "records", "seats", "matches", "entries"):
                database.execute(f"DELETE FROM {table}")
            database.executemany(
                "INSERT INTO entries (name, id, hash, bot, is_current) VALUES (?, ?, '', '', 1)",
                ids.items())
            for identity, places in numbered:
                number = database.execute(
                    "INSERT INTO matches (id, game, reason, dice_group, counts) "
                    "VALUES (?, 'goats', 'mountains', ?, 1)",
                    (f"{identity:016x}", identity // 2)).lastrowid
                database.executemany(
                    "INSERT INTO seats (match, seat, entry, rank, verdict, score_thousandths) "
                    "VALUES (?, ?, ?, ?, ?, 0)",
                    [(number, seat, ids[name], rank, verdict)
                     for seat, (name, rank, verdict) in enumerate(seats_of(places))])
        return path
    return write_results


def standings(path, *flags):
    return json.loads(referee("standings", path, "--json", *flags).stdout)


def column(table, key):
    return [row[key] for row in table["standings"]]


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_tournament_and_its_file_give_the_same_standings(played):
    path, printed = played
    assert standings(path) == json.loads(printed)


def test_json_has_exactly_the_documented_fields(write_results):
    table = standings(write_results(SEASON))
    assert list(table) == ["game", "games", "standings"]
    assert (table["game"], table["games"]) == ("goats", 5)
    assert list(table["standings"][0]) == [
        "place", "name", "games", "wins", "points", "forfeits", "elo", "elo_low", "elo_high"]
    assert column(table, "name") == ["ada", "bob", "cy"]
    assert column(table, "wins") == [2.5, 1.5, 1]
    assert column(table, "points") == [3.75, 2.5, 1.25]
    assert column(table, "forfeits") == [0, 2, 1]
    assert sum(column(table, "elo")) == pytest.approx(0, abs=0.02)
    assert all(row["elo_low"] < row["elo"] < row["elo_high"] for row in table["standings"])


def test_the_documented_example_is_what_is_printed(write_results):
    printed = referee("standings", write_results(SEASON), "--share", 20, "--cross").stdout
    assert printed in (ROOT / "docs" / "ratings.md").read_text(encoding="utf-8"), printed


def test_shares_and_the_cross_table_are_in_json_and_csv(write_results, tmp_path):
    table = standings(write_results(SEASON), "--share", 20, "--cross", "--csv", tmp_path / "s.csv")
    assert column(table, "share") == [10, 6, 4]
    assert table["cross"][0] == [[0, 0, 0], [3, 1, 1], [4, 0, 1]]
    rows = read_csv(tmp_path / "s.csv")
    for key in ("games", "wins", "points", "forfeits", "elo", "elo_low", "elo_high", "share"):
        assert [float(row[key]) for row in rows] == column(table, key)
    assert [rows[0][f"vs {name}"] for name in ("ada", "bob", "cy")] == ["", "0.7", "0.8"]


def test_nobody_gets_a_share_if_nobody_won(write_results):
    assert column(standings(write_results(["!ada=!bob=!cy"]), "--share", 20), "share") == [0, 0, 0]


def test_the_order_of_storing_and_the_ids_change_nothing(write_results):
    one = write_results(SEASON * 9)
    other = write_results(SEASON * 9, entries=("cy", "ada", "bob"), shuffle=1)
    for form in ([], ["--json"], ["--csv", "-"]):
        assert (referee("standings", one, "--cross", *form).stdout
                == referee("standings", other, "--cross", *form).stdout)


def test_notes_are_below_the_table_and_otherwise_on_standard_error(write_results):
    path = write_results(["ada bob", "cy=di"], entries=("ada", "bob", "cy", "di", "ed"))
    for notes in (referee("standings", path).stdout, referee("standings", path, "--json").stderr):
        assert "ada has a perfect score" in notes
        assert "bob scored nothing" in notes
        assert "ada and bob; cy and di" in notes
        assert "ed has played no games" in notes


def test_a_tournament_with_no_games_yet_lists_its_entries(write_results):
    assert column(standings(write_results([])), "games") == [0, 0, 0]


def test_a_match_that_does_not_count_is_left_out(write_results):
    path = write_results(SEASON)
    execute(path, "UPDATE matches SET counts = 0 WHERE number > 1")
    assert column(standings(path), "wins") == [1, 0, 0]


@pytest.mark.parametrize("name, cell", [
    ('=HYPERLINK("x","y")', '\'=HYPERLINK("x","y")'),
    ("-2+3", "'-2+3"),
    ("Zoë, 李", "Zoë, 李"),
    ("\x1b]0;x\x07\n\x9b2J\u202e", None),
])
def test_a_name_is_only_ever_text(write_results, tmp_path, name, cell):
    path = write_results(["ada bob cy"])
    execute(path, "UPDATE entries SET name = ? WHERE name = 'ada'", name)
    assert column(standings(path), "name")[0] == name
    printed = referee("standings", path, "--cross", "--csv", tmp_path / "s.csv").stdout
    written = read_csv(tmp_path / "s.csv")[0]["name"]
    as_json = referee("standings", path, "--json")
    shown = printed + written + as_json.stdout + as_json.stderr
    assert all(character.isprintable() for character in shown.replace("\n", ""))
    assert cell in (None, written)


def test_wide_characters_keep_the_columns_straight(write_results):
    path = write_results(SEASON)
    execute(path, "UPDATE entries SET name = '围棋高手' WHERE name = 'ada'")
    lines = referee("standings", path).stdout.splitlines()[2:]
    widths = {sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line) for line in lines}
    assert len(widths) == 1


def test_a_file_of_several_games_asks_for_one(write_results):
    path = write_results(SEASON)
    execute(path, "UPDATE matches SET game = 'chutes' WHERE number = 1")
    assert "(chutes, goats); choose one with --game" in referee("standings", path, status=2).stderr
    assert standings(path, "--game", "chutes")["games"] == 1
    assert "only of chutes" in referee("standings", path, "--game", "cachex", status=2).stderr


def test_the_csv_never_replaces_the_results(write_results, tmp_path):
    path = write_results(SEASON)
    (tmp_path / "link.csv").symlink_to(path)
    for target in (path, tmp_path / "link.csv"):
        assert "overwrite" in referee("standings", path, "--csv", target, status=2).stderr
    assert standings(path)["games"] == 5


@pytest.mark.parametrize("flags", [
    ["--share", "0"], ["--share", "many"], ["--game", "chess"], ["--json", "--csv", "-"],
    ["--csv", "missing/s.csv"], ["second.db"],
])
def test_bad_usage_prints_no_standings(played, tmp_path, flags):
    assert referee("standings", played[0], *flags, cwd=tmp_path, status=2).stdout == ""


@pytest.mark.parametrize("damage", ["entry = 99", "rank = 0", "verdict = 'odd'"])
def test_an_impossible_seat_is_refused(write_results, damage):
    path = write_results(SEASON)
    execute(path, f"UPDATE seats SET {damage} WHERE match = 2")
    assert "match 0000000000000002" in referee("standings", path, status=2).stderr


def test_a_missing_or_foreign_file_is_refused(tmp_path):
    referee("standings", tmp_path / "missing.db", status=2)
    assert not (tmp_path / "missing.db").exists()
    (tmp_path / "notes.txt").write_text("not a database\n" * 20)
    assert "not a results file" in referee("standings", tmp_path / "notes.txt", status=2).stderr
