"""A contest, from an upload to the marks."""

import json
import os
import resource
from pathlib import Path

import pytest
from harness import marking
from harness.contest import IS_CHECK, ROSTER, bot
from harness.downloads import zipped
from harness.programs import referee, run
from harness.tournaments import query, records, wait_for

FIRST, LAST = bot(name="owl"), bot("turn.legal[-1]", name="cy")


def test_two_teams_climb_the_ladder_and_are_marked_from_its_file(start):
    contest = start()
    Path("bot.py").write_bytes(FIRST)
    url = f"http://127.0.0.1:{contest.site.port}/api/submissions?file=bot.py"
    sent = run("curl", "-sS", "-u", "ann:pw-ann", "--data-binary", "@bot.py", url).stdout
    assert json.loads(sent) == {"submission": 1}
    good = contest.verdict(1)
    assert (good["state"], good["team"], good["playing"]) == ("accepted", "Owls", True)
    assert good["findings"] and all(finding["passed"] for finding in good["findings"])

    bad = contest.hand_in("bo", bot("1 / 0"), "rejected")
    assert "ZeroDivisionError" in bad["findings"][0]["cause"]
    contest.hand_in("cy", LAST)
    standings = contest.rest()
    # Both are deterministic, so only one game in each seat counts, however often they met.
    assert {name: row["games"] for name, row in standings.items()} == {"Owls": 2, "cy": 2}
    team = contest.get("bo", "/api/team")
    assert team["members"] == ["ann", "bo"]
    assert [(each["playing"], each["games"]) for each in team["submissions"]] == [
        (False, 0), (True, 2)]
    assert team["standing"]["elo"] == standings["Owls"]["elo"]
    assert wait_for(lambda: contest.get("bo", "/api/team")["history"])[-1]["games"] == 2

    marking.write("scheme.ini", marking.SCHEME)
    marks = marking.marks("--entries", "c.db", "--csv", "m.csv")
    assert set(marks) == {"ann", "bo", "cy"}


@pytest.mark.slow
def test_the_same_bytes_are_the_same_version_with_the_same_games(start):
    contest = start("greedy")
    first = contest.hand_in("ann", FIRST)
    before = contest.rest()["Owls"]
    assert before["games"] > 0
    contest.post("dee", "/api/staff/pause")
    contest.hand_in("ann", LAST)
    wait_for(lambda: contest.standings()["Owls"]["games"] == 0)
    again = contest.verdict(contest.post("bo", "/api/submissions", status=202,
                                         **{"from": first["submission"]})["submission"])
    assert (again["version"], again["playing"]) == (first["version"], True)
    wait_for(lambda: contest.standings()["Owls"] == before)
    assert contest.hand_in("ann", FIRST)["version"] == first["version"]
    assert query("c.db", "SELECT count(*) FROM files") == [(2,)]


def test_forfeits_that_look_alike_all_count_beside_games_that_differ(start):
    contest = start("random")
    contest.hand_in("cy", bot(f"turn.legal[0] if {IS_CHECK} or turn.seat == 1 else 1 / 0"))
    wait_for(lambda: contest.standings()["cy"]["games"] >= 20)
    row = contest.standings()["cy"]
    # A fit that is made beside the writer may see half of a set.
    assert abs(2 * row["forfeits"] - row["games"]) <= 4


@pytest.mark.slow
@pytest.mark.unsanitized
def test_a_version_that_is_put_back_needs_no_more_games(start):
    contest = start("random")
    first = contest.hand_in("cy", FIRST)
    before = contest.rest()
    contest.post("dee", "/api/staff/pause")
    contest.hand_in("cy", LAST)
    contest.verdict(contest.post("cy", "/api/submissions", status=202,
                                 **{"from": first["submission"]})["submission"])
    contest.post("dee", "/api/staff/resume")
    assert contest.rest() == before


@pytest.mark.slow
def test_the_team_chooses_among_several_bots(start):
    contest = start()
    several = contest.hand_in("cy", zipped({"cy.py": FIRST, "b.py": LAST}), "rejected",
                              file="cy.zip")
    assert len(several["bots"]) == 2
    number = contest.post("cy", "/api/submissions", status=202, bot=several["bots"][0],
                          **{"from": several["submission"]})["submission"]
    assert contest.verdict(number)["playing"]


@pytest.mark.slow
def test_what_was_answered_survives_a_kill_and_old_versions_can_be_rematched(start):
    contest = start("greedy")
    number = contest.send("ann", FIRST)
    contest.kill()
    contest = start("greedy")
    assert contest.verdict(number)["state"] == "accepted"
    before = contest.rest()
    match = next(iter(records("c.db")))
    contest.kill()
    contest = start("greedy")
    assert contest.rest() == before
    contest.hand_in("ann", LAST)
    assert "same" in referee("rematch", "c.db", match).stdout


@pytest.mark.slow
def test_finals_are_played_in_shards_from_the_file(start):
    contest = start()
    contest.hand_in("ann", FIRST)
    contest.hand_in("cy", LAST)
    contest.close()
    for shard in (1, 2):
        referee("tournament", "cachex", "--size", 4, "--entries", "c.db", "--seed", "s", "--rounds",
                3, "--shard", f"{shard}/2", "--db", f"{shard}.db")
    referee("merge", "all.db", "1.db", "2.db")
    rows = json.loads(referee("standings", "all.db", "--json").stdout)["standings"]
    assert {row["name"]: row["games"] for row in rows} == {"Owls": 6, "cy": 6}
    referee("rematch", "all.db", next(iter(records("all.db"))))


def test_a_team_with_no_accepted_bot_is_held_in_the_marks(start):
    contest = start()
    assert "not a bot" in contest.hand_in("cy", b"hello", "rejected", file="a.txt")["problem"]
    marking.write("scheme.ini", marking.SCHEME)
    assert "none passed the check" in marking.grade("--entries", "c.db", status=1).stderr


def test_a_full_disk_refuses_an_upload_and_then_takes_it(start):
    contest = start()
    content = b"#" + os.urandom(50_000).hex().encode() + b"\nclass Bot(:\n"
    for size in (1000, contest.db.stat().st_size + 10_000):
        limit = (size, resource.RLIM_INFINITY)
        resource.prlimit(contest.process.pid, resource.RLIMIT_FSIZE, limit)
        contest.post("cy", "/api/submissions", content, status=507, file="bot.py")
    assert len(contest.get("dee", "/api/staff")["failures"]) == 2
    resource.prlimit(contest.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert contest.send("cy", content) == 1
    assert contest.get("cy", "/api/submissions/1/file") == content


@pytest.mark.slow
def test_an_upload_that_this_machine_cannot_run_waits(start, tmp_path):
    python = tmp_path / "bin" / "python3"
    contest = start("--python", python)
    number = contest.send("cy", FIRST)
    queue = wait_for(lambda: [each for each in contest.get("dee", "/api/staff")["queue"]
                              if each["failure"]])
    assert str(python) in queue[0]["failure"]
    assert contest.get("cy", f"/api/submissions/{number}")["state"] == "checking"
    python.parent.mkdir()
    python.symlink_to("/usr/bin/python3")
    contest.post("dee", "/api/staff/resume")
    assert contest.verdict(number)["state"] == "accepted"


@pytest.mark.slow
def test_staff_withdraw_put_back_and_change_the_roster(start):
    contest = start("greedy")
    first = contest.hand_in("cy", FIRST)
    contest.post("dee", "/api/staff/withdraw", team="CY")
    assert set(contest.standings()) == {"greedy"}
    number = contest.post("dee", "/api/submissions", status=202, team="cy", **{"from": 1})
    assert contest.verdict(number["submission"])["time"] == first["time"]
    wait_for(lambda: "cy" in contest.standings())

    Path("roster.csv").write_text(ROSTER + "eve,pw-eve,,boss\n")
    assert "boss" in contest.post("dee", "/api/staff/roster", status=400)["error"]
    Path("roster.csv").write_text(ROSTER.replace("pw-cy,", "pw-cy,Owls") + "eve,pw-eve,,\n")
    assert contest.post("dee", "/api/staff/roster") == {"members": 5, "emptied": ["cy"]}
    assert contest.get("eve", "/api/team")["team"] == "eve"
    assert contest.get("cy", "/api/team")["members"] == ["ann", "bo", "cy"]
    wait_for(lambda: "cy" not in contest.standings())


def test_after_the_close_only_staff_upload(start):
    contest = start("--closes", "2020-05-11 23:00 +10:00")
    assert contest.get(None, "/api/contest")["closes"] == 1589202000
    contest.post("cy", "/api/submissions", FIRST, status=403, file="bot.py")
    contest.send("dee", b"x", team="cy")
    contest.close()
    contest = start()
    contest.post("cy", "/api/submissions", FIRST, status=403, file="bot.py")
    contest.close()
    start("--closes", "never").send("cy", b"x")


def test_passwords_passes_on_teams_and_roles(tmp_path):
    (tmp_path / "class.csv").write_text("Name,Group,Role\nann,Owls,\ndee,,staff\n")
    referee("passwords", tmp_path / "class.csv", "--out", tmp_path / "roster.csv")
    rows = marking.csv_rows(tmp_path / "roster.csv")
    assert [(row["team"], row["role"]) for row in rows.values()] == [("Owls", ""), ("", "staff")]


@pytest.mark.parametrize("row, cause", [
    ("eve,x,cy,", "who has none"),
    ("greedy,x,,", "a BOT is called"),
    ("eve,x,house:ace,", "house bot"),
])
def test_a_roster_with_ambiguous_teams_is_refused(tmp_path, row, cause):
    (tmp_path / "r.csv").write_text(f"{ROSTER}{row}\n")
    done = referee("contest", "cachex", "greedy", "--db", "c.db", "--roster", "r.csv", "--web", 0,
                   cwd=tmp_path, status=2)
    assert cause in done.stderr
