"""What the host of an evening relies on: the results file, the limits, its commands and SIGTERM."""

import contextlib
import json

import pytest
from harness.daemon import play_out
from harness.programs import PATIENCE_SECONDS, referee, verdicts
from harness.tournaments import query, stored, wait_for


def control(daemon, *words, **options):
    return referee("control", *words, "--port", daemon.port, **options)


def games_of(db, game):
    table = json.loads(referee("standings", db, "--game", game, "--json").stdout)["standings"]
    return {row["name"]: row["games"] for row in table if row["games"]}


def test_every_match_is_kept_across_restarts_and_only_timed_ones_are_rated(serve, tmp_path):
    db = tmp_path / "evening.db"
    daemon = serve("--db", db)
    ends = [
        play_out(daemon.seat(["ada", "bob"], "goats"))[0],
        play_out(daemon.seat(["cy", "di"], "goats", untimed=True))[0],
        play_out(daemon.seat(["eve"], "cachex", against=["greedy"]))[0],
    ]
    daemon.stop()

    daemon = serve("--db", db)
    ends.append(play_out(daemon.seat(["bob", "ada"], "goats"))[0])
    wait_for(lambda: stored(db) == 4)
    assert games_of(db, "goats") == {"ada": 2, "bob": 2}
    assert games_of(db, "cachex") == {"eve": 1, "house:greedy": 1}
    for end in ends:
        referee("replay", "-", input=referee("export", db, "--match", end["match"]).stdout)

    control(daemon, "void", ends[0]["match"])
    wait_for(lambda: query(db, "SELECT count(*) FROM matches WHERE counts") == [(2,)])
    assert games_of(db, "goats") == {"ada": 1, "bob": 1}
    control(daemon, "void", ends[3]["match"])
    wait_for(lambda: query(db, "SELECT count(*) FROM matches WHERE counts") == [(1,)])
    assert "no match" in control(daemon, "void", ends[3]["match"] + "0", status=2).stderr


def test_a_rematch_asks_for_the_bot_of_a_remote_seat(serve, tmp_path):
    db = tmp_path / "evening.db"
    match = play_out(serve("--db", db).seat(["eve"], "cachex", against=["greedy"]))[0]["match"]
    wait_for(lambda: stored(db) == 1)
    assert '"eve=BOT"' in referee("rematch", db, match, status=2).stderr
    assert "stored match" in referee("rematch", db, match, "eve=random").stdout


def test_a_tournaments_file_is_not_taken_over(tmp_path):
    db = tmp_path / "class.db"
    referee("tournament", "cachex", "greedy", "random", "--db", db)
    before = db.read_bytes()
    assert "add --web PORT" in referee("serve", "--db", db, status=2).stderr
    assert db.read_bytes() == before


def test_the_host_lists_drops_and_voids(daemon):
    ada, bob = daemon.begin(["ada", "bob b"], "cachex")
    cy, di = daemon.begin(["cy", "di"], "goats")
    ada.expect("turn")
    cy.expect("turn")
    listed = control(daemon, "list").stdout
    assert f"match {ada.match}: cachex, turn 1, ada, bob b\n" in listed
    assert "client cy: 127.0.0.1:" in listed

    control(daemon, "drop", "ADA")
    ada.expect_error("disconnect")
    assert verdicts(ada.expect("end")) == verdicts(bob.expect("end")) == ["disconnect", "ok"]
    ada.expect_error("dropped")
    ada.expect_closed()
    returning = daemon.connect()
    returning.send("hello", protocol=1, session=ada.session)
    returning.expect_error("unknown-session")

    control(daemon, "void", di.match)
    assert di.expect("end")["result"]["reason"] == "void"


@pytest.mark.parametrize(
    "words, cause",
    [(["drop", "nobody"], "no client"), (["void", 9], "no match"), (["kick"], "drop NAME")],
)
def test_a_wrong_command_is_refused(daemon, words, cause):
    assert cause in control(daemon, *words, status=2).stderr


def test_the_first_sigterm_lets_a_running_match_finish(daemon):
    ada, bob = daemon.seat(["ada", "bob"], "goats")
    idle = daemon.connect("idle")
    bob.ready()
    daemon.process.terminate()
    idle.expect_error("shutting-down")
    late = daemon.connect()
    late.send("hello", protocol=1, name="late")
    late.expect_error("shutting-down")

    assert verdicts(play_out([ada, daemon.resume(bob)])[0]) == ["ok", "ok"]
    ada.expect_error("shutting-down")
    assert daemon.process.wait(PATIENCE_SECONDS) == 0


def test_the_second_sigterm_stops_at_once(daemon):
    _, bob = daemon.begin(["ada", "bob"], "cachex")
    idle = daemon.connect("idle")
    daemon.process.terminate()
    idle.expect_error("shutting-down")
    daemon.process.terminate()
    assert bob.expect("end")["result"]["reason"] == "void"
    assert daemon.process.wait(PATIENCE_SECONDS) == 0


@pytest.mark.parametrize(
    "flag, cause", [("--max-connections", "connections"), ("--max-per-address", "your address")]
)
def test_a_connection_over_a_limit_is_told_so(serve, flag, cause):
    daemon = serve(flag, 2)
    first, _ = daemon.connect("ada"), daemon.connect("bob")
    assert daemon.connect().expect_error("limit")["message"].endswith(cause)
    first.hang_up()
    daemon.connect("cy")


@pytest.mark.parametrize(
    "join, cause",
    [
        ({"settings": {"players": 4}, "against": ["random"]}, "too many house bots"),
        ({"settings": {"board": [500, 500, 1]}}, "board is too large"),
    ],
)
def test_a_join_over_a_limit_is_told_so(serve, join, cause):
    client = serve("--max-house-bots", 2).connect("ada")
    client.send("join", game="chutes", **join)
    assert cause in client.expect_error("limit")["message"]


def test_a_flood_is_cut_off(daemon):
    flooder = daemon.connect("flooder")
    with contextlib.suppress(ConnectionError):
        flooder.send_bytes(b'{"type":"pong"}\n' * 100_000)
    flooder.expect_error("too-fast")


def test_answers_are_never_too_fast(daemon):
    """With the burst used up, a whole match is still played at full speed."""
    clients = daemon.seat(["ada", "bob"], "goats", settings={"max_rounds": 3000})
    for client in clients:
        client.send_bytes(b'{"type":"pong"}\n' * 19_990)
    end = play_out(clients, lambda turn: [])[0]
    assert (end["result"]["reason"], verdicts(end)) == ("round-limit", ["ok", "ok"])
