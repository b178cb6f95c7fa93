"""A results file that was cut off, as by an interrupted copy, with every command that reads one."""

import pytest

from harness.programs import referee
from harness.tournaments import HOUSE, records

PAGE = 4096
TOURNAMENT = ("tournament", "goats", *HOUSE, "--max-rounds", 10)
GRADE = ("grade", "cachex", "random", "--scheme", "scheme.ini")
SERVE = ("serve", "--listen", "127.0.0.1:0")

CUTS = {
    "in the header": lambda size: 50,
    "after the first page": lambda size: PAGE,
    "in the middle": lambda size: size // 2 + 7,
    "a page short": lambda size: size - PAGE,
    "within the last page": lambda size: size - 1000,
    "a byte short": lambda size: size - 1,
}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    (folder / "scheme.ini").write_text("[all]\nmarks = 1\nplay = random games=2 size=3\n")
    referee(*TOURNAMENT, "--db", "results.db", cwd=folder)
    referee(*GRADE, "--db", "marks.db", cwd=folder)
    return folder


@pytest.mark.parametrize("cut", CUTS)
def test_every_command_refuses_it_and_leaves_it_alone(whole, cut, tmp_path):
    match = next(iter(records(whole / "results.db")))
    (tmp_path / "scheme.ini").write_bytes((whole / "scheme.ini").read_bytes())
    for source, command in [
        ("results.db", ("standings", "cut.db")),
        ("results.db", ("report", "cut.db", "--out", "report.html")),
        ("results.db", ("export", "cut.db")),
        ("results.db", ("rematch", "cut.db", match)),
        ("results.db", ("merge", "merged.db", "cut.db")),
        ("results.db", ("merge", "cut.db", whole / "results.db")),
        ("results.db", (*TOURNAMENT, "--db", "cut.db")),
        ("results.db", (*SERVE, "--db", "cut.db")),
        ("marks.db", (*GRADE, "--db", "cut.db")),
    ]:
        content = (whole / source).read_bytes()
        content = content[:CUTS[cut](len(content))]
        (tmp_path / "cut.db").write_bytes(content)
        done = referee(*command, status=2, cwd=tmp_path)
        assert "cut.db" in done.stderr and "cut off" in done.stderr, command
        assert done.stdout == ""
        assert (tmp_path / "cut.db").read_bytes() == content
