"""Who plays in a tournament: folders of entries, class lists, and later changes to them."""

import json
import shutil

import pytest

from harness import bots
from harness.programs import referee, verdicts
from harness.tournaments import HOUSE, names, query, records, stored, tournament

CACHEX = ("cachex", "--size", 3)

PACKAGE = """
    class Player:
        def __init__(self, player, n):
            pass

        def action(self):
            raise RuntimeError("I am {}")

        def turn(self, player, action):
            pass
"""


@pytest.fixture
def db(tmp_path):
    return tmp_path / "results.db"


@pytest.fixture
def hand_in(write_bot):
    return lambda name, overrides="": write_bot(f"the class/{name}", bots.program(overrides))


def play_class(db, *arguments, **options):
    return tournament(db, *CACHEX, *arguments, "--entries", "the class", cwd=db.parent, **options)


def ranked(db):
    rows = json.loads(referee("standings", db, "--json").stdout)["standings"]
    return sorted(row["name"] for row in rows)


def test_twenty_bots_called_bot_each_run_their_own_program(db, write_bot):
    for i in range(20):
        write_bot(f"the class/team {i}/bot", f"#!/bin/sh\necho 'I am team {i}.' >&2\n")
    play_class(db, "greedy", "--format", "gauntlet", "--jobs", 4)
    logs = query(db, "SELECT name, log FROM logs JOIN seats USING (match, seat) "
                     "JOIN entries ON entries.id = entry")
    assert len(logs) == 40
    assert all(log.decode() == f"I am {name}.\n" for name, log in logs)


def test_broken_entries_are_reported_before_play_and_lose(db, hand_in, write_bot):
    hand_in("sound=fine:really")
    write_bot("the class/cut.py", PACKAGE.replace("pass", "(", 1))
    write_bot("the class/quitter/bot", "#!/bin/sh\nexit 1\n")
    write_bot("the class/thrower/player.py", "1 / 0\n" + PACKAGE.replace("\n    ", "\n"))
    write_bot("the class/.DS_Store", "")
    said = play_class(db).stderr
    broken = ["cut", "quitter", "thrower"]
    assert sorted(line.split()[2] for line in said.split("/12 games")[0].splitlines()
                  if "cannot load, and loses its games" in line) == broken
    assert len(records(db)) == 12
    for record in records(db).values():
        if "sound=fine:really" in names(record):
            seat = names(record).index("sound=fine:really")
            assert record["result"]["winners"] == [seat] and verdicts(record)[1 - seat] == "crash"
        else:
            assert record["result"]["winners"] == []


def test_an_entry_runs_from_its_frozen_copy(db, hand_in):
    hand_in("ada/bot", """
        def on_start(message):
            send(type="ready" if "the class" not in os.path.realpath(sys.argv[0]) else "original")
    """)
    play_class(db, "greedy")
    assert query(db, "SELECT DISTINCT verdict FROM seats") == [("ok",)]


def test_a_forfeit_keeps_only_the_end_of_a_long_log(db, hand_in):
    hand_in("ada", "def on_turn(message): print('x' * 500000, file=sys.stderr); sys.exit('last')")
    play_class(db, "greedy")
    logs = [log for (log,) in query(db, "SELECT log FROM logs")]
    assert [len(log) <= 16384 and log.endswith(b"last\n") for log in logs] == [True, True]


def test_a_class_list_names_chooses_and_excludes(db, hand_in, write_bot, tmp_path):
    for package in ("old", "new"):
        write_bot(f"source/{package}/player.py", PACKAGE.format(package))
        write_bot(f"source/{package}/__init__.py", "from .player import Player")
    hand_in("s2")
    hand_in("unlisted")
    shutil.make_archive(tmp_path / "the class/s1", "zip", tmp_path / "source")
    listing = tmp_path / "the class/list.csv"
    rows = "File;Student;Package;Exclude\r\ns1.zip;Zoë Ng;{};\r\ns2;Bob;;yes\r\ns3;Cy;;\r\n"

    listing.write_text(rows.format("old"), encoding="utf-8-sig")
    said = play_class(db, "--class-list", listing).stderr
    assert "no row for unlisted" in said and 'line 4: Cy has no entry called "s3"' in said
    assert ranked(db) == ["Zoë Ng", "unlisted"]
    old = records(db)
    assert all("I am old" in json.dumps(record) for record in old.values())

    listing.write_text(rows.format("new"))
    play_class(db, "--class-list", listing)
    assert ["I am new" in json.dumps(record) for record in records(db).values()] == [True, True]
    assert "I am old" in referee("rematch", db, next(iter(old)), "--json").stdout


def test_an_exclusion_holds_for_an_entry_that_is_given_with_its_package(db, hand_in, write_bot):
    bot = hand_in("ada/bot")
    listing = write_bot("list.csv", "file,exclude\nada,x\n")
    tournament(db, *CACHEX, "greedy", "random", f"{bot.parent}:bot", "--class-list", listing)
    assert ranked(db) == ["greedy", "random"]


@pytest.mark.parametrize("rows, flags, said", [
    ("file,exclude\nada,perhaps\n", (), 'line 2: exclude is "perhaps"'),
    ("file,name\nada,A\nada,B\n", (), "line 3: ada is on line 2 too"),
    ("file,name\nada,greedy\n", (), 'both called "greedy"'),
    ("ada,A\n", (), "no row names the columns"),
    ("file,name\nada,A\n", ("--csv", "list.csv"), "would overwrite"),
])
def test_a_slip_in_a_class_list_is_refused(db, hand_in, write_bot, rows, flags, said):
    hand_in("ada")
    listing = write_bot("list.csv", rows)
    assert said in play_class(db, "greedy", "--class-list", listing, *flags, status=2).stderr
    assert not db.exists() and listing.read_text() == rows


def test_more_rounds_and_a_new_entry_extend_it(db):
    tournament(db, *CACHEX, *HOUSE)
    late = "a0=random"
    for more, games in [(("--rounds", 2), 24), ((late,), 40), ((late, "--rounds", 1), 40)]:
        before = records(db)
        tournament(db, *CACHEX, *HOUSE, *more)
        assert before.items() <= records(db).items() and stored(db) == games


def test_a_late_entry_keeps_most_drawn_games(db):
    field = [f"bot{i}=random" for i in range(16)]
    command = ("goats", *field, "--games-each", 6, "--max-rounds", 1)
    tournament(db, *command)
    before = records(db)
    tournament(db, *command, "late=random")
    after = records(db)
    assert len(before) == 48 and len(before.keys() & after.keys()) >= 42
    assert sum("late" in names(record) for record in after.values()) in (6, 7)
    assert "all have been played" in tournament(db, *command, "late=random").stderr


def test_a_resubmission_replays_only_its_own_games(db, hand_in):
    hand_in("ada")
    play_class(db, "greedy", "random")
    before = records(db)
    hand_in("ada", "# mended")
    assert "4 stored games" in play_class(db, "greedy", "random").stderr
    after = records(db)
    assert stored(db) == 10 and len(after) == 6
    assert all((after.get(m) == r) == ("ada" not in names(r)) for m, r in before.items())
    assert sorted(r["seed"] for r in before.values()) == sorted(r["seed"] for r in after.values())
    old = next(match for match in before if match not in after)
    assert json.loads(referee("export", db, "--match", old).stdout) == before[old]

    hand_in("ada")
    play_class(db, "greedy", "random")
    assert records(db) == before and stored(db) == 10


def test_an_exclusion_sets_games_aside_and_can_be_undone(db):
    tournament(db, *CACHEX, *HOUSE)
    before = records(db)
    tournament(db, *CACHEX, *HOUSE[1:])
    assert ranked(db) == ["b", "c", "d"] and len(records(db)) == 6
    tournament(db, *CACHEX, *HOUSE)
    assert records(db) == before and stored(db) == 12


@pytest.mark.parametrize("game", [("goats", "--players", 3), ("cachex", "--openings", 3)])
def test_a_rematch_gives_the_same_events_and_stores_nothing(db, game):
    tournament(db, *game, *HOUSE[:3], "--cpu", "5,6,7")
    match, record = next(iter(records(db).items()))
    before = db.read_bytes()
    assert "Every event is the same" in referee("rematch", db, match).stdout
    again = json.loads(referee("rematch", db, match, "--json").stdout)
    assert all(again[key] == record[key] for key in ("match", "digest", "budgets", "entries"))
    assert "has no match" in referee("rematch", db, "beef", status=2).stderr
    assert "overwrite" in referee("rematch", db, match, "--record", db, status=2).stderr
    assert db.read_bytes() == before


def test_a_rematch_takes_a_changed_entry_only_when_told_to(db, hand_in):
    ada = hand_in("ada")
    play_class(db, "greedy")
    match = next(iter(records(db)))
    hand_in("ada", "def on_turn(message): sys.exit(1)")
    assert "ada=" in referee("rematch", db, match, status=2).stderr
    assert "differs from the stored match" in referee("rematch", db, match, f"ada={ada}").stdout
