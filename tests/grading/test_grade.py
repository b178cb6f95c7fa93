"""`referee grade`: a whole class, what a mark may depend on, and what is played again."""

import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from harness import bots
from harness.marking import (CHECK_SCHEME, PLAYER, SCHEME, SOUND, csv_rows, grade, marks, page,
                             stored, write)
from harness.programs import PATIENCE_SECONDS, REFEREE, referee
from harness.tournaments import descendants, wait_for


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("scheme.ini", SCHEME)


@pytest.mark.unsanitized
@pytest.mark.slow
def test_a_class_of_128_with_broken_entries_is_marked_by_one_command():
    write("class/syntax.py", PLAYER.format(action="return ("))
    write("class/crash.py", PLAYER.format(action='raise ValueError("<b>oops</b>")'))
    write("class/illegal.py", PLAYER.format(action='return ("PLACE", 99, 99)'))
    write("class/endless.py", PLAYER.format(action="while True: pass"))
    write("class/hungry.py", PLAYER.format(action='self.table = b"x" * 300_000_000'))
    write("class/library.py", "import pluggy\n" + SOUND)
    causes = {
        "syntax": "SyntaxError", "crash": "&lt;b&gt;oops", "illegal": "illegal-action",
        "endless": "time", "hungry": "memory", "library": "pluggy",
    }
    for name in ("random", "greedy", "sound"):
        write(f"class/{name}.py", SOUND)
    others = [f"student{number:03}=house:greedy" for number in range(119)]

    done = grade("--entries", "class", *others, "--csv", "m.csv", "--cpu", 1,
                 "--python", sys.executable, timeout=300)
    rows = csv_rows()
    assert len(rows) == len(list(Path("m-feedback").iterdir())) == 128
    for name, row in rows.items():
        assert re.search(rf"^{name} +{float(row['mark']):.3f} ", done.stdout, re.M)
        assert "the-secret" not in page(name)
        assert set(re.findall(r"student\d+", page(name))) <= {name}
        if name in causes:
            assert row["mark"] == "0" and row["note"] and causes[name] in page(name), name
        else:
            assert float(row["mark"]) >= 4 and not row["note"], name
    assert len({rows[name]["mark"] for name in ("random", "greedy", "sound")}) == 1


def test_a_mark_depends_neither_on_the_class_nor_on_its_order_nor_on_jobs():
    write("scheme.ini", "draw = split\n[wins]\nmarks = 9\nplay = random games=6 players=3\n")
    alone = marks("ada=random", "--jobs", 1, game="goats", db="1.db")
    among = marks("greedy", "zed=random", "ada=random", "--jobs", 4, game="goats")
    assert alone["ada"] == among["ada"]
    games = {}
    for record in map(json.loads, referee("export", "m.db").stdout.splitlines()):
        seat, name = next((seat, entry["name"]) for seat, entry in enumerate(record["entries"])
                          if "/" not in entry["name"])
        games.setdefault(name, {})[record["seed"], seat] = record["events"]
    assert len(games["ada"]) == 6 and games["ada"] == games["zed"]
    assert games["ada"].keys() == games["greedy"].keys()


def test_only_new_games_and_resubmissions_are_played():
    write("ada.py", PLAYER.format(action="return 1 / 0"))
    assert marks("ada.py", "greedy")["ada"]["mark"] == 0
    write("scheme.ini", SCHEME.replace("marks = 4", "marks = 40").replace("[random]", "[easy]"))
    assert marks("ada.py", "greedy")["greedy"]["mark"] >= 40
    assert stored() == 4
    write("ada.py", SOUND)
    assert marks("ada.py", "greedy")["ada"]["mark"] >= 40
    assert stored() == 6
    write("scheme.ini", SCHEME.replace("games=2", "games=4"))
    assert marks("ada.py", "greedy")["ada"]["games"] == 4
    assert stored() == 10


def test_a_private_opponent_that_forfeits_holds_the_marks_until_it_is_mended():
    scheme = "bot tutor = my bots\\tutor.py\n" + SCHEME.replace("play = random", "play = tutor")
    Path("staff").mkdir()
    Path("staff/s.ini").write_text(scheme, encoding="utf-16", newline="\r\n")
    write("staff/my bots/tutor.py", PLAYER.format(action="return private_trick"))
    done = grade("greedy", "--csv", "-", scheme="staff/s.ini", status=1)
    assert "\ngreedy,,7," in done.stdout
    assert "tutor forfeited 2 of its games" in done.stderr and "marks are held" in done.stderr
    assert "not yet given" in page("greedy") and "private_trick" not in page("greedy")

    write("staff/lenient.ini", "opponent-forfeit = win\n" + scheme)
    assert marks("greedy", scheme="staff/lenient.ini")["greedy"]["mark"] == 7
    write("staff/my bots/tutor.py", SOUND)
    assert marks("greedy", scheme="staff/s.ini")["greedy"]["opponent_forfeits"] == 0


def test_shards_write_no_marks_and_merge_into_the_same_ones():
    write("scheme.ini", SCHEME + CHECK_SCHEME)
    entries = ("a=greedy", "b=random", "c=random")
    for index in (1, 2):
        done = grade(*entries, "--shard", f"{index}/2", "--csv", "m.csv", db=f"{index}.db")
        assert "No marks were written" in done.stderr and not done.stdout
    assert not Path("m.csv").exists() and not list(Path().glob("*feedback"))
    assert stored("findings", "1.db") + stored("findings", "2.db") == 3
    referee("merge", "m.db", "1.db", "2.db")
    assert (stored(), stored("findings")) == (6, 3)
    assert marks(*entries) == marks(*entries, db="whole.db")
    assert (stored(), stored("findings")) == (6, 3)


def test_the_default_for_goats_is_the_check_and_a_failure_can_be_repeated():
    write("ada.py", bots.program("def on_turn(message): send(type='action', action=[10] * 4)"))
    write("bob.py", "class Bot:\n    def choose(self, turn):\n        return (")
    done = referee("grade", "goats", "ada.py", "bob.py", "--db", "m.db", "--json")
    assert [row["mark"] for row in json.loads(done.stdout)["marks"]] == [0, 0]
    command = re.search(r"<code>referee (check .*)</code>", page("ada"))[1]
    done = referee(*shlex.split(command.replace("YOUR-BOT", "ada.py")), status=1)
    assert "illegal-action" in done.stdout and "illegal-action" in page("ada")


def test_check_results_follow_the_entrys_content():
    write("scheme.ini", CHECK_SCHEME)
    write("ada.sh", "#!/bin/sh\nexit 1\n")
    assert marks("ada.sh")["ada"]["mark"] == 0
    assert marks("ada=greedy")["ada"]["mark"] == 1
    assert "run on 0 of the entries" in grade("ada.sh", "--dry-run").stdout


@pytest.mark.parametrize("scheme", [SCHEME, CHECK_SCHEME], ids=["games", "check"])
def test_an_interrupted_run_writes_no_marks(scheme):
    write("scheme.ini", scheme)
    write("slow.py", bots.program("def on_turn(message): time.sleep(600)"))
    command = [REFEREE, "grade", "cachex", "slow.py", "--scheme", "scheme.ini", "--db", "m.db",
               "--csv", "m.csv", "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_for(lambda: Path("m.db").exists() and len(descendants(process.pid)) >= 2)
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_SECONDS) == 1
            assert "no marks were written" in process.stderr.read()
        finally:
            process.kill()
    assert not Path("m.csv").exists() and (stored(), stored("findings")) == (0, 0)


@pytest.mark.parametrize("game, games", [("cachex", 40), ("goats", 0), ("chutes", 200)])
def test_the_printed_scheme_is_the_default(game, games):
    write("copy.ini", referee("grade", game, "--print-scheme").stdout)
    default = referee("grade", game, "random", "--dry-run").stdout
    assert default == grade("random", "--dry-run", game=game, scheme="copy.ini").stdout
    assert f"\n{games} games" in default
    assert not list(Path().glob("m*"))


def test_its_own_files_are_not_taken_for_entries_and_flags_replace_the_scheme():
    write("ada.py", SOUND)
    for _ in range(2):
        assert list(marks("--entries", ".", "--csv", "m.csv", "--size", 3)) == ["ada"]
    assert referee("export", "m.db").stdout.count('"settings":{"size":3}') == 2


@pytest.mark.parametrize("arguments, scheme, message", [
    ((), SCHEME, "there is nothing to mark"),
    (("greedy",), SCHEME + "    play = nobody\n", "scheme.ini: line 8: cachex has no house bot"),
    (("greedy",), "bot x = gone.py\n[a]\nmarks = 1\nplay = x", "scheme.ini: line 1: "),
    (("greedy",), "[a]\nmarks = lots", "scheme.ini: line 2: marks"),
    (("greedy", "--csv", "scheme.ini"), SCHEME, "would overwrite"),
    (("greedy", "--csv", "m.db"), SCHEME, "both name"),
    (("greedy", "--feedback", "/dev/null/pages"), SCHEME, "is not a folder"),
], ids=["no-entry", "no-house-bot", "no-file", "no-number", "on-scheme", "on-db", "no-folder"])
def test_a_slip_is_refused_before_anything_is_played(arguments, scheme, message):
    write("scheme.ini", scheme)
    assert message in grade(*arguments, status=2).stderr
    assert not Path("m.db").exists()
