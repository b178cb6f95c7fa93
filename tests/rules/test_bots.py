"""Bots in each language, people and the house bots, in games that staff wrote."""

import json
import sys

import pytest
from harness.games import AUCTION, FOUR, write_game
from harness.programs import ROOT, play, player, referee, run, verdicts

# Each is the only legal action of one turn, and most have a neighbour that they may be taken for.
SHAPES = """
most_turns = 200
shapes = [[1], [[1], [2]], [1, "a", None], [], {}, {"": [], "a b": {}}, [{}], "", "é\\u0001\\"],",
          -3, 0.1 + 0.2, 1e300, 2 ** 62 + 1, -2 ** 62 - 1, True, False, [True], {"legal": [-1, 2]}]
def to_move(self):
    return 0 if self.turn < len(self.shapes) else None
def legal(self):
    return [self.shapes[self.turn]] * 3
def state(self, seat):
    return {"legal": self.shapes, "board": 1, "cells": [[1], []]}
"""
LANGUAGES = pytest.mark.parametrize("language", ["python", "r", "java", "c"])


def actions(record):
    return [event["action"] for event in record["events"]]


@pytest.mark.slow(keep=1)
@LANGUAGES
def test_a_starter_returns_any_action_as_it_came(tmp_path, language):
    game = write_game(tmp_path, SHAPES)
    player("new", game, language, tmp_path / "bot")
    record = play(game, tmp_path / "bot", "random")
    assert verdicts(record) == ["ok", "ok"]
    assert actions(record) == record["state"]["legal"]


@pytest.mark.slow
@LANGUAGES
def test_a_starter_passes_check(tmp_path, language):
    player("new", AUCTION, language, tmp_path / "bot")
    referee("check", AUCTION, tmp_path / "bot")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("file, source, cause", [
    ("bot.py", "class Bot:\n    def choose(self, turn):\n        return {1}\n", "not JSON"),
    ("bot.R", "choose_action <- function(turn) NA\n", "which is no action"),
    ("Bot.java", "public class Bot implements referee.JsonStrategy {\n"
     "public Object choose(referee.JsonTurn turn) { return new int[1]; } }\n", "type int[]"),
], ids=["python", "r", "java"])
def test_what_is_not_json_is_an_illegal_action(write_bot, file, source, cause):
    seat = play(FOUR, write_bot(file, source), "random")["result"]["seats"][0]
    assert seat["verdict"] == "illegal-action" and cause in seat["detail"]


@pytest.mark.slow
def test_an_r_bot_may_build_its_action_from_vectors(tmp_path, write_bot):
    game = write_game(tmp_path, 'def legal(self): return [0, {"to": [1, 2.5], "by": "a"}]')
    bot = write_bot("bot.R", 'choose_action <- function(turn) list(by = "a", to = c(1L, 2.5))\n')
    assert actions(play(game, bot, "random"))[::2] == [{"to": [1, 2.5], "by": "a"}] * 3


def test_a_person_types_actions_without_their_punctuation(tmp_path):
    game = write_game(tmp_path, 'def legal(self): return [["Take", 1], {"n": 2}, [3], [[3]]]')
    done = referee("play", game, "human", "random", input="take 1\n9\n3\n[[3]]\nn 2\n")
    shown = done.stdout + done.stderr
    for text in ('human plays ["Take",1]', "not a legal action", "could be several",
                 "human plays [[3]]", 'human plays {"n":2}', "points: [0,0]"):
        assert text in shown


def test_mcts_takes_the_better_action_and_repeats(tmp_path):
    game = write_game(tmp_path, "def scores(self): return [self.points[0], 5.5]")
    first, again = (play(game, "mcts:300", "mcts:1", "--seed", "s") for _ in range(2))
    assert actions(first)[::2] == [2, 2, 2] and actions(first) == actions(again)


def test_levels_of_mcts_have_names_of_their_own(tmp_path):
    shown = referee("tournament", FOUR, "mcts:2", "mcts:30", "--db", tmp_path / "t.db", "--dry-run")
    assert "mcts-2 " in shown.stdout and "mcts-30 " in shown.stdout


def test_mcts_is_refused_where_it_would_see_secrets():
    assert "hides" in referee("play", AUCTION, "mcts:5", "random", status=2).stderr


def test_the_default_scheme_fits_the_game(tmp_path):
    assert "mcts:" in referee("grade", FOUR, "--print-scheme").stdout
    assert "mcts:" not in referee("grade", AUCTION, "--print-scheme").stdout
    game = tmp_path / "mine"
    game.mkdir()
    write_game(game, name="game")
    (game / "marking.ini").write_text("# its own\n")
    assert referee("grade", game, "--print-scheme").stdout == "# its own\n"


WRAPPER = """\
WRAPS = "Agent"

class Bot:
    def __init__(self, agent_class):
        self.agent = agent_class("red")

    def choose(self, turn):
        return self.agent.action()
"""
AGENT = """\
from {0}.moves import BEST

class Agent:
    def __init__(self, colour):
        with open("notes.txt", "r+") as notes:
            assert notes.read() == "kept"
            notes.write(colour)

    def action(self):
        return BEST
"""


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def write_course(folder, package, wrapper=WRAPPER):
    """The game, and an entry with its own changed copy of the handout."""
    game = write_files(folder / "course", {
        "bots/wrapper.py": wrapper, f"bots/{package}/__init__.py": "",
        f"bots/{package}/moves.py": "BEST = 2\n"})
    write_game(game, f"def legal(self):\n    from {package}.moves import BEST\n"
               "    return [1, BEST]", name="game")
    return game, write_files(folder / "team", {
        "notes.txt": "kept", "agent/__init__.py": "from .program import Agent\n",
        "agent/program.py": AGENT.format(package), f"{package}/__init__.py": "",
        f"{package}/moves.py": "BEST = 1\nclass Agent:\n    def action(self): pass\n"})


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("package", ["handout", "referee"])
def test_a_course_s_class_plays_through_its_wrapper_with_the_game_s_modules(tmp_path, package):
    game, team = write_course(tmp_path, package)
    assert actions(play(game, team, "random"))[::2] == [2, 2, 2]
    referee("check", game, team, "--allow-library", "none")
    assert (team / "notes.txt").read_text() == "kept"


def test_a_bot_cannot_read_the_rules_beside_its_modules(tmp_path, write_bot):
    game, _ = write_course(tmp_path, "handout")
    bot = write_bot("reader.py", "import handout\nclass Bot:\n    def choose(self, turn):\n"
                    "        open(handout.__path__[0] + '/../../game.py')\n")
    assert "PermissionError" in play(game, bot, "random")["result"]["seats"][0]["detail"]


def test_a_broken_wrapper_costs_no_bot_a_game(tmp_path):
    game, team = write_course(tmp_path, "handout", WRAPPER + "1 / 0\n")
    done = referee("play", game, team, "random", status=1)
    assert "wrapper for bots cannot be loaded" in done.stdout + done.stderr


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("client", ["player", "guest", "human", "course"])
def test_a_remote_client_needs_no_rules(serve, tmp_path, write_bot, client):
    bot = write_bot("last.py", "class Bot:\n    def choose(self, turn):\n"
                    "        return turn.legal[-1]\n")
    game, team = write_course(tmp_path, "handout")
    if client != "course":
        write_game(game, """
            settings = {"gain": 1}
            def legal(self): return [{"take": [1]}, {"take": [self.settings["gain"]]}]
            def play(self, action): super().play(action["take"][0])
        """, name="game")
    flags = ("--connect", serve(game).address, "--against", "mcts:5", "--seat", 0, "--json")
    (game / "game.py").unlink()
    if client == "guest":
        done = run(sys.executable, ROOT / "client/guest/guest.py", bot, *flags, "--game", "course",
                   "--gain", 2)
    elif client == "course":
        done = player(team, *flags, "--game", game)
    else:
        done = player(bot if client == "player" else client, *flags, "--game", "course",
                      "--set", "gain=2", input="take 2\n" * 3)
    end = json.loads(done.stdout.splitlines()[-1])
    assert verdicts(end) == ["ok", "ok"] and end["state"]["points"][0] == 6
