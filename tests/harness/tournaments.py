"""Running tournaments, and reading what they stored."""

import contextlib
import json
import os
import sqlite3
import subprocess
import time
from pathlib import Path

from harness.programs import PATIENCE_SECONDS, REFEREE, referee

HOUSE = ("a=greedy", "b=random", "c=greedy", "d=random")


def tournament(db, *arguments, **options):
    return referee("tournament", *arguments, "--db", db, **options)


def records(db):
    """Those that count, by id."""
    found = [json.loads(line) for line in referee("export", db).stdout.splitlines()]
    by_id = {record["match"]: record for record in found}
    assert len(by_id) == len(found)
    return by_id


def names(record):
    return [entry["name"] for entry in record["entries"]]


def outcomes(db):
    """All that two runs must agree on: the events, the ranks and the standings."""
    games = {
        match: (names(record), record["events"], [s["rank"] for s in record["result"]["seats"]])
        for match, record in records(db).items()
    }
    return games, json.loads(referee("standings", db, "--json").stdout)


def query(db, sql):
    with contextlib.closing(sqlite3.connect(db, timeout=PATIENCE_SECONDS)) as connection:
        return connection.execute(sql).fetchall()


def stored(db):
    """How many matches it holds, counted or not. It may still be in the making."""
    if not Path(db).exists() or not query(db, "SELECT 1 FROM sqlite_master"):
        return 0
    return query(db, "SELECT count(*) FROM matches")[0][0]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


@contextlib.contextmanager
def running(db, *arguments):
    """A tournament in a process group of its own. Its temporary files lie beside `db`."""
    command = [str(word) for word in (REFEREE, "tournament", *arguments, "--db", db)]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
        text=True, start_new_session=True, env={**os.environ, "TMPDIR": str(db.parent)},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def descendants(pid):
    found = []
    for path in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in map(int, path.read_text().split()):
                found += [child, *descendants(child)]
    return found


def proc_text(pid, name):
    """Empty once the process has gone."""
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:
        return ""


def is_alive(pid):
    return bool(proc_text(pid, "cmdline"))
