"""What a person meets around a game: signing in, the tables, the clock, and the others."""

import contextlib
import signal
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
from browsing import Page
from harness.programs import PATIENCE_SECONDS, ROOT, verdicts
from selenium.webdriver.common.keys import Keys
from test_playing import click_to_the_end, sit_down


def wait_at(site, name, game="cachex", **join):
    client = site.connect(name)
    client.send("join", game=game, **{"untimed": True, **join})
    client.expect("waiting")
    return client


def face_bob(page, site):
    """Bob has the first move."""
    bob = wait_at(site, "bob", settings={"size": 3})
    sit_down(page, site, game="cachex", opponent="", size=3)
    bob.ready()
    page.find(".panel")
    return bob


def resign(page):
    page.click("Resign")
    page.driver.switch_to.alert.accept()


@pytest.mark.slow
def test_a_tab_shows_who_is_signed_in_and_yields_to_that_persons_bot(page, serve, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,password\nada,open-sesame\n")
    site = serve("--roster", roster)
    sit_down(page, site, password="open-sesame", game="goats", opponent="greedy", players=3)
    resign(page)
    page.click("Another game")
    page.expect(".signed-in", "Signed in as ada")
    assert not page.find("[name=password]").is_displayed()
    kept = [page.find(f"[name={name}]").get_property("value")
            for name in ("game", "opponent", "players")]
    assert kept == ["goats", "greedy", "3"]

    page.click("Sign out")
    assert page.find("[name=password]").get_property("value") == ""
    page.fill(password="guess")
    page.find("form .primary").click()
    page.expect("[role=alert]", "password")

    page.fill(password="open-sesame", opponent="")
    page.find("form .primary").click()
    page.click("Leave")
    page.until(lambda: not site.get("/api/overview")["waiting"], "an empty queue")
    site.connect().hello("ada", password="open-sesame")
    page.until(page.find("[name=password]").is_displayed, "the password's field")


@pytest.mark.slow
def test_a_bots_clock_is_agreed_to_and_pays_for_no_animation(page, serve):
    site = serve("--wall", 100)
    bot = wait_at(site, "bot", settings={"size": 5}, untimed=False)
    page.allow_motion()
    page.open(f"{site.url}/#/play")
    page.fill(name="ada")
    page.click("Join on the clock")
    assert "100 s for all your moves" in page.driver.switch_to.alert.text
    page.driver.switch_to.alert.dismiss()
    bot.expect_nothing()

    # Paced frames would now never be shown, and nor would the turn that follows them.
    page.driver.execute_script("Playback.prototype.advance = () => {}")
    page.click("Join on the clock")
    page.driver.switch_to.alert.accept()
    with ThreadPoolExecutor(1) as pool:
        end = pool.submit(bot.play_out)
        click_to_the_end(page, "polygon.choice")
    assert verdicts(end.result()) == ["ok", "ok"]


def test_who_resigns_out_of_turn_sees_it_and_plays_again_at_once(page, site):
    for name in ("bob", "cy"):
        wait_at(site, name, "goats", settings={"players": 3})
    sit_down(page, site, game="goats", opponent="", players=3)
    resign(page)
    page.expect(".notice", "You resigned")
    page.expect_count(".call", 0)
    page.click("Play again")
    page.expect("h2", "Waiting for the others")
    assert site.get("/api/overview")["live_total"] == 1


@pytest.mark.slow
def test_a_player_is_told_of_the_idle_limit_a_drop_and_a_resignation(page, serve):
    site = serve("--idle", 55)
    bob = face_bob(page, site)
    page.expect(".notice", "bob must move within")
    bob.move()
    page.expect(".notice", "You must move within")
    bob.hang_up()
    page.expect(".notice", "bob lost the connection")
    site.resume(bob).send("forfeit")
    page.expect(".notice", "bob resigned")
    page.expect_count(".notice", 2)


@pytest.mark.slow
def test_a_reload_after_the_first_sigterm_keeps_the_seat_and_then_the_result(page, site):
    bob = face_bob(page, site)
    site.process.send_signal(signal.SIGTERM)
    page.until(lambda: site.get("/api/overview")["play"] is None, "the end of seating")
    page.reload()
    with ThreadPoolExecutor(1) as pool:
        end = pool.submit(bob.play_out)
        click_to_the_end(page, "polygon.choice")
    assert verdicts(end.result()) == ["ok", "ok"]
    site.process.wait(PATIENCE_SECONDS)
    page.expect(".playing .result", "wins")


@pytest.mark.slow
def test_a_closed_tab_leaves_the_queue(page, site, chromium):
    first = chromium.current_window_handle
    with contextlib.closing(Page(chromium)) as other:
        sit_down(other, site, game="cachex", opponent="")
        other.expect("h2", "Waiting for the others")
    chromium.switch_to.window(first)
    page.until(lambda: not site.get("/api/overview")["waiting"], "an empty queue")


@pytest.mark.slow
def test_the_first_turn_has_the_focus_and_a_double_click_plays_once(page, site):
    sit_down(page, site, game="cachex", opponent="random")
    page.find(".choice:focus").click()
    page.expect_turn(2)
    second_half = "arguments[0].dispatchEvent(new MouseEvent('click', {detail: 2, bubbles: true}))"
    page.driver.execute_script(second_half, page.find("polygon.choice"))
    assert page.driver.execute_script("return session.turn.turn") == 3


@pytest.mark.slow
def test_keys_during_the_opponents_move_do_not_pause_the_game(page, site):
    bob = face_bob(page, site)
    for key in (Keys.SPACE, Keys.LEFT):
        page.press(key)
    bob.move()
    page.expect(".call", "Your turn")


@pytest.mark.slow
def test_a_focused_join_stays_its_own_tables(page, site):
    bob = wait_at(site, "bob", table="one")
    page.open(f"{site.url}/#/play")
    page.fill(name="ada")
    page.driver.execute_script("arguments[0].focus()", page.find(".rows button"))
    wait_at(site, "cy", table="two")
    page.expect_count(".rows button", 2)
    page.press(Keys.ENTER)
    bob.expect("start", players=["bob", "ada"])


@pytest.mark.slow
def test_seven_players_tabs_stall_neither_each_other_nor_a_spectator(page, site, chromium):
    spectator = chromium.current_window_handle
    tabs = {}
    try:
        for number in range(7):
            tab = Page(chromium)
            tabs[chromium.current_window_handle] = tab
            sit_down(tab, site, name=f"tab {number}", game="cachex", opponent="random")
            tab.expect(".call", "Your turn")
        chromium.switch_to.window(spectator)
        page.open(f"{site.url}/#/live")
        page.expect("main", "tab 6")
    finally:
        for handle, tab in tabs.items():
            chromium.switch_to.window(handle)
            tab.close()
        chromium.switch_to.window(spectator)


@pytest.mark.slow
def test_the_starter_plays_with_the_command_that_is_shown_whole(page, site, tmp_path):
    page.open(f"{site.url}/#/bots")
    command = page.expect("pre", "python3 guest.py")
    assert command.get_property("scrollWidth") <= command.get_property("clientWidth")
    with urllib.request.urlopen(page.find("[download='my_bot.py']").get_property("href")) as file:
        (tmp_path / "my_bot.py").write_bytes(file.read())
    subprocess.run([sys.executable, ROOT / "client/guest/guest.py", *command.text.split()[2:]],
                   cwd=tmp_path, check=True, capture_output=True, timeout=PATIENCE_SECONDS)
    (match,) = page.until(lambda: site.get("/api/matches")["matches"], "a finished match")
    assert match["verdicts"] == ["ok", "ok"]
