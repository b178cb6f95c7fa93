"""Every flag that writes a file: what it may replace, and what it never may."""

import os
import shutil
import stat
import subprocess
from typing import NamedTuple

import pytest

from harness.programs import PLAYER, REFEREE, ROOT, run
from harness.tournaments import records

BOT = "class Bot:\n    def choose(self, turn):\n        return turn.legal[0]\n"
SCHEME = "[all]\nmarks = 1\nplay = random games=2 size=3\n"
STUDY = "player study goats greedy random --games 1 --max-rounds 2 --seed s"
PLAY = "referee play cachex greedy random --size 3 --seed s"
TOURNAMENT = "referee tournament cachex greedy random --size 3 --seed s"
GRADE = "referee grade cachex greedy --scheme scheme.ini --seed s"
REMATCH = "referee rematch results.db MATCH"


class Output(NamedTuple):
    command: str  # which ends with the flag
    kind: str
    is_private: bool = False
    inside: str = ""  # for a folder, one of its files


OUTPUTS = [
    Output(f"{PLAY} --record", "record"),
    Output(f"{PLAY} --logs", "log", True, "greedy.log"),
    Output("referee cachex 3 greedy random --record", "record"),
    Output("referee cachex 3 greedy random -l", "game log"),
    Output("referee goats 2 greedy random --max-rounds 2 --record", "record"),
    Output("referee chutes 6 2 1 board.txt --max-rounds 2 --record", "record"),
    Output(f"{REMATCH} --record", "record", True),
    Output(f"{REMATCH} --logs", "log", True, "greedy.log"),
    Output("referee replay match.json --html", "page"),
    Output("referee report results.db --out", "page"),
    Output("referee report results.db --private --out", "page", True),
    Output("referee standings results.db --csv", "standings"),
    Output(f"{TOURNAMENT} --csv", "standings"),
    Output(f"{GRADE} --csv", "marks", True),
    Output(f"{GRADE} --feedback", "feedback", True, "greedy.html"),
    Output("referee passwords class.csv --out", "roster", True),
    Output(f"{STUDY} --csv", "study table"),
    Output(f"{STUDY} --html", "study page"),
    Output(f"{STUDY} --svg", "chart", False, "win_percent.svg"),
]
each_output = pytest.mark.parametrize("output", OUTPUTS, ids=lambda output: output.command)


def words(line, folder):
    program, *rest = line.split()
    if "MATCH" in rest:
        rest[rest.index("MATCH")] = next(iter(records(folder / "results.db")))
    return [{"referee": REFEREE, "player": PLAYER}[program], *rest]


def do(line, folder, **options):
    return run(*words(line, folder), cwd=folder, umask=0o022, **options)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_refused(line, folder):
    before = contents(folder)
    done = do(line, folder, status=2)
    assert done.stdout == "" and contents(folder) == before
    return done.stderr


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    files = {"scheme.ini": SCHEME, "class.csv": "name\nada\n", "empty.txt": "", "bot.py": BOT,
             "team/bot.py": BOT, "team/notes.txt": "", "subs/a.py": BOT, "subs/empty.py": "",
             "roster.csv": "name,password\nada,secret\n",
             "board.txt": "board 5 5 1\nvalues 33 1.5\n"}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    do(f"{TOURNAMENT} --db results.db", folder)
    do(f"{PLAY} --record match.json", folder)
    return folder


@pytest.fixture
def folder(inputs, tmp_path):
    return shutil.copytree(inputs, tmp_path / "work")


@pytest.fixture(scope="module")
def samples(inputs, tmp_path_factory):
    """One file of each kind."""
    folder = shutil.copytree(inputs, tmp_path_factory.mktemp("samples") / "work")
    found = {"results": (folder / "results.db").read_bytes()}
    for number, output in enumerate(OUTPUTS):
        if output.kind not in {*found, "log"}:
            do(f"{output.command} out{number}", folder)
            found[output.kind] = (folder / f"out{number}" / output.inside).read_bytes()
    return found


@each_output
def test_it_is_made_with_its_mode_and_replaces_its_own_kind(output, folder):
    path = folder / "out" / output.inside
    do(f"{output.command} out", folder)
    assert mode(path) == (0o600 if output.is_private else 0o644)
    if output.inside:
        assert mode(path.parent) == (0o700 if output.is_private else 0o755)
    if output.kind == "roster":
        assert "in use" in assert_refused(f"{output.command} out", folder)
        return
    path.chmod(0o600)
    inode = path.stat().st_ino
    do(f"{output.command} out", folder)
    assert mode(path) == 0o600 and path.stat().st_ino != inode


@each_output
def test_it_replaces_no_other_kind(output, samples, folder):
    path = folder / "out" / output.inside
    path.parent.mkdir(exist_ok=True)
    others = {**samples, "source": BOT.encode(), "export": samples["record"] * 2}
    # A bot may print anything, so its log can be told only from the referee's other files.
    spared = {"source", "roster"} if output.kind == "log" else {output.kind}
    for kind in others.keys() - spared:
        path.write_bytes(others[kind])
        assert "is there already" in assert_refused(f"{output.command} out", folder), kind


@each_output
def test_a_dash_is_standard_output_which_holds_nothing_else(output, samples, folder):
    if output.inside:
        assert "standard output" in assert_refused(f"{output.command} -", folder)
        return
    printed = do(f"{output.command} -", folder).stdout
    assert not (folder / "-").exists()
    assert printed[:7] == samples[output.kind].decode()[:7] and "winner: red\n*" not in printed
    if output.kind != "roster":
        (folder / "out").write_text(printed)
        do(f"{output.command} out", folder)


@pytest.mark.parametrize("line", [
    "referee play cachex bot.py random --record bot.py",
    "referee play cachex team random --record team/notes.txt",
    "referee play cachex team random --record link",
    "referee play --from match.json --record ./match.json",
    "referee play --from match.json --record hard.json",
    "referee play chutes greedy random --config board.txt --record board.txt",
    "referee cachex 3 bot.py random -l bot.py",
    "referee chutes 6 2 1 board.txt --record board.txt",
    "referee grade cachex --scheme scheme.ini --entries subs --csv subs/empty.py",
    "referee grade cachex team --scheme scheme.ini --csv team/notes.txt",
    "referee grade cachex team --scheme scheme.ini --feedback team/pages",
    f"{TOURNAMENT} --listen 127.0.0.1:0 --roster roster.csv --csv roster.csv",
    f"{TOURNAMENT} team --db team/notes.txt",
    "referee tournament chutes greedy random --config board.txt --csv board.txt",
    "player study chutes greedy random --config board.txt --csv board.txt",
    "referee standings results.db --csv results.db",
    f"{REMATCH} --record results.db",
])
def test_an_input_is_never_written(line, folder):
    (folder / "link").symlink_to("team/notes.txt")
    os.link(folder / "match.json", folder / "hard.json")
    assert "which this command reads" in assert_refused(line, folder)


@pytest.mark.parametrize("line, said", [
    ("referee cachex 3 greedy random --record new -l ./new", "both name"),
    ("referee cachex 3 greedy random --record new -l link", "both name"),
    (f"{PLAY} --logs new --record new/greedy.log", "both name"),
    (f"{PLAY} --logs new --record new", "both name"),
    (f"{TOURNAMENT} --db new --csv new", "both name"),
    (f"{GRADE} --feedback new --csv new/greedy.html", "both name"),
    (f"{STUDY} --svg new --csv new/win_percent.svg", "both name"),
    (f"{STUDY} --csv - --html -", "both print"),
    (f"{PLAY} --json --record -", "both print"),
    (f"{TOURNAMENT} --db -", "standard output"),
    ("referee serve --listen 127.0.0.1:0 --db -", "standard output"),
    ("referee merge - results.db", "standard output"),
    ("player new cachex python -", "standard output"),
    (f"{GRADE} --csv subs/a.py", "is there already"),
    (f"{PLAY} --record absent/new", "make the folder"),
    (f"{PLAY} --record bot.py/new", "cannot write"),
])
def test_outputs_that_cannot_all_be_written_are_refused(line, said, folder):
    (folder / "link").symlink_to("new")
    assert said in assert_refused(line, folder)


def test_devices_pipes_and_links_are_written_through(folder):
    do(f"{STUDY} --csv /dev/null --html /dev/null", folder)
    assert stat.S_ISCHR(os.stat("/dev/null").st_mode)
    assert do(f"{PLAY} --record /dev/stdout", folder).stdout.startswith('{"format"')
    with open(folder / "bot.py", "a") as appended:
        subprocess.run(words(f"{PLAY} --record /dev/stdout", folder), stdout=appended, check=True)
    assert (folder / "bot.py").read_text().startswith(BOT + '{"format"')
    (folder / "link").symlink_to("empty.txt")
    do(f"{PLAY} --record link", folder)
    assert (folder / "link").is_symlink() and (folder / "empty.txt").stat().st_size > 0


def test_a_record_of_the_first_release_is_replaced(folder):
    shutil.copy(ROOT / "tests/data/format-1/goats.json", folder / "out")
    do(f"{PLAY} --record out", folder)
    assert '"cachex"' in (folder / "out").read_text()
