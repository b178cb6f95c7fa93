"""Entries as students hand them in: found, chosen, frozen and hashed."""

import shlex
import shutil
import sys

import pytest

from harness import bots
from harness.programs import referee, verdicts
from harness.stage import course_source

pytest_plugins = ["harness.stage"]


def write_submission(stage, folder, motto):
    """Nested, with spaces, litter, a sibling package, a data file and the skeleton's name."""
    inner = f"{folder}/part B/final version"
    stage.write(f"{inner}/team_name/__init__.py", "from .player import Player")
    stage.write(f"{inner}/team_name/player.py", course_source(
        top="from helpers import WORD; print(WORD, open('team_name/motto.txt').read())"))
    stage.write(f"{inner}/team_name/motto.txt", motto)
    stage.write(f"{inner}/helpers/__init__.py", f"WORD = {motto!r}")
    stage.write(f"{folder}/__MACOSX/team_name/__init__.py", "class Player: pass")
    stage.write(f"{inner}/team_name/._player.py", "\0\5\26\7")
    return stage.folder / folder


def pack(folder, form):
    return folder if form == "folder" else shutil.make_archive(str(folder), form, folder)


def hashes(record):
    return [entry["hash"] for entry in record["entries"]]


@pytest.mark.parametrize(
    "form, flags", [("folder", []), ("folder", ["--freeze"]), ("zip", []), ("gztar", [])])
@pytest.mark.slow(keep=2)
def test_two_submissions_called_team_name_each_run_their_own_code(stage, form, flags):
    entries = [pack(write_submission(stage, f"team {name}", name), form) for name in ("ada", "bob")]
    assert verdicts(stage.play(*entries, *flags)) == ["ok", "ok"]
    assert [stage.log("team ada"), stage.log("team bob")] == ["ada ada\n", "bob bob\n"]
    assert list(stage.temporary.iterdir()) == []


def test_player_takes_an_archive_whatever_the_case_of_its_ending(stage, judge):
    archive = pack(write_submission(stage, "ada", "ada"), "zip")
    assert judge(shutil.move(archive, stage.folder / "ADA.ZIP"))["verdict"] == "ok"


def test_a_bare_player_file_plays(stage):
    folder = stage.course_bot()
    assert verdicts(stage.play(folder / "player.py", pack(folder, "zip"))) == ["ok", "ok"]
    assert verdicts(stage.play(folder / "player.py", folder, "--freeze")) == ["ok", "ok"]


def test_helper_scripts_do_not_outvote_the_bot(stage):
    folder = stage.course_bot()
    for name in ("run.sh", "test.sh"):
        stage.write(f"entries/bot/{name}", "#!/bin/sh\n")
    assert stage.judge(folder)["verdict"] == "ok"


def test_a_program_keeps_its_right_to_run_through_a_zip(stage):
    assert stage.judge(pack(stage.native_bot("nothing"), "zip"))["verdict"] == "ok"


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_several_players_are_listed_and_each_choice_works(stage, form):
    for name in ("minimax", "old"):
        stage.write(f"my team/{name}/__init__.py", course_source(top=f"print({name!r})"))
    refusal = stage.refusal(pack(stage.folder / "my team", form), "random")
    choices = [word.rstrip(",") for word in shlex.split(refusal.partition("choose one of")[2])]
    assert verdicts(stage.play(f"a={choices[0]}", f"b={choices[1]}")) == ["ok", "ok"]
    assert [stage.log("a"), stage.log("b")] == ["minimax\n", "old\n"]


def test_frozen_loose_files_do_not_see_each_other(stage):
    neighbour = stage.write("pile/bob.py", bots.program())
    for code in ("import bob", f"open({str(neighbour)!r})"):
        stage.write("pile/bob.py", "")
        bot = stage.write("pile/ada.py", course_source(top=code))
        assert stage.judge(bot, "--no-sandbox")["verdict"] == "ok"
        assert stage.judge(bot, "--freeze")["verdict"] == "crash"


def test_a_frozen_copy_is_private_and_read_only(stage):
    bot = stage.course_bot(top="print(__file__, os.stat(__file__).st_mode & 0o222)")
    stage.judge(bot, "--freeze")
    path, writable = stage.log().split()
    assert path.startswith(str(stage.temporary)) and writable == "0"


def test_a_link_out_of_an_entry_is_not_frozen_into_it(stage):
    bot = stage.course_bot(top="open(os.path.dirname(__file__) + '/marks')")
    (bot / "marks").symlink_to(stage.write("marks.csv", "ada,100"))
    assert stage.judge(bot, "--no-sandbox")["verdict"] == "ok"
    assert stage.judge(bot, "--no-sandbox", "--freeze")["verdict"] == "crash"


def test_the_hash_follows_the_content_alone(stage):
    folder = stage.course_bot()
    original, zipped = hashes(stage.play(folder, pack(folder, "zip")))
    copy = shutil.copytree(folder, stage.folder / "renamed")
    stage.write("renamed/.git/HEAD", "litter")
    assert hashes(stage.play(copy, pack(folder, "gztar"), "--freeze")) == [original, zipped]
    assert original == zipped

    stage.write("renamed/book.txt", "1")
    stage.write("entries/bot/book.txt", "2")
    assert len({original, *hashes(stage.play(folder, copy))}) == 3


def test_the_interpreter_that_looks_for_the_bot_has_limits_and_writes_nowhere(stage):
    python = stage.write("bin/python", f"""#!/bin/sh
        touch {stage.folder}/written
        test "$(ulimit -t) $(ulimit -d)" = "60 2097152" && exec {sys.executable} "$@"
    """)
    python.chmod(0o755)
    assert stage.judge(stage.course_bot(), "--python", python)["verdict"] == "ok"
    assert not (stage.folder / "written").exists()
    assert stage.judge(stage.course_bot(), "--python", python, "--no-sandbox")["verdict"] == "ok"
    assert (stage.folder / "written").exists()


@pytest.mark.parametrize("path", ["{folder}/secret.R", "../secret.R", "sub/../../secret.R"])
@pytest.mark.slow(keep=1)
def test_the_search_follows_no_source_out_of_an_r_entry(stage, path):
    stage.write("secret.R", "playerSecret <- function(cp, dice, board, piles, scores) 0\n")
    stage.write("ada/sub/notes.md", "")
    stage.write("ada/ada.R", f'source("{path.format(folder=stage.folder)}")\n')
    play = ("play", "goats", stage.folder / "ada", "greedy")
    assert "playerSecret" not in referee(*play, status=2).stderr
    stage.write("ada/secret.R", (stage.folder / "secret.R").read_text())
    assert "playerSecret" in referee(*play, status=2).stderr
