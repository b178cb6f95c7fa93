"""A match's id and its dice are its own, and so is the name under which somebody is rated."""

import hashlib
import json
import shutil

import pytest
from harness.daemon import play_out
from harness.programs import ROOT, referee
from harness.site import Site
from harness.tournaments import records

HOUSE_NAMES = ["house:greedy", "House:Greedy", "house/greedy", "HOUSE/random", " house:greedy",
               "house:expert:nodes=5"]


@pytest.mark.parametrize("files", [(None, None), ("a.db", "a.db"), ("a.db", "b.db")])
def test_no_id_and_no_dice_come_again_after_a_kill(serve, tmp_path, files):
    starts = []
    for file in files:
        daemon = serve("--seed", "fixed", "--web", 0, *(["--db", tmp_path / file] if file else []),
                       env={"TMPDIR": str(tmp_path)})
        site = Site.of(daemon)
        ada, _ = daemon.seat(["ada", "bob"], "goats")
        for earlier in starts:
            site.get(f"/api/matches/{earlier['match']}/frames", 404)
        starts.append(ada.expect("start"))
        daemon.kill()
    assert starts[0]["match"] != starts[1]["match"]
    assert starts[0]["seed"] != starts[1]["seed"]


def test_a_matchs_seed_follows_from_the_hosts_and_its_id(serve, tmp_path):
    daemon = serve("--seed", "fixed", "--db", tmp_path / "evening.db")
    match = play_out(daemon.seat(["ada", "bob"], "cachex", settings={"size": 3}))[0]["match"]
    daemon.stop()
    key = hashlib.blake2b(b"fixed", digest_size=32).digest()
    derived = hashlib.blake2b(match.encode(), key=key, digest_size=32).hexdigest()
    assert records(tmp_path / "evening.db")[match]["seed"] == derived


def test_a_house_bots_name_is_refused_over_tcp_and_from_the_page(serve):
    site = Site.of(serve("--web", 0))
    with site.channel() as browser:
        for client in (site.daemon.connect(), browser):
            for name in HOUSE_NAMES:
                client.send("hello", protocol=1, name=name)
                assert "house bot" in client.expect_error("bad-name")["message"]
        browser.hello("housemate")


@pytest.mark.parametrize("command", [("serve",), ("tournament", "cachex", "greedy")])
def test_a_house_bots_name_is_refused_on_a_roster(tmp_path, command):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,password\nada,one\nHouse:greedy,two\n")
    done = referee(*command, "--listen", "127.0.0.1:0", "--roster", roster, status=2)
    assert "line 3" in done.stderr and "house bot" in done.stderr


def games_of(db):
    table = json.loads(referee("standings", db, "--json").stdout)["standings"]
    return {row["name"]: row["games"] for row in table}


def test_a_client_called_as_a_house_bot_is_rated_apart_from_it(serve, tmp_path):
    daemon = serve("--db", tmp_path / "evening.db")
    play_out(daemon.seat(["greedy"], "cachex", against=["greedy"], settings={"size": 3}))
    daemon.stop()
    assert games_of(tmp_path / "evening.db") == {"greedy": 1, "house:greedy": 1}


def test_a_rosters_names_stay_guarded_when_its_file_is_served_without_it(serve, tmp_path):
    db, roster = tmp_path / "evening.db", tmp_path / "roster.csv"
    for name in ("ada", "bob"):
        roster.write_text(f"name,password\n{name},secret\n")
        serve("--db", db, "--roster", roster).stop()
    client = serve("--db", db).connect()
    for name in ("ada", "ADA", "bob"):
        client.send("hello", protocol=1, name=name)
        assert "--roster" in client.expect_error("bad-name")["message"]
    client.hello("cy")


def test_an_old_file_with_such_a_name_opens_and_its_match_can_be_made_void(serve, tmp_path):
    db = shutil.copy(ROOT / "tests/data/format-1/serve-house-name.db", tmp_path)
    assert list(records(db)) == ["1", "2"]
    assert games_of(db) == {"ada": 2, "house:greedy": 2}
    daemon = serve("--db", db)
    referee("control", "void", 2, "--port", daemon.port)
    play_out(daemon.seat(["ada"], "cachex", against=["greedy"], settings={"size": 3}))
    daemon.stop()
    assert len(records(db)) == 2 and "2" not in records(db)
