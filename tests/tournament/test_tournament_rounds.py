"""Swiss and knockout: rounds that follow from the results, whatever stops them."""

import collections
import itertools
import json

import pytest

from harness import bots, downloads, marking
from harness.programs import referee
from harness.tournaments import (names, outcomes, query, records, running, stored, tournament,
                                 wait_for)

FIELD = [f"greedy{i}=greedy" for i in range(3)] + [f"random{i}=random" for i in range(6)]
SWISS = ("cachex", "--size", 4, "--format", "swiss", "--seed", "the-secret")
KNOCKOUT = ("cachex", "--size", 4, "--format", "knockout", "--seed", "the-secret")


@pytest.fixture
def db(tmp_path):
    return tmp_path / "results.db"


def standings(db):
    return json.loads(referee("standings", db, "--json").stdout)


def tables(found):
    return [[[entry["name"] for entry in table["entries"]] for table in round["tables"]]
            for round in found["rounds"]]


@pytest.mark.parametrize("game, seats", [(SWISS, 2), (("goats", *SWISS[3:], "--players", 4), 4)])
def test_a_swiss_is_ordered_by_score_and_buchholz_from_its_own_games(db, game, seats):
    shown = tournament(db, *game, *FIELD, "--rounds", 3).stdout
    found, games = standings(db), records(db)
    score, opponents = collections.Counter(), collections.defaultdict(list)
    for table in (table for round in found["rounds"] for table in round["tables"]):
        group = [entry["name"] for entry in table["entries"]]
        played = [games.pop(match) for match in table["matches"]]
        for name in group:
            opponents[name] += [other for other in group if other != name] or [name] * (seats - 1)
            score[name] += seats if len(group) == 1 else 0
        assert len({record["seed"] for record in played}) == (len(group) > 1)
        for seat in range(len(played)):
            assert sorted(names(record)[seat] for record in played) == sorted(group)
        for record in played:
            for one, other in itertools.permutations(record["result"]["seats"], 2):
                ahead = (one["rank"] < other["rank"]) + (one["rank"] <= other["rank"])
                score[one["name"]] += ahead / 2 / (seats - 1)
    assert not games and found["finished"] and len(found["rounds"]) == 3
    keys = [(round(score[row["name"]], 3), round(sum(map(score.get, opponents[row["name"]])), 3))
            for row in found["standings"]]
    assert keys == sorted(keys, reverse=True)
    assert keys == [(round(row["score"], 3), round(row["buchholz"], 3))
                    for row in found["standings"]]
    assert [row["place"] for row in found["standings"]] == [keys.index(key) + 1 for key in keys]
    assert "Round 3" in shown and "has a bye" in shown and "Buchholz" in shown


@pytest.mark.parametrize("command", [(*SWISS, "--rounds", 8), (*KNOCKOUT, "--rounds", 4)])
def test_kills_and_other_jobs_give_the_same_tournament(db, tmp_path, command):
    tournament(tmp_path / "whole.db", *command, *FIELD, "--jobs", 1)
    for enough in (1, 20):
        with running(db, *command, *FIELD, "--jobs", 3):
            wait_for(lambda: stored(db) >= enough)
    tournament(db, *command, *FIELD, "--jobs", 5)
    assert outcomes(db) == outcomes(tmp_path / "whole.db")
    assert stored(db) == len(records(db))


def test_more_rounds_extend_a_swiss_and_a_dry_run_counts_them_all(db):
    assert "\n40 games" in tournament(db, *SWISS, *FIELD, "--rounds", 5, "--dry-run").stdout
    tournament(db, *SWISS, *FIELD)
    before = records(db)
    assert len(standings(db)["rounds"]) == 4
    tournament(db, *SWISS, *reversed(FIELD), "--rounds", 5)
    assert before.items() < records(db).items() and stored(db) == 40


def test_again_plays_the_later_rounds_again_too(db):
    tournament(db, *SWISS, *FIELD[:4], "--rounds", 3)
    before = standings(db)
    tournament(db, *SWISS, *FIELD[:4], "--again", "greedy0")
    assert tables(standings(db)) == tables(before)
    assert len(records(db)) == 12 and stored(db) == 22


def test_a_knockout_takes_the_best_of_an_earlier_file(db, tmp_path):
    swiss = tmp_path / "swiss.db"
    tournament(swiss, *SWISS, *FIELD)
    seeds = [row["name"] for row in standings(swiss)["standings"]]
    shown = tournament(db, *KNOCKOUT, "--seeding", swiss, "--top", 6).stdout
    found = standings(db)
    assert tables(found)[0] == [seeds[:1], seeds[1:2], [seeds[2], seeds[5]], [seeds[3], seeds[4]]]
    assert [round["title"] for round in found["rounds"]][1:] == ["Semi-finals", "Final"]
    for round, later in zip(found["rounds"], tables(found)[1:]):
        assert {table["winner"] for table in round["tables"]} == set(itertools.chain(*later))
    champion = found["rounds"][-1]["tables"][0]["winner"]
    assert [row["place"] for row in found["standings"]] == [1, 2, 3, 3, 5, 5]
    assert found["standings"][0]["name"] == champion and f"{champion} wins" in shown

    tournament(tmp_path / "given.db", *KNOCKOUT, *FIELD, "--seeding", swiss, "--top", 6)
    assert standings(tmp_path / "given.db") == found
    assert "a bye costs wins" in referee("standings", swiss, "--share", 20, status=2).stderr


@pytest.mark.slow
def test_a_marking_seeds_a_knockout(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    marking.write("scheme.ini", "several-bots = best\n" + marking.SCHEME)
    sound = {"a.py": marking.SOUND}
    handed = [downloads.Handed("Ada Ash", 1, {"a.py": marking.PLAYER.format(action="1 / 0")}),
              downloads.Handed("Bo Birch", 2, sound), downloads.Handed("Cy Cox", 3, sound)]
    marking.grade("--entries", downloads.canvas("d.zip", handed))
    best = (*KNOCKOUT, "--seeding", "m.db", "--top", 2)
    tournament(db, *best)
    assert tables(standings(db)) == [[["birchbo (2)", "coxcy (3)"]]]
    marking.write("class.csv", "id,name\n1,Ada\n2,Bo\n3,Cy\n")
    tournament("named.db", *best, "--entries", "d.zip", "--class-list", "class.csv")
    assert tables(standings("named.db")) == [[["Bo (2)", "Cy (3)"]]]

    two = downloads.Handed("Di Dean", 4, {**sound, "b.py": marking.SOUND})
    marking.grade("--entries", downloads.canvas("e.zip", [two]))
    assert "marked with several bots" in tournament("no.db", *best, status=2).stderr


def test_a_level_table_plays_three_more_sets_and_goes_to_the_higher_seed(db, write_bot):
    bot = write_bot("bot", "#!/bin/sh\nexit 1\n")
    shown = tournament(db, *KNOCKOUT, f"zed={bot}", f"ada={bot}").stdout
    assert "zed wins, as the higher seed" in shown
    assert len({record["seed"] for record in records(db).values()}) == 4 and stored(db) == 8


def test_entries_are_pinned_at_the_first_round(db, write_bot):
    bot = write_bot("ada", bots.program())
    tournament(db, *KNOCKOUT, bot, "greedy", "random")
    before = db.read_bytes()
    for entries, said in [((bot, "greedy"), "random has been left out"),
                          ((bot, "greedy", "random", "late=random"), "late has been added"),
                          ((bot, "random", "greedy"), "random has got another seed"),
                          (("ada=random", "greedy", "random"), "ada has changed")]:
        assert said in tournament(db, *KNOCKOUT, *entries, status=2).stderr
    assert db.read_bytes() == before


@pytest.mark.parametrize("flags, said", [
    ((*SWISS, "--shard", "1/2"), "paired from all the results before it"),
    ((*KNOCKOUT, "--games-each", 2), "neither --games-each"),
    ((*SWISS, "--top", 4), "for --format knockout"),
    ((*SWISS, "--share", 20), "a bye costs wins"),
    ((*KNOCKOUT, "--top", 1), "a table has 2 seats"),
    ((*KNOCKOUT, "--seeding", "absent.db"), "--seeding: cannot read"),
    (("goats", "--format", "swiss", "--players", "3,4"), "tables of one size"),
])
def test_a_slip_is_refused(db, flags, said):
    assert said in tournament(db, *flags, *FIELD, status=2).stderr
    assert not db.exists()


def test_a_round_with_an_entry_that_cannot_run_is_not_left_behind(db, write_bot):
    bot = write_bot("ada.py", "import coursekit\nclass Bot:\n    def choose(self, turn): pass\n")
    tournament(db, *SWISS, bot, *FIELD[:3], "--allow-library", "coursekit", status=1)
    found = standings(db)
    assert len(found["rounds"]) == 1 and not found["finished"]
    assert query(db, "SELECT value FROM notes WHERE name = 'planned'") == [("8",)]
