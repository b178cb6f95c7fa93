"""How a contest bears a deadline, and a large class at the end of a long semester."""

import base64
import concurrent.futures
import contextlib
import json
import os
import sqlite3
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Optional

from bench_rig import Rig, Server

BOT = b"import random\nclass Bot:\n    def choose(self, turn): return random.choice(turn.legal)\n"
SPECTATORS = 200

# Four versions of each team. A quarter of the matches are between the present ones.
FILL = """
CREATE TEMP TABLE counter AS WITH RECURSIVE up(n) AS (
  SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < {matches} - 1) SELECT n FROM up;
INSERT INTO files VALUES ('bot', x'{bot}');
INSERT INTO entries SELECT 100 + n, 't' || (n % {teams}), n, '', NULL, n >= 3 * {teams}
  FROM counter WHERE n < 4 * {teams};
INSERT INTO submissions (team, member, time, name, hash, size, state, entry)
  SELECT name, name, id, 'bot.py', 'bot', 1, 'accepted', id FROM entries WHERE id >= 100;
INSERT INTO matches SELECT n + 1, n, 'cachex', 'connected', n / 2, n >= {matches} * 3 / 4
  FROM counter;
INSERT INTO seats SELECT n + 1, seat,
  100 + n * 4 / {matches} * {teams}
  + (n / 2 + (n + seat) % 2 * (1 + n / 2 / {teams} % 97)) % {teams},
  1 + (n * n / 7 + seat) % 2, 'ok', 0 FROM counter, (SELECT 0 AS seat UNION SELECT 1) ORDER BY 1;
INSERT INTO ladder SELECT n + 1, n, 0 FROM counter;
"""


class Site:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.waits: list[float] = []

    def ask(self, route: str, name: str = "", body: Optional[bytes] = None) -> Any:
        proof = "Basic " + base64.b64encode(f"{name}:x".encode()).decode()
        request = urllib.request.Request(f"http://127.0.0.1:{self.server.port}/api/{route}", body,
                                         {"Authorization": proof} if name else {})
        with urllib.request.urlopen(request, timeout=600) as response:
            return response.read()

    def watch(self, number: int, is_over: threading.Event) -> None:
        """The overview every second, and the standings every fifth."""
        time.sleep(number / SPECTATORS)
        while not is_over.wait(1):
            number += 1
            began = time.monotonic()
            self.ask("overview" if number % 5 else "standings/cachex")
            self.waits.append(time.monotonic() - began)

    def upload(self, teams: int, seconds: float) -> list[float]:
        """Of 200 KB each, evenly over that time, among the spectators. Returns the waits."""
        def send(team: int) -> float:
            time.sleep(seconds * team / teams)
            began = time.monotonic()
            self.ask("submissions?file=bot.py", f"t{team}",
                     BOT + b"#" + os.urandom(100_000).hex().encode())
            return time.monotonic() - began

        is_over = threading.Event()
        with concurrent.futures.ThreadPoolExecutor(SPECTATORS + teams) as pool:
            spectators = [pool.submit(self.watch, number, is_over) for number in range(SPECTATORS)]
            try:
                waits = list(pool.map(send, range(teams)))
            finally:
                is_over.set()
            for spectator in spectators:
                spectator.result()
        return waits

    def report(self) -> None:
        waits = sorted(self.waits)
        print(f"  {len(waits)} of the spectators' requests: median {waits[len(waits) // 2]:.3f} s, "
              f"99% within {waits[len(waits) * 99 // 100]:.3f} s, longest {waits[-1]:.3f} s; "
              f"{self.server.megabytes('VmHWM'):.0f} MB at the peak")


@contextlib.contextmanager
def contest_files(teams: int) -> Iterator[tuple[Path, Path]]:
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder, "roster.csv")
        roster.write_text("name,password\n" + "".join(f"t{team},x\n" for team in range(teams)))
        yield Path(folder, "contest.db"), roster


def deadline(rig: Rig) -> None:
    print(f"130 teams upload in one minute, with {SPECTATORS} spectators and --wall 5")
    with contest_files(130) as (db, roster):
        with rig.contest(db, roster, "--wall", 5) as server:
            site = Site(server)
            waits = site.upload(130, 60)
            site.report()
            server.process.kill()
        with contextlib.closing(sqlite3.connect(db)) as file:
            states = dict(file.execute("SELECT state, count(*) FROM submissions GROUP BY 1"))
    print(f"  the slowest upload took {max(waits):.2f} s. After a kill, the file holds "
          f"{sum(states.values())}: {states}. Each bot is sound, so a rejection is a lost clock")


def semester(rig: Rig) -> None:
    teams, matches = 1300, 1_000_000
    print(f"{teams:,} teams and {matches:,} matches; {SPECTATORS} spectators, and 5 new uploads")
    with contest_files(teams) as (db, roster):
        with rig.contest(db, roster):
            pass
        with contextlib.closing(sqlite3.connect(db)) as file:
            file.executescript(FILL.format(teams=teams, matches=matches, bot=BOT.hex()))
        began = time.monotonic()
        with rig.contest(db, roster) as server:
            site = Site(server)
            answered = time.monotonic() - began
            standings = json.loads(site.ask("standings/cachex"))
            rows = len(standings["standings"])
            print(f"  the page answers after {answered:.1f} s, and has {rows} rows"
                  f" from {standings['games']:,} games after {time.monotonic() - began:.1f} s")
            site.upload(5, 40)
            site.report()
