"""The list of matches is filtered over the whole file."""

import contextlib
import sqlite3
import urllib.parse

from harness.site import Site

ODD = "o'Néil & 100%_\"); --"


def search(site, **query):
    return site.get(f"/api/matches?{urllib.parse.urlencode(query)}")


def found(site, **query):
    answer = search(site, **query)
    assert answer["total"] == len(answer["matches"])
    return [" ".join(match["players"]) for match in answer["matches"]]


def play_three(site):
    for names, game in [(["ada", ODD], "cachex"), (["adam", "bob"], "cachex"),
                        (["bob", "ada"], "goats")]:
        finished = site.get("/api/overview")["finished"]
        clients = site.daemon.begin(names, game)
        clients[0].send("forfeit")
        clients[1].play_out()
        for client in clients:
            client.close()
        site.overview(lambda now: now["finished"] > finished)


def test_matches_are_found_by_name_opponent_game_and_verdict(serve):
    site = Site.of(serve("--web", 0))
    play_three(site)
    assert found(site, name="ADA") == ["bob ada", f"ada {ODD}"]
    assert found(site, name=ODD.upper().replace("É", "E\u0301")) == [f"ada {ODD}"]
    assert found(site, name="ada", against="bob") == ["bob ada"]
    assert found(site, against="adam") == ["adam bob"]
    assert found(site, name="bob", game="cachex") == ["adam bob"]
    assert found(site, name="bob", verdict="forfeit") == ["bob ada"]
    assert len(found(site, verdict="resigned", name="")) == 3
    for nothing in [{"name": "%"}, {"name": "ad"}, {"name": "ada", "against": "ada"},
                    {"verdict": "crash"}, {"game": "' OR 1 --"}]:
        assert found(site, **nothing) == []
    site.get("/api/matches?name=%ff", 400)


def test_a_filter_counts_and_pages_through_a_large_file(serve, tmp_path):
    db = tmp_path / "evening.db"
    daemon = serve("--web", 0, "--db", db)
    play_three(Site.of(daemon))
    daemon.stop()
    with contextlib.closing(sqlite3.connect(db)) as file, file:
        for copy in range(3, 6000, 3):
            file.execute("INSERT INTO matches SELECT number + ?1, id || '-' || ?1, game, reason, "
                         "dice_group, counts FROM matches WHERE number <= 3", [copy])
            file.execute("INSERT INTO seats SELECT match + ?, seat, entry, rank, verdict, "
                         "score_thousandths FROM seats WHERE match <= 3", [copy])
            file.execute("INSERT INTO records SELECT match + ?, record FROM records "
                         "WHERE match <= 3", [copy])
    site = Site.of(serve("--web", 0, "--db", db))
    assert search(site, verdict="forfeit", limit=0)["total"] == 6000
    last = search(site, name="ada", **{"from": 3997})
    assert last["total"] == 4000
    assert [match["game"] for match in last["matches"]] == ["cachex", "goats", "cachex"]
