"""What the API and the files say of a finished match."""

import contextlib
import json
import re

import pytest
from harness.daemon import Daemon, play_out
from harness.programs import play, referee
from harness.site import Site
from harness.tournaments import records, tournament


@pytest.fixture
def site():
    with contextlib.closing(Daemon("--web", 0)) as daemon:
        yield Site.of(daemon)


def answers(page):
    data = re.search(r'id="embedded">(.*?)</script>', page.read_text(encoding="utf-8"))[1]
    return json.loads(data)["answers"]


def test_a_forfeit_is_listed_and_a_games_standings_hold_only_its_players(site):
    play_out(site.daemon.seat(["di", "eve"], "cachex", settings={"size": 3}))
    site.overview(lambda now: now["finished"] == 1)
    ada, *others = site.daemon.seat(["ada", "bob", "cy"], "goats",
                                    settings={"players": 3, "max_rounds": 2})
    ada.ready()
    ada.send("forfeit", detail="a private cause")
    play_out(others)
    site.overview(lambda now: now["finished"] == 2)
    listed = site.get("/api/matches")["matches"][0]
    verdicts = dict(zip(listed["players"], listed["verdicts"]))
    verdict = verdicts.pop("ada")
    assert verdict != "ok" and verdicts == {"bob": "ok", "cy": "ok"}
    assert listed["summary"].endswith(f"at the limit on rounds; ada forfeited ({verdict})")
    rows = site.get("/api/standings/cachex")["standings"]
    assert sorted(row["name"] for row in rows) == ["di", "eve"]


def test_a_report_marks_openings_and_a_match_that_was_played_again(tmp_path):
    db, page = tmp_path / "class.db", tmp_path / "class.html"
    command = ("cachex", "greedy", "random", "--size", 4, "--openings", 2)
    tournament(db, *command)
    old = min(records(db))
    tournament(db, *command, "--again", "greedy")
    referee("report", db, "--out", page, "--match", old, "--latest", 1)
    held = answers(page)
    assert [match["counts"] for match in held["/api/matches"]["matches"]] == [False, True]
    replay = held[f"/api/matches/{old}/frames"]
    assert replay["counts"] is False
    assert ["opening" in frame["text"] for frame in replay["frames"][1:4]] == [True, True, False]


def test_a_replay_page_warns_of_a_missing_digest(tmp_path):
    record, page = play("cachex", "greedy", "random", "--size", 3), tmp_path / "match.html"
    del record["digest"]
    done = referee("replay", "-", "--html", page, input=json.dumps(record))
    assert "digest is missing" in done.stderr
    assert "digest is missing" in answers(page)[f"/api/matches/{record['match']}"]["warning"]
