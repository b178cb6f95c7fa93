"""Rewrites a Markdown page's tables from the CSV files of `player study`.

Usage: study_tables.py PAGE FOLDER

The table after a line `<!-- studies: NAME... | MEASURE... -->` is made from FOLDER/NAME.csv. A
study of one point gives a row for each bot, or among several studies a row for its first bot. A
sweep of one axis gives a row for each value, with the bot that did best in each measure.
"""

import csv
import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Row = dict[str, str]

TABLE = re.compile(r"^(<!-- studies: (.+) \| (.+) -->\n\n)(?:\|.*\n)*", re.MULTILINE)
MEASURES_OF_THE_GAME = ("rounds", "round_limit_percent")


def figure(row: Row, measure: str) -> str:
    mean, low, high = (float(row[measure + end]) for end in ("", "_low", "_high"))
    return f"{mean:.1f} ± {max(high - mean, mean - low):.1f}"


def best(rows: list[Row], measure: str) -> str:
    if measure in MEASURES_OF_THE_GAME:
        return figure(rows[0], measure)
    row = max(rows, key=lambda row: float(row[measure]))
    return f"`{row['name']}` {figure(row, measure)}"


def cells(rows: list[Row], measures: list[str], first_bot_only: bool) -> Iterator[list[str]]:
    axis = next(iter(rows[0]))
    if axis == "name":
        for row in rows[:1] if first_bot_only else rows:
            yield [f"`{row['name']}`", *(figure(row, measure) for measure in measures)]
        return
    for value, group in itertools.groupby(rows, lambda row: row[axis]):
        point = list(group)
        yield [f"`{axis}={value}`", *(best(point, measure) for measure in measures)]


def table(folder: Path, names: list[str], measures: list[str]) -> str:
    titles = [name.replace("_percent", " %").replace("_", " ").capitalize() for name in measures]
    lines = [["", *titles], ["---", *["--:"] * len(measures)]]
    for name in names:
        with open(folder / f"{name}.csv", encoding="utf-8-sig", newline="") as file:
            lines += cells(list(csv.DictReader(file)), measures, len(names) > 1)
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def main() -> None:
    page, folder = map(Path, sys.argv[1:])
    text = TABLE.sub(
        lambda found: found[1] + table(folder, found[2].split(), found[3].split()),
        page.read_text(encoding="utf-8"),
    )
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
