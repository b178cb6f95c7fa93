"""What students are told, and what only staff are."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from harness import downloads
from harness.downloads import Handed
from harness.marking import PLAYER, SCHEME, SOUND, csv_rows, grade, marks, page, write
from harness.programs import player, referee

HARD = "[hard]\nmarks = 1\nplay = search2 games=2 size=6\n"
CRASHING = PLAYER.format(action='return ("PLACE", *self.free[0]) if len(self.free) > 13 else [][0]')


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("scheme.ini", SCHEME)


def results():
    return json.loads(Path("results.json").read_text())


def test_a_lost_game_is_told_in_words_with_the_last_position_that_replay_draws():
    write("scheme.ini", HARD)
    assert marks("random")["random"]["lost"] == 2
    text = page("random")
    match = re.search(r"You played Red against search2, with size 6\.\nIt ended on turn (\d+): "
                      r"search2 wins by joining two opposite sides\.\n<small>Match (\w+)", text)
    record = referee("export", "m.db", "--match", match[2]).stdout
    assert json.loads(record)["events"][-1]["turn"] == int(match[1])
    board = re.search(r'<pre class="game">(.*?)\n[^\n]*your bot', text, re.S)[1]
    assert board.count("\n") >= 6 and board in referee("replay", "-", input=record).stdout
    assert "You played Blue" in text and "referee export" not in text
    seed = json.loads(record)["seed"]
    assert seed not in text and "places at" not in text

    grade("random", "--replays")
    assert seed in page("random") and "your bot places at" in page("random")
    assert "the same" in referee("rematch", "m.db", match[2], "--logs", "appeal").stdout
    assert {log.name for log in Path("appeal").iterdir()} == {"random.log", "house_search2.log"}


@pytest.mark.parametrize("game", ["goats", pytest.param("chutes", marks=pytest.mark.slow)])
def test_rolls_are_shown_only_with_replays(game):
    write("scheme.ini", "[wins]\nmarks = 1\nplay = greedy games=4 players=2\n")
    assert marks("random", game=game)["random"]["lost"] > 0
    assert "You were player" in page("random") and not re.search(r"roll(s|ed)", page("random"))
    grade("random", "--replays", game=game)
    assert page("random").count("<details>") == 4 and "your bot rolls" in page("random")


def test_one_crash_is_printed_once_with_its_count_and_is_in_the_summary():
    write("ada.py", CRASHING.replace("[][0]", 'int("<script>\\x1b")'))
    grade("ada.py")
    summary, rest = page("ada").split("<h2>Parts")
    assert re.search(r"It forfeited 2 games.*ValueError.*&lt;script&gt;", summary)
    assert rest.count("Traceback") == 1 and "2 games lost by this fault" in rest
    assert rest.count('<pre class="game">') == 2 and "<script" not in summary + rest


def test_partners_each_see_their_own_penalty_override_and_manual_part():
    write("scheme.ini", "late-penalty = 2 per day\n[report]\nmarks = 10\nbasis = manual\n")
    downloads.moodle("in", [Handed("Ada", 1, {"a.py": SOUND})])
    write("class.csv", "id,name,team,report,late-days,override\n1,Ada,t,9,2,\n2,Bob,t,8,2,7.5\n")
    grade("--entries", "in", "--class-list", "class.csv", "--csv", "m.csv")
    ada, bob = (Path("m-feedback", csv_rows()[name]["page"]).read_text() for name in ("Ada", "Bob"))
    assert "Mark: 5 out of 10" in ada and "2 days late, which took 4 off" in ada
    assert "9 out of 10<td>marked by staff" in ada and "Staff set" not in ada
    assert "Mark: 7.5 out of 10" in bob and "Staff set this mark" in bob and "late" not in bob


def test_an_override_leaves_no_word_of_the_hold():
    write("scheme.ini", "[random]\nmarks = 3\nplay = random games=2\n")
    downloads.moodle("in", [Handed("Ada", 1, {"a.pdf": "%PDF"}), Handed("Bo", 2, {"b.py": SOUND})])
    write("class.csv", "id,name,override\n1,Ada,2\n2,Bo,\n")
    table = grade("--entries", "in", "--class-list", "class.csv", "--csv", "m.csv").stdout
    row = csv_rows()["Ada"]
    page = Path("m-feedback", row["page"]).read_text()
    assert "Mark: 2 out of 3" in page and "Staff need" not in page and "not yet" not in page
    assert "held" not in table + row["note"]


@pytest.mark.parametrize("system, names", [
    (downloads.canvas, ["ashada_101_7001_feedback.html", "ashada_LATE_102_7002_feedback.html"]),
    (downloads.moodle, [f"Participant_{number}_assignfeedback_file_feedback.html"
                        for number in (101, 102)]),
])
def test_a_zip_of_pages_has_the_names_that_the_system_reads(system, names):
    system("in.zip", [Handed("Ada Ash", 101, {"link_1_2_.py": SOUND}),
                      Handed("Ada Ash", 102, {"b.py": CRASHING}, late=True)])
    write("in.csv", "id,name\n101,Ada Ash\n102,Ada Ash\n")
    for _ in range(2):
        grade("--entries", "in.zip", "--feedback", "pages.zip", "--gradebook", "in.csv")
    with zipfile.ZipFile("pages.zip") as packed:
        assert [Path(name).name for name in packed.namelist()] == names
        assert [b"IndexError" in packed.read(name) for name in packed.namelist()] == [False, True]
    assert Path("pages.zip").stat().st_mode & 0o077 == 0


def test_a_page_is_not_addressed_to_a_number_that_may_be_a_groups():
    downloads.moodle("in.zip", [Handed("Reds", 2, {"b.py": SOUND})])
    assert "worksheet" in grade("--entries", "in.zip", "--feedback", "pages.zip").stderr
    with zipfile.ZipFile("pages.zip") as packed:
        assert ["Participant" in name for name in packed.namelist()] == [False]


def test_a_zip_of_something_else_is_not_replaced():
    before = downloads.save("last-year.zip", {"a.py": SOUND}).read_bytes()
    assert "is not a zip of feedback" in grade("greedy", "--feedback", "last-year.zip",
                                               status=2).stderr
    assert Path("last-year.zip").read_bytes() == before


def test_copies_are_named_to_staff_alone():
    write("scheme.ini", "[wins]\nmarks = 1\nplay = random games=2 size=9\n")
    at_once = PLAYER.format(action="return 1 / 0")
    downloads.save("in", {
        "ada.py": SOUND,
        "bob/other.py": SOUND.replace("\n", "\r\n"), "bob/report.pdf": "%PDF",
        "cyd.py": SOUND.replace("free", "empty"),
        "dee.py": SOUND.replace("free[0]", "free[-1]"),
        "eve.py": at_once, "fay.py": at_once.replace("free", "empty"),
    })
    grade("--entries", "in", "--csv", "m.csv")
    assert {name: row["same_as"] for name, row in csv_rows().items()} == {
        "ada": "same files: bob; same moves: cyd", "bob": "same files: ada; same moves: cyd",
        "cyd": "same moves: ada, bob", "dee": "", "eve": "", "fay": ""}
    assert not re.search("bob|cyd|same (files|moves)", page("ada"))


@pytest.mark.parametrize("language", [
    "python", *(pytest.param(name, marks=pytest.mark.slow) for name in ("r", "java", "c"))])
def test_an_unchanged_starter_is_named_as_that(language):
    write("scheme.ini", "[wins]\nmarks = 1\nplay = random games=2 size=12\n")
    for name in ("ada", "bob"):
        player("new", "cachex", language, f"in/{name}")
    write("in/ada/report.pdf", "%PDF")
    edited = max(Path("in/bob").iterdir(), key=lambda path: path.stat().st_size)
    edited.write_text(edited.read_text() + ("# mine\n" if language in ("python", "r") else "//\n"))
    rows = marks("--entries", "in")
    assert rows["ada"]["same_as"] == f"unchanged starter: {language}"
    assert rows["bob"]["same_as"] == f"same moves as the starter: {language}"
    grade("in/ada", "--gradescope", "results.json")
    assert "starter" not in json.dumps(results()) + page("ada")


def test_gradescopes_results_have_a_test_for_each_part():
    write("submission/bot.py", CRASHING.replace("> 13", "> 15"))
    grade("./submission", "--gradescope", "results.json")
    assert results()["score"] == 0 and "IndexError" in results()["output"]
    assert all("Traceback" in test["output"] for test in results()["tests"])

    row = marks("greedy", "--gradescope", "results.json")["greedy"]
    assert results()["score"] == row["mark"] > 0
    assert [(test["name"], test["score"], test["max_score"]) for test in results()["tests"]] == [
        (part["name"], part["mark"], part["out_of"]) for part in row["parts"]]
    assert json.loads(grade("greedy", "--gradescope", "-").stdout) == results()
    assert "one entry" in grade("greedy", "random", "--gradescope", "-", status=2).stderr


def test_a_held_mark_gives_gradescope_no_score_and_no_total():
    downloads.save("submission", {"one.py": SOUND, "two.py": SOUND})
    grade("./submission", "--gradescope", "results.json", status=1)
    assert 'score"' not in Path("results.json").read_text()
    assert results()["visibility"] == "after_published" and "2 bots" in results()["output"]
