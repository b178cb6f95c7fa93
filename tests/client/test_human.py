"""A person at the keyboard."""

import json

import pytest
from harness.programs import play, player, referee, verdicts


def actions(record):
    return [event.get("action", event.get("forfeit")) for event in record["events"]]


def test_two_people_share_a_keyboard_and_may_type_a_move_many_ways():
    typed = ["0 2", "Steal", "(0, 1)", 'place 0,0', '["PLACE", 1, 1]', "  2;2 \r", "p 2 1"]
    record = play("cachex", "human", "human", "--size", 3, input="\n".join(typed))
    assert actions(record) == [
        ["PLACE", 0, 2], ["STEAL"], ["PLACE", 0, 1], ["PLACE", 0, 0], ["PLACE", 1, 1],
        ["PLACE", 2, 2], ["PLACE", 2, 1],
    ]
    assert record["result"]["winners"] == [0]
    assert record["budgets"][0] == {"cpu_ms": None, "wall_ms": None, "memory_mb": None}


def test_a_slip_is_explained_and_asked_again():
    done = referee("play", "cachex", "human", "random", "--size", 3, "--json",
                   input="1 1\n9 9\nhello\n\n?\n0 0\nresign\n")
    assert done.stderr.count("No: ") == 3
    assert "centre" in done.stderr and 'Legal: [["PLACE",0,0],' in done.stderr
    record = json.loads(done.stdout)
    assert actions(record)[0] == ["PLACE", 0, 0]
    assert verdicts(record) == ["resigned", "ok"]


def test_in_goats_dice_typed_for_their_sum_are_a_slip_and_not_a_pass():
    done = referee("play", "goats", "human", "random", "--json", "--max-rounds", 2,
                   input="2 3\npass\n0\n")
    assert done.stderr.count("No: ") == 1 and " rolled " in done.stderr
    assert actions(json.loads(done.stdout))[::2] == [[], []]


def test_in_chutes_a_token_may_be_named_as_the_picture_names_it():
    record = play("chutes", "human", "random", "--max-rounds", 3, input="A2\ntoken 1\n0\n")
    assert actions(record)[::2] == [2, 1, 0]


def test_the_end_of_input_resigns():
    assert verdicts(play("goats", "human", "random", input="")) == ["resigned", "ok"]


def test_a_clock_runs_only_if_it_is_asked_for():
    done = referee("play", "cachex", "human", "random", "--wall", 500, "--json", input="")
    assert json.loads(done.stdout)["budgets"][0]["wall_ms"] == 500_000
    assert "with 500 s left" in done.stderr


@pytest.mark.parametrize("flags, has_clock", [([], False), (["--timed"], True)])
def test_a_person_plays_at_a_remote_referee(daemon, flags, has_clock):
    done = player("human", "--connect", daemon.address, "--game", "goats", "--max-rounds", 2,
                  "--against", "greedy", "--json", *flags, input="pass\npass\n")
    assert verdicts(json.loads(done.stdout)) == ["ok", "ok"]
    assert done.stderr.count("greedy rolls") == 2
    assert ("s left" in done.stderr) == has_clock


@pytest.mark.parametrize("command", [["check", "cachex"], ["tournament", "cachex", "random"]])
def test_a_person_is_no_entry(command):
    assert "a human" in referee(*command, "human", status=2).stderr
