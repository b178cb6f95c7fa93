"""`standings` and `report` of a large results file, against SQLite's own scan of its rows."""

import contextlib
import itertools
import math
import random
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench_rig import Rig
from bench_speed import children_cpu, compare

GAME = "goats"
SEATS = 2
ENTRIES = 1300
MATCHES = 100_000
REPLAYS = 20
BROKEN_ENTRIES = 3  # Perfect scores take the fit the most steps.

PLAIN_SCAN = """
    SELECT sum(length(id) + length(reason) + dice_group % 2 + entry + rank + length(verdict)
               + score_thousandths)
    FROM matches CROSS JOIN seats ON match = number WHERE counts AND game = ?
"""


class Placing(NamedTuple):
    entry: int
    rank: int
    verdict: str


def invent_games() -> Iterator[tuple[int, list[Placing]]]:
    """Dice groups and results without end: random tables in every rotation, with some ties."""
    luck = random.Random(1)
    strengths = {entry: luck.gauss(0, 1.5) for entry in range(1, ENTRIES + 1)}

    def form(entry: int) -> float:
        if entry <= BROKEN_ENTRIES:
            return -math.inf
        return round(strengths[entry] - math.log(luck.expovariate(1)), 1)

    while True:
        dice_group = luck.getrandbits(63)
        table = luck.sample(range(1, ENTRIES + 1), SEATS)
        for _ in range(SEATS):
            table.append(table.pop(0))
            forms = [form(entry) for entry in table]
            order = sorted(forms, reverse=True)
            yield dice_group, [
                Placing(entry, order.index(own) + 1, "crash" if own == -math.inf else "ok")
                for entry, own in zip(table, forms)
            ]


def make_file(rig: Rig, path: Path) -> None:
    """A real tournament makes the tables, and the latest matches, which a report replays."""
    subprocess.run([str(rig.referee), "tournament", GAME, "random", "greedy", "--seed", "1",
                    "--rounds", str(REPLAYS // SEATS), "--db", str(path)],
                   check=True, capture_output=True)
    invented = list(enumerate(itertools.islice(invent_games(), MATCHES - REPLAYS), 1))
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE matches SET number = number + ?", [len(invented)])
        for table in ("logs", "records", "seats"):
            database.execute(f"UPDATE {table} SET match = match + ?", [len(invented)])
        database.executemany(
            "INSERT OR IGNORE INTO entries (id, name, hash, bot, is_current) "
            "VALUES (?, ?, '', '', 1)",
            [(entry, f"team-{entry}") for entry in range(1, ENTRIES + 1)])
        database.executemany(
            "INSERT INTO matches (number, id, game, reason, dice_group, counts) "
            "VALUES (?, ?, ?, 'mountains', ?, 1)",
            [(number, f"{number:016x}", GAME, group) for number, (group, _) in invented])
        database.executemany(
            "INSERT INTO seats (match, seat, entry, rank, verdict, score_thousandths) "
            "VALUES (?, ?, ?, ?, ?, 60000)",
            [(number, seat, *placing)
             for number, (_, placings) in invented for seat, placing in enumerate(placings)])


def time_plain_scan(path: Path) -> float:
    """The CPU seconds that SQLite alone needs to read the same rows."""
    with contextlib.closing(sqlite3.connect(path)) as database:
        start = time.process_time()
        database.execute(PLAIN_SCAN, [GAME]).fetchall()
        return time.process_time() - start


def results(rig: Rig) -> None:
    print(f"{ENTRIES:,} entries and {MATCHES:,} matches: CPU, over SQLite's scan of the rows")
    with tempfile.TemporaryDirectory() as folder:
        path, page = Path(folder, "results.db"), Path(folder, "report.html")
        make_file(rig, path)
        for command, *flags in (["standings"], ["report", "--out", str(page)]):
            compare(command, lambda: children_cpu([str(rig.referee), command, str(path), *flags]),
                    lambda: time_plain_scan(path), "s")
        replays = page.read_text(encoding="utf-8").count('/frames":')
        print(f"  the report has {page.stat().st_size / 1e6:.1f} MB, and {replays} replays")
