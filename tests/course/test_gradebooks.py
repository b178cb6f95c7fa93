"""From a download to its gradebook: lateness, staff's decisions, and the file that goes back."""

import csv
import io
from pathlib import Path

import pytest

from harness import marking
from harness.downloads import Handed, canvas, gradescope, moodle
from harness.marking import SOUND, csv_rows, grade, stored, write
from harness.programs import referee

PLAYED = "size = 3\n[sound]\nmarks = 10.5\nbasis = finishing\nplay = random games=1 seats=0\n"
LATE = "due = 2022-05-11 23:00 Australia/Melbourne\nlate-penalty = 2 per working day\n"
REPORT = "[report]\nmarks = 11\nbasis = manual\n"
BOT = {"player.py": SOUND}
ADA, BO = Handed("Ada Ash", 1, BOT), Handed("Bo Birch", 2, BOT)

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Bot (12),Skip lists (13),Final Score,Override Score
,,,,,Manual Posting,,,
    Points Possible,,,,,10.50,11.00,(read only),
"Åsh, Ada",1,s1,ada,S1,{},7.00,,
"Birch, Bo",2,s2,bo,S1,{},,,
"Cox, Cy",3,s3,cy,"S1, S2",4.00,1.00,,
"Student, Test",9,,f00,S1,,,,
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade",\
"Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 1","Ada Ash",a@x,"Submitted",Reds,{},10.50,Yes,"Thursday, 12 May 2022, 11:01 PM",-,
"Participant 2","Bo Birch",b@x,"Submitted - Extension granted until: Thursday, 12 May 2022, \
11:00 PM - 1 min late",Reds,{},10.50,Yes,"Thursday, 12 May 2022, 11:01 PM",-,"two
lines"
"Participant 3","Cy Cox",c@x,"No submission",Blues,,10.50,Yes,-,-,
"""
FILL = ["--gradebook", "in.csv", "--gradebook-out", "out.csv"]
FILL_BOT = [*FILL, "--column", "bot"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("scheme.ini", PLAYED)
    write("in.csv", CANVAS.format("", ""))


def listed(download, text, *arguments, **options):
    write("class.csv", text)
    done = grade("--entries", download, "--class-list", "class.csv", "--csv", "m.csv", *arguments,
                 **options)
    return done if done.returncode == 2 else {
        row["id"] or name: (row["mark"], row["late_days"], row["penalty"])
        for name, row in csv_rows().items()}


def filled():
    return Path("out.csv").read_text(encoding="utf-8")


def test_canvas_gets_its_own_file_back_with_one_column_filled():
    download = canvas("d.zip", [ADA, BO, Handed("Di Dean", 4, BOT)])
    done = grade("--entries", download, *FILL_BOT)
    assert filled() == CANVAS.format("10.5", "10.5")
    assert "Cox, Cy has no entry" in done.stderr and "deandi is not in in.csv" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("encoding, separator, end, quoting, mark", [
    ("utf-8-sig", ";", "\r\n", csv.QUOTE_MINIMAL, "10,5"),
    ("utf-16", "\t", "\r\n", csv.QUOTE_MINIMAL, "10.5"),
    ("utf-16-be", ",", "\n", csv.QUOTE_ALL, "10.5"),
    ("cp1252", ",", "\r", csv.QUOTE_MINIMAL, "10,5"),
])
def test_every_other_byte_stays(encoding, separator, end, quoting, mark):
    def saved(cell):
        rows = list(csv.reader(io.StringIO(CANVAS.format(cell, cell))))
        rows[2][5] = mark + "0"
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows(
            [["Marks for 2022 €"], [], *rows[:4], [""] * 9, *rows[4:]])
        return text.getvalue().encode(encoding)

    Path("in.csv").write_bytes(saved("3"))
    grade("--entries", canvas("d", [ADA, BO]), *FILL_BOT)
    assert Path("out.csv").read_bytes() == saved(f'"{mark}"')


def test_a_worksheet_gives_groups_times_and_extensions():
    write("scheme.ini", LATE + PLAYED)
    write("in.csv", WORKSHEET.format("", ""))
    download = moodle("d.zip", [Handed("Reds", 3, BOT)])
    grade("--entries", download, *FILL)
    assert filled() == WORKSHEET.format("6.5", "8.5")


@pytest.mark.slow
def test_moodles_download_alone_cannot_say_who_is_late():
    write("scheme.ini", LATE + PLAYED)
    done = grade("--entries", moodle("d", [ADA]), status=1)
    assert "nothing says whether it is late" in done.stderr
    assert listed("d", "name,late-days\nAda Ash,\n") == {"1": ("10.5", "0", "0")}


def test_a_groups_id_is_not_taken_for_a_participants():
    write("in.csv", WORKSHEET.format("", "").replace("Reds", ""))
    done = grade("--entries", moodle("d", [Handed("Reds", 3, BOT), ADA]), *FILL, status=1)
    assert 'the `team` "Reds"' in done.stderr
    assert filled() == WORKSHEET.format("10.5", "").replace("Reds", "")


@pytest.mark.parametrize("text, flags, said", [
    ("id,extension\n20,1\n", FILL_BOT, "line 2: 20 fits no one entry or row of the gradebook"),
    ("id,override\n20,1\n", FILL_BOT, "line 2: 20 fits no one entry"),
    ("id,extension\n1,\n20,1\n", [], "line 3: 20 fits no one entry, so"),
    ("id,name,extension\n3,Bo Birch,1\n", FILL_BOT, "has the id 3 for Cox, Cy, not for Bo Birch"),
])
def test_a_decision_under_a_mistyped_id_is_refused(text, flags, said):
    write("scheme.ini", LATE + PLAYED)
    assert said in listed(canvas("d", [ADA, BO]), text, *flags, status=2).stderr


@pytest.mark.slow
def test_a_drafted_list_does_not_give_a_groups_entry_to_a_participant():
    write("in.csv", WORKSHEET.format("", ""))
    download = moodle("d", [Handed("Reds", 3, BOT)])
    draft = referee("entries", "cachex", download).stdout
    assert "Reds is a group" in listed(download, draft, *FILL, status=2).stderr
    listed(download, referee("entries", "cachex", download, "--gradebook", "in.csv").stdout, *FILL)
    assert filled() == WORKSHEET.format("10.5", "10.5")


def test_a_drafted_list_keeps_the_gradebooks_spelling_of_a_name():
    download = canvas("d", [Handed("Bo Birch", 2, BOT), Handed("Cy Cox", 3, BOT)])
    draft = referee("entries", "cachex", download).stdout
    listed(download, draft.replace("coxcy", "Cyril Cox"), *FILL_BOT)
    assert list(csv_rows()) == ["Birch, Bo", "Cyril Cox"]


@pytest.mark.parametrize("rows", [
    "a.py,coxcy,s3\nb.py,Di Dean,\n",
    "a.py,Cy Cox,s3\nb.py,Di Dean,\n",
    "a.py,Cy Cox,s3\nb.py,Cy Cox,s4\n",
])
def test_a_gradebook_renames_no_listed_entry(rows):
    write("in.csv", CANVAS.format("", "") + '"Cox, Cy",4,s4,cy2,S1,,,,\n')
    write("d/a.py", SOUND)
    write("d/b.py", SOUND)
    write("class.csv", "file,name,id\n" + rows)
    tournament = ("tournament", "cachex", "--entries", "d", "--class-list", "class.csv",
                  "--size", 3, "--db", "m.db")
    referee(*tournament)
    games = stored()
    referee(*tournament, "--share", 20, *FILL_BOT)
    assert stored() == games and '"S1, S2",10,' in filled()


@pytest.mark.parametrize("rows, names", [
    (",Cy Cox,,d@x\nb.py,Di Dean,,\n", ["Cy Cox", "Di Dean"]),
    ("b.py,Cy Cox,4,d@x\n", ["Cy Cox", "Cy Cox (4)"]),
    ("b.py,Cy Cox,,d@x\n", ["Cy Cox (3)", "Cy Cox (4)"]),
])
def test_a_gradebooks_id_is_added_only_where_two_entries_would_share_a_name(rows, names):
    write("in.csv", "Identifier,Full name,Email address,Grade,Maximum Grade\n"
          "Participant 3,Cy Cox,c@x,,10\nParticipant 4,Cy Cox,d@x,,10\n")
    write("d/a.py", SOUND)
    write("d/b.py", SOUND)
    write("class.csv", "file,name,id,email\na.py,Cy Cox,,c@x\n" + rows)
    referee("tournament", "cachex", "--entries", "d", "--class-list", "class.csv", "--size", 3,
            "--db", "m.db", "--gradebook", "in.csv")
    referee("standings", "m.db", "--csv", "m.csv")
    assert sorted(csv_rows()) == names


@pytest.mark.slow
def test_a_partners_earlier_time_does_not_excuse_a_late_entry():
    write("scheme.ini", LATE + PLAYED)
    download = canvas("d", [ADA, Handed("Bo Birch", 2, BOT, late=True)])
    text = "id,team,submitted\n1,Reds,2022-05-11 20:00\n2,Reds,\n"
    assert listed(download, text, status=1) == {"1": ("", "", ""), "2": ("", "", "")}


def test_canvass_late_holds_a_mark_until_staff_say_how_late():
    write("scheme.ini", LATE + PLAYED)
    download = canvas("d", [ADA, Handed("Bo Birch", 2, BOT, late=True)])
    done = grade("--entries", download, *FILL_BOT, status=1)
    assert "Birch, Bo: held: it is late" in done.stderr and filled() == CANVAS.format("10.5", "")
    games = stored()
    for cells, result in [("2022-05-11 23:00:01,,", ("8.5", "1", "2")),
                          ("2022-05-16T13:00:00Z,,1", ("6.5", "2", "4")),
                          (",9,", ("0", "9", "10.5"))]:
        text = f"id,submitted,late-days,extension\ns2,{cells}\n"
        assert listed(download, text, *FILL_BOT) == {"1": ("10.5", "0", "0"), "2": result}
        assert filled() == CANVAS.format("10.5", result[0])
    assert stored() == games


@pytest.mark.slow
def test_gradescopes_partners_have_their_own_extensions():
    write("scheme.ini", LATE.replace("2 per working", "10% per") + PLAYED)
    late = Handed("Ada Ash", "s1", BOT, time="2022-05-13 06:00:01.5 -07:00",
                  partners=[("Bo Birch", "s2")])
    assert listed(gradescope("d.zip", [late]), "name,extension\nBo Birch,2 days\n", *FILL_BOT) == {
        "1": ("7.35", "3", "3.15"), "2": ("9.45", "1", "1.05")}
    assert filled() == CANVAS.format("7.35", "9.45")


def test_an_empty_manual_part_holds_and_an_override_decides():
    write("scheme.ini", PLAYED + REPORT)
    download = canvas("d", [ADA, BO, Handed("Di Dean", 4, {"report.pdf": "%PDF"})])
    text = "id;Report;override\n1,0;7,5;\n2;;\n3;;12\n4;;0\n"
    marks = listed(download, text, status=1)
    assert {who: row[0] for who, row in marks.items()} == {"1": "18", "2": "", "3": "12", "4": "0"}
    assert "no mark in the column `report`" in csv_rows()["birchbo"]["note"]
    assert csv_rows()["birchbo"]["sound /10.5"] == "10.5"


@pytest.mark.slow
def test_a_manual_part_may_be_another_column_of_the_gradebook():
    write("scheme.ini", PLAYED + REPORT.replace("report", "skip lists"))
    grade("--entries", canvas("d", [ADA]), *FILL_BOT, "--rescale")
    assert filled() == CANVAS.format("8.547", "")  # 17.5 of 21.5


@pytest.mark.slow
def test_marking_one_student_again_keeps_the_others_cells():
    grade("--entries", canvas("d", [ADA, BO]), *FILL_BOT)
    grade("--entries", canvas("again", [Handed("Bo Birch", 2, {"player.py": SOUND + "1/0"})]),
          *FILL_BOT)
    assert filled() == CANVAS.format("10.5", "0")


@pytest.mark.slow
def test_an_excused_student_stays_excused():
    write("in.csv", CANVAS.format("EX", ""))
    assert "excused" in grade("--entries", canvas("d", [ADA, BO]), *FILL_BOT).stderr
    assert filled() == CANVAS.format("EX", "10.5")


@pytest.mark.slow
def test_a_library_is_allowed_to_one_team():
    python = marking.python_with("venv", "extra", "")
    bot = {"player.py": "import extra\n" + SOUND}
    download = canvas("d", [Handed("Ada Ash", 1, bot), Handed("Bo Birch", 2, bot)])
    marks = listed(download, "id,libraries\n1,extra\n2,\n", "--python", python)
    assert (marks["1"][0], marks["2"][0]) == ("10.5", "0")


@pytest.mark.parametrize("arguments, cause", [
    (FILL, "one of: Bot (12), Skip lists (13)"),
    ([*FILL, "--column", "Final Score"], "takes no marks"),
    ([*FILL, "--column", "Skip lists"], "out of 11, but the scheme is out of 10.5"),
    (["--gradebook", "in.csv", "--gradebook-out", "in.csv", "--column", "Bot"], "in.csv"),
    (["--gradebook", "in.csv", "--gradebook-out", "notes", "--column", "Bot"], "no copy of"),
    (["--gradebook-out", "out.csv"], "needs the --gradebook"),
])
def test_a_gradebook_that_cannot_be_filled_is_refused_before_play(arguments, cause):
    write("notes", "name\nmine\n")
    assert cause in grade("--entries", canvas("d", [ADA]), *arguments, status=2).stderr
    assert not Path("m.db").exists() and Path("notes").read_text() == "name\nmine\n"
    assert Path("in.csv").read_text() == CANVAS.format("", "")


@pytest.mark.parametrize("title, cell, cause", [
    ("submitted", "11/05/2022 23:00", 'line 2: submitted: "11/05/2022 23:00"'),
    ("late-days", "-1", "line 2: late-days"),
    ("extension", "yes", "line 2: an extension"),
    ("Extention", "2", '"Extention" is not understood'),
    ("report", "12", "line 2: report"),
    ("override", "full", "line 2: override"),
])
def test_a_doubtful_cell_is_refused_before_play(title, cell, cause):
    write("scheme.ini", LATE + PLAYED + REPORT)
    assert cause in listed(canvas("d", [ADA]), f"id,{title}\n1,{cell}\n", status=2).stderr
    assert not Path("m.db").exists()


@pytest.mark.slow
def test_a_tournaments_share_goes_into_the_gradebook():
    download = canvas("d", [ADA, Handed("Bo Birch", 2, {"player.py": SOUND + "1/0"})])
    tournament = ("tournament", "cachex", "--entries", download, "--size", 3, "--db", "m.db")
    referee(*tournament)
    games = stored()
    referee(*tournament, "--share", 20, *FILL_BOT)
    assert filled() == CANVAS.format("20", "0")
    assert stored() == games


@pytest.mark.parametrize("text, names", [
    (CANVAS, ["Åsh, Ada", "Birch, Bo", "Cox, Cy"]),
    ("LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\n"
     "Ash,Ada,1,a,S\nAsh,Ada,2,b,S\n", ["Ada Ash (1)", "Ada Ash (2)"]),
    (WORKSHEET, ["Ada Ash", "Bo Birch", "Cy Cox"]),
    ('"First name",Surname,"ID number","Email address","Quiz: Passwords (Real)",'
     '"Last downloaded from this course"\nAda,Ash,,a@x,-,1652446800\n', ["Ada Ash"]),
    ("First Name,Last Name,SID,Email,Total Score,Max Points,Status\nAda,Ash,1,a@x,,11,Missing\n",
     ["Ada Ash"]),
])
def test_passwords_go_to_the_students_of_an_export(text, names):
    write("in.csv", text)
    assert "warning" not in referee("passwords", "in.csv", "--out", "roster.csv").stderr
    assert list(csv_rows("roster.csv")) == names
