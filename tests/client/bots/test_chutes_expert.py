"""The Chutes expert as a real client."""

import json

from harness.programs import referee, verdicts


def record_of(*arguments):
    return json.loads(referee("play", "chutes", *arguments, "--json").stdout)


def test_fixed_work_repeats_from_the_seed():
    games = [record_of("expert:nodes=500", "greedy", "--seed", "again", "--cpu", cpu)
             for cpu in ("10", "none")]
    first, second = ([event.get("action") for event in game["events"]] for game in games)
    assert first == second


def test_it_plays_the_largest_board(write_bot):
    board = write_bot("board.txt", "board 100 100 25\nvalues 33 1.5\ntreasurePotB 5 60\nJStack 10")
    record = record_of("expert", "greedy", "--config", board, "--tokens", "32", "--die", "1000",
                       "--max-rounds", "5", "--memory", "none")
    assert verdicts(record) == ["ok", "ok"]
