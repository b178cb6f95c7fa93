"""The web API of `referee tournament`."""

import contextlib
import json
import signal

from harness.client import Client
from harness.site import watched_tournament

SECRET = "the-secret-of-the-draw"


def tournament(*arguments, **options):
    return watched_tournament("cachex", "--size", 3, "--seed", SECRET, *arguments, **options)


def test_a_hosted_tournament_is_watched_without_a_results_file():
    with tournament("greedy", "random", "--rounds", 5000, "--jobs", 1, status=1) as started:
        process, site, _ = started
        now = site.overview(lambda now: now["finished"] >= 2 and now["live"])
        assert (now["play"], now["title"], now["standings"]) == (None, None, ["cachex"])
        assert (now["tournament"]["total"], now["tournament"]["absent"]) == (10000, [])
        site.post("/api/channels", "{}", 403)
        shown = [now, site.get("/api/standings/cachex"), site.get("/api/matches")]
        for match in (now["live"][0]["match"], shown[2]["matches"][0]["match"]):
            shown += [site.get(f"/api/matches/{match}"), site.get(f"/api/matches/{match}/frames")]
        shown.append(site.get(f"/api/matches/{match}/record"))
        assert SECRET not in json.dumps(shown)
        process.send_signal(signal.SIGINT)


def test_the_absent_are_named_and_the_final_standings_are_seen(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,password\nada,open-sesame\n")
    flags = ("--listen", "127.0.0.1:0", "--roster", roster, "--db", tmp_path / "cup.db")
    with tournament("random", *flags) as (process, site, port):
        now = site.get("/api/overview")
        assert now["tournament"] == {"game": "cachex", "played": 0, "total": 2, "absent": ["ada"]}
        assert (now["play"], now["title"]) == ({"port": port, "roster": True}, "cup.db")
        with contextlib.closing(Client(("127.0.0.1", port))) as ada:
            ada.hello("ada", password="open-sesame")
            for _ in range(2):
                site.overview(lambda now: now["tournament"]["absent"] == [])
                ada.send("join", game="cachex")
                ada.play_out()
        site.overview(lambda now: now["finished"] == now["tournament"]["played"] == 2)
        assert site.get("/api/standings/cachex")["games"] == 2
        # Too late to stop it: the tournament still counts as finished.
        process.send_signal(signal.SIGINT)
