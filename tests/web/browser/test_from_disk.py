"""A report and a replay open from disk, with no referee running."""

import json

from harness.bots import program, write_file
from harness.programs import play, referee


def test_a_report_has_standings_and_replays(page, tmp_path):
    results, report = tmp_path / "class.db", tmp_path / "report.html"
    referee("tournament", "cachex", "greedy", "random", "--size", 4, "--db", results)
    referee("report", results, "--out", report)

    page.open(report.as_uri())
    page.expect(".standings", "greedy")
    page.expect_count(".interval", 2)
    page.expect(".cross", "random")
    page.click("Matches")
    page.find(".list a").click()
    page.find(".result")
    page.click("To the start")
    page.expect_turn(0)
    assert [link.text for link in page.all(".masthead a")] == ["Standings", "Matches"]


def test_a_replay_keeps_a_hostile_name_as_text(page, site, tmp_path):
    name = "</script><img src=x onerror=alert(1)><!--"
    ada = site.connect(name)
    ada.send("join", game="chutes", settings={"max_rounds": 5}, against=["greedy"])
    match = ada.play_out()["match"]
    record, replay = tmp_path / "match.json", tmp_path / "match.html"
    record.write_text(json.dumps(site.get(f"/api/matches/{match}/record")))
    site.stop()
    referee("replay", record, "--html", replay)

    page.open(replay.as_uri())
    page.expect(".who", name)
    page.expect_count(".panels > svg", 5)
    assert page.all("img") == []


def test_a_forfeits_cause_is_only_in_a_private_replay_and_stays_text(page, tmp_path):
    cause = "<img src=x onerror=alert(1)>"
    bot = write_file(tmp_path / "bot.py", program(f"""
        def on_turn(message):
            send(type="forfeit", detail={cause!r})
    """))
    record = json.dumps(play("goats", bot, "random"))
    for flags, shown in [((), "only that seat is told why"), (("--private",), cause)]:
        replay = tmp_path / f"match{len(flags)}.html"
        referee("replay", "-", "--html", replay, *flags, input=record)
        page.open(f"{replay.as_uri()}#/match/1/1")
        page.expect(".forfeit", shown)
        assert page.all("img") == []
