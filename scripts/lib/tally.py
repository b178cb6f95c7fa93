"""Sums up a run of scripts/test, whose steps each left a folder: outcome, log and JUnit XML."""

import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def classify(case: ElementTree.Element) -> str:
    marks = {child.tag for child in case}
    if marks & {"failure", "error"}:
        return "failed"
    return "skipped" if "skipped" in marks else "passed"


def count_cases(report: Path) -> Counter[str]:
    try:
        return Counter(classify(case) for case in ElementTree.parse(report).iter("testcase"))
    except ElementTree.ParseError as error:
        print(f"{report}: {error}")
        return Counter(failed=1)


def count_step(folder: Path) -> Counter[str]:
    counts: Counter[str] = sum(map(count_cases, folder.glob("*.xml")), Counter())
    # A build or a linter has no cases, and a test program can die before it lists its own.
    if (folder / "outcome").read_text().strip() != "ok" and not counts["failed"]:
        counts["failed"] = 1
    return counts


def main(reports: Path) -> int:
    steps = {folder: count_step(folder) for folder in sorted(reports.iterdir())}
    failed = [folder for folder, counts in steps.items() if counts["failed"]]
    for folder in failed:
        print(f"\n===== {folder.name} =====")
        print((folder / "log").read_text(errors="replace"))
    if failed:
        print("Failed:", ", ".join(folder.name for folder in failed))

    total: Counter[str] = sum(steps.values(), Counter())
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
