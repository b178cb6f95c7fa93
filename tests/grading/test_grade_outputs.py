"""What `referee grade` writes: it loses no mark, and shows nothing that is staff's."""

import stat
from pathlib import Path

import pytest

from harness.marking import PLAYER, SCHEME, SOUND, csv_rows, grade, page, write
from harness.programs import referee
from harness.tournaments import records


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("scheme.ini", SCHEME)


@pytest.fixture
def marked_class():
    write("class/ada.py", PLAYER.format(action="return 1 / 0"))
    write("class/=bob.py", SOUND)
    grade("--entries", "class", "cy=greedy", "--csv", "m.csv")
    return csv_rows()


@pytest.mark.parametrize("one", [("class/ada.py",), ("--entries", "late")])
def test_marking_one_entry_leaves_the_others_marks_and_games(marked_class, one):
    write("class/ada.py", SOUND)
    write("late/ada.py", SOUND)
    grade(*one, "--csv", "m.csv")
    after = csv_rows()
    assert list(after) == list(marked_class) and float(after.pop("ada")["mark"]) >= 4
    assert after.items() <= marked_class.items()
    assert len(records("m.db")) == 6


def test_the_others_marks_stay_under_another_scheme_and_without_a_results_file(marked_class):
    write("other.ini", "[easy]\nmarks = 1\nplay = random games=2 size=3\n")
    Path("m.csv").write_text(Path("m.csv").read_text(encoding="utf-8-sig").replace(",", ";"))
    referee("grade", "cachex", "dee=greedy", "--scheme", "other.ini", "--csv", "m.csv")
    after = csv_rows()
    assert after["dee"]["out_of"] == "1" and after["cy"]["easy /1"] == ""
    assert marked_class["cy"].items() <= after["cy"].items()


def test_a_student_who_is_taken_out_of_the_folder_or_renamed_leaves_the_csv(marked_class):
    Path("class/=bob.py").unlink()
    write("list.csv", "file,name\nada,Ada Ash\n")
    grade("--entries", "class", "--class-list", "list.csv", "--csv", "m.csv")
    assert list(csv_rows()) == ["Ada Ash", "cy"]


def test_marks_and_pages_are_private_and_keep_a_mode_that_staff_chose(marked_class):
    def modes():
        return [stat.S_IMODE(Path(path).stat().st_mode)
                for path in ("m.csv", "m-feedback", "m-feedback/ada.html")]

    assert modes() == [0o600, 0o700, 0o600]
    Path("m.csv").chmod(0o640)
    grade("--entries", "class", "--csv", "m.csv")
    assert modes() == [0o640, 0o700, 0o600]


def test_a_page_shows_no_path_of_staffs(tmp_path):
    write("my class/syntax.py", PLAYER.format(action="return ("))
    write("my class/crash.py", "import json\n" + PLAYER.format(action="json.loads('')"))
    write("my class/nosy.py", PLAYER.format(action="raise OSError(__file__)"))
    write("my class/damaged.zip", "not an archive")
    grade("--entries", tmp_path / "my class", "--feedback", "m-feedback", db=tmp_path / "m.db",
          status=1)
    for name in ("syntax", "crash", "nosy", "damaged"):
        assert not any(part in page(name) for part in ("/tmp", "/usr", "my class")), page(name)
    assert "syntax.py" in page("syntax") and "damaged.zip" in page("damaged")


def test_an_empty_entry_is_not_taken_for_a_new_results_file():
    write("class/bo.py", SOUND)
    write("class/ada.py", "")
    refusal = grade("greedy", "--entries", "class", db="class/ada.py", status=2).stderr
    assert "which this command reads" in refusal
