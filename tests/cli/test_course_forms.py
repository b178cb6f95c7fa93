"""`referee cachex`, `referee goats` and `referee chutes`."""

import json
import os
import pty
import select
import subprocess

import pytest
from harness.programs import PATIENCE_SECONDS, REFEREE, referee, verdicts

SCRIPTED = """
    class {name}:
        def __init__(self, player, n):
            self.moves = iter({moves})
        def action(self):
            return next(self.moves)
        def turn(self, player, action):
            pass
"""
RED_MOVES = [("PLACE", 0, 2), ("PLACE", 0, 1), ("PLACE", 1, 1), ("PLACE", 2, 1)]
BLUE_MOVES = [("STEAL",), ("PLACE", 0, 0), ("PLACE", 2, 2)]
LOG = """\
turn 1: red: PLACE token in cell (0, 2)
turn 2: blue: STEAL first move
turn 3: red: PLACE token in cell (0, 1)
turn 4: blue: PLACE token in cell (0, 0)
turn 5: red: PLACE token in cell (1, 1)
turn 6: blue: PLACE token in cell (2, 2)
turn 7: red: PLACE token in cell (2, 1)
winner: red
"""


@pytest.fixture
def cachex(write_bot, tmp_path):
    """Runs `referee cachex` in a folder with the packages `one` and `two`."""
    write_bot("one/__init__.py", SCRIPTED.format(name="Player", moves=RED_MOVES))
    write_bot("one/other.py", SCRIPTED.format(name="Other", moves=RED_MOVES))
    write_bot("two/__init__.py", SCRIPTED.format(name="Player", moves=BLUE_MOVES))
    return lambda *arguments, **options: referee("cachex", *arguments, cwd=tmp_path, **options)


def test_cachex_writes_the_courses_log_and_closing_line(cachex, tmp_path):
    done = cachex(3, "one", "two", "-l")
    assert (tmp_path / "game.log").read_text() == LOG
    assert done.stdout.endswith("** game over!\n* winner: red\n")
    assert all(line.startswith("*") for line in done.stdout.splitlines())


@pytest.mark.parametrize(
    "red", ["one", "one/", "one:Player", "one.other:Other", "one/other:Other",
            "one/other.py:Other", "one\\other.py:Other"])
@pytest.mark.slow(keep=3)
def test_cachex_takes_the_courses_ways_to_name_a_player(cachex, red):
    assert cachex(3, red, "two", "-v0").stdout == "* winner: red\n"


def test_a_package_called_like_a_house_bot_is_the_package(cachex, write_bot, tmp_path):
    write_bot("greedy/__init__.py", SCRIPTED.format(name="Player", moves=BLUE_MOVES))
    cachex(3, "one", "greedy", "--logfile", "mine.txt")
    assert (tmp_path / "mine.txt").read_text() == LOG


@pytest.mark.parametrize(
    "before, after, cpu_ms, memory_mb",
    [
        ([], [], None, None),
        ([], ["-t", "-s"], 60000, 100),
        (["-t", "5", "--space", "50.5"], [], 5000, 50.5),
        (["-t2.5"], ["-s", "0"], 2500, None),
        (["--time=0"], ["-s", "-Ca"], None, 100),
    ],
)
@pytest.mark.slow(keep=2)
def test_cachex_has_no_limits_unless_asked(cachex, before, after, cpu_ms, memory_mb):
    budget = json.loads(cachex(*before, 3, "one", "two", *after, "--json").stdout)["budgets"][0]
    assert (budget["cpu_ms"], budget["memory_mb"]) == (cpu_ms, memory_mb)


def test_each_verbosity_shows_more_and_debug_is_the_most(cachex):
    shown = [cachex(3, "one", "two", "-v", level).stdout for level in range(4)]
    assert [len(text) for text in shown] == sorted({len(text) for text in shown})
    assert cachex(3, "one", "two").stdout == shown[2]
    assert cachex(3, "one", "two", "-D").stdout == cachex(3, "one", "two", "-v").stdout == shown[3]


def test_colour_and_unicode_come_only_when_asked_for(cachex):
    plain = cachex(3, "one", "two").stdout
    assert plain.isascii() and "\033" not in plain
    assert "\033[" in cachex(3, "one", "two", "-c").stdout
    assert not cachex(3, "one", "two", "-u").stdout.isascii()


def test_a_negative_delay_waits_for_enter(cachex):
    done = cachex(3, "one", "two", "-d", "-1", input="\n\n\n")
    assert done.stdout.count("press enter") == 4
    assert done.stdout.endswith("* winner: red\n")


def test_an_illegal_action_gives_the_courses_error_and_then_the_winner(cachex, tmp_path):
    done = cachex(3, "two", "one", "-v0", "-l")
    assert done.stdout == "* error: invalid action!\n* winner: blue\n"
    assert (tmp_path / "game.log").read_text().startswith("error: red: illegal action ")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([2, "one", "two"], "from 3 to 15"),
        ([3, "one"], "two players"),
        ([3, "one", "three"], 'no bot "three"'),
        ([3, "one", "two", "-v", 4], "0, 1, 2 or 3"),
        ([3, "one", "two", "-cC"], "not both"),
    ],
)
def test_cachex_refuses_bad_usage(cachex, arguments, cause):
    assert cause in cachex(*arguments, status=2).stderr


def test_cachex_prints_its_version(cachex):
    assert cachex("-V").stdout == referee("--version").stdout


def test_goats_plays_r_functions_and_prints_the_turns_and_the_table(write_bot):
    bot = write_bot("playerSmith.txt", """
        playerSmith <- function(cp, dice, Gs, TL) dice[dice >= 5]
    """)
    done = referee("goats", 3, bot, bot, "greedy", "--seed", "course")
    assert "   1  playerSmith rolls " in done.stdout
    assert "playerSmith-2" in done.stdout
    assert done.stdout.count("  ok\n") == 3


def test_goats_wants_a_file_for_each_player():
    assert "name 3 files" in referee("goats", 3, "greedy", "greedy", status=2).stderr


@pytest.fixture
def config(write_bot):
    return write_bot("config.txt", "board 5 5 2\nvalues 10 1\ntreasurePotB 20 30\n")


def test_chutes_takes_the_die_the_players_the_tokens_and_the_file(config):
    record = json.loads(referee("chutes", 8, 3, 2, config, "mine=random", "--json").stdout)
    settings = record["settings"]
    assert (settings["die"], settings["players"], settings["tokens"]) == (8, 3, 2)
    assert settings["board"] == [5, 5, 2]
    assert record["entries"][0]["name"] == "mine"
    assert verdicts(record) == ["ok"] * 3


def test_chutes_steps_by_the_courses_keys_on_a_terminal(config):
    ours, theirs = pty.openpty()
    command = [REFEREE, "chutes", "6", "2", "1", config, "--seed", "keys"]
    environment = dict(os.environ, NO_COLOR="1")
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as process:
        def press(key, awaited="i to the end"):
            os.write(ours, key.encode())
            screen = ""
            while awaited not in screen:
                assert select.select([ours], [], [], PATIENCE_SECONDS)[0], screen
                screen += os.read(ours, 65536).decode()
            return screen

        try:
            assert "rolls" not in press("")
            assert "floor 1" in press("p")
            assert "0 points" in press("r")
            one_round = press("c")
            assert one_round.count("rolls") == 2 and "Before round 2" in one_round
            press("i", awaited="Result:")
            assert process.wait(PATIENCE_SECONDS) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
