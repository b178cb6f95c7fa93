"""Marking a class in the working folder."""

import csv
import json
import venv
from pathlib import Path

from harness import bots
from harness.programs import referee, run
from harness.tournaments import query

SCHEME = """
    size = 4
    [no fault]
    marks = 4
    basis = finishing
    [random]
    marks = 3
    play = random games=2
"""
CHECK_SCHEME = "[check]\nmarks = 1\nbasis = check\n"

PLAYER = """\
class Player:
    def __init__(self, player, n):
        self.free = [(r, q) for r in range(n) for q in range(n)]

    def action(self):
        {action}

    def turn(self, player, action):
        taken = action[1:] if action[0] == "PLACE" else self.last[::-1]
        self.free = [cell for cell in self.free if cell != taken]
        self.last = taken
"""
SOUND = PLAYER.format(action='return ("PLACE", *self.free[0])')


def write(name, text):
    return bots.write_file(Path(name), text)


def grade(*arguments, game="cachex", scheme="scheme.ini", db="m.db", **options):
    return referee("grade", game, "--scheme", scheme, "--db", db, "--seed", "the-secret",
                   *arguments, **options)


def marks(*arguments, **options):
    done = grade(*arguments, "--json", **options)
    return {row["name"]: row for row in json.loads(done.stdout)["marks"]}


def csv_rows(path="m.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def stored(table="matches", db="m.db"):
    return query(db, f"SELECT count(*) FROM {table}")[0][0]


def page(name):
    return Path("m-feedback", f"{name}.html").read_text(encoding="utf-8")


def python_with(folder, module, source):
    """The path of a new Python, in which this one module is installed."""
    venv.create(folder, symlinks=True)
    python = Path(folder, "bin/python").absolute()
    site = run(python, "-c", "import site; print(site.getsitepackages()[0])").stdout.strip()
    Path(site, f"{module}.py").write_text(source)
    return python
