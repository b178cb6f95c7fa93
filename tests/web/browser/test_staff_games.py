"""Games that staff write, watched and played by click."""

import json

import pytest
from harness.games import AUCTION, FOUR, write_game
from harness.programs import play, referee
from selenium.webdriver.common.keys import Keys
from test_playing import click_to_the_end, expect_scores, only_record, sit_down

MARKUP = "<img src=x>"
PATHS = f"""
    def legal(self):
        return [[[0, 1], [1, 1]], [[0, 1], [1, 1], [2, 0]], [[0, 1], [1, 0]], [[1, 1], [0, 1]],
                [[0, 0]], {MARKUP!r}]

    def cells(self, action):
        return action if isinstance(action, list) else []

    def state(self, seat):
        return {{{MARKUP!r}: {MARKUP!r}}}

    def board(self):
        rows = [[None, {{"seat": 0}}, ""], ["", {{"seat": 1, "text": "K"}}, {MARKUP!r}], ["", ""]]
        return {{"grid": "hex", "rows": rows}}
"""


def face_bob(page, site, game, **settings):
    """Bob has the first move."""
    bob = site.connect("bob")
    bob.send("join", game=game, settings=settings, untimed=True)
    bob.expect("waiting")
    sit_down(page, site, game=game, opponent="", **settings)
    bob.ready()
    return bob


def answer_to(bob):
    """Gives the person's last action."""
    turn = bob.expect("turn")
    bob.send("action", turn=turn["turn"], action=turn["legal"][0])
    return turn["events"][-1]["action"]


def shown(page, name, within=".board"):
    """A field of the state, or None."""
    rows = [row.text.split("\n") for row in page.all(f"{within} .state > div")]
    return next((row[1] for row in rows if row[0] == name), None)


def test_a_grid_is_played_by_clicking_its_cells_and_then_watched(page, serve):
    site = serve(FOUR)
    sit_down(page, site, game="four", opponent="random", width=5, height=4)
    page.expect_count(".cell", 20)
    page.click("Row 3, column 2")
    page.expect_turn(2)
    click_to_the_end(page, "polygon.choice")

    record = only_record(page, site)
    assert record["events"][0]["action"] == 2
    expect_scores(page, record)
    page.open(f"{site.url}/#/match/{record['match']}/1")
    page.expect(".moves", "drops a disc in column 2")
    page.expect_count(".board circle", 1)
    assert page.all(".score") == []


@pytest.mark.slow
def test_a_player_sees_its_own_hand_and_a_spectator_none(page, serve):
    site = serve(AUCTION)
    bob = face_bob(page, site, "auction", cards=3)
    hand = page.until(lambda: shown(page, "hand", ".own"), "the hand").split(", ")
    bob.move()
    page.expect_count("button.choice", 3)
    assert [one.text for one in page.all("button.choice")] == [f"bid {card}" for card in hand]
    page.click(f"bid {hand[1]}")
    page.expect(".own", "as it was after turn 1")
    assert answer_to(bob) == {"bid": None}
    page.expect(".call", "Your turn")
    page.reload()
    page.until(lambda: shown(page, "hand") == f"{hand[0]}, {hand[2]}", "the rest of the hand")

    page.find(".match-heading a").click()
    page.expect(".view-match .moves", "lays a card face down")
    assert shown(page, "cards held") == "1, 2"
    assert "hand" not in page.find(".board").text
    page.click("Your turn")
    page.click(f"bid {hand[0]}")
    answer_to(bob)
    page.click(f"bid {hand[2]}")
    page.find(".result")
    expect_scores(page, only_record(page, site))


@pytest.mark.slow
def test_cells_are_clicked_in_order_and_text_stays_text(page, serve, tmp_path):
    bob = face_bob(page, serve(write_game(tmp_path, PATHS)), "counting")
    bob.move()
    page.expect_count("polygon.choice", 2)
    assert len(page.all(".cell")) == 7
    assert [one.text for one in page.all("button.choice")] == ["(0, 0)", MARKUP]
    page.click("Row 1, column 1")
    page.click("Start again")
    for label in ("Row 0, column 1", "Row 1, column 1", "(0, 1), (1, 1)"):
        page.click(label)
    assert answer_to(bob) == [[0, 1], [1, 1]]

    page.find(".choice:focus")
    page.driver.execute_script("arguments[0].focus()", page.all("polygon.choice")[-1])
    page.press(Keys.UP, Keys.ENTER, Keys.LEFT, Keys.ENTER)
    assert answer_to(bob) == [[0, 1], [1, 0]]

    page.find(".board summary").click()
    page.click(MARKUP)
    page.find(".result")
    assert shown(page, MARKUP) == MARKUP
    page.expect(".panels", MARKUP)
    assert page.all("img") == []


@pytest.mark.slow
def test_one_of_thousands_of_actions_is_found_on_a_phone(page, serve, tmp_path):
    game = write_game(tmp_path, """
        def legal(self):
            return [["put", a, b] for a in range(70, 0, -1) for b in range(70, 0, -1)]
    """)
    page.resize(390, 800)
    bob = face_bob(page, serve(game), "counting")
    bob.move()
    page.expect(".controls", "60 of 4,900 moves")
    assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 390
    page.find(".controls input").send_keys("put 1 2")
    page.expect(".controls", "11 of 4,900 moves")
    page.press(Keys.TAB, Keys.ENTER)
    assert answer_to(bob) == ["put", 1, 2]


@pytest.mark.slow
def test_the_form_has_every_kind_of_setting_and_remembers_it(page, serve, tmp_path):
    site = serve(write_game(tmp_path, """
        settings = {"rate": 0.5, "wraps": False, "motto": "go", "table": ["round", "square"]}
    """))
    page.open(f"{site.url}/#/play")
    page.fill(name="ada", game="counting", players=3, rate=0.125, wraps="true", motto="12")
    page.find("#setting-table").send_keys("square")
    page.find("form .primary").click()
    click_to_the_end(page, "button.choice")
    assert only_record(page, site)["settings"] == {
        "players": 3, "rate": 0.125, "wraps": True, "motto": "12", "table": "square"}

    page.click("Another game")
    kept = [control.get_property("value") for control in page.all("[name=table]")]
    assert kept == ["", "square"]


@pytest.mark.slow
@pytest.mark.parametrize("game, title, part", [
    (FOUR, "Four in a Row", ".cell"), (AUCTION, "Auction", ".state")])
def test_a_report_and_a_replay_need_no_rules(page, tmp_path, game, title, part):
    results, report, replay = (tmp_path / name for name in ("class.db", "report.html", "one.html"))
    referee("tournament", game, "a=random", "b=random", "--db", results)
    referee("report", results, "--out", report)
    page.open(report.as_uri())
    page.find(".standings")
    page.click("Matches")
    page.find(".list a").click()
    page.expect(".match-heading", title)
    page.find(part)

    record = play(game, "random", "random")
    referee("replay", "-", "--html", replay, input=json.dumps(record))
    page.open(replay.as_uri())
    page.expect(".match-heading", title)
    page.press(Keys.END)
    page.find(".result")
    expect_scores(page, record)
    assert "hand" not in page.find(".board").text
