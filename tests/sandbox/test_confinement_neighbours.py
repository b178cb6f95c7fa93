"""A bot that is given by a path reads nothing beside it, and is told the spelling that would."""

import re

import pytest

from harness.programs import REFEREE, run
from harness.stage import course_source

pytest_plugins = ["harness.stage"]
pytestmark = [pytest.mark.unsanitized, pytest.mark.slow(keep=2)]

PYTHON_BOT = """
    {}
    class Bot:
        def choose(self, turn):
            return turn.legal[0]
"""

# The files, and the BOT among them.
NEEDY = {
    "python-read": ({"spy.py": PYTHON_BOT.format(
        "import os; open(os.path.dirname(__file__) + '/marks.db')")}, "spy.py"),
    "python-relative-path": ({"spy.py": PYTHON_BOT.format("open('marks.db')")}, "spy.py"),
    "python-import": ({"spy.py": PYTHON_BOT.format("import helper"), "helper.py": ""}, "spy.py"),
    "python-package": ({"spy/__init__.py": course_source(top="import helper.board"),
                        "helper/board.py": ""}, "spy"),
    "r": ({"spy.R": """
        choose_action <- function(turn) {
          readLines("marks.db")
          turn$legal[[1]]
        }
    """}, "spy.R"),
    "r-source": ({"spy.R": 'source("helpers.R")\nchoose_action <- function(turn) best(turn)',
                  "helpers.R": "best <- function(turn) turn$legal[[1]]"}, "spy.R"),
    "java": ({"Spy.java": """
        import referee.*;
        public class Spy implements CachexStrategy {
            public CachexAction choose(CachexTurn turn) {
                try {
                    new java.io.FileReader("marks.db").close();
                } catch (java.io.IOException refused) {
                    throw new RuntimeException(refused);
                }
                return turn.legal().get(0);
            }
        }
    """}, "Spy.java"),
}


def hand_in(stage, case):
    files, bot = NEEDY[case]
    for name, source in {**files, "marks.db": "ada,11\n"}.items():
        stage.write(f"subs/{name}", source)
    return f"subs/{bot}"


@pytest.mark.parametrize("account", ["user"], indirect=True)
@pytest.mark.parametrize("case", NEEDY)
def test_the_verdict_shows_the_spelling_that_opens_the_folder(stage, case):
    seat = stage.judge(hand_in(stage, case))
    assert seat["verdict"] == "crash"
    spelling = re.search(r"give it as (\S+)", seat["detail"])
    assert spelling, seat["detail"]
    assert stage.judge(spelling[1])["verdict"] == "ok"


def test_player_and_check_hide_the_folder_too(stage, judge):
    bot = hand_in(stage, "python-read")
    assert judge(bot)["verdict"] == "crash"
    assert "Permission denied" in stage.run(stage.referee, "check", "cachex", bot, status=1).stdout


def test_an_executable_reads_only_itself(stage):
    stage.write("subs/marks.db", "ada,11\n")
    bot = stage.write("subs/spy", "#!/bin/sh\nread mark <marks.db\necho \"[$mark]\" >&2\n")
    bot.chmod(0o755)
    detail = stage.judge(bot)["detail"]
    assert "[]" in detail and "./subs:spy" in detail


def test_a_module_and_the_courses_form_open_the_folder(stage):
    stage.write("helper.py", "")
    stage.write("team/__init__.py", course_source(top="import helper"))
    stage.write("lone.py", course_source(top="import helper"))
    assert stage.judge("lone")["verdict"] == "ok"
    assert stage.judge("./team")["verdict"] == "crash"
    done = stage.run(stage.referee, "cachex", 4, "team", "lone")
    assert "helper" not in done.stdout + done.stderr


def test_entries_under_usr_cannot_read_each_other(tmp_path, write_bot):
    if run("unshare", "-rm", "true", status=None).returncode != 0:
        pytest.skip("this machine gives no mount namespace")
    write_bot("src/subs/ada.py", "")
    write_bot("src/subs/spy.py", PYTHON_BOT.format("open('/usr/src/subs/ada.py')"))
    done = run("unshare", "-rm", "sh", "-c", 'mount --bind src /usr/src && exec "$@"', "-", REFEREE,
               "play", "cachex", "/usr/src/subs/spy.py", "random", "--freeze", cwd=tmp_path)
    assert "Permission denied" in done.stdout
