"""`referee play` with house bots: settings, seeds, names and what it writes."""

import json
import os
import pty
import re
import subprocess

import pytest

from harness.bots import program
from harness.programs import PATIENCE_SECONDS, REFEREE, play, referee, verdicts

REASONS = {
    "cachex": {"connection", "repetition", "turn-limit"},
    "goats": {"bonuses", "mountains", "round-limit"},
    "chutes": {"finish", "round-limit"},
}


def names(record):
    return [seat["name"] for seat in record["result"]["seats"]]


@pytest.mark.parametrize("game", REASONS)
def test_house_bots_play_a_whole_game(game):
    record = play(game, "greedy", "random", "--seed", "1")
    result = record["result"]
    assert (record["format"], record["game"], record["seed"]) == (1, game, "1")
    assert result["reason"] in REASONS[game]
    assert verdicts(record) == ["ok", "ok"]
    turns = [(event["turn"], event["seat"]) for event in record["events"]]
    assert turns == [(index + 1, index % 2) for index in range(len(turns))]
    scores = [seat["score"] for seat in result["seats"]]
    assert result["winners"] == [seat for seat in (0, 1) if scores[seat] == max(scores)]
    for seat in result["seats"]:
        assert seat["metered"] == "referee"
        assert min(seat["cpu_ms"], seat["wall_ms"], seat["memory_mb"]) >= 0


@pytest.mark.parametrize("game", REASONS)
def test_the_seed_decides_the_events(game):
    first, again, other = (play(game, "random", "random", "--seed", seed) for seed in "aab")
    assert first["events"] == again["events"] != other["events"]


def test_without_a_seed_one_is_drawn_and_recorded():
    first, second = (play("goats", "random", "random") for _ in range(2))
    assert re.fullmatch("[0-9a-f]{64}", first["seed"])
    assert first["seed"] != second["seed"]
    assert play("goats", "random", "random", "--seed", first["seed"])["events"] == first["events"]


def test_cachex_takes_its_size_and_its_budgets_follow():
    record = play("cachex", "random", "random", "--size", "5")
    assert record["settings"] == {"size": 5}
    assert len(record["state"]["board"]) == 5
    assert record["budgets"] == [{"cpu_ms": 25000, "wall_ms": 60000, "memory_mb": 100}] * 2


def test_goats_takes_its_rules_and_counts_its_bots():
    record = play("goats", *["greedy"] * 3, "--rules", "published", "--max-rounds", "2")
    assert record["settings"] == {"players": 3, "rules": "published", "max_rounds": 2}
    assert record["result"]["reason"] == "round-limit"
    assert len(record["events"]) == 6


def test_chutes_takes_its_die_and_tokens():
    flags = "--players 2 --die 20 --tokens=5 --max-rounds 10 --seed 1".split()
    record = play("chutes", "random", "random", *flags)
    assert [len(cells) for cells in record["state"]["cells"]] == [5, 5]
    assert 6 < max(event["roll"] for event in record["events"]) <= 20


def test_the_largest_table_plays():
    record = play("chutes", *["random"] * 32, "--max-rounds", "3")
    assert verdicts(record) == ["ok"] * 32
    assert len(set(names(record))) == 32


@pytest.mark.parametrize("flags, budget", [
    ("--cpu 2.5", {"cpu_ms": 2500, "wall_ms": 15000, "memory_mb": 100}),
    ("--wall 40 --memory 64", {"cpu_ms": 30000, "wall_ms": 40000, "memory_mb": 64}),
])
def test_budgets_come_from_flags(flags, budget):
    assert play("goats", "random", "random", *flags.split())["budgets"] == [budget] * 2


def test_bots_are_named_and_a_repeat_is_numbered(write_bot):
    path = write_bot("my_bot.py", program())
    record = play("goats", "greedy", "house:greedy", "Åda L=random", path, "--max-rounds", "1")
    assert names(record) == ["greedy", "greedy-2", "Åda L", "my_bot"]


def test_a_path_may_hold_an_equals_sign_and_spaces(write_bot):
    path = write_bot("my work/depth=3.py", program())
    assert names(play("cachex", path, "random", "--size", "3"))[0] == "depth=3"


def test_json_prints_one_line_and_record_saves_the_same(tmp_path):
    path = tmp_path / "match.json"
    play("goats", "random", "random", "--record", path)
    printed = referee("play", "goats", "greedy", "random", "--json", "--record", path).stdout
    assert printed.count("\n") == 1
    assert json.loads(printed) == json.loads(path.read_text())


def test_people_are_shown_who_won(tmp_path):
    path = tmp_path / "match.json"
    shown = referee("play", "cachex", "ada=greedy", "bob=random", "--seed", "1", "--record", path)
    record = json.loads(path.read_text())
    winner = names(record)[record["result"]["winners"][0]]
    assert f"{winner} wins by joining two opposite sides" in shown.stdout
    assert "\033" not in shown.stdout


def test_a_bots_standard_error_goes_to_its_own_log(write_bot, tmp_path):
    source = program("print('thinking hard', file=sys.stderr)")
    logs = tmp_path / "new" / "logs"
    done = referee(
        "play", "cachex", write_bot("noisy.py", source), "random", "--json", "--logs", logs
    )
    assert "thinking" not in done.stdout
    holders = [log.name for log in logs.iterdir() if "thinking hard" in log.read_text()]
    assert len(holders) == 1 and "noisy" in holders[0]


def test_a_result_that_cannot_be_written_is_a_failure():
    done = referee("play", "goats", "random", "random", "--record", "/dev/full", status=1)
    assert "/dev/full" in done.stderr


def test_a_match_that_is_interrupted_is_void_and_its_record_holds(write_bot, tmp_path):
    source = program("def on_turn(message): print('thinking', file=sys.stderr); time.sleep(1000)")
    path = tmp_path / "match.json"
    command = [REFEREE, "play", "goats", "random", write_bot("bot.py", source), "--record", path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        first_line = process.stderr.readline()
        process.terminate()
        assert process.wait(PATIENCE_SECONDS) == 1
    assert b"thinking" in first_line
    record = json.loads(path.read_text())
    assert (record["result"]["reason"], verdicts(record)) == ("void", ["ok", "ok"])
    assert "void" in referee("replay", path).stdout


def on_terminal(*arguments, **variables):
    environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    environment.update({"TERM": "xterm", **variables})
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen(
        [REFEREE, *arguments], stdin=subprocess.DEVNULL, stdout=terminal, env=environment
    ) as process:
        os.close(terminal)
        try:
            while chunk := os.read(screen, 65536):
                shown += chunk
        except OSError:  # how Linux says that the terminal's other end has closed
            pass
        os.close(screen)
        assert process.wait(PATIENCE_SECONDS) == 0
    return shown.decode()


@pytest.mark.parametrize("game", REASONS)
def test_a_terminal_gets_colour_unless_it_declines(game):
    command = ["play", game, "greedy", "random", "--seed", "1"]
    command += ["--size", "3"] if game == "cachex" else ["--max-rounds", "2"]
    assert "\033[" in on_terminal(*command)
    assert "\033" not in on_terminal(*command, NO_COLOR="1")
    assert "\033" not in on_terminal(*command, TERM="dumb")


def test_json_has_no_colour_on_a_terminal():
    shown = on_terminal("play", "cachex", "random", "random", "--json")
    assert json.loads(shown)["game"] == "cachex"
