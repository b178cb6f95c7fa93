"""Every bot in an entry is found, in any language. Helper code is none, and nothing is guessed."""

import gzip
import io
import json
import os
import shlex
import sys
import tarfile
import zipfile

import pytest

from harness.java import strategy
from harness.programs import play, referee


def python_bot(word, name="Bot"):
    return (f"class {name}:\n    def choose(self, turn):\n"
            f"        print({word!r})\n        return turn.legal[0]\n")


def course_bot(word, name="Player"):
    return (f"class {name}:\n    def __init__(self, player, n): print({word!r})\n"
            "    def action(self): return 'PLACE', 0, 0\n"
            "    def turn(self, player, action): pass\n")


def python_program(word):
    return f"""import json, sys
print({word!r}, file=sys.stderr)
for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        print(json.dumps({{"type": "ready"}}), flush=True)
    elif message["type"] == "turn":
        print(json.dumps({{"type": "action", "action": message["legal"][0]}}), flush=True)
"""


def r_bot(word):
    return f'choose_action <- function(turn) {{ cat("{word}\\n"); turn$legal[[1]] }}\n'


def java_bot(word):
    return strategy(f'System.out.println("{word}");', game="cachex")


def c_bot(word):
    return f"""#include <referee/client.h>
#include <stdio.h>
static referee_move choose(const referee_turn *turn, void *context)
{{
    referee_move moves[REFEREE_MAX_MOVES];
    referee_legal_moves(referee_turn_position(turn), moves);
    fputs("{word}\\n", stderr);
    return moves[0];
}}
int main(void) {{ return referee_run(&(referee_bot){{.choose = choose}}); }}
"""


def script(word):
    return f"""#!/bin/sh\necho {word} >&2; read start; echo '{{"type":"ready"}}'; read turn\n"""


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(name, content):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content.encode()))
    return packed.getvalue()


LEFTOVER = {"random_agent/__init__.py": "from .player import Player",
            "random_agent/player.py": course_bot("leftover")}
TRAINER = {"train/main.c": "#include <stdio.h>\nint main(void) { return getchar(); }",
           "train/net.c": "int net;", "train/data.c": "#include <cuda.h>"}
PLOTS = {f"plot{number}.R": "draw <- function(a, b, c, d) plot(a, b)" for number in range(4)}


class Entry:
    def __init__(self, folder):
        self.path = folder / "entry"
        self._logs = folder / "logs"

    def write(self, files):
        for name, content in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            path.chmod(0o755)

    def says(self, choice="", flags=("--freeze",), **options):
        """The first word of the bot that plays."""
        bot = f"ada={self.path}" + (f":{choice}" if choice else "")
        record = play("cachex", bot, "random", "--size", 3, "--logs", self._logs, *flags, **options)
        self.hash = record["entries"][0]["hash"]
        return (self._logs / "ada.log").read_text().split()[0]

    def refusal(self, **options):
        return referee("play", "cachex", self.path, "random", "--freeze",
                       **{"status": 2, **options}).stderr

    def choices(self):
        words = shlex.split(self.refusal().partition("choose one of")[2])
        return [word.rstrip(",")[len(f"{self.path}:"):] for word in words]


@pytest.fixture
def entry(tmp_path):
    return Entry(tmp_path)


FORMS = {
    "loose module": ({"team.py": course_bot("mine")}, "team"),
    "class Bot": ({"team.py": python_bot("mine")}, "team"),
    "misnamed class": ({"team.py": course_bot("mine", name="Minimax")}, "team"),
    "program": ({"team.py": python_program("mine")}, "team"),
    "R": ({"team.R": r_bot("mine")}, "team"),
    "Java": ({"team/Bot.java": java_bot("mine")}, "Bot"),
    "C": ({"team.c": c_bot("mine")}, "team"),
    "executable": ({"team": script("mine")}, "team"),
    "zip": ({"final.zip": zipped({"team/player.py": course_bot("mine")})}, "final.zip/team"),
    "renamed tar": ({"a.tar-1.gz": tarred("team.R", r_bot("mine"))}, "a.tar-1.gz/team"),
    "zip in a zip": ({"a.zip": zipped({"b.zip": zipped({"team.py": python_bot("mine")})})},
                     "b.zip/team"),
}


@pytest.mark.slow(keep=5)
@pytest.mark.parametrize("files, choice", FORMS.values(), ids=list(FORMS))
def test_a_leftover_never_plays_in_place_of_the_bot(entry, files, choice):
    entry.write({**files, **LEFTOVER})
    assert sorted(entry.choices()) == sorted([choice, "random_agent"])
    assert entry.says("team") == "mine"
    if choice != "team":
        assert entry.says(choice) == "mine"


BROKEN = {
    "team.py": course_bot("mine") + "print 'old'",
    "typo.py": course_bot("mine").replace("class", "clas"),
    "team.R": r_bot("mine") + "}",
    "team.c": c_bot("mine") + "}",
    "Team.java": java_bot("mine") + "}",
}


@pytest.mark.parametrize("name", BROKEN)
def test_nor_in_place_of_a_broken_one(entry, name):
    entry.write({name: BROKEN[name], **LEFTOVER})
    assert sorted(entry.choices()) == sorted([name.partition(".")[0], "random_agent"])


@pytest.mark.parametrize("content", [zipped({"team.py": python_bot("mine") * 99})[:90],
                                     b"Rar!\x1a\x07\x00" + bytes(99)], ids=["cut short", "rar"])
def test_nor_in_place_of_an_archive_that_cannot_be_opened(entry, content):
    entry.write({"final": content, **LEFTOVER})
    assert "make the archive again" in entry.refusal()
    assert entry.says("random_agent") == "leftover"


OTHER_FORMS = {
    "team.ipynb": json.dumps({"cells": [{"source": course_bot("mine").splitlines()}]}),
    "team.py.txt": course_bot("mine"),
    "bot.cpp": c_bot("mine"),
}


@pytest.mark.parametrize("name", OTHER_FORMS)
def test_nor_in_place_of_one_in_a_form_that_cannot_be_run(entry, name):
    entry.write({name: OTHER_FORMS[name], **LEFTOVER})
    assert f"{name} looks like a bot" in entry.refusal()
    refusal = referee("tournament", "cachex", entry.path, "random", "greedy", status=2).stderr
    assert "nothing was played" in refusal
    assert entry.says("random_agent") == "leftover"


def test_a_built_bot_plays_beside_sources_that_cannot_be_run(entry):
    entry.write({"bot.cpp": c_bot("source"), "bot": script("built")})
    assert entry.says() == "built"


HELPERS = {
    **TRAINER, **PLOTS,
    "Viewer.java": "import javafx.stage.Stage;\nclass Viewer {}",
    "referee/player.py": course_bot("course"),
    "tests/test_board.py": course_bot("stub") + "def test_it(): pass",
    "tools/main.py": "print(input())",
    "run.sh": "#!/bin/sh\n",
    "report.docx": zipped({"player.py": course_bot("report")}),
    "weights.npz": b"PK\3\4 cut short",
    "book.csv.gz": gzip.compress(b"1,2\n"),
}


@pytest.mark.parametrize("name, write", [
    ("team.py", course_bot), ("team.R", r_bot), ("team.c", c_bot), ("Bot.java", java_bot)])
def test_helper_code_is_not_a_bot(entry, name, write):
    entry.write({name: write("mine"), **HELPERS})
    assert entry.says() == "mine"


def test_a_goats_function_of_any_name_is_a_bot_unless_it_draws(entry):
    entry.write({"playerRandom.R": "playerRandom <- function(cp, dice, Gs, TL) 0", **PLOTS,
                 "team.R": "strategy <- function(p, d, G, L) 0"})
    refusal = referee("play", "goats", entry.path, "random", status=2).stderr
    assert refusal.endswith(f"of {entry.path}:playerRandom, {entry.path}:team\n")


def test_helper_code_alone_is_no_bot(entry):
    entry.write({"board.py": "def show(): pass", "plot.py": "print()", "run.sh": "#!/bin/sh\n"})
    assert "no class Player" in entry.refusal()


def test_a_language_that_the_machine_lacks_matters_only_if_it_may_hold_the_bot(entry, tmp_path):
    options = {"env": {**os.environ, "PATH": str(tmp_path)}}
    entry.write({"team.py": course_bot("mine"), **PLOTS})
    assert entry.says(flags=["--python", sys.executable], **options) == "mine"
    entry.write({"other.R": r_bot("other")})
    assert "R bots need R" in referee("play", "cachex", entry.path, "random", "--python",
                                      sys.executable, status=1, **options).stderr


@pytest.mark.parametrize("name, write", [
    ("player.py", course_bot), ("bot.R", r_bot), ("bot.c", c_bot), ("Bot.java", java_bot)])
def test_two_versions_are_two_bots(entry, name, write):
    entry.write({name: write("top"), f"old one/{name}": write("old")})
    assert sorted(entry.says(choice) for choice in entry.choices()) == ["old", "top"]


def test_each_choice_is_the_same_frozen_or_not_and_selects_its_bot(entry):
    entry.write({
        "__init__.py": course_bot("top"), "a/team/player.py": course_bot("a"),
        "b:c/team/player.py": course_bot("b"), "x/both.py": course_bot("py"),
        "x/both.c": c_bot("c"), "x/two.py": course_bot("one") + python_bot("two")})
    choices = entry.choices()
    for flags in ([], ["--freeze"]):
        said = sorted(entry.says(choice, flags) for choice in choices)
        assert said == ["a", "b", "c", "one", "py", "top", "two"]


@pytest.mark.parametrize("choice", ["a.team.deep:Smart", "team/deep.py:Smart", "Smart"])
def test_a_module_and_a_class_are_selected(entry, choice):
    entry.write({"a/team/__init__.py": course_bot("other"),
                 "a/team/deep.py": course_bot("smart", name="Smart")})
    assert entry.says(choice) == "smart"


def test_inner_archives_share_the_entrys_limit(entry):
    half = zipped({"zeros": bytes(130 << 20)})
    entry.write({"a.zip": half, "b.zip": half, **LEFTOVER})
    assert "256 MB" in entry.refusal()


def test_an_archive_is_known_by_its_content(entry):
    entry.path.write_bytes(tarred("team.py", python_bot("mine")))
    assert entry.says() == "mine"


def from_windows(files):
    """A zip whose names have code page 437's e-diaeresis for each ~."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue().replace(b"Zo~", b"Zo\x89")


@pytest.mark.parametrize("name, write", [
    ("bot.py", python_bot), ("Zo~.R", r_bot), ("bot.c", c_bot), ("Bot.java", java_bot)])
def test_names_in_a_windows_code_page_play(entry, name, write):
    entry.path = entry.path.with_suffix(".zip")
    entry.path.write_bytes(from_windows({f"Zo~/{name}": write("mine")}))
    ascii_shell = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert entry.says("Zo\u00eb", env=ascii_shell) == "mine"


def test_odd_files_in_a_folder_do_no_harm(entry):
    entry.write({os.fsdecode(b"Zo\x89\n\x01/team.R"): r_bot("mine"),
                 "deep.py": "x = " + "-" * 200000 + "1", "deep.R": "x <- " + "(" * 9999})
    os.mkfifo(entry.path / "pipe.py")
    assert entry.says(flags=[]) == "mine"


def test_a_finder_that_crashes_is_not_the_machines_fault(entry, write_bot):
    entry.write(LEFTOVER)
    python = write_bot("python", "#!/bin/sh\nkill -SEGV $$")
    referee("play", "cachex", entry.path, "random", "--python", python, status=2)


def test_the_hash_is_of_the_files_as_they_came(entry):
    """The value is the first release's, which stored matches are known by."""
    entry.path = entry.path.with_suffix(".zip")
    entry.path.write_bytes(from_windows({
        "team.py": python_bot("mine"), "Zo~.txt": "notes", "data.tar": bytes(1024)}))
    assert entry.says() == "mine"
    assert entry.hash == "28b7f05ba7b2ae20b7be0609ee3b2bfd11a12830ae126b10502d50ae3d8dcd6c"
