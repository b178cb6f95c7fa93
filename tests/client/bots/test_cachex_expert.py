"""The Cachex expert as an ordinary client."""

import pytest

from harness.programs import play, player, verdicts


def events(seed):
    record = play("cachex", "expert:nodes=500", "search2", "--size", "6", "--seed", seed)
    assert verdicts(record) == ["ok", "ok"]
    return record["events"]


def test_a_fixed_amount_of_work_repeats_from_the_seed():
    assert events("one") == events("one") != events("two")


@pytest.mark.parametrize("opponent", ["random", "thief", "search4", "expert"])
def test_blue_wins_the_smallest_board(opponent):
    record = play("cachex", opponent, "expert", "--size", "3")
    assert record["result"]["winners"] == [1]


def test_it_plays_by_its_clock():
    """With no clock it takes half a second a turn, so it would forfeit in either seat."""
    record = play("cachex", "expert", "expert", "--size", "8", "--cpu", "0.5,2", "--seed", "1")
    assert verdicts(record) == ["ok", "ok"]
    hurried, unhurried = (seat["cpu_ms"] for seat in record["result"]["seats"])
    assert unhurried > 2 * hurried


def test_work_that_is_too_much_for_the_budget_loses_on_time():
    record = play("cachex", "expert:nodes=100000000", "greedy", "--size", "8", "--cpu", "0.02")
    assert verdicts(record) == ["time", "ok"]


def test_its_options_are_listed():
    listing = player("--list").stdout
    assert "expert:nodes=N" in listing and "expert:victim=N" in listing
