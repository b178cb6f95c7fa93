"""A contest, as teams and staff use it in a browser."""

import contextlib
import subprocess
import zipfile

import pytest
from harness.contest import IS_CHECK, ROSTER, Contest, bot
from selenium.webdriver.common.keys import Keys

SIZE = 4
FRAGILE = """\
class Bot:
    def choose(self, turn):
        print("<b>{name}-log</b>")
        if not ({is_check}):
            raise ValueError("{name}-cause")
        return turn.legal[0]
"""

FETCH = """
    const [method, path, done] = arguments;
    fetch(path, {method}).then(async answer => done([answer.status, await answer.text()]));
"""


@pytest.fixture
def start(tmp_path, page):
    with contextlib.ExitStack() as stack:
        def start_contest(*flags):
            contest = Contest(tmp_path, "cachex", "--size", SIZE, *flags)
            stack.enter_context(contextlib.closing(contest))
            page.open(f"http://127.0.0.1:{contest.site.port}/")
            return contest
        yield start_contest


def sign_in(page, name, password=None):
    page.fill(name=name, password=password or f"pw-{name}")
    page.press(Keys.ENTER)
    page.expect(".contest-strip", f"Signed in as {name}")


def sign_out(page):
    page.click("Sign out")
    page.find("[name=password]")


def upload(page, path, content=None):
    if content is not None:
        path.write_bytes(content)
    page.find("[name=file]").send_keys(str(path))
    page.click("Upload")


def fetch(page, path, method="GET"):
    """The status and the text that a script on the page would get, with the page's cookie."""
    return page.driver.execute_async_script(FETCH, method, path)


def links(page):
    return [link.text for link in page.all("#navigation a")]


def fits_a_phone(page):
    page.resize(360, 740)
    return page.driver.execute_script(
        "return [document.documentElement, ...document.querySelectorAll('.scroller')]"
        ".every(one => one.scrollWidth <= one.clientWidth)")


def fragile(name):
    return FRAGILE.format(name=name, is_check=IS_CHECK).encode()


def fail_then_pass(page, folder, name):
    sign_in(page, name)
    upload(page, folder / f"{name}-first.py", bot(f"{name}_typo"))
    page.expect(".check .printout", f"name '{name}_typo' is not defined")
    page.expect(".check", "It was not accepted. The team has no bot on the ladder.")
    upload(page, folder / f"{name}-second.py", fragile(name))
    page.expect(".check", "It passed the check. It now plays for the team.")


def test_two_teams_reach_the_ladder_and_not_each_other(page, start, tmp_path):
    contest = start()
    page.find("[name=password]")
    assert links(page) == ["Sign in", "Live", "Standings", "Matches"]
    fail_then_pass(page, tmp_path, "ann")
    sign_out(page)
    assert "ann-" not in page.driver.page_source
    fail_then_pass(page, tmp_path, "cy")
    page.expect(".standing", "of 2")
    page.find(".chart polyline")
    assert fits_a_phone(page)
    page.click("Standings")
    page.expect(".standings th", "Owls")
    assert page.expect(".standings th", "your team").text.startswith("cy")

    contest.rest()
    forfeit = {team: contest.get(None, "/api/matches", name=team, verdict="crash")["matches"][0]
               for team in ("Owls", "cy")}
    check_own_log(page, forfeit["cy"]["match"], "cy")
    check_out_of_reach(page, forfeit["Owls"]["match"], "ann", "Owls", (1, 2))
    sign_out(page)
    sign_in(page, "bo")  # a partner
    check_own_log(page, forfeit["Owls"]["match"], "ann")
    check_out_of_reach(page, forfeit["cy"]["match"], "cy", "cy", (3, 4))

    sign_out(page)
    for path in ("team", "submissions/1/file", f"matches/{forfeit['Owls']['match']}/logs"):
        assert fetch(page, f"api/{path}")[0] == 401


def go(page, place):
    page.driver.execute_script("location.hash = arguments[0]", place)


def check_own_log(page, match, name):
    go(page, f"#/match/{match}")
    page.expect(".logs", f"ValueError: {name}-cause")
    page.expect(".logs", f"<b>{name}-log</b>")


def check_out_of_reach(page, match, name, team, submissions):
    go(page, f"#/match/{match}")
    page.expect(".match-heading", match)
    page.expect(".logs", "There is no log")
    seen = [page.driver.page_source]
    go(page, f"#/team/{team}")
    page.expect(".view .trouble", "only staff may do that")
    go(page, "#/staff")
    page.expect(".check", "It now plays")
    seen.append(page.driver.page_source)
    for path in ("overview", "contest", "team", "matches", "standings/cachex", f"matches/{match}",
                 *(f"matches/{match}/{part}" for part in ("frames", "record", "logs"))):
        status, text = fetch(page, f"api/{path}")
        assert status == 200, path
        seen.append(text)
    assert [text for text in seen if f"{name}-" in text or f"{name}_typo" in text] == []
    for number in submissions:
        assert fetch(page, f"api/submissions/{number}")[0] == 404
        assert fetch(page, f"api/submissions/{number}/file")[0] == 404
        assert fetch(page, f"api/submissions?from={number}", "POST")[0] == 404
        assert fetch(page, f"api/submissions/{number}/file?team={team}")[0] == 403
    assert fetch(page, "api/staff")[0] == 403


@pytest.mark.slow
def test_a_team_chooses_a_bot_puts_one_back_and_asks_for_games(page, start, tmp_path):
    name = "Zoë O'Neil"
    (tmp_path / "roster.csv").write_text(ROSTER + f"{name},pässword,<i>A & B</i>,\n")
    start("greedy", "--closes", "2100-01-01 12:00 +00:00")
    page.expect(".contest-strip", "Uploads close in")
    page.fill(name=name, password="wrong")
    page.press(Keys.ENTER)
    page.expect(".status", "Not signed in: that name or password is wrong.")
    sign_in(page, name, "pässword")
    page.expect(".rating h1", "<i>A & B</i>")
    upload(page, tmp_path / "empty.py", b"")
    page.expect(".status", "Not uploaded: the file is empty.")

    with zipfile.ZipFile(tmp_path / "a&b #1.zip", "w") as archive:
        archive.writestr("first.py", bot())
        archive.writestr("last.py", bot("turn.legal[-1]", "last"))
    upload(page, tmp_path / "a&b #1.zip")
    page.expect(".check button", "last").send_keys(Keys.ENTER)
    page.expect(".check", "It now plays")
    page.expect(".check h2", "Upload 2: a&b #1.zip, last")
    page.expect(".list", "Won ")

    page.expect("summary", "From a terminal").click()
    with zipfile.ZipFile(tmp_path / "bot.zip", "w") as archive:
        archive.writestr("bot.py", bot())
    line = page.expect("details pre", "curl").get_attribute("textContent")
    subprocess.run(f"{line} --noproxy '*' --fail", shell=True, cwd=tmp_path, check=True,
                   input="pässword\n".encode(), capture_output=True, start_new_session=True)
    page.expect(".check h2", "Upload 3: bot.zip playing")
    page.click("Put back upload 2")
    page.expect(".check h2", "Upload 4: a&b #1.zip, last playing")

    page.fill(against="house:random")
    page.click("Ask for games")
    page.click("Watch game 2")
    page.expect(".result", "Not in the standings")
    page.expect(".logs", "last thinks")


@pytest.mark.slow
def test_after_the_close_only_staff_upload(page, start, tmp_path):
    start("--closes", "2001-01-01 12:00 +00:00")
    sign_in(page, "cy")
    page.expect(".contest-strip", "Uploads closed on")
    assert not page.find("[name=file]").is_displayed()
    sign_out(page)
    sign_in(page, "dee")
    page.click("cy")
    upload(page, tmp_path / "late.py", b"not Python")
    page.expect(".check", "It was not accepted")
    page.expect(".check", "By dee")


@pytest.mark.slow
def test_staff_read_pause_withdraw_and_add_to_the_roster(page, start, tmp_path):
    contest = start("greedy")
    contest.hand_in("ann", fragile("ann"))
    contest.rest()
    sign_in(page, "dee")
    assert links(page) == ["Staff", "Live", "Standings", "Matches"]
    page.expect(".view-staff", "2 teams, 1 with a bot")
    page.expect(".view-staff", "The results file has")
    page.expect(".view-staff", "No upload is waiting")
    assert fits_a_phone(page)

    page.click("Pause")
    page.expect("#trouble", "paused")
    assert contest.get(None, "/api/contest")["paused"]
    page.click("Resume")
    page.until(lambda: not page.find("#trouble").is_displayed(), "that play goes on")

    (tmp_path / "roster.csv").write_text(ROSTER + "cy,twice,,\n")
    page.click("Read the roster again")
    page.expect(".status", "The old roster stays")
    (tmp_path / "roster.csv").write_text(ROSTER + "eve,pw-eve,Larks,\n")
    page.click("Read the roster again")
    page.expect(".status", "The roster now has 5 names.")
    page.fill(search="EVE")
    page.expect_count(".list tbody tr", 1)
    page.expect(".list tbody tr", "Larks")

    page.click("Forfeits and their logs")
    page.find(".list a").click()
    page.expect(".logs", "ValueError: ann-cause")

    page.click("Staff")
    page.click("Withdraw Owls")
    page.driver.switch_to.alert.accept()
    page.expect(".view-staff", "3 teams, 0 with a bot")
    assert "Owls" not in contest.standings()
    page.click("Owls")
    page.expect(".check", "Staff have withdrawn it")
    page.click("Put back upload 1")
    page.expect(".check", "It now plays")
    assert "Owls" in contest.rest()

    # The session ends with its password.
    (tmp_path / "roster.csv").write_text(ROSTER.replace("pw-dee", "new"))
    contest.post("dee", "/api/staff/roster")
    page.find("[name=password]")
    assert not page.all(".check")
