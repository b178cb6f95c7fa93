"""Every table on the terminal lines up, whatever letters the names have."""

import re
import unicodedata

import pytest

from harness.programs import player, referee

# With the columns that each takes. The last two have combining accents, and loose Korean letters.
WIDTHS = {"plain": 5, "围棋小队": 8, "Zoe\u0308e\u0301": 4, unicodedata.normalize("NFD", "한글"): 4}
SCHEME = "[all]\nmarks = 1\nplay = random games=2\n"


@pytest.mark.parametrize("program, line", [
    (referee, "play goats"),
    (referee, "tournament goats --rounds 1 --cross"),
    (referee, "tournament goats --dry-run"),
    (referee, "grade goats --scheme scheme.ini"),
    (player, "study goats --games 1"),
], ids=["result", "standings", "dry run", "marks", "study"])
def test_a_wide_name_is_padded_as_a_plain_one_of_its_width(tmp_path, program, line):
    (tmp_path / "scheme.ini").write_text(SCHEME)
    text = program(*line.split(), *(f"{name}=random" for name in WIDTHS), cwd=tmp_path).stdout
    for name, width in WIDTHS.items():
        text = text.replace(name, "@" * width)
    tables = [[row for row in block.splitlines() if re.match(r"[ \d]*@+  ", row)]
              for block in text.split("\n\n")]
    tables = [rows for rows in tables if len(rows) == len(WIDTHS)]
    assert tables, text
    for rows in tables:
        next_cells = [re.match(r"[ \d]*@+ +(\S+)", row) for row in rows]
        starts, ends = zip(*(cell.span(1) for cell in next_cells))
        assert len(set(starts)) == 1 or len(set(ends)) == 1, text
