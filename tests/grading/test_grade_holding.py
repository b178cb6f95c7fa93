"""A mark of 0 is the fault of the student's own code. Whatever else goes wrong holds that mark."""

import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

from harness.marking import (CHECK_SCHEME, PLAYER, SCHEME, SOUND, csv_rows, grade, marks, page,
                             python_with, stored, write)
from harness.programs import referee
from harness.tournaments import query, records

WITHOUT_LANDLOCK = {**os.environ, "REFEREE_LANDLOCK_ABI": "0"}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("scheme.ini", SCHEME)


def hand_in_two_bots(path):
    Path(path).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for package in ("alpha", "beta"):
            archive.writestr(f"{package}/__init__.py", SOUND)


def test_an_entry_that_needs_a_person_is_held_and_the_others_are_marked():
    write("class/sound.py", SOUND)
    write("class/syntax.py", PLAYER.format(action="return ("))
    write("class/damaged.zip", "not an archive")
    write("class/essay.pdf", "%PDF-1.4")
    hand_in_two_bots("class/two.zip")
    done = grade("--entries", "class", "--csv", "m.csv", status=1)
    rows = csv_rows()
    assert "3 of 5 marks are held" in done.stderr
    assert float(rows["sound"]["mark"]) >= 4 and rows["syntax"]["mark"] == "0"
    for name in ("damaged", "essay", "two"):
        assert rows[name]["mark"] == rows[name]["no fault /4"] == ""
        assert rows[name]["note"].startswith("held: ") and "not yet given" in page(name)
    assert "alpha" in rows["two"]["note"] and "beta" in rows["two"]["note"]
    assert stored() == 4

    write("list.csv", "file,package,exclude\ntwo,beta,\ndamaged,,yes\nessay,,yes\n")
    grade("--entries", "class", "--csv", "m.csv", "--class-list", "list.csv")
    assert csv_rows()["two"]["mark"] == rows["sound"]["mark"]
    assert set(csv_rows()) == {"sound", "syntax", "two"}


def test_two_files_of_one_name_stop_nobody_else():
    for file in ("ada.py", "ada/player.py", "bob.py"):
        write(f"class/{file}", SOUND)
    found = marks("--entries", "class", status=1)
    assert found["ada"]["mark"] is found["ada.py"]["mark"] is None and found["bob"]["mark"] >= 4


def test_the_bot_that_played_is_named():
    write("class/ada/code/clever.py", SOUND)
    assert " clever" in grade("--entries", "class", "--dry-run").stdout.replace("code/", "")
    grade("--entries", "class", "--csv", "m.csv")
    assert "clever" in csv_rows()["ada"]["bot"] and "clever" in page("ada")


def test_in_a_tournament_a_file_that_is_no_bot_is_no_entrant():
    write("class/essay.pdf", "%PDF-1.4")
    write("class/damaged.zip", "not an archive")
    done = referee("tournament", "cachex", "greedy", "random", "--size", 3, "--entries", "class",
                   "--json")
    assert "essay is left out" in done.stderr and "damaged is left out" in done.stderr
    assert {row["name"]: row["games"] for row in json.loads(done.stdout)["standings"]} == {
        "greedy": 2, "random": 2}


def test_ambiguous_entries_stop_a_tournament_with_one_list():
    hand_in_two_bots("class/ada.zip")
    hand_in_two_bots("class/bob.zip")
    done = referee("tournament", "cachex", "greedy", "random", "--entries", "class", "--db", "t.db",
                   status=2)
    assert "ada.zip:alpha" in done.stderr and "bob.zip:beta" in done.stderr
    assert not Path("t.db").exists()


@pytest.mark.parametrize("scheme", [SCHEME, CHECK_SCHEME], ids=["games", "check"])
def test_the_wrong_python_holds_a_mark_and_the_right_one_gives_it(scheme):
    write("scheme.ini", "libraries = course coursekit\n" + scheme)
    write("ada.py", "import coursekit\n" + SOUND)
    found = marks("ada.py", "greedy", "--python", sys.executable, status=1)
    assert found["ada"]["mark"] is None and "coursekit" in found["ada"]["note"]
    assert found["greedy"]["mark"] >= 1
    assert query("m.db", "SELECT count(*) FROM seats WHERE verdict != 'ok'") == [(0,)]
    right = python_with("venv", "coursekit", "")
    assert marks("ada.py", "greedy", "--python", right)["ada"]["mark"] >= 1


@pytest.mark.parametrize("scheme", [SCHEME, CHECK_SCHEME], ids=["games", "check"])
def test_a_zero_from_a_python_that_is_too_old_does_not_stay(scheme):
    write("scheme.ini", scheme)
    write("ada.py", "from math import gcd\n" + SOUND)
    old = python_with("venv", "older", "import math, sys\nsys.version = '3.4.0'\ndel math.gcd")
    next(Path("venv").rglob("older.py")).with_suffix(".pth").write_text("import older\n")
    assert marks("ada.py", "--python", old)["ada"]["mark"] == 0
    games = stored()
    assert marks("ada.py", "--python", old)["ada"]["mark"] == 0 and stored() == games
    assert marks("ada.py", "--python", sys.executable)["ada"]["mark"] >= 1


def test_a_program_that_may_be_no_bot_is_held_until_it_is_named():
    write("class/ada/main.py", "print('the path is', input())")
    assert "may be no bot" in marks("--entries", "class", status=1)["ada"]["note"]
    assert marks("ada=class/ada:main.py")["ada"]["mark"] == 0


def test_many_entries_that_cannot_run_do_not_stop_the_rest():
    write("scheme.ini", "libraries = coursekit\n" + SCHEME.replace("games=2", "games=30"))
    write("ada.py", "import coursekit\n" + SOUND)
    found = marks("ada.py", "zed=greedy", "--python", sys.executable, "--jobs", 1, status=1)
    assert found["ada"]["mark"] is None and found["zed"]["games"] == 30


def test_a_tournament_plays_on_without_an_entry_that_this_machine_cannot_run():
    write("ada.py", "import coursekit\n" + SOUND)
    done = referee("tournament", "cachex", "ada.py", "greedy", "random", "--size", 3, "--db",
                   "t.db",
                   "--allow-library", "coursekit", "--python", sys.executable, status=1)
    assert "4 matches could not be played" in done.stderr and stored(db="t.db") == 2


def test_a_tournament_takes_the_courses_list_of_libraries():
    write("ada.py", """
        import pluggy

        class Bot:
            def choose(self, turn):
                return turn.legal[0]
    """)
    command = ("tournament", "cachex", "ada.py", "greedy", "random", "--size", 3, "--db", "t.db",
               "--python", sys.executable)
    counting_forfeits = ("SELECT count(*) FROM matches JOIN seats ON match = number "
                         "WHERE counts AND verdict != 'ok'")
    referee(*command)
    assert query("t.db", counting_forfeits) == [(4,)]
    referee(*command, "--allow-library", "pluggy")
    assert query("t.db", counting_forfeits) == [(0,)] and stored(db="t.db") == 10


def test_again_plays_one_entrys_games_under_new_ids_and_keeps_the_old_records():
    entries = ("ada=random", "bob=random")
    before = marks(*entries)
    old = records("m.db")
    assert "no entry is called" in grade(*entries, "--again", "cy", status=2).stderr
    assert "2 are still to be played" in grade(*entries, "--again", "ada", "--dry-run").stdout
    assert marks(*entries, "--again", "ada") == before
    new = records("m.db")
    assert len(new) == 4 and len(old.keys() & new.keys()) == 2 and stored() == 6
    for match in old.keys() - new.keys():
        assert json.loads(referee("export", "m.db", "--match", match).stdout) == old[match]
    assert marks(*entries) == before and records("m.db") == new
    marks(*entries, "--again", "ada")
    assert stored() == 8


def test_a_merge_does_not_bring_back_games_that_were_played_again():
    grade("ada=random")
    Path("copy.db").write_bytes(Path("m.db").read_bytes())
    grade("ada=random", "--again", "ada")
    referee("merge", "copy.db", "m.db")
    assert records("copy.db") == records("m.db")


@pytest.mark.parametrize("scheme", [SCHEME, CHECK_SCHEME], ids=["games", "check"])
def test_marks_from_a_partial_sandbox_say_so_and_are_played_again(scheme):
    write("scheme.ini", scheme)
    write("ada.py", SOUND)
    done = grade("ada.py", "greedy", env=WITHOUT_LANDLOCK, status=1)
    assert "--partial-sandbox" in done.stderr and not Path("m.db").exists()

    found = marks("ada.py", "greedy", "--partial-sandbox", env=WITHOUT_LANDLOCK)
    assert "without the full sandbox" in found["ada"]["note"] and not found["greedy"]["note"]
    games = stored()
    assert not marks("ada.py", "greedy")["ada"]["note"]
    assert stored() == games * 3 // 2
    assert not marks("ada.py", "--partial-sandbox", env=WITHOUT_LANDLOCK)["ada"]["note"]
