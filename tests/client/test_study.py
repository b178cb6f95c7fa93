"""`player study`, and the same measures in a tournament's CSV."""

import contextlib
import csv
import json
import re
import shlex
import sqlite3
import statistics
import xml.etree.ElementTree as xml

import pytest

from harness.programs import play, player, referee

SVG = "{http://www.w3.org/2000/svg}"


def rows_of(text):
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


def study(line, *more, **options):
    return player("study", *shlex.split(line), *more, **options)


def figures(line):
    return rows_of(study(line, "--csv", "-").stdout)


def turns_held(record, seat):
    """From the events alone: a token is held after any move of its that ends on a hold."""
    holds = {tile["cell"] for tile in record["setup"]["tiles"] if "Hold" in tile["tile"]}
    is_held = [False] * record["settings"]["tokens"]
    total = 0
    for event in record["events"]:
        if event["seat"] == seat and event["turn"] > 0:
            total += statistics.mean(is_held)
            if event.get("action") is not None:
                is_held[event["action"]] = event["to"] in holds
    return total


def chutes_measures(record, seat):
    state, result = record["state"], record["result"]
    x, y, z = record["settings"]["board"]
    last_cell = x * y * z - 1
    winners = [i for i, placed in enumerate(result["seats"]) if placed["rank"] == 1]
    return {
        "win_percent": 100 * (seat in winners) / len(winners),
        "finished_first_percent": 100 * (last_cell in state["cells"][seat]),
        "team_progress_percent": 100 * statistics.mean(state["cells"][seat]) / last_cell,
        "treasure_pieces": state["treasure"][seat],
        "game_points": state["scores"][seat],
        "turns_held": turns_held(record, seat),
        "rounds": state["round"],
        "round_limit_percent": 100 * (result["reason"] == "round-limit"),
    }


def assert_rows_measure(rows, records):
    for row in rows:
        seats = [
            chutes_measures(record, seat)
            for record in records
            for seat, entry in enumerate(record["entries"])
            if entry["name"] == row["name"]
        ]
        for name in seats[0]:
            mean = statistics.mean(seat[name] for seat in seats)
            assert float(row[name]) == pytest.approx(mean, abs=0.001), (row["name"], name)
            assert float(row[name + "_low"]) <= float(row[name]) <= float(row[name + "_high"])


def test_it_plays_and_measures_the_games_that_the_referee_would():
    records = [
        play("chutes", *bots, "--seed", f"s-{number}", "--max-rounds", 90)
        for number in range(1, 6)
        for bots in (("random", "sprinter"), ("sprinter", "random"))
    ]
    assert {record["result"]["reason"] for record in records} == {"finish", "round-limit"}
    rows = figures("chutes random sprinter --games 10 --seed s --max-rounds 90")
    assert_rows_measure(rows, records)


@pytest.mark.parametrize("line", [
    "chutes expert:nodes=50 random greedy --games 60 --vary tokens=1,2",
    "chutes random greedy --games 2000 --max-rounds 20",
    "goats expert:nodes=50 random --games 20",
    "cachex expert:nodes=50 random --size 4 --games 20",
])
def test_threads_change_nothing(line):
    assert len({study(line, "--html", "-", "--jobs", jobs).stdout for jobs in (1, 2, 7)}) == 1


def test_another_seed_gives_other_games():
    line = "goats random greedy --games 20"
    assert figures(line) != figures(line + " --seed other")


def test_a_bot_that_goes_by_the_clock_gets_a_fixed_amount_of_work():
    done = study("chutes expert expert:nodes=7 --games 1 --max-rounds 5")
    assert "Bots: expert (expert:nodes=1000), expert:nodes=7\n" in done.stdout
    assert "10/10 games" in done.stderr


def test_a_repeated_bot_has_one_row_unless_it_is_named():
    rows = figures("chutes greedy house:greedy twin=greedy --games 30")
    assert [(row["name"], row["bot"], row["seats"]) for row in rows] == [
        ("greedy", "greedy", "2"), ("twin", "greedy", "1"),
    ]
    assert rows[0]["game_points"] == rows[1]["game_points"]


def test_the_last_bot_fills_the_table_and_every_point_has_whole_rotations_of_five_seeds():
    rows = figures("goats greedy random --vary players=2..5 --games 13")
    assert [(row["seats"], row["games"], row["seeds"]) for row in rows[1::2]] == [
        ("1", "14", "7"), ("2", "15", "5"), ("3", "20", "5"), ("4", "25", "5"),
    ]


@pytest.mark.parametrize("game, vary, column, values", [
    ("chutes", "hold.PERCENT=0..12:5", "Hold.percent", "0 5 10"),
    ("chutes", "JStack=0..0.3:0.1,7", "JStack.percent", "0 0.1 0.2 0.3 7"),
    ("chutes", "Hold.least=-3..-2,-9,-2", "Hold.least", "-3 -2 -9"),
    ("chutes", "Hold.least,Hold.greatest=-1,4", "Hold.least,Hold.greatest", "-1 4"),
    ("chutes", "max-rounds=3", "max_rounds", "3"),
    ("chutes", "die=2..4:1000", "die", "2"),
    ("goats", "rules=published,course", "rules", "published course"),
    ("cachex", "size=3..5", "size", "3 4 5"),
])
def test_lists_and_ranges(game, vary, column, values):
    rows = figures(f"{game} random --games 1 --vary {vary}")
    assert [row[column] for row in rows] == values.split()


def test_a_point_of_a_grid_is_the_study_of_those_settings(tmp_path):
    config = tmp_path / "board.txt"
    config.write_text("board 5 5 2\nvalues 1000 1.5\nHold 20 -2 -1\n")
    line = f"chutes greedy cautious --games 20 --config {config}"
    grid = figures(f"{line} --vary Hold.percent=0,20 --vary values.finish=33,1000")
    points = [(row.pop("Hold.percent"), row.pop("values.finish")) for row in grid]
    assert points[::2] == [("0", "33"), ("0", "1000"), ("20", "33"), ("20", "1000")]
    assert grid[-2:] == figures(line)
    assert grid[0]["turns_held"] == "0"


@pytest.mark.parametrize("sweep, charts", [
    ("", 6),
    ("--vary tokens=1..3", 8),
    ("--vary die=4,6 --vary tokens=1..3 --vary board.z=1,2", 32),
])
def test_the_page_holds_its_charts_and_needs_nothing_else(tmp_path, sweep, charts):
    study(f"chutes '<b>&\"=greedy' random --games 1 {sweep} --html page.html --svg new/charts",
          cwd=tmp_path)
    page = (tmp_path / "page.html").read_text()
    assert not re.search(r'<b>|<script|src=|href="(?!data:)|url\(|\bnan\b|\binf\b', page)
    files = [path.read_text() for path in (tmp_path / "new/charts").iterdir()]
    assert page.count("<svg") == len(set(files)) == charts
    assert all(chart in page for chart in files)
    texts = {text.text for chart in files for text in xml.fromstring(chart).iter(SVG + "text")}
    assert {'<b>&"', "random", "Wins %"} <= texts
    if charts == 32:
        assert "die = 6, board.z = 1; bands are 95% intervals" in texts


def test_a_chart_runs_upwards_in_whatever_order_the_values_were_typed(tmp_path):
    for values in ("20,4,12", "4,12,20"):
        study(f"chutes greedy --games 1 --vary die={values} --svg {values}", cwd=tmp_path)
    typed, rising = ((tmp_path / name / "rounds.svg").read_text()
                     for name in ("20,4,12", "4,12,20"))
    assert typed == rising
    assert re.search(">4<.*>12<.*>20<.*>die<", typed, re.DOTALL)


def test_a_reused_folder_loses_our_earlier_charts_and_nothing_else(tmp_path):
    study("chutes random --games 1 --vary die=4,6 --vary tokens=1,2 --svg .", cwd=tmp_path)
    chart = (tmp_path / "rounds-1.svg").read_text()
    theirs = {"rounds-kept.svg": chart, "rounds-2024.svg": chart, "rounds-3.svg": "<svg/>"}
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "rounds-4.svg").symlink_to("rounds-kept.svg")
    study("cachex random --size 3 --games 1 --svg .", cwd=tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        *theirs, "rounds-4.svg", "win_percent.svg", "game_points.svg"}


@pytest.mark.parametrize("line, named", [
    ("chutes", ["--help"]),
    ("chess random", ["chess", "chutes"]),
    ("chutes ./mine.py greedy", ["mine.py", "greedy", "referee tournament"]),
    ("chutes greedy:nodes=3", ["no option"]),
    ("chutes a=greedy a=random", ["greedy", "random", "name"]),
    ("chutes =greedy", ["name"]),
    ("chutes" + " random" * 33, ["32"]),
    ("cachex random random random", ["2 players"]),
    ("goats random random random --vary players=2,3", ["players = 2", "3 bots"]),
    ("chutes random --games 0", ["--games"]),
    ("chutes random --games 2000000000", ["--games"]),
    ("chutes random --vary die", ["KEY=VALUES"]),
    ("chutes random --vary luck=1", ["luck", "die", "JStack.percent"]),
    ("chutes random --vary Hold=1", ["Hold.percent, Hold.least, Hold.greatest"]),
    ("chutes random --vary die=1..6", ["from 2 to 1000"]),
    ("chutes random --vary die=2,,3", ["whole number"]),
    ("chutes random --vary die=6..2", ["2..6"]),
    ("chutes random --vary die=2..6:0", ["step"]),
    ("chutes random --vary JStack=0...5", ["two dots"]),
    ("chutes random --vary die=2 --vary DIE=3", ["twice"]),
    ("chutes random --vary die,JStack=2", ["different kinds"]),
    ("chutes random --vary die,tokens=33", ["tokens", "32"]),
    ("chutes random --vary values.finish=0..1000000000", ["1000 points"]),
    ("chutes random --vary die=2..100 --vary tokens=1..11", ["1000 points"]),
    ("chutes random --vary Hold.percent=0..100:10", ["Hold.percent = 70", "110%"]),
    ("chutes random --vary Hold.least=-1..0", ["Hold.least = 0", "greatest"]),
    ("goats random --vary rules=mine", ["course, published"]),
    ("chutes random --csv missing/a.csv", ["missing"]),
    ("chutes random --csv a --html ./a", ["--csv", "--html"]),
    ("chutes random --csv - --html -", ["--csv", "--html"]),
])
def test_a_mistake_gets_one_line_before_anything_is_played(tmp_path, line, named):
    done = study(line, status=2, cwd=tmp_path)
    [message] = done.stderr.splitlines()
    assert done.stdout == "" and all(part in message for part in named), message


def test_a_tournament_gives_the_same_measures(tmp_path, write_bot):
    results = tmp_path / "results.db"
    quitter = write_bot("quitter", "#!/bin/sh\nexit 1\n")
    quitter.chmod(0o755)
    done = referee("tournament", "chutes", "greedy", "sprinter", quitter, "--players", 3,
                   "--rounds", 3, "--seed", "s", "--db", results, "--csv", "-")
    rows = rows_of(done.stdout)
    records = [json.loads(line) for line in referee("export", results).stdout.splitlines()]
    assert len(rows) == 3
    assert_rows_measure(rows, records)
    assert list(rows[0])[-24:] == list(figures("chutes random --games 1")[0])[-24:]
    assert referee("standings", results, "--csv", "-").stdout == done.stdout

    with contextlib.closing(sqlite3.connect(results)) as database, database:
        database.execute("UPDATE records SET record = replace(record, ?, ?)",
                         ('"action":0', '"action":9'))
    assert "damaged" in referee("standings", results, "--csv", "-", status=2).stderr
    referee("standings", results)
