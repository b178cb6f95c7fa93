"""From a learning system's download to the marks."""

import csv
import io
import json
import zipfile
from functools import partial
from pathlib import Path

import pytest

from harness.downloads import SYSTEMS, Handed, canvas, gradescope, moodle, save, tarred, zipped
from harness.marking import PLAYER, SOUND, grade, stored, write
from harness.programs import referee
from harness.tournaments import query, records

SCHEME = "size = 3\n{}\n[no fault]\nmarks = 4\nbasis = finishing\n" \
         "[random]\nmarks = 0\nplay = random games=2\n"
CRASHING = PLAYER.format(action="raise ValueError('oops')")
PDF = b"%PDF-1.4 a report"
R_BOT = 'source("{}")\nchoose_action <- function(turn) pick(turn$legal)\n'
R_HELPER = "pick <- function(legal) legal[[1]]\n"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("scheme.ini", SCHEME.format(""))


def rows(path="m.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        found = list(csv.DictReader(file))
    by_id = {row["id"] or row["name"]: row for row in found}
    assert len(by_id) == len(found)
    return by_id


def mark(download, *arguments, **options):
    grade("--entries", download, "--csv", "m.csv", *arguments, **options)
    return {key: row["mark"] for key, row in rows().items()}


def bot(source=SOUND, name="bot.py"):
    return {name: source}


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("pack, path", [
    (canvas, "d.zip"), (canvas, "d"), (moodle, "d.zip"), (partial(moodle, ending="_/"), "d"),
    (partial(moodle, ending="_"), "d.zip"), (gradescope, "d.zip"), (gradescope, "d"),
])
def test_each_student_is_marked_and_can_appeal(pack, path):
    pack(path, [
        Handed("Ada Ash", 101, {"team.zip": zipped({"team/player.py": SOUND}), "report.pdf": PDF}),
        Handed("Ada Ash", 102, bot(CRASHING), late=True),
        Handed("Zo\u00eb Cole", 103, {"team.tar-1.gz": tarred(bot())}),
    ])
    assert mark(path) == {"101": "4", "102": "0", "103": "4"}
    match = next(key for key, record in records("m.db").items() if "#101" in json.dumps(record))
    assert "Every event is the same" in referee("rematch", "m.db", match).stdout


@pytest.mark.parametrize("pack", SYSTEMS)
def test_only_a_resubmission_and_a_newcomer_are_played(pack):
    ada, bo = Handed("Ada Ash", 101, bot()), Handed("Bo Birch", 102, bot(CRASHING))
    assert mark(pack("first.zip", [ada, bo])) == {"101": "4", "102": "0"}
    each = stored() // 2
    ada.files, bo.files = bot(name="renamed.py"), bot(name="mended.py")
    again = pack("second.zip", [Handed("Ada Ash", 100, bot(CRASHING)), bo, ada])
    assert mark(again) == {"100": "0", "101": "4", "102": "4"}
    assert stored() == 4 * each


def test_marking_some_keeps_the_others_rows():
    ada, namesake = Handed("Ada Ash", 101, bot()), Handed("Ada Ash", 102, bot(CRASHING))
    mark(moodle("d.zip", [ada, namesake]))
    counted = len(records("m.db"))
    assert mark(moodle("d.zip", [Handed("Ada Birch", 102, bot())])) == {"101": "4", "102": "4"}
    assert len(records("m.db")) == counted
    write("class.csv", "id,exclude\n102,yes\n101,\n")
    assert mark(moodle("d.zip", [ada, namesake]), "--class-list", "class.csv") == {"101": "4"}


def test_the_later_of_two_downloads_counts():
    moodle("late.zip", [Handed("Ada Ash", 101, bot())])
    first = moodle("first.zip", [Handed("Ada Ash", 101, bot(CRASHING))])
    assert mark(first, "--entries", "late.zip") == {"101": "4"}


def test_canvas_files_get_their_own_names_back():
    write("scheme.ini", SCHEME.format("").replace("size = 3", ""))
    canvas("d", [
        Handed("Ada Ash", 101, {"bot-1.R": R_BOT.format("helpers.R"), "helpers-1.R": R_HELPER}),
        Handed("Bo Birch", 102, {"bot.R": R_BOT.format("part-1.R"), "part-1.R": R_HELPER}),
        Handed("Cy Cole", 103, {"bot.R": R_BOT.format("helpers.R"), "helpers.R": "stop('old')",
                                "helpers-1.R": R_HELPER, "report.pdf": PDF}),
    ])
    assert mark("d", game="goats") == {"101": "4", "102": "4", "103": "4"}


def test_canvas_names_for_groups_anonymous_marking_and_typed_texts():
    save("d.zip", {"team12_LATE_101_7001_2022_05_bot.py": SOUND, "anon_aB3dE_7002_bot.py": SOUND,
                   "LATE_anon_12345_7003_bot.py": CRASHING, "ashada_104_text.html": "<p>sorry"})
    assert mark("d.zip", status=1) == {"101": "4", "aB3dE": "4", "12345": "0", "104": ""}


@pytest.mark.parametrize("path", ["d", "d.zip"])
def test_dated_names_are_plain_entries(path):
    names = ["ada_2022_11_bot", "bob_2022_12_bot", "2022_11_cy"]
    save(path, {f"{name}.py": SOUND for name in names})
    assert mark(path) == dict.fromkeys(names, "4")
    assert "Every event is the same" in referee("rematch", "m.db", min(records("m.db"))).stdout


def test_partners_get_the_mark_of_the_latest():
    write("class.csv", "id,name,team\n101,Ada,Owls\n102,Bo,owls\n103,Cy,Owls\n104,Di,\n")
    handed = [Handed("Bo Birch", 102, bot(CRASHING)), Handed("Di Dunn", 104, bot(CRASHING)),
              Handed("Ada Ash", 101, bot(), time="2022-05-11 06:00:00.000000000 -07:00")]
    for pack in (canvas, gradescope):
        assert mark(pack("d.zip", handed), "--class-list", "class.csv") == {
            "101": "4", "102": "4", "103": "4", "104": "0"}
    assert [row["name"] for row in rows().values()].count("Cy") == 1
    held = mark(moodle("d.zip", handed), "--class-list", "class.csv", status=1)
    assert held["103"] == "" and "different files" in rows()["101"]["note"]


def test_gradescope_submitters_share_an_entry_and_keep_their_ids_private():
    gradescope("d.zip", [Handed("Ada Ash", 990101, bot(), partners=[("Bo Birch", 990102)])])
    assert mark("d.zip") == {"990101": "4", "990102": "4"}
    assert "9901" not in referee("standings", "m.db").stdout


def test_a_moodle_group_is_not_the_participant_with_its_number():
    write("class.csv", "id,name,team\n7,Ada,Owls_2\n8,Bo,Larks\n9,Cy,Larks\n")
    moodle("d.zip", [Handed("Larks", 7, bot()), Handed("Owls 2", 8, bot(CRASHING))])
    assert mark("d.zip", "--class-list", "class.csv") == {"7": "0", "8": "4", "9": "4"}


def test_the_copies_of_an_older_moodle_group_are_one_entry():
    moodle("d.zip", [Handed("A-1-Ada Ash-Lee", 101, bot()), Handed("A-1-Bo Birch", 102, bot()),
                     Handed("B-Cy Cole", 103, bot(CRASHING))], ending="_/")
    assert mark("d.zip") == {"101": "4", "102": "4", "103": "0"}
    assert rows()["101"]["name"] == "Ada Ash-Lee"
    assert ("A-1",) in query("m.db", "SELECT name FROM entries")


SEVERAL = {"first/player.py": CRASHING, "night_owls/player.py": SOUND,
           "unparsed/player.py": "class Player(:\n", "z/player.py": "import torch\n" + SOUND}


def several():
    return canvas("d.zip", [Handed("Ada Ash", 101, {"code.zip": zipped(SEVERAL)}),
                            Handed("Bo Birch", 102, {"code.zip": zipped(SEVERAL)}),
                            Handed("Cy Cole", 103, {"Night Owls-2.zip": zipped(SEVERAL),
                                                    "report.pdf": PDF}),
                            Handed("Di Dunn", 104, {"night_owls.zip": zipped(SEVERAL)})])


def test_the_class_list_chooses_first_and_then_the_names():
    write("class.csv", "id,team,package\n101,,\n102,Night Owls,\n103,,\n104,,first\n")
    assert mark(several(), "--class-list", "class.csv", status=1) == {
        "101": "", "102": "4", "103": "4", "104": "0"}
    for key, words in [("101", "4 bots"), ("102", "its team"), ("103", "its archive"),
                       ("104", "class list")]:
        assert words in rows()[key]["note"]


def test_a_stray_player_is_not_chosen_for_lying_in_the_archives_own_folder():
    repository = {"hex-main/player.py": CRASHING, "hex-main/agent/player.py": SOUND}
    canvas("d.zip", [Handed("Ada Ash", 101, {"hex-main.zip": zipped(repository)})])
    assert mark("d.zip", status=1) == {"101": ""}


def test_the_best_bot_loses_nothing_by_its_broken_siblings():
    write("scheme.ini", SCHEME.format("several-bots = best") + "[check]\nmarks = 1\nbasis = check")
    write("ada/night_owls/player.py", SOUND)
    alone = mark("ada")["night_owls"]
    canvas("d.zip", [Handed("Ada Ash", 101, {"code.zip": zipped(SEVERAL)})])
    assert mark("d.zip")["101"] == alone
    assert rows()["101"]["bot"] == "night_owls" and "best of its 4" in rows()["101"]["note"]
    assert len({json.dumps(record["seed"]) for record in records("m.db").values()}) == 1
    played = stored()
    write("class.csv", "id,package\n101,night_owls\n")
    assert mark("d.zip", "--class-list", "class.csv")["101"] == alone and stored() == played


def test_a_tournament_waits_for_the_drafted_list_to_be_filled_in():
    play = ("tournament", "cachex", "--entries", several(), "--size", 3, "--dry-run")
    assert "2 entries above" in referee(*play, status=2).stderr
    referee("entries", "cachex", "d.zip", "--csv", "class.csv")
    drafted = rows("class.csv")
    assert [key for key, row in drafted.items() if "choose" in row["note"]] == ["101", "102"]
    assert drafted["101"]["candidates"] == "first, night_owls, unparsed, z"
    drafted["101"]["package"] = drafted["102"]["package"] = "first"
    with open("class.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, drafted["101"])
        writer.writeheader()
        writer.writerows(drafted.values())
    done = referee(*play, "--class-list", "class.csv")
    assert "4 entries" in done.stdout and "column" not in done.stderr
    assert "filled in" in referee("entries", "cachex", "d.zip", "--csv", "class.csv",
                                  status=2).stderr


def test_no_entry_stops_the_others():
    moodle("d.zip", [Handed("Ada Ash", 101, bot()),
                     Handed("Bo Birch", 102, {"team.zip": zipped(bot())[:60]}),
                     Handed("Cy Cole", 103, {**bot(), "../../out.py": SOUND}),
                     Handed("Di Dunn", 104, {"deep/" * 50 + "bot.py": SOUND})])
    with zipfile.ZipFile("d.zip", "a") as archive:
        archive.writestr("Ed Eng_105_assignsubmission_file/bot.py", SOUND + "# damaged")
        archive.writestr("Flo Fry_106_assignsubmission_file_big.py", bytes(257 << 20),
                         zipfile.ZIP_DEFLATED, compresslevel=1)
        archive.writestr("Gus Gill_107_assignsubmission_file/bot.py", SOUND)
    Path("d.zip").write_bytes(Path("d.zip").read_bytes().replace(b"# damaged", b"# changed"))
    marks = mark("d.zip", status=1)
    assert [key for key, value in marks.items() if value] == ["101", "107"] and len(marks) == 7
    assert "outside" in rows()["103"]["note"] and "unpacked" in rows()["105"]["note"]


def test_a_download_that_cannot_be_marked_is_refused_with_the_cause():
    def refusal(path):
        return grade("--entries", path, status=2).stderr

    essays = canvas("essays.zip", [Handed("Ada Ash", 101, {"essay.pdf": PDF})])
    assert "no entry holds a bot" in refusal(essays) and "essay.pdf" in refusal(essays)
    assert "not a zip" in refusal(write("notes.txt", "some text"))
    gradescope("export", [Handed("Ada Ash", 101, bot())])
    write("export/assignment_1_export/submission_metadata.yml", "submission_9001:\n  :a: 'b\n")
    assert "submission_metadata.yml is damaged" in refusal("export")
    with open("huge.zip", "wb") as file:
        file.truncate(9 << 30)
    assert "limit of 8 GB" in refusal("huge.zip")
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for number in range(4097):
            archive.writestr(f"ada_{number + 1}_7001_bot.py", "")
    Path("many.zip").write_bytes(out.getvalue())
    assert "limit of 4096" in refusal("many.zip")


def test_a_knockout_finds_its_seeds_in_the_download():
    canvas("d.zip", [Handed("Ada Ash", 101, bot()), Handed("Ada Ash", 102, bot(CRASHING))])
    referee("tournament", "cachex", "--entries", "d.zip", "--size", 3, "--db", "t.db")
    done = referee("tournament", "cachex", "--format", "knockout", "--seeding", "t.db",
                   "--size", 3, "--json")
    assert [row["name"] for row in json.loads(done.stdout)["standings"]] == [
        "ashada (101)", "ashada (102)"]
