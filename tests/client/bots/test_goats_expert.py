"""The Mountain Goats expert and the strong R example, as the referee hosts them."""

import pytest
from harness.programs import BUILD, ROOT, play, player, run, verdicts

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


def test_the_measuring_script_reports_a_trial():
    done = run(ROOT / "scripts" / "measure-goats", "--build", BUILD, "--only", "two",
               "--games", 4, status=None)
    assert "expert, 2 players, 4 games: wins " in done.stdout, done.stderr
