"""The page can be read on a projector and on a phone, and one's own games can be found."""

import json

import pytest
from harness.bots import write_file
from harness.daemon import play_out
from harness.programs import play, referee
from harness.tournaments import wait_for
from selenium.webdriver.common.keys import Keys

TEAMS = [f"comp30024-2026-semester-1-project-team-{end}" for end in ("alpha", "beta")]
CUT_NAMES = """
    return [...document.querySelectorAll('.name')].filter(name => {
        const box = name.closest('li, th, td, p').getBoundingClientRect();
        const text = document.createRange();
        text.selectNodeContents(name);
        const {right, bottom} = text.getBoundingClientRect();
        return right > box.right + 1 || bottom > box.bottom + 1;
    }).map(name => name.parentElement.outerHTML);
"""


def resign(site, names, game="cachex"):
    finished = site.get("/api/overview")["finished"]
    clients = site.begin(names, game)
    clients[0].send("forfeit")
    match = clients[1].play_out()["match"]
    for client in clients:
        client.close()
    wait_for(lambda: site.get("/api/overview")["finished"] > finished)
    return match


def expect_listed(page, *pairs):
    page.until(lambda: [link.text for link in page.all(".list a")] == list(pairs), pairs)


@pytest.mark.parametrize("source", ["server", "report"])
@pytest.mark.slow(keep=1)
def test_ones_own_games_are_found(page, serve, tmp_path, source):
    db, odd = tmp_path / "evening.db", "a/b & c#d%"
    site = serve("--db", db)
    resign(site, [odd, "ada"])
    resign(site, ["ada", "adam"])
    resign(site, ["bob", "ada"], "goats")
    url = f"{site.url}/"
    if source == "report":
        site.stop()
        referee("report", db, "--out", tmp_path / "report.html")
        url = (tmp_path / "report.html").as_uri()

    page.open(f"{url}#/matches")
    page.fill(name="ADA")
    expect_listed(page, "bob v ada", "ada v adam", f"{odd} v ada")
    page.fill(game="cachex", verdict="forfeit")
    expect_listed(page, "ada v adam")
    page.reload()
    expect_listed(page, "ada v adam")
    page.click("Standings")
    page.expect(".standings a", odd).click()
    expect_listed(page, f"{odd} v ada")
    page.click("Standings")
    page.expect(".cross tbody tr", "adam").find_element("css selector", "td a").click()
    expect_listed(page, "ada v adam")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1920, 1080), (360, 700)])
def test_long_names_are_shown_whole(page, site, size):
    match = resign(site, TEAMS, "goats")
    page.resize(*size)
    for view, selector in [("live", ".brief"), ("standings", ".cross"), (f"match/{match}", ".who")]:
        page.open(f"{site.url}/#/{view}")
        page.expect(selector, "alpha")
        assert page.driver.execute_script(CUT_NAMES) == []
        assert page.driver.execute_script("return document.documentElement.scrollWidth") <= size[0]


@pytest.mark.slow
def test_a_phone_keeps_the_scores_in_sight_along_a_tall_board(page, site):
    match = play_out(site.seat(TEAMS, "chutes", settings={"max_rounds": 3}))[0]["match"]
    page.resize(360, 700)
    page.open(f"{site.url}/#/match/{match}")
    page.expect_count(".scores b", 2)
    for scroll in (0, 900):
        top, bottom = page.driver.execute_script(
            "scrollTo(0, arguments[0]);"
            "const {top, bottom} = document.querySelector('.scores').getBoundingClientRect();"
            "return [top, bottom];", scroll)
        assert 0 <= top < bottom < 350


@pytest.mark.slow
def test_the_projector_leaves_an_idle_match_and_comes_back_when_it_moves(page, site):
    idle = site.begin(["ada", "bob"], "cachex")
    page.open(site.url)
    page.expect(".who", "ada")
    resign(site, ["cy", "di"])
    page.expect(".rows", "di wins")
    page.pass_time(31)
    page.expect(".who", "cy")
    idle[0].move()
    page.expect(".who", "ada")


@pytest.mark.slow
def test_the_projector_hurries_a_long_replay_and_plays_on_after_a_key(page, site):
    play_out(site.seat(["ada", "bob"], "goats", settings={"max_rounds": 300}), lambda turn: [])
    page.open(site.url)
    page.find(".playback")
    assert page.find(".playback select").get_attribute("value") == "20"
    page.press(Keys.HOME)
    page.find("[aria-label=Play]")
    page.pass_time(21)
    page.find("[aria-label=Pause]")


@pytest.mark.slow
def test_the_address_follows_the_turn_and_a_traceback_keeps_its_lines(page, tmp_path):
    bot = write_file(tmp_path / "bot.py", """
        class Bot:
            def choose(self, turn):
                return 1 / 0
    """)
    replay = tmp_path / "match.html"
    record = json.dumps(play("goats", bot, "random"))
    referee("replay", "-", "--html", replay, "--private", input=record)
    page.open(f"{replay.as_uri()}#/match/1/1")
    assert len(page.expect(".forfeit bdi", "ZeroDivisionError").text.splitlines()) > 1
    page.press(Keys.HOME)
    page.until(lambda: page.driver.current_url.endswith("#/match/1/0"), "the turn in its address")
    page.reload()
    page.expect_turn(0)
