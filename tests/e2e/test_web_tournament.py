"""The web API of `referee tournament`."""

import contextlib
import json
import signal
import subprocess

from harness.client import Client
from harness.programs import PATIENCE_SECONDS, REFEREE, assert_no_sanitizer_report
from harness.site import Site

SECRET = "the-secret-of-the-draw"


@contextlib.contextmanager
def tournament(*arguments, status=0):
    """Yields the process, its site and the port for bots, and then awaits its end."""
    command = [REFEREE, "tournament", "cachex", "--size", 3, "--seed", SECRET, "--web", 0]
    with subprocess.Popen(
        [str(word) for word in (*command, *arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            port = None
            while (line := process.stderr.readline()) and not line.startswith("web on"):
                if line.startswith("listening on"):
                    port = int(line.rpartition(":")[2])
            yield process, Site(line), port
            log = process.communicate(timeout=PATIENCE_SECONDS)[1]
        finally:
            process.kill()
    assert_no_sanitizer_report(log)
    assert process.returncode == status, log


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
