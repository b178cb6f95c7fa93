"""The queue of uploads that await their check."""

from harness.contest import bot
from harness.tournaments import wait_for

HANGS = bot('__import__("time").sleep(600)')


def test_the_check_ends_at_the_first_timeout(start):
    contest = start("--wall", 0.5)
    found = contest.hand_in("cy", HANGS, "rejected")
    assert "the rest of the check was not played" in found["problem"]
    # Both jobs had begun a scenario by then.
    assert [finding["title"] for finding in found["findings"]] == ["size 3, as red",
                                                                   "size 3, as blue"]


def test_other_failures_leave_no_scenario_out(start):
    found = start().hand_in("cy", bot("1 / 0"), "rejected")
    assert len(found["findings"]) == 10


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
