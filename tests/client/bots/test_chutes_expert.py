"""The Chutes expert as a real client."""

import pytest

from harness.programs import play, verdicts


def events(seed, cpu):
    record = play("chutes", "expert:nodes=500", "greedy", "--seed", seed, "--cpu", cpu)
    assert verdicts(record) == ["ok", "ok"]
    assert record["result"]["reason"] == "finish"
    return record["events"]


def test_fixed_work_repeats_from_the_seed():
    assert events("again", "10") == events("again", "none") != events("other", "none")


def test_it_plays_the_largest_board(write_bot):
    board = write_bot("board.txt", "board 100 100 25\nvalues 33 1.5\ntreasurePotB 5 60\nJStack 10")
    record = play("chutes", "expert", "greedy", "--config", board, "--tokens", "32",
                  "--die", "1000", "--max-rounds", "5", "--memory", "none")
    assert verdicts(record) == ["ok", "ok"]


@pytest.mark.slow
@pytest.mark.unsanitized
def test_a_board_full_of_tiles_fits_in_little_memory(write_bot):
    board = write_bot("board.txt", "board 500 500 1\nvalues 33 1.5\ntreasurePotB 60 60\n"
                                   "Hold 40 -3 3")
    record = play("chutes", "expert", "greedy", "--config", board, "--max-rounds", "50",
                  "--memory", "40")
    assert verdicts(record) == ["ok", "ok"]


@pytest.mark.unsanitized
def test_following_a_long_game_on_a_full_board_is_no_forfeit(write_bot):
    board = write_bot("board.txt", "board 100 100 25\nvalues 33 1.5\ntreasurePotB 100 60")
    record = play("chutes", "expert", "greedy", "--config", board, "--max-rounds", "3000",
                  "--cpu", "0.02")
    assert verdicts(record) == ["ok", "ok"]
    assert record["result"]["reason"] == "round-limit"
