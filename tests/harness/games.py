"""Games that staff write: the installed examples, and a small one to bend."""

import textwrap

from harness.programs import ROOT

FOUR = ROOT / "common/games/examples/four.py"
AUCTION = ROOT / "common/games/examples/auction.py"

COUNTING = """\
import random
import time


class Counting:
    players = (2, 32)
    most_turns = 100

    def __init__(self, players, settings, dice):
        self.settings, self.dice = settings, dice
        self.points = [0] * players
        self.turn = 0

    def to_move(self):
        return self.turn % len(self.points) if self.turn < 3 * len(self.points) else None

    def legal(self):
        return [1, 2]

    def play(self, action):
        self.points[self.to_move()] += action if action in (1, 2) else 0
        self.turn += 1

    def state(self, seat):
        return {"points": self.points}

    def scores(self):
        return self.points


class Game(Counting):
"""


def write_game(folder, changes="pass", name="counting"):
    """Three rounds in which each seat takes 1 or 2 points, but for the `changes` to its class."""
    path = folder / f"{name}.py"
    path.write_text(COUNTING + textwrap.indent(textwrap.dedent(changes).strip(), "    ") + "\n")
    return path
