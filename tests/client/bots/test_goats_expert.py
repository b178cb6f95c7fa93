"""The Mountain Goats expert and the strong R example, as the referee hosts them."""

import pytest
from harness.programs import ROOT, play, player, run, verdicts

SHEPHERD = ROOT / "client" / "r" / "examples" / "playerShepherd.R"


def test_the_list_of_house_bots_has_the_expert_and_its_option():
    goats = player("--list").stdout.split("goats\n")[1].split("\n\n")[0]
    assert "expert:nodes=N" in goats


@pytest.mark.parametrize("rules", ["course", "published"])
def test_a_fixed_amount_of_work_repeats_a_match(rules):
    words = ["goats", "expert:nodes=300", "greedy", "random", "--rules", rules, "--seed", "again"]
    first, second = play(*words), play(*words)
    assert verdicts(first) == ["ok"] * 3
    assert first["events"] == second["events"]


def test_the_expert_plays_on_after_a_rival_forfeits(write_bot):
    cheat = write_bot("cheat.R", "playerCheat <- function(cp, dice, Gs, TL) c(10, 10, 10)")
    record = play("goats", cheat, "expert", "greedy")
    assert verdicts(record)[0] != "ok"
    assert verdicts(record)[1:] == ["ok", "ok"]


@pytest.mark.parametrize("rivals", [1, 4])
def test_the_r_example_plays_within_the_courses_rules(rivals):
    record = play("goats", SHEPHERD, *["greedy"] * rivals, "--seed", "shepherd")
    assert verdicts(record) == ["ok"] * (1 + rivals)


def measure(*words, status):
    return run(ROOT / "scripts" / "measure", *words, status=status).stdout


def test_the_measuring_script_passes_a_bot_that_meets_its_target():
    said = measure("goats-2", "--games", 4, status=0)
    assert "goats-2: 4 games, 4 different, wins 100.0% (51.0 to 100.0), 0 forfeits" in said


def test_the_measuring_script_does_not_pass_a_win_by_forfeit(write_bot):
    quitter = write_bot("quitter", "#!/bin/sh\nexit 1\n")
    quitter.chmod(0o755)
    said = measure("champion-8", "--champion", quitter, "--games", 1, status=1)
    assert "1 forfeits" in said and "MISSED" in said
