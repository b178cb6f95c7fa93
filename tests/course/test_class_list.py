"""Class lists and rosters, with their headers and names as people type them."""

import json
import unicodedata

import pytest

from harness.programs import referee
from harness.tournaments import records, tournament

JOSE = "Jos\u00e9"
DECOMPOSED = unicodedata.normalize("NFD", JOSE)
BOT = "class Bot:\n    def choose(self, turn):\n        return turn.legal[0]\n"


@pytest.fixture
def listed(tmp_path, write_bot):
    """listed(text) runs a tournament of two files and two house bots with that class list."""
    write_bot("subs/ada.py", BOT)
    write_bot(f"subs/{DECOMPOSED}.py", BOT)

    def run(text, **options):
        (tmp_path / "class.csv").write_text(text)
        return referee("tournament", "cachex", "random", "greedy", "--entries", "subs", "--size", 3,
                       "--class-list", "class.csv", "--json", cwd=tmp_path, **options)

    return run


def students(done):
    return {row["name"] for row in json.loads(done.stdout)["standings"]} - {"random", "greedy"}


@pytest.mark.parametrize("header", [
    "File,Full name,Exclude?",
    "File name*,Student Name,Exclude (y/n)",
    "Submission:\nFILE-NAME,Name:,excluded ?",
])
def test_a_header_is_read_as_people_type_it(listed, header):
    done = listed(f"{header}\nada.py,Ada Byron,\n{DECOMPOSED}.py,Jo,yes\n")
    assert students(done) == {"Ada Byron"} and "column" not in done.stderr


@pytest.mark.parametrize("titles", ["Exlude", "Exclude from marking", "Skip", "exclude,Excluded?"])
def test_an_exclusion_that_is_not_understood_stops_the_run(listed, titles):
    done = listed(f"file,{titles}\nada.py,yes\n", status=2)
    assert "class.csv" in done.stderr and titles.split(",")[-1] in done.stderr


def test_another_title_that_looks_like_ours_is_named(listed):
    done = listed(f"file,Nickname,Pakage,Email\nada.py,Byron,,a@b\n{JOSE}.py,,,\n")
    assert '"Nickname" is not read' in done.stderr and '"Pakage" is not read' in done.stderr
    assert "Email" not in done.stderr


def test_a_file_finds_its_row_however_its_accents_are_encoded(listed):
    done = listed(f"file,name\nada.py,Ada\n{JOSE.upper()},{DECOMPOSED} K\n")
    assert students(done) == {"Ada", f"{DECOMPOSED} K"}


def test_two_spellings_of_one_name_are_a_repeat(listed, tmp_path):
    assert "line 2 too" in listed(f"file\n{JOSE}.py\n{DECOMPOSED}.py\n", status=2).stderr
    named = f"file,name\nada.py,{JOSE}\n{DECOMPOSED}.py,{DECOMPOSED}\n"
    assert "both called" in listed(named, status=2).stderr
    roster = tmp_path / "roster.csv"
    roster.write_text(f"Full Name*,Password:\n{JOSE},one\n{DECOMPOSED},two\n")
    for command in [("passwords",), ("serve", "--listen", "127.0.0.1:0", "--roster")]:
        assert "earlier line too" in referee(*command, roster, status=2).stderr


def test_passwords_under_an_unknown_title_are_not_replaced(tmp_path):
    (tmp_path / "class.csv").write_text("name,Current password\nada,secret\n")
    assert "Current password" in referee("passwords", tmp_path / "class.csv", status=2).stderr


def test_a_rematch_finds_a_name_however_it_is_typed(tmp_path):
    db = tmp_path / "results.db"
    tournament(db, "cachex", f"{DECOMPOSED}=random", "greedy", "--size", 3)
    said = referee("rematch", db, next(iter(records(db))), f"{JOSE.lower()}=random").stdout
    assert "Every event is the same" in said
