"""`referee play chutes --config`, with files as people save them."""

import json

import pytest

from harness.programs import ROOT, play, referee, verdicts

COURSE_FILES = ROOT.parent / "shared" / "data" / "chutes"

TEXT = "board 4 3 2\nvalues 20 1.25\nHold 12.5 -3 -1\ntreasurePotB 5 60\n"
SETTINGS = {
    "players": 2, "die": 6, "tokens": 3, "max_rounds": 1,
    "board": [4, 3, 2], "values": [20, 1.25], "Hold": [12.5, -3, -1], "treasurePotB": [5, 60],
    "treasurePotA": [0, 0, 0], "HoldQ": [0, 0, 0], "PriorityHold": [0, 0, 0], "JStack": [0],
}
SAVED_FORMS = {
    "plain": TEXT.encode(),
    "notepad": TEXT.replace("\n", "\r\n").rstrip().encode("utf-8-sig"),
    "old-mac": TEXT.replace("\n", "\r").encode(),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "reordered-capitals": "\n".join(reversed(TEXT.upper().splitlines())).encode(),
    "spaced": ("# mine\n\n" + TEXT.replace(" ", " \t ").replace("\n", " # so\n\n  ")).encode(),
    "word-processor": TEXT.replace(".", ",").replace("-", "\u2212").encode(),
}


def command(path):
    return ["play", "chutes", "random", "random", "--max-rounds", "1", "--json", "--config", path]


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_every_saved_form_reads_the_same(form, tmp_path):
    path = tmp_path / "config.txt"
    path.write_bytes(SAVED_FORMS[form])
    done = referee(*command(path))
    assert json.loads(done.stdout)["settings"] == SETTINGS
    assert "warning" not in done.stderr


def test_a_board_of_two_numbers_has_one_floor(write_bot):
    done = referee(*command(write_bot("config.txt", "board 6 5\nvalues 1 1")))
    assert json.loads(done.stdout)["settings"]["board"] == [6, 5, 1]


def test_a_missing_board_takes_its_default_with_a_warning(write_bot):
    done = referee(*command(write_bot("config.txt", "values 1 1\nJStack 10")))
    assert json.loads(done.stdout)["settings"]["board"] == [10, 10, 5]
    assert "warning" in done.stderr and "board" in done.stderr


@pytest.mark.parametrize("line, cause", [
    ("Ladder 5", "unknown keyword"),
    ("BOARD 2 2 2", "repeated"),
    ("Hold 5 1", "3 numbers"),
    ("treasurePotB 5 many", "whole number"),
    ("treasurePotB 5 1.5", "whole number"),
    ("JStack -5", "negative"),
    ("JStack 41", "100%"),
    ("Hold 5 3 1", "swap"),
    ("Hold 5 0 0", "never 0"),
])
def test_a_bad_line_is_refused_with_its_number_and_cause(line, cause, write_bot):
    path = write_bot("config.txt", f"board 4 4 2\nHoldQ 60 1 2\n{line}\n")
    done = referee(*command(path), status=2)
    [message] = done.stderr.splitlines()
    assert all(part in message for part in ("config.txt", "line 3", cause)), message
    assert done.stdout == ""


def test_every_file_of_the_course_plays():
    paths = sorted(COURSE_FILES.glob("*.txt"))
    if not paths:
        pytest.skip(f"the course's configuration files are not in {COURSE_FILES}")
    for path in paths:
        record = play("chutes", "greedy", "random", "--config", path, "--seed", "1")
        assert verdicts(record) == ["ok", "ok"], path
        for keyword, *numbers in (line.split() for line in path.read_text().splitlines() if line):
            assert record["settings"][keyword] == [float(number) for number in numbers], path
