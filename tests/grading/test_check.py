"""`referee check`: what it tries, and what it says about a failure."""

import json
import shlex

import pytest
from harness import bots
from harness.programs import referee


def outcomes(done):
    """Each line's title, and whether it passed."""
    lines = [line for line in done.stdout.splitlines() if line[:4] in ("pass", "FAIL")]
    return {line[6:64].strip(): line.startswith("pass") for line in lines}


def failed(done):
    return [title for title, passed in outcomes(done).items() if not passed]


def repeat_command(done):
    line = next(line for line in done.stdout.splitlines() if "Repeat: " in line)
    return shlex.split(line.split("Repeat: ")[1])[1:]


@pytest.mark.parametrize(
    "game, lines",
    [("cachex", 10), pytest.param("goats", 19, marks=pytest.mark.unsanitized), ("chutes", 7)],
)
def test_a_house_bot_passes_everything(game, lines):
    done = referee("check", game, "greedy")
    assert list(outcomes(done).values()) == [True] * lines
    assert f"{lines} passed, 0 failed" in done.stdout
    assert "came up" not in done.stdout


@pytest.mark.unsanitized
@pytest.mark.slow
def test_goats_shows_all_126_rolls_at_each_player_count_with_an_empty_pile(write_bot, tmp_path):
    seen = tmp_path / "seen.jsonl"
    bot = write_bot("spy.py", bots.program(f"""
        def on_turn(message):
            with open({str(seen)!r}, "a") as file:
                print(json.dumps(message["state"]), file=file)
            send(type="action", action=message["legal"][-1])
    """))
    referee("check", "goats", bot, "--no-sandbox", timeout=300)
    states = [json.loads(line) for line in seen.read_text().splitlines()]
    tops = [4, 4, 3, 3, 2, 2]
    for players in range(2, 6):
        hard = [
            state for state in states
            if len(state["goats"]) == players and 0 in state["left"][:6]
            and any(step == top for goats in state["goats"] for step, top in zip(goats, tops))
        ]
        assert len({tuple(state["dice"]) for state in hard}) == 126


@pytest.mark.unsanitized
@pytest.mark.slow
def test_a_failure_gives_the_position_the_answer_the_rule_and_a_command(write_bot):
    bot = write_bot("two words/bot.py", bots.program("""
        def on_turn(message):
            rare = message["state"]["dice"] == [6, 6, 6, 6] and len(message["state"]["goats"]) == 2
            print("thinking about", message["state"]["dice"], file=sys.stderr)
            send(type="action", action=[5] if rare else message["legal"][-1])
    """))
    done = referee("check", "goats", bot, status=1, timeout=300)
    assert "2 players, all 126 rolls, with empty piles and taken tops" in failed(done)
    assert all(title.startswith("2 players") for title in failed(done))
    for part in ("Position:", "mountain", "Answer: [5]", "Rule: illegal-action, turn"):
        assert part in done.stdout

    again = referee(*repeat_command(done), status=1)
    assert len(failed(again)) == 1
    assert "Answer: [5]" in again.stdout
    assert "[bot] thinking about [6, 6, 6, 6]" in again.stderr


def test_a_bot_that_forgets_the_steal_fails_when_it_is_stolen_from(write_bot):
    bot = write_bot("forgetful.py", bots.program("""
        def on_turn(message):
            stolen = any(event["action"] == ["STEAL"] for event in message["events"])
            mine = next(action for action in message["legal"] if action != ["STEAL"])
            send(type="action", action=["PLACE", 0, 0] if stolen else mine)
    """))
    done = referee("check", "cachex", bot, status=1)
    assert "size 8, as red, being stolen from" in failed(done)
    assert not any("blue" in title for title in failed(done))


@pytest.mark.parametrize("tile", ["Hold", "HoldQ", "PriorityHold"])
@pytest.mark.slow(keep=1)
def test_chutes_offers_a_token_from_each_kind_of_hold(write_bot, tile):
    bot = write_bot("bot.py", bots.program(f"""
        def on_turn(message):
            options = message["state"]["options"]
            assert not any(o["to"] is None and o["tile"] == {tile!r} for o in options)
            send(type="action", action=message["legal"][0])
    """))
    done = referee("check", "chutes", bot, status=1)
    assert f"{tile}: held, held behind others, and free to leave" in failed(done)


@pytest.mark.parametrize(
    "answer, passes",
    [
        ("[0, 0]", True),
        ("[sum(dice)] if sum(dice) > 10 else []", True),
        ("[24] if dice == [6, 6, 6, 6] else [19] if dice == [1, 1, 1, 1] else []", True),
        ("[1]", False),
        ("[sum(dice), dice[0]] if sum(dice) > 10 and dice[0] < 5 else []", False),
    ],
)
def test_a_useless_sum_must_come_from_the_dice(write_bot, answer, passes):
    bot = write_bot("bot.py", bots.program(f"""
        def on_turn(message):
            dice = message["state"]["dice"]
            send(type="action", action={answer})
    """))
    done = referee("check", "goats", bot, "--case", "players-2-seat-0/0", status=0 if passes else 1)
    assert failed(done) == ([] if passes else ["no useless sum that the dice cannot make"])


def test_the_budgets_apply_and_the_peak_is_shown(write_bot):
    bot = write_bot("bot.py", bots.program("table = b'x' * (40 << 20)"))
    case = ["check", "cachex", bot, "--case", "size-3-red/0"]
    megabytes = float(referee(*case).stdout.split(" MB")[0].split()[-1])
    assert 40 <= megabytes < 50
    assert "Rule: memory" in referee(*case, "--memory", "20", status=1).stdout


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["cachex"], "name a game and one bot"),
        (["chess", "random"], 'no game "chess"'),
        (["cachex", "random", "--case", "size-4-red/0"], "size-3-red"),
    ],
)
def test_bad_usage_is_refused(arguments, cause):
    assert cause in referee("check", *arguments, status=2).stderr
