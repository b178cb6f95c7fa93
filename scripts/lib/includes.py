"""Checks that includes point one way. Run it from the project's root."""
import re
import sys
from pathlib import Path
from typing import Iterator, Optional

# A room may include those before it in its program's list.
SHARED = ["common/base", "common/io", "common/games", "common/sandbox", "common/entry", "protocol"]
PROGRAMS = [
    SHARED + ["referee/match", "referee/store", "referee/ratings", "referee/course",
              "referee/rules", "referee/runner", "referee/server", "referee/web",
              "referee/tournament", "referee/grading", "referee/contest", "referee/cli"],
    SHARED + ["client/c", "client/lib", "client/bots", "client/study", "client/player",
              "client/house"],
]
WITHOUT_IO = ["common/games", "referee/match"]
IO_HEADER = re.compile(
    r"common/(io|sandbox|entry)/|common/base/(files|installation|output)"
    r"|sys/|(dirent|fcntl|poll|pthread|signal|sqlite3|time|unistd|uv)\.h")
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])(.*?)[">]')


def room_of(path: str) -> Optional[str]:
    return next((room for rooms in PROGRAMS for room in rooms if path.startswith(room + "/")), None)


def objection(room: str, header: str, is_ours: bool) -> Optional[str]:
    if room in WITHOUT_IO and IO_HEADER.match(header):
        return f"{room} does no I/O"
    # The library's public headers are installed in one folder, and name each other from there.
    if not is_ours or (room == "client/lib" and "/" not in header):
        return None
    rooms = next(rooms for rooms in PROGRAMS if room in rooms)
    if ".." in header or room_of(header) not in rooms[:rooms.index(room) + 1]:
        return f"{room} may include only the rooms before it, by their whole paths"
    return None


def check(path: Path) -> Iterator[str]:
    room = room_of(str(path))
    if room is None:
        yield f"{path}: its room is not listed in scripts/lib/includes.py"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        found = INCLUDE.match(line)
        reason = found and objection(room, found[2], is_ours=found[1] == '"')
        if reason:
            yield f"{path}:{number}: {line}: {reason}"


if __name__ == "__main__":
    problems = [problem for top in ("common", "protocol", "referee", "client")
                for path in sorted(Path(top).rglob("*.[ch]")) for problem in check(path)]
    sys.exit("\n".join(problems) or None)
