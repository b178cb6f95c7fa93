"""Who gets the mark of a contest's team."""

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


def filled_logins(**options):
    marking.grade("--entries", "c.db", "--gradebook", "book.csv", "--gradebook-out", "out.csv",
                  "--column", "Bot", **options)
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


def test_a_member_is_found_by_login_or_id_and_never_by_the_files_name(start):
    contest = contest_of(start, ("Owls", ["bo", "s1", "5"]), ("", ["cy"]), ("", ["visitor"]))
    contest.hand_in("dee", SOUND, team="Owls")
    contest.hand_in("dee", SOUND, team="visitor", file="cy.py")
    assert filled_logins() == {"ada", "bo", "di"}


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
