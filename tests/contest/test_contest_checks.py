"""The queue of uploads that await their check."""

from harness.contest import bot
from harness.tournaments import wait_for

HANGS = bot('__import__("time").sleep(600)')


def test_the_check_ends_at_the_first_timeout(start):
    contest = start("--wall", 0.5)
    found = contest.hand_in("cy", HANGS, "rejected")
    assert "the rest of the check was not played" in found["problem"]
    # Both jobs had begun a scenario by then.
    assert [finding["title"] for finding in found["findings"]] == [
        "the contest's settings, in seat 0", "the contest's settings, in seat 1"]


def test_other_failures_leave_no_scenario_out(start):
    found = start().hand_in("cy", bot("1 / 0"), "rejected")
    assert len(found["findings"]) == 12


def test_a_quick_upload_does_not_wait_for_the_whole_of_slow_ones(start, tmp_path):
    (tmp_path / "roster.csv").write_text("name,password,role\ndee,pw-dee,staff\n"
                                         + "".join(f"{name},pw-{name},\n" for name in "abc"))
    contest = start()
    slow = b"import time\n" + bot() + b"""
    def __init__(self):
        time.sleep(2)
"""
    contest.send("a", slow)
    contest.send("b", slow)
    wait_for(lambda: contest.get("dee", "/api/staff")["jobs"]["running"] == 2)
    assert contest.hand_in("c", bot())["playing"]
    assert [each["team"] for each in contest.get("dee", "/api/staff")["queue"]] == ["a", "b"]


def test_a_fault_that_shows_only_on_the_contests_board_is_found(start):
    found = start().hand_in("cy", bot("turn.legal[0] if len(turn.legal) != 16 else 0"), "rejected")
    assert any("the contest's settings" in each["title"] and not each["passed"]
               for each in found["findings"])


def test_the_contests_budget_is_not_imposed_on_a_larger_board(start):
    hungry = bot("len(turn.legal) >= 224 and b'x' * (50 << 20) and turn.legal[0] or turn.legal[0]")
    assert start("--memory", 30).hand_in("cy", hungry)["playing"]


def test_games_go_on_beside_a_check_that_never_ends(start):
    contest = start("random", "--wall", "none")
    contest.post("dee", "/api/staff/pause")
    contest.hand_in("ann", bot())
    contest.post("dee", "/api/staff/resume")
    contest.send("cy", HANGS)
    wait_for(lambda: contest.get("dee", "/api/staff")["queue"][0]["running"])
    games = contest.standings()["Owls"]["games"]
    wait_for(lambda: contest.standings()["Owls"]["games"] >= games + 30)
