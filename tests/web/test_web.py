"""The web API of `referee serve`: watching, refusals and spectators who misbehave."""

import json
import signal
import socket
import struct

import pytest
from harness.daemon import play_out
from harness.programs import ROOT, referee
from harness.site import Site
from harness.tournaments import wait_for

PAGE = ROOT / "referee" / "web" / "page"


@pytest.fixture
def site(serve):
    return Site.of(serve("--web", 0))


def finish(site, game="cachex", names=("ada", "bob"), **join):
    """Plays a match, and returns its id and its events."""
    clients = site.daemon.seat(names, game, **join)
    play_out(clients)
    start = next(message for message in clients[0].received if message["type"] == "start")
    for client in clients:
        client.hang_up()
    return start["match"], clients[0].events()


def test_the_page_and_the_guest_are_built_in(site):
    listed = (PAGE / "files.txt").read_text().split()
    for path, files, kind in [
        ("/", [PAGE / "index.html"], "text/html"),
        ("/page.css", [PAGE / name for name in listed if name.endswith(".css")], "text/css"),
        ("/page.js", [PAGE / name for name in listed if name.endswith(".js")], "text/javascript"),
        ("/guest.py", [ROOT / "client" / "guest" / "guest.py"], "text/plain"),
    ]:
        response, body = site.request("GET", path)
        assert body == b"".join(file.read_bytes() for file in files)
        assert response.getheader("Content-Type").startswith(kind)
    assert "attachment" in response.getheader("Content-Disposition")


def test_the_overview_shows_who_waits_and_who_plays(site):
    empty = site.get("/api/overview")
    assert empty["play"] == {"port": site.daemon.port, "roster": False}
    assert (empty["title"], empty["tournament"], empty["finished"]) == (None, None, 0)
    cachex = next(game for game in empty["games"] if game["name"] == "cachex")
    assert cachex["settings"][0].items() >= {"name": "size", "default": 8, "most": 15}.items()
    assert cachex["house_bots"][0]["name"] == "random"

    site.daemon.begin(["ada", "bob"], "cachex")
    site.daemon.begin(["cy", "di"], "cachex")
    for name in ("eve", "fay"):
        client = site.daemon.connect(name)
        client.send("join", game="goats", settings={"players": 3}, table="lab")
        client.expect("waiting")
    now = site.overview(lambda now: now["waiting"] and len(now["waiting"][0]["players"]) == 2)
    assert [match["players"] for match in now["live"]] == [["ada", "bob"], ["cy", "di"]]
    assert now["live_total"] == 2
    [table] = now["waiting"]
    assert (table["players"], table["table"], table["needs"]) == (["eve", "fay"], "lab", 1)


def test_a_live_match_keeps_its_seed_until_it_is_over(site):
    red, blue = site.daemon.begin(["ada", "bob"], "cachex", settings={"size": 3})
    red.move()
    turn = blue.expect("turn")
    match = site.get(f"/api/matches/{red.match}")
    assert (match["players"], match["settings"]) == (["ada", "bob"], {"size": 3})
    live = site.get(f"/api/matches/{red.match}/frames")
    assert (live["total"], live["result"], live["seed"]) == (2, None, None)
    assert (live["open"]["turn"], live["open"]["seat"]) == (2, 1)
    assert live["frames"][0]["event"] is None
    assert live["frames"][1]["scene"] == {"last": [0, 0]}
    assert live["frames"][1]["text"] == "places at (0, 0)"
    assert live["frames"][1]["ms"] >= 0
    site.get(f"/api/matches/{red.match}/record", 404)
    shown = json.dumps([match, live, site.get("/api/overview")])

    blue.send("action", turn=2, action=turn["legal"][0])
    end = play_out([red, blue])[0]
    # At once, so before the match has reached the file.
    over = site.get(f"/api/matches/{red.match}/frames")
    record = site.get(f"/api/matches/{red.match}/record")
    assert over["frames"][:2] == live["frames"]
    assert (over["result"], over["open"], over["seed"]) == (end["result"], None, record["seed"])
    assert len(over["frames"][-1]["scene"]["chain"]) >= 3
    assert not any(secret in shown for secret in (record["seed"], red.session, blue.session))


@pytest.mark.parametrize("game", ["cachex", "goats", "chutes"])
def test_a_match_looks_the_same_from_the_file(serve, tmp_path, game):
    flags = ("--web", 0, "--db", tmp_path / "evening.db", "--seed", "fixed")
    first = Site.of(serve(*flags))
    id, events = finish(first, game, settings={} if game == "cachex" else {"players": 2})
    match, frames = first.get(f"/api/matches/{id}"), first.frames(id)
    record = first.get(f"/api/matches/{id}/record")
    first.daemon.stop()
    assert [frame["event"] for frame in frames[1:]] == events
    assert (frames[-1]["state"], match["setup"]) == (record["state"], record["setup"])
    if game == "goats":
        assert match["scene"]["mountains"][0] == {"number": 5, "steps": 4}
        assert match["scene"]["bonuses"] == [15, 12, 9, 6]
    if game == "chutes":
        assert set(match["scene"]["pots"]) == {"treasurePotA", "treasurePotB"}
        for frame in frames[1:]:
            assert ("pot" in frame["scene"]) == (frame["event"].get("treasure", 0) > 0)

    second = Site.of(serve(*flags))
    assert second.get("/api/overview")["title"] == "evening.db"
    assert second.get(f"/api/matches/{id}") == match
    assert second.frames(id, limit=7) == frames


def test_a_long_match_is_paged_from_any_frame(site):
    settings = {"players": 2, "die": 2, "max_rounds": 3000, "board": [100, 100, 1]}
    id, events = finish(site, "chutes", settings=settings)
    assert len(json.dumps(events)) > 300_000
    assert len(site.get(f"/api/matches/{id}/frames?limit=9999")["frames"]) == 500
    frames = site.frames(id)
    assert [frame["event"] for frame in frames[1:]] == events
    for start in (*range(60, 100), len(events)):
        page = site.get(f"/api/matches/{id}/frames?from={start}&limit=1")
        assert page["frames"] == [frames[start]]
    beyond = site.get(f"/api/matches/{id}/frames?from=999999")
    assert beyond["frames"] == [] and beyond["result"]


def test_the_list_and_the_standings_follow_the_file(serve, tmp_path):
    db = tmp_path / "evening.db"
    site = Site.of(serve("--web", 0, "--db", db))
    site.get("/api/standings/cachex", 404)
    newest_first = []
    for count in (1, 2, 3):
        id, _ = finish(site, settings={"size": 3}, untimed=count == 3)
        newest_first.insert(0, (id, count != 3))
        now = site.overview(lambda now: now["finished"] == count)
    assert now["standings"] == ["cachex"]
    listed = site.get("/api/matches")["matches"]
    assert [(m["match"], m["counts"]) for m in listed] == newest_first
    assert listed[0]["players"] == ["ada", "bob"] and len(listed[0]["winners"]) == 1
    page = site.get("/api/matches?from=1&limit=1")
    assert page == {"total": 3, "from": 1, "matches": listed[1:2]}
    assert site.get("/api/matches?from=3")["matches"] == []
    printed = json.loads(referee("standings", db, "--json", "--cross").stdout)
    served = site.get("/api/standings/cachex")
    assert [row.pop("shown")["wins"] for row in served["standings"]] == ["2.00", "0.00"]
    assert served.items() >= printed.items()

    finish(site, settings={"size": 3})
    later = site.overview(lambda later: later["finished"] == 4)
    assert later["revision"] != now["revision"]
    assert site.get("/api/standings/cachex")["games"] == 3


def test_the_temporary_file_goes_with_the_referee(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    site = Site.of(serve("--web", 0))
    finish(site, settings={"size": 3})
    site.overview(lambda now: now["standings"] == ["cachex"])
    assert list(tmp_path.rglob("*.db"))
    site.daemon.stop()
    assert not list(tmp_path.rglob("*.db"))


def test_refusals(site):
    as_json = {"Content-Type": "application/json"}
    own = f"127.0.0.1:{site.port}"
    for status, method, path, headers, body in [
        (404, "GET", "/api/matches/9", {}, None),
        (404, "GET", "/api/matches/%ff%3c/frames", {}, None),
        (404, "GET", "/api/matches//frames", {}, None),
        (404, "GET", "/api/standings/chess", {}, None),
        (404, "GET", "/../meson.build", {}, None),
        (404, "GET", "/api/channels/00", {}, None),
        (404, "POST", "/api/channels/00", as_json, "{}"),
        (400, "GET", "/api/matches?from=-1", {}, None),
        (400, "GET", "/api/matches?limit=", {}, None),
        (400, "GET", "/api/matches/1/frames?from=" + "9" * 30, {}, None),
        (405, "OPTIONS", "/api/channels", {"Origin": "http://other.example"}, None),
        (405, "GET", "/api/channels", {}, None),
        (405, "POST", "/api/overview", as_json, "{}"),
        (413, "POST", "/api/channels", as_json, "x" * 16385),
        (415, "POST", "/api/channels", {"Content-Type": "text/plain"}, "{}"),
        (415, "POST", "/api/channels", {"Content-Type": "text/plain; application/json"}, "{}"),
        (403, "POST", "/api/channels", {**as_json, "Origin": "http://other.example"}, "{}"),
        (403, "GET", "/api/overview", {"Origin": "null"}, None),
        (403, "GET", "/api/overview", {"Origin": "http://127.0.0.1:1"}, None),
        (403, "GET", "/api/overview", {"Host": "other.example"}, None),
        (403, "GET", "/", {"Host": "127.0.0.1.other.example"}, None),
        (403, "GET", "/", {"Host": f"{socket.gethostname()}.other.example"}, None),
        (200, "GET", "/api/overview", {"Origin": f"http://{own}"}, None),
        (200, "GET", "/api/overview", {"Host": "LocalHost:8080"}, None),
        (200, "GET", "/api/overview", {"Host": "[::1]:8080"}, None),
        (200, "GET", "/api/overview", {"Host": socket.gethostname()}, None),
    ]:
        response, answer = site.request(method, path, body, headers)
        assert response.status == status, (method, path, headers)
        assert ("error" in json.loads(answer)) == (status != 200)
        assert "default-src 'none'" in response.getheader("Content-Security-Policy")
        assert response.getheader("X-Content-Type-Options") == "nosniff"
        assert response.getheader("Access-Control-Allow-Origin") is None


def test_a_bad_or_taken_port_is_refused(site):
    serve = ("serve", "--listen", "127.0.0.1:0", "--web")
    assert "give a port" in referee(*serve, "eighty", status=2).stderr
    taken = referee(*serve, site.port, status=1)
    assert "--web" in taken.stderr and taken.stdout == ""


def test_stalled_and_vanished_spectators_hold_up_nobody(site):
    clients = site.daemon.begin(["ada", "bob"], "cachex")
    path = f"/api/matches/{clients[0].match}/frames"
    frames = f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    with site.connect() as stalled, site.connect() as halting, site.connect() as garbled:
        stalled.sendall(b"GET /page.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 300)
        halting.sendall(frames[:20])
        garbled.sendall(b"\x00\xff nonsense\r\n\r\n")
        for _ in range(50):
            with site.connect() as vanishing:
                vanishing.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                vanishing.sendall(frames)
        ends = play_out(clients)
        assert [seat["verdict"] for seat in ends[0]["result"]["seats"]] == ["ok", "ok"]
        assert site.get(path)["result"] == ends[0]["result"]
        site.daemon.stop()


def test_a_browser_plays_a_house_bot(site):
    with site.channel() as browser:
        browser.hello("ada")
        browser.send("join", game="cachex", against=["random"], settings={"size": 4})
        end = browser.play_out()
    assert [seat["verdict"] for seat in end["result"]["seats"]] == ["ok", "ok"]
    assert site.get(f"/api/matches/{browser.match}/frames")["result"] == end["result"]


def test_a_channel_has_one_stream_and_takes_one_line(site):
    with site.channel() as browser:
        site.get(browser.path, 404)
        site.post(browser.path, '{"type":"ping"}\n{"type":"ping"}', 400)
        site.post(browser.path, "", 400)
        site.post(browser.path, '{"type":"ping"}'.ljust(16384))
        browser.expect("pong")
        site.post(browser.path, "nonsense")
        browser.expect_error("bad-message")


def test_brief_streams_end_by_themselves_and_lose_no_line_between_them(site):
    path = "/api/channels/" + site.post("/api/channels", "{}")["channel"]

    def listen():
        response, body = site.request("GET", f"{path}?brief=1")
        assert response.status == 200
        return body

    assert listen() == b":\n\n"
    for _ in range(2):
        site.post(path, '{"type":"ping"}')
        assert listen() == b'data: {"type":"pong"}\n\n'
    site.post(path, '{"type":"hello","protocol":2}')
    assert b"bad-protocol" in listen()
    wait_for(lambda: site.request("GET", f"{path}?brief=1")[0].status == 404)


def test_a_browser_is_under_the_roster_and_the_limits(serve, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,password\nada,open-sesame\n")
    site = Site.of(serve("--web", 0, "--roster", roster, "--max-per-address", 2))
    assert site.get("/api/overview")["play"]["roster"]
    with site.channel() as ada, site.channel() as stranger, site.channel() as third:
        third.expect_error("limit")
        third.expect_closed()
        ada.hello("ada", password="open-sesame")
        stranger.send("hello", protocol=1, name="eve", password="guess")
        stranger.expect_error("bad-password")
        stranger.expect_closed()
    assert "sesame" not in json.dumps(site.get("/api/overview")) + site.daemon.stop()


def test_a_browser_that_vanishes_can_resume(site):
    with site.channel() as first:
        first.hello("ada")
        first.send("join", game="cachex", against=["random"], untimed=True)
        first.ready()
        first.expect("turn")
    wait_for(lambda: site.request("POST", first.path, '{"type":"pong"}')[0].status == 404)
    with site.channel() as second:
        second.hello("ada", session=first.session)
        assert second.play_out()["result"]["seats"][0]["verdict"] == "ok"


def test_a_stop_ends_the_streams_after_their_last_line(site):
    site.post("/api/channels", "{}")
    with site.channel() as idle, site.channel() as playing:
        playing.hello("ada")
        playing.send("join", game="cachex", against=["random"])
        playing.ready()
        playing.expect("turn")
        site.daemon.stop()
        assert playing.expect("end")["result"]["reason"] == "void"
        for browser in (idle, playing):
            browser.expect_error("shutting-down")
            browser.expect_closed()


def test_a_match_can_be_watched_while_the_referee_drains(site):
    clients = site.daemon.begin(["ada", "bob"], "cachex", settings={"size": 3})
    site.daemon.process.send_signal(signal.SIGTERM)
    assert site.overview(lambda now: now["play"] is None)["live_total"] == 1
    play_out(clients)
    site.daemon.process.wait()
