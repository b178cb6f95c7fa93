"""Who may do and see what in a contest, and its limits."""

import concurrent.futures
import json

import pytest
from harness.contest import IS_CHECK, basic, bot
from harness.tournaments import wait_for

BROKEN = b"no bot"


def sign_in(contest, name):
    response, _ = contest.site.request("POST", "/api/session", None, basic(name))
    cookie, *attributes = response.getheader("Set-Cookie").split("; ")
    assert {"HttpOnly", "SameSite=Strict", "Max-Age=43200"} <= set(attributes)
    return {"Cookie": cookie}


def test_nobody_reaches_another_teams_files(start):
    contest = start()
    contest.send("ann", BROKEN, file="a.txt")
    for path in ("/api/submissions/1", "/api/submissions/1/file"):
        contest.get(None, path, status=401)
        contest.get("cy", path, status=404)
        contest.get("cy", path, status=403, team="Owls")
        contest.get("bo", path)
        contest.get("dee", path)
    contest.get("cy", "/api/team", status=403, team="Owls")
    contest.post("cy", "/api/submissions", status=404, **{"from": 1})
    contest.post("cy", "/api/submissions", BROKEN, status=403, file="a.py", team="Owls")
    contest.get("cy", "/api/staff", status=403)
    for action in ("pause", "resume", "withdraw", "roster"):
        contest.post("cy", f"/api/staff/{action}", status=403, team="cy")


@pytest.mark.slow
def test_unrated_games_show_each_team_only_its_own_logs_and_causes(start):
    contest = start()
    contest.post("dee", "/api/staff/pause")
    contest.hand_in("ann", bot(f"turn.legal[0] if {IS_CHECK} else secret", "owl"))
    contest.hand_in("cy", bot(name="cy"))
    contest.post("dee", "/api/staff/resume")
    contest.post("cy", "/api/games", status=404, against="cy")
    match = contest.post("cy", "/api/games", status=202, against="owls")["matches"][0]
    contest.rest()
    wait_for(lambda: not contest.get("cy", "/api/team")["games_asked"])
    contest.rest()
    for who, sees_it in (("ann", True), ("dee", True), ("cy", False), (None, False)):
        parts = ("", "/frames", "/record", "/logs") if who else ("", "/frames", "/record")
        seen = json.dumps([contest.get(who, f"/api/matches/{match}{part}") for part in parts])
        assert ("secret" in seen, "owl thinks" in seen) == (sees_it, sees_it)
    assert "cy thinks" in contest.get("cy", f"/api/matches/{match}/logs")["seats"][0]["log"]
    assert contest.get(None, f"/api/matches/{match}/record")["seed"]
    assert contest.get(None, f"/api/matches/{match}/frames")["counts"] is False


@pytest.mark.slow
def test_a_seed_is_secret_while_its_other_rotation_is_played(start):
    contest = start()
    stalls_as_blue = f"turn.legal[0] if {IS_CHECK} or turn.seat == 0 else input()"
    contest.hand_in("cy", bot(stalls_as_blue.replace("input()", "__import__('time').sleep(99)")))
    first = contest.post("cy", "/api/games", status=202, against="house:random")["matches"][0]
    wait_for(lambda: contest.site.get("/api/matches")["total"] == 1)
    assert contest.get("cy", f"/api/matches/{first}/record")["seed"] is None
    assert contest.get("dee", f"/api/matches/{first}/record")["seed"]
    contest.post("cy", "/api/games", status=429, against="house:random")


@pytest.mark.slow
@pytest.mark.parametrize("line", ['#include "{}"', '__asm__(".incbin \\"{}\\"");'])
def test_a_compiler_reads_neither_the_roster_nor_the_results(start, line):
    contest = start()
    for path in (contest.db, contest.folder / "roster.csv"):
        source = f"{line.format(path)}\nint main(void) {{ return 0; }}\n"
        problem = contest.hand_in("cy", source.encode(), "rejected", file="bot.c")["problem"]
        assert "does not compile" in problem and "pw-ann" not in problem


def test_a_session_ends_and_no_other_site_uses_it(start):
    contest = start()
    cookie = sign_in(contest, "ann")
    assert contest.get(cookie, "/api/contest")["you"] == {
        "name": "ann", "team": "Owls", "staff": False}
    for proof in (cookie, basic("ann")):
        for foreign in ({"Origin": "http://other.example"}, {"Origin": "null"},
                        {"Sec-Fetch-Site": "same-site"}):
            contest.post({**proof, **foreign}, "/api/submissions", BROKEN, status=403, file="a.py")
    contest.post(cookie, "/api/session", status=401)
    contest.send(cookie, BROKEN, file="a.txt")
    contest.post(cookie, "/api/session/end")
    contest.get(cookie, "/api/team", status=401)

    cookie = sign_in(contest, "ann")
    roster = contest.folder / "roster.csv"
    roster.write_text(roster.read_text().replace("pw-ann", "new"))
    contest.post("dee", "/api/staff/roster")
    contest.get(cookie, "/api/team", status=401)


@pytest.mark.slow
def test_wrong_passwords_are_tried_one_at_a_time(start):
    contest = start()

    def guess(number):
        headers = basic("ann", f"guess {number}")
        return contest.site.request("POST", "/api/submissions?file=a.py", BROKEN, headers)[0].status

    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        assert set(pool.map(guess, range(8))) == {401, 429}
    contest.get("ann", "/api/team")


def test_bad_uploads_are_refused(start):
    contest = start()
    for name in ("", "..", "a\nb.py", "x" * 300):
        contest.post("cy", "/api/submissions", BROKEN, status=400, file=name)
    contest.post("cy", "/api/submissions", b"", status=400, file="a.py")
    form = {**basic("cy"), "Content-Type": "multipart/form-data; boundary=x"}
    contest.post(form, "/api/submissions", BROKEN, status=415, file="a.py")
    announced = {**basic("cy"), "Content-Length": 1 << 40, "Expect": "100-continue"}
    contest.post(announced, "/api/submissions", status=413, file="a.py")
    in_chunks = (bytes(1 << 20) for _ in range(33))
    contest.post("cy", "/api/submissions", in_chunks, status=413, file="a.py")
    assert contest.verdict(contest.send("cy", b"x", file="../up/a.txt"))["file"] == "a.txt"


@pytest.mark.slow
def test_a_team_has_only_so_many_uploads_waiting(start):
    contest = start()
    for _ in range(30):
        contest.send("cy", bot("__import__('time').sleep(99)"))
    refusal = contest.post("cy", "/api/submissions", BROKEN, status=429, file="a.py")
    assert "await their check" in refusal["error"]
    contest.send("dee", BROKEN, team="cy")
    contest.send("ann", BROKEN, file="a.txt")
