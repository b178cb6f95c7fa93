"""A Swiss and a knockout: their rounds, live and in a report, and the presenter."""

import contextlib
import json
import signal
import socket

import pytest
from harness.bots import write_file
from harness.programs import referee
from harness.tournaments import running, stored, wait_for
from selenium.webdriver.common.keys import Keys

TEAM = "comp30024-2026-semester-1-project-team-"
GAME = ("cachex", "--size", 3, "--seed", "finals")

# Slow enough for the page to see a tournament under way, before the kill and after it.
UNHURRIED = """
    import random
    import time

    class Bot:
        def choose(self, turn):
            time.sleep(0.15)
            return random.choice(turn.legal)
"""


def teams(count):
    return [f"{TEAM}{i:02}={'greedy' if i % 3 == 0 else 'random'}" for i in range(count)]


def standings(db):
    return json.loads(referee("standings", db, "--json").stdout)


def names_in(page, selector):
    return [name.text for name in page.all(f"{selector} .name")]


def open_report(page, db):
    referee("report", db, "--out", db.with_suffix(".html"))
    page.open(db.with_suffix(".html").as_uri())


def present(page, db):
    """Clicks through all the slides, and checks that none tells more than has been replayed."""
    rounds = standings(db)["rounds"]
    tables = [table for round in rounds for table in round["tables"] if table["matches"]]
    for told in range(len(tables)):
        page.find(".pairing.next")
        assert len(page.all(".pairing:has(b)")) == told
        assert page.all(".champion") == []
        next_names = set(names_in(page, ".pairing.next"))
        table = next(one for one in tables if {e["name"] for e in one["entries"]} == next_names)
        for game in range(len(table["matches"])):
            page.press(Keys.PAGE_DOWN)
            page.expect("h1", f"game {game + 1}")
            page.find(".pager")
            page.press(Keys.HOME)
            assert page.all(".result") == []
            assert len(page.all(".earlier-games li")) == game
            shown = page.find(".panel").text
            assert not any(word in shown for word in ("winner", "Turn", "CPU", "memory"))
            assert not page.find("[type=range]").is_displayed()
            page.press(Keys.RIGHT)
            page.find(".result")
        page.press(Keys.PAGE_DOWN)
    page.expect(".champion", rounds[-1]["tables"][0]["winner"])


def test_a_knockouts_report_is_presented_without_giving_results_away(page, tmp_path):
    db = tmp_path / "final.db"
    referee("tournament", *GAME, *teams(3), "--format", "knockout", "--db", db)
    open_report(page, db)
    page.find(".pairing.next")
    assert names_in(page, ".bracket section:last-child") == [f"{TEAM}00"]  # It had a bye.
    present(page, db)
    page.press(Keys.PAGE_UP)
    page.expect("h1", "Final, game")


@pytest.mark.slow
def test_a_knockouts_report_has_every_replay_and_a_bracket_that_joins_up(page, tmp_path):
    db = tmp_path / "final.db"
    referee("tournament", *GAME, *teams(8), "--format", "knockout", "--rounds", 2, "--db", db)
    open_report(page, db)
    page.click("Bracket")
    page.expect_count(".pairing a", stored(db))
    assert stored(db) > 20
    seeds = [seed.text for seed in page.all(".bracket section:first-child .seed")]
    assert seeds == ["1", "8", "4", "5", "2", "7", "3", "6"]


@contextlib.contextmanager
def shown_tournament(db, port, *arguments):
    with running(db, *GAME, *arguments, "--jobs", 6, "--web", port) as process:
        assert any(line.startswith("web on") for line in process.stderr)
        yield process


def play_with_a_kill(page, db, view, *arguments):
    """The page is opened once, and must follow the tournament into its second run."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with shown_tournament(db, port, *arguments) as process:
        page.open(f"http://127.0.0.1:{port}/#/rounds")
        page.find(".pairing")
        wait_for(lambda: stored(db) > 0)
        process.send_signal(signal.SIGKILL)
    page.expect("#trouble", "does not answer")
    assert not standings(db)["finished"]
    with shown_tournament(db, port, *arguments):
        page.expect("main", "Finished")
        page.expect("[aria-current]", view)


@pytest.mark.slow
@pytest.mark.parametrize("browser", ["page", "firefox_page"])
def test_finals_night(browser, request, tmp_path):
    page = request.getfixturevalue(browser)
    swiss, final = tmp_path / "swiss.db", tmp_path / "final.db"
    bot = write_file(tmp_path / "unhurried.py", UNHURRIED)
    entries = [f"{TEAM}{i:02}={bot}" for i in range(16)]
    play_with_a_kill(page, swiss, "Rounds", *entries, "--format", "swiss", "--rounds", 2)
    found = standings(swiss)
    last_round = found["rounds"][-1]["tables"]
    assert names_in(page, ".pairing") == [e["name"] for one in last_round for e in one["entries"]]
    page.click("Round 1")
    page.expect(".tabs [aria-current]", "Round 1")
    page.click("Standings")
    page.find(".standings")
    assert names_in(page, ".standings") == [row["name"] for row in found["standings"]]

    play_with_a_kill(page, final, "Bracket", "--format", "knockout", "--seeding", swiss, "--top", 8)
    best = {row["name"] for row in found["standings"][:8]}
    assert set(names_in(page, ".bracket section:first-child")) == best
    open_report(page, final)
    present(page, final)


@pytest.mark.slow
def test_a_person_plays_and_finds_the_replay_in_firefox(firefox_page, site):
    page = firefox_page
    page.open(f"{site.url}/#/play")
    page.fill(name="ada", game="cachex", size=3)
    page.find("form .primary").click()
    while page.until(lambda: page.all(".result, .call.mine"), "a turn") and not page.all(".result"):
        turn = page.find(".turn-link").text
        page.find(".choice").send_keys(Keys.ENTER)
        page.until(lambda: page.find(".turn-link").text != turn, "the move")
    page.click("Matches")
    page.fill(name="ada")
    page.expect(".list a", "ada").click()
    page.click("To the start")
    page.until(lambda: page.driver.current_url.endswith("/0"), "the turn in its address")
