"""Python bots that are a class Bot: what they are given, their mistakes, and the debugger."""

import json
import shutil
import sys

import pytest

from harness.programs import REFEREE, ROOT, play, referee, verdicts
from harness.terminal import converse

pytestmark = [pytest.mark.unsanitized, pytest.mark.slow(keep=3)]

PYTHON = ("--python", sys.executable)
SHORT = {"cachex": ("--size", 4), "goats": ("--max-rounds", 3), "chutes": ("--max-rounds", 5)}


def choosing(body):
    return f"class Bot:\n    def choose(self, turn):\n        {body}\n"


REPORTER = """
    import json, random

    class Bot:
        def start(self, match):
            self.events = list(match.events)

        def choose(self, turn):
            assert turn.seat == 1 and 0 < turn.cpu_left_ms <= turn.match.budget["cpu_ms"]
            assert turn.wall_left_ms > 0 and len(set(turn.legal)) == len(turn.legal)
            self.events += turn.events
            assert turn.number == len(self.events) + 1
            return random.choice(turn.legal)

        def end(self, match):
            print(json.dumps({"events": self.events + match.events, "state": match.state,
                              "settings": match.settings, "setup": match.setup,
                              "game": match.game, "winners": match.result["winners"]}))
"""


@pytest.mark.parametrize("game", SHORT)
def test_a_bot_is_told_all_that_the_record_holds(game, write_bot, tmp_path):
    bot = write_bot("seer.py", REPORTER)
    record = play(game, "random", bot, *SHORT[game], *PYTHON, "--logs", tmp_path / "logs")
    assert verdicts(record) == ["ok", "ok"], record["result"]
    seen = json.loads((tmp_path / "logs" / "seer.log").read_text())
    assert seen.pop("winners") == record["result"]["winners"]
    assert seen == {key: record[key] for key in seen}


ILLEGAL = {
    "no return": ("goats", "turn.legal[0]", "return statement is missing"),
    "an index": ("cachex", "return 3", "an index into turn.legal"),
    "all of them": ("goats", "return turn.legal", "a list of actions"),
    "no PLACE": ("cachex", "return (0, 0)", 'does not begin with "PLACE"'),
    "a bare word": ("cachex", "return ('STEAL')", "of type str and not a tuple"),
    "a float": ("cachex", "return ('PLACE', 2 / 2, 0)", "1.0 is of type float"),
    "numpy": ("chutes", "import numpy; return numpy.int64(0)", "numpy.int64 and not int (convert"),
    "an option": ("chutes", "return turn.state['options'][0]", "of type dict and not int"),
    "a huge number": ("goats", "return [10 ** 30]", "far too large"),
    "against the rules": ("goats", "return [10, 10, 10]", "cannot make [10,10,10]"),
}


@pytest.mark.parametrize("game, body, words", ILLEGAL.values(), ids=list(ILLEGAL))
def test_a_wrong_answer_is_named(game, body, words, write_bot):
    seat = play(game, write_bot("bot.py", choosing(body)), "random", *PYTHON)["result"]["seats"][0]
    assert seat["verdict"] == "illegal-action" and words in seat["detail"], seat


RIGHT = choosing("return turn.legal[0]")
CRASHES = {
    "misspelt": (RIGHT.replace("choose", "chose"), "no method choose(self, turn), only chose"),
    "no self": (RIGHT.replace("self, ", ""), "must be choose(self, turn): self is missing"),
    "no turn": (RIGHT.replace(", turn", ""), "choose(self), on line 2, must be choose(self, turn)"),
    "not indented": ("class Bot: pass\ndef choose(self, turn): pass", "outside the class"),
    "a constructor": (RIGHT + "    def __init__(self, seat): pass", "must be __init__(self)"),
    "a wrong end": (RIGHT + "    def end(self): pass", "must be end(self, match)"),
    "yield": (choosing("yield turn.legal[0]"), "without async or yield"),
    "turn as a dict": (choosing("return turn['legal']"), "write turn.NAME"),
    "state as an object": (choosing("turn.state.dice"), 'write ["dice"]'),
    "state left out": (choosing("turn.dice"), 'write turn.state["dice"]'),
    "a wrong key": (choosing("turn.state['die']"), "there are: round, dice"),
    "a syntax error": (RIGHT.replace("turn):", "turn)"), "SyntaxError"),
}


@pytest.mark.parametrize("source, words", CRASHES.values(), ids=list(CRASHES))
def test_a_wrong_class_is_named(source, words, write_bot):
    seat = play("goats", write_bot("bot.py", source), "random", *PYTHON)["result"]["seats"][0]
    assert seat["verdict"] == "crash" and words in seat["detail"], seat
    assert "referee_adapter" not in seat["detail"]


def test_a_function_without_its_class_is_refused(write_bot):
    bot = write_bot("bot.py", "def choose(turn):\n    return turn.legal[0]")
    assert "outside any class" in referee("play", "goats", bot, "random", status=2).stderr


@pytest.mark.parametrize("name", ["typing", "referee", "3.d bot"])
@pytest.mark.parametrize("game", ["cachex", "goats"])
def test_a_starter_plays_from_a_folder_of_any_name(game, name, tmp_path):
    bot = shutil.copytree(ROOT / "client/python/starters" / game, tmp_path / name)
    for flags in ([], ["--freeze"]):
        assert verdicts(play(game, bot, "greedy", *flags, *PYTHON)) == ["ok", "ok"]


@pytest.mark.parametrize("stop", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_breakpoint_stops_on_the_terminal(stop, write_bot):
    bot = write_bot("bot.py", choosing(f"{stop}\n        return turn.legal[0]"))
    command = [REFEREE, "play", "goats", bot, "random", "--max-rounds", 1, *PYTHON,
               "--no-sandbox", "--cpu", "none"]
    shown = converse(command, "(Pdb) ", ["p turn.number + 4241", "continue"])
    assert "4242" in shown and "limit on rounds" in shown


def test_a_breakpoint_in_the_sandbox_names_the_flags_and_costs_nothing(write_bot):
    bot = write_bot("bot.py", choosing("breakpoint(); return turn.legal[0]"))
    done = referee("play", "goats", bot, "random", *SHORT["goats"], *PYTHON)
    assert (done.stdout + done.stderr).count("--no-sandbox --cpu none") == 1
    assert "limit on rounds" in done.stdout
