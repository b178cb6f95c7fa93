"""A spectator watches matches, live and replayed."""

import resource

import pytest
from harness.daemon import play_out
from selenium.webdriver.common.keys import Keys

HOSTILE = "<img src=x onerror=alert(1)></script><!--"

# The fourth move captures the first and the third, and the eighth connects Blue's sides.
MOVES = [(0, 0), (0, 1), (1, 1), (1, 0), (2, 0), (2, 2), (2, 1), (0, 2)]


def play_moves(clients, turns):
    for turn in turns:
        clients[turn % 2].move(lambda _: ["PLACE", *MOVES[turn]])


def begin(site, names=("ada", "bob")):
    clients = site.begin(names, "cachex", settings={"size": 3})
    return clients, clients[0].received[-1]["match"]


def test_the_live_view_follows_a_match_from_the_queue_to_the_standings(page, site):
    page.allow_motion()
    page.open(site.url)
    page.expect("h1", "No match yet")
    site.connect("cy").send("join", game="goats", table="lab-2")
    page.expect(".rows", "lab-2")

    clients, _ = begin(site)
    page.expect(".live-matches", "ada v bob")
    page.find(".tag.live")
    play_moves(clients, range(4))
    page.expect_count(".captured", 2)
    assert page.all(".record *") == []

    play_moves(clients, range(4, 8))
    page.expect(".result", "bob wins")
    page.expect_count(".chain circle", 3)
    page.expect(".standings tr:first-child", "bob")
    page.click("Standings")
    page.expect(".cross tbody tr:first-child", "1–0–0")


def test_a_replay_is_stepped_slid_played_and_linked_to(page, site):
    clients, match = begin(site)
    play_moves(clients, range(8))
    clients[0].expect("end")

    page.open(f"{site.url}/#/match/{match}/4")
    page.expect_turn(4)
    page.expect_count(".captured", 2)
    page.press(Keys.LEFT)
    page.expect_turn(3)
    page.expect_count(".captured", 0)
    page.click("To the start")
    page.click("One turn on")
    page.expect_turn(1)
    page.find("[type=range]").send_keys(*[Keys.RIGHT] * 5)
    page.expect_turn(6)
    assert page.find(".turn-link").get_attribute("href") == f"{site.url}/#/match/{match}/6"
    page.click("Play")
    page.expect(".result", "bob wins")


@pytest.mark.slow
def test_a_paused_spectator_stays_put_while_the_match_goes_on(page, site):
    clients, match = begin(site)
    play_moves(clients, range(2))
    page.open(f"{site.url}/#/match/{match}")
    page.expect_turn(2)
    page.click("Pause")
    play_moves(clients, range(2, 5))
    page.expect(".turn-link", "Turn 2 of 5")
    page.click("To the latest turn")
    page.expect_turn(5)


@pytest.mark.slow
def test_a_link_reaches_a_turn_beyond_the_first_page_of_frames(page, site):
    clients = site.seat(["ada", "bob"], "goats", settings={"max_rounds": 300})
    match = play_out(clients)[0]["match"]
    page.open(f"{site.url}/#/match/{match}/555")
    page.expect(".turn-link", "Turn 555 of 600")


def test_what_a_client_says_stays_text(page, site):
    site.connect("cy").send("join", game="goats", table=HOSTILE)
    clients, match = begin(site, [HOSTILE, "bob"])
    clients[0].send("forfeit")

    for view, selector in [
        (f"match/{match}", ".who"),
        ("live", ".rows"),
        ("matches", ".list"),
        ("standings", ".cross"),
        ("play", ".rows"),
    ]:
        page.open(f"{site.url}/#/{view}")
        page.expect(selector, HOSTILE)
        assert page.all("img") == []


@pytest.mark.slow
def test_a_pause_is_shown_for_as_long_as_it_lasts(page, serve, tmp_path):
    site = serve("--db", tmp_path / "evening.db")
    page.open(site.url)
    limit = (site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(*limit, ((tmp_path / "evening.db").stat().st_size, resource.RLIM_INFINITY))
    play_out(site.seat(["ada", "bob"], "goats", settings={"max_rounds": 100}), lambda turn: [])
    page.expect("#trouble", "cannot store results")
    resource.prlimit(*limit, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    page.until(lambda: not page.find("#trouble").is_displayed(), "that play goes on")


@pytest.mark.slow
def test_an_open_match_is_not_continued_by_one_of_the_next_run(page, serve):
    first = serve()
    clients, match = begin(first)
    play_moves(clients, range(1))
    page.open(f"{first.url}/#/match/{match}")
    page.expect_turn(1)
    first.kill()
    clients, _ = begin(serve("--web", first.url.rsplit(":")[-1]), ["cy", "di"])
    play_moves(clients, range(8))
    page.expect("main", "The rest of this match cannot be shown")
    assert page.all(".result") == []


@pytest.mark.slow
def test_a_match_that_begins_again_under_its_id_is_not_joined_to_the_first_attempt(page, site):
    """A tournament does that. Here the page is sent another match's frames instead."""
    clients, match = begin(site)
    clients[0].move(lambda _: ["PLACE", 2, 2])
    page.open(f"{site.url}/#/match/{match}")
    page.expect_turn(1)
    others, other = begin(site, ["cy", "di"])
    play_moves(others, range(8))
    page.driver.execute_script(
        "const [own, other] = arguments, real = fetch;"
        "window.fetch = (path, options) => real(path.replace(own, other), options);", match, other)
    page.expect("main", "has begun again")
    assert page.all(".result") == []


def test_an_unknown_match_and_a_stopped_referee_are_explained(page, site):
    page.open(f"{site.url}/#/match/999")
    page.expect("main", "This cannot be shown")
    site.stop()
    page.expect("#trouble", "does not answer")


@pytest.mark.parametrize("game, settings", [
    ("cachex", {"size": 15}),
    ("goats", {"players": 5}),
    ("chutes", {"board": [50, 50, 10], "tokens": 8, "die": 1000}),
])
@pytest.mark.slow(keep=1)
def test_the_largest_boards_fit_a_phone(page, site, game, settings):
    ada = site.connect("W" * 64)
    ada.send("join", game=game, settings=settings, against=["random"], untimed=True)
    match = ada.ready()["match"]
    ada.move()
    page.resize(360, 700)
    for view, selector in [(f"match/{match}", ".panels svg"), ("live", ".panels svg")]:
        page.open(f"{site.url}/#/{view}")
        page.find(selector)
        assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 360
