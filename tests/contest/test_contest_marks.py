"""Who gets the mark of a contest's team."""

import sqlite3
from pathlib import Path

import pytest
from harness import marking
from harness.contest import bot
from harness.downloads import zipped
from harness.programs import referee

GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Bot (12)
    Points Possible,,,,,7.00
"Ash, Ada",1,s1,ada,S1,
"Birch, Bo",2,s2,bo,S1,
"Birch, Bo",3,s3,bbirch,S1,
"Cole, Cy",4,s4,cy,S1,
"Dunn, Di",5,s5,di,S1,
"""
SOUND = bot()


def contest_of(start, *teams):
    rows = [f'"{name}",pw,{team},\n' for team, names in teams for name in names]
    Path("roster.csv").write_text("name,password,team,role\ndee,pw-dee,,staff\n" + "".join(rows))
    marking.write("scheme.ini", marking.SCHEME)
    marking.write("book.csv", GRADEBOOK)
    return start()


def filled_logins(*arguments):
    marking.grade("--entries", "c.db", "--gradebook", "book.csv", "--gradebook-out", "out.csv",
                  "--column", "Bot", *arguments)
    rows = [line.split(",") for line in Path("out.csv").read_text().splitlines()[2:]]
    return {row[-3] for row in rows if row[-1]}


def test_a_roster_that_was_made_from_the_gradebook_fills_it(start):
    marking.write("scheme.ini", marking.SCHEME)
    marking.write("book.csv", GRADEBOOK)
    referee("passwords", "book.csv", "--out", "made.csv")
    names = list(marking.csv_rows("made.csv"))
    contest = contest_of(start, ("Owls", [names[0], names[2]]))
    contest.hand_in("dee", SOUND, team="Owls")
    assert filled_logins() == {"ada", "bbirch"}
    assert filled_logins("--class-list", "made.csv") == {"ada", "bbirch"}


def test_a_member_is_found_by_login_or_id_and_never_by_the_files_name(start):
    contest = contest_of(start, ("Owls", ["bo", "s1", "5"]), ("", ["cy"]), ("", ["visitor"]))
    contest.hand_in("dee", SOUND, team="Owls")
    contest.hand_in("dee", SOUND, team="visitor", file="cy.py")
    assert filled_logins() == {"ada", "bo", "di"}
    assert filled_logins("--class-list", "roster.csv") == {"ada", "bo", "di"}


@pytest.mark.slow
def test_a_name_that_is_also_a_classmates_login_is_held(start):
    contest = contest_of(start, ("", ["cy"]))
    contest.hand_in("dee", SOUND, team="cy")
    marking.write("class.csv", "name,email\nCy,\nCyril Cole,cy\n")
    done = marking.grade("--entries", "c.db", "--class-list", "class.csv", status=1)
    assert "one student's name, and another's id or login" in done.stderr


@pytest.mark.slow
def test_the_marks_say_that_the_team_chose_its_bot(start):
    contest = contest_of(start, ("", ["cy"]))
    contest.hand_in("dee", zipped({"a.py": SOUND, "b.py": SOUND}), team="cy", file="two.zip",
                    bot="b.py")
    assert "chosen by its team" in str(marking.marks("--entries", "c.db")["cy"])


def test_teams_that_the_roster_has_split_are_not_joined_by_an_older_class_list(start):
    contest = contest_of(start, ("Owls", ["ada"]), ("", ["bo"]))
    contest.hand_in("dee", SOUND, team="Owls")
    contest.hand_in("dee", bot("turn.legal[-1]"), team="bo")
    marking.write("class.csv", "name,team\nada,Owls\nbo,Owls\n")
    done = marking.grade("--entries", "c.db", "--class-list", "class.csv", status=1)
    assert "has ada in a team with bo" in done.stderr and "has bo in a team with ada" in done.stderr


def test_staff_can_mark_an_upload_that_is_not_the_teams_bot(start):
    contest = contest_of(start, ("Owls", ["ada", "bo"]), ("", ["cy"]))
    contest.hand_in("dee", SOUND, team="Owls")
    contest.hand_in("dee", SOUND, team="cy")
    contest.post("dee", "/api/staff/withdraw", team="Owls")
    contest.hand_in("dee", b"class Bot(:", "rejected", team="Owls")
    held = marking.grade("--entries", "c.db", status=1).stderr
    assert f'add "{contest.db.resolve()}#1" to the command' in held
    assert list(marking.marks("c.db#1", "--entries", "c.db")) == ["ada", "bo", "cy"]
    assert filled_logins("c.db#1") == {"ada", "bo", "cy"}
    assert "two of its submissions" in marking.grade("c.db#1", "c.db#3", status=1).stderr


@pytest.mark.slow
def test_a_version_that_is_put_back_keeps_its_first_time(start):
    contest = contest_of(start, ("", ["ada"]), ("", ["bo"]))
    contest.hand_in("dee", SOUND, team="ada")
    contest.hand_in("dee", SOUND, team="bo")
    contest.close()
    with sqlite3.connect("c.db") as database:
        database.execute("UPDATE submissions SET time = 1000000000")
    contest = start()
    contest.hand_in("dee", SOUND, team="ada")
    contest.hand_in("dee", bot("turn.legal[-1]"), team="bo")
    marking.write("scheme.ini", "due = 2020-01-01 12:00 UTC\n" + marking.SCHEME)
    marks = marking.marks("--entries", "c.db")
    assert marks["ada"]["late_days"] == 0 < marks["bo"]["late_days"]


@pytest.mark.slow
def test_students_who_became_a_team_after_uploading_are_held(start):
    contest = start()
    contest.hand_in("cy", SOUND)
    roster = Path("roster.csv")
    roster.write_text(roster.read_text().replace("pw-cy,", "pw-cy,Foxes"))
    contest.post("dee", "/api/staff/roster")
    contest.close()
    marking.write("scheme.ini", marking.SCHEME)
    held = marking.grade("--entries", "c.db", status=1).stderr
    assert "made submission 1 for the team cy" in held
