"""Lists of names that are far too long. Looking for repeats in one would take minutes."""

import pytest

from harness.programs import referee


@pytest.mark.parametrize(
    "command",
    [
        ("passwords",),
        ("serve", "--listen", "127.0.0.1:0", "--roster"),
        ("tournament", "goats", "random", "greedy", "--dry-run", "--class-list"),
    ],
)
def test_a_list_past_the_limit_is_refused(command, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("name,password,file\n" + "".join(f"{n},p,{n}\n" for n in range(200000)))
    said = referee(*command, path, status=2).stderr
    assert "list.csv: line 10002 is past the limit of 10000 rows" in said
