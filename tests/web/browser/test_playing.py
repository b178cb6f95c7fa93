"""A person plays in the browser."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from selenium.webdriver.common.keys import Keys


def sit_down(page, site, name="ada", **fields):
    page.open(f"{site.url}/#/play")
    page.fill(name=name, **fields)
    page.find("form .primary").click()


def click_to_the_end(page, choices):
    while page.find(f"{choices}, .result").get_attribute("class") != "result":
        page.find(choices).click()


def only_record(page, site):
    (finished,) = page.until(lambda: site.get("/api/matches")["matches"], "a finished match")
    record = site.get(f"/api/matches/{finished['match']}/record")
    assert {seat["verdict"] for seat in record["result"]["seats"]} == {"ok"}
    return record


def expect_scores(page, record):
    shown = [float(score.text) for score in page.all(".score")]
    assert shown == [seat["score"] for seat in record["result"]["seats"]]


def test_cachex_is_played_to_its_end_by_clicking_hexes(page, site):
    page.allow_motion()
    sit_down(page, site, game="cachex", opponent="greedy", size=4)
    click_to_the_end(page, "polygon.choice")

    result = only_record(page, site)["result"]
    assert result["reason"] == "connection"
    page.expect(".result", f"{result['seats'][result['winners'][0]]['name']} wins")
    assert len(page.all(".chain circle")) >= 4


@pytest.mark.slow
def test_goats_is_played_to_its_end_by_clicking_claims(page, site):
    sit_down(page, site, game="goats", opponent="greedy", players=4, rules="published")
    click_to_the_end(page, "button.choice")

    record = only_record(page, site)
    assert record["result"]["reason"] in ("mountains", "bonuses")
    expect_scores(page, record)


def test_chutes_is_played_to_its_end_at_another_clients_table(page, site):
    settings = {"board": [4, 3, 2], "tokens": 1, "die": 4, "treasurePotB": [40, 5],
                "HoldQ": [10, 1, 1]}
    bob = site.connect("bob")
    bob.send("join", game="chutes", settings=settings, untimed=True)
    page.open(f"{site.url}/#/play")
    page.fill(name="ada")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(bob.play_out)
        page.click("Join")
        click_to_the_end(page, "svg .choice")

    record = only_record(page, site)
    assert record["result"]["reason"] == "finish"
    expect_scores(page, record)


def test_the_keyboard_is_enough(page, site):
    (bob,) = site.seat(["bob"], "cachex", settings={"size": 3}, untimed=True)
    bob.expect("waiting")
    sit_down(page, site, game="cachex", opponent="", size=3)
    bob.ready()
    bob.move(lambda _: ["PLACE", 0, 0])

    page.find(".choice:focus")
    page.press(*[Keys.LEFT] * 8, Keys.RIGHT, Keys.ENTER)
    assert bob.expect("turn")["events"][-1]["action"] == ["PLACE", 1, 1]


@pytest.mark.slow
def test_a_reload_keeps_the_place_in_the_queue_and_then_the_seat(page, site):
    sit_down(page, site, game="cachex", opponent="", size=3, table="ours")
    page.expect("h2", "Waiting for the others")
    page.reload()
    page.expect("h2", "Waiting for the others")
    bob = site.connect("bob")
    bob.send("join", game="cachex", settings={"size": 3}, table="ours", untimed=True)
    while (start := bob.receive())["type"] != "start":
        pass
    bob.send("ready")
    if start["seat"] == 0:
        bob.move(lambda _: ["PLACE", 0, 0])

    page.expect(".call", "Your turn")
    page.reload()
    page.click("Place at (2, 2)")
    assert bob.expect("turn")["events"][-1]["action"] == ["PLACE", 2, 2]


@pytest.mark.slow
def test_the_second_player_steals_resigns_and_plays_again(page, site):
    sit_down(page, site, game="cachex", opponent="random", seat=1)
    page.click("Or steal the first stone")
    page.expect_turn(3)
    page.click("Resign")
    page.driver.switch_to.alert.accept()
    page.expect(".result", "random wins")
    page.expect(".forfeit", "resigned")
    page.expect(".forfeit", "it gave up")
    page.reload()
    page.expect(".forfeit", "it gave up")

    page.click("Play again")
    page.expect(".call", "Your turn")
    page.expect_turn(1)


@pytest.mark.slow
def test_a_name_in_use_is_refused_and_the_form_is_kept(page, site):
    site.connect("ada")
    sit_down(page, site, game="goats")
    page.expect("[role=alert]", "in use")

    page.fill(name="ada 2")
    page.find("form .primary").click()
    page.expect(".match-heading", "Mountain Goats")


def test_a_roster_asks_for_the_password_which_is_not_stored(page, serve, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,password\nada,open-sesame\n")
    roster.chmod(0o600)
    sit_down(page, serve("--roster", roster), password="guess")
    page.expect("[role=alert]", "password")

    page.fill(password="open-sesame")
    page.find("form .primary").click()
    page.expect(".call", "Your turn")
    assert "sesame" not in page.driver.execute_script("return JSON.stringify(sessionStorage)")
    page.reload()
    page.expect(".call", "Your turn")
