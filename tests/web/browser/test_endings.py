"""An open page stays true when the referee ends, is killed or starts again."""

import contextlib
import signal

import pytest
from harness.bots import program, write_file
from harness.programs import PATIENCE_SECONDS, referee
from harness.site import watched_tournament
from harness.tournaments import wait_for


def resign(site, names=("ada", "bob"), game="cachex"):
    """A match that the first of them gives up. Returns its id once it is stored."""
    finished = site.get("/api/overview")["finished"]
    clients = site.begin(names, game)
    clients[0].send("forfeit")
    match = clients[1].play_out()["match"]
    wait_for(lambda: site.get("/api/overview")["finished"] > finished)
    return match


def port_of(site):
    return site.url.rpartition(":")[2]


def rows(page, selector):
    return [row.text.split() for row in page.all(f"{selector} tbody tr")]


@pytest.mark.slow
def test_a_list_and_a_match_catch_up_after_a_kill(page, serve, tmp_path):
    db = ("--db", tmp_path / "evening.db")
    with contextlib.closing(serve(*db)) as earlier:
        resign(earlier)
    first = serve(*db)
    page.open(f"{first.url}/#/matches")
    page.expect_count(".list tbody tr", 1)
    first.kill()
    with contextlib.closing(serve(*db)) as unseen:
        match = resign(unseen, ["cy", "di"])
    second = serve(*db, "--web", port_of(first))
    page.expect(".list", "di wins")

    second.kill()
    page.open(f"{first.url}/#/match/{match}")
    page.expect("main", "the referee does not answer")
    serve(*db, "--web", port_of(first))
    page.expect(".result", "di wins")
    assert page.all("main .trouble") == []


def test_a_restart_without_a_file_replaces_the_results(page, serve):
    first = serve()
    resign(first)
    page.open(f"{first.url}/#/standings")
    page.expect(".standings", "bob")
    first.kill()
    second = serve("--web", port_of(first))
    resign(second, ["cy", "di"])
    page.expect(".standings", "di")
    assert "bob" not in page.find("main").text


@pytest.mark.slow
def test_spectators_see_and_keep_the_last_result_after_sigterm(page, site):
    ada, bob = site.begin(["ada", "bob"], "cachex")
    page.open(site.url)
    page.find(".tag.live")
    site.process.send_signal(signal.SIGTERM)
    wait_for(lambda: site.get("/api/overview")["play"] is None)
    ada.send("forfeit")
    assert site.process.wait(PATIENCE_SECONDS) == 0
    page.expect(".result", "bob wins; ada forfeited")
    page.expect("#trouble", "has been stopped")
    page.click("Standings")
    page.expect(".standings tr:first-child", "bob")


@pytest.mark.slow
def test_the_standings_and_the_decision_of_an_sprt_outlast_the_referee(page, tmp_path):
    # Slow enough for the page to open before the test is decided.
    bot = write_file(tmp_path / "quitter.py", program("""
        import time

        def on_turn(message):
            time.sleep(0.3)
            send(type="forfeit")
    """))
    flags = ("--size", 3, "--sprt", "0,200", "--rounds", 500, "--jobs", 1)
    with watched_tournament("cachex", "random", bot, *flags) as (process, site, _):
        page.open(f"http://127.0.0.1:{site.port}/#/matches")
        printed = process.stdout.read().splitlines()

    page.expect("#trouble", "The tournament is over")
    page.click("Standings")
    assert "H1 accepted" in printed[-2]
    page.expect(".decision", "\n".join(printed[-2:]))
    assert rows(page, ".standings") == [line.split() for line in printed[3:5]]
    page.click("Live")
    page.expect(".progress", f"Finished, after {printed[3].split()[6]} matches")


@pytest.mark.slow
def test_a_match_that_the_host_voids_loses_its_winner(page, site):
    match = resign(site)
    page.open(f"{site.url}/#/match/{match}")
    page.expect(".result", "bob wins")
    referee("control", "void", match, "--port", site.port)
    page.expect(".result", "the host made it void")
    assert "winner" not in page.find(".seats").text.lower()
    page.click("Matches")
    page.expect(".list", "the host made it void\nNot in the standings")


@pytest.mark.slow
def test_a_report_has_the_terminals_figures_and_says_what_it_lacks(page, tmp_path):
    db, report = tmp_path / "class.db", tmp_path / "report.html"
    bots = ("a=greedy", "b=greedy", "c=greedy")
    printed = referee("tournament", "cachex", *bots, "--size", 3, "--db", db).stdout.splitlines()
    referee("report", db, "--out", report, "--latest", 2)
    page.open(report.as_uri())
    page.find(".standings")
    assert rows(page, ".standings") == [line.split() for line in printed[3:6]]
    assert [row[0] for row in rows(page, ".standings")] == ["1", "1", "1"]
    page.click("Matches")
    page.expect("main", "holds 2 of 6 matches")
