"""`player --connect`, against a daemon on the loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.bots import program
from harness.programs import ENDINGS, PATIENCE_SECONDS, player, verdicts

COURSE_BOT = """
class Player:
    def __init__(self, player, n):
        self.moves = [("PLACE", n - 1, q) for q in range(n)]

    def action(self):
        return self.moves.pop()

    def turn(self, player, action):
        print("a line for the log")
"""


@pytest.fixture
def background():
    """background(*arguments) starts `player`, and gives the future of what it printed."""
    with ThreadPoolExecutor(4) as pool:
        yield lambda *arguments, **options: pool.submit(player, *arguments, **options)


def wait_at_table(daemon, game, **join):
    [client] = daemon.seat(["ada"], game, **join)
    client.expect("waiting")
    return client


@pytest.mark.parametrize("game", ["cachex", "goats", "chutes"])
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_house_bot_plays_a_client(bot, game, daemon, background):
    settings = {"size": 4} if game == "cachex" else {"max_rounds": 20}
    flags = ["--size", "4"] if game == "cachex" else ["--max-rounds", "20"]
    ada = wait_at_table(daemon, game, settings=settings)
    done = background(bot, "--connect", daemon.address, "--game", game, "--name", "bob", *flags)
    end = ada.play_out()
    assert [seat["name"] for seat in end["result"]["seats"]] == ["ada", "bob"]
    assert verdicts(end) == ["ok", "ok"]
    assert ENDINGS[end["result"]["reason"]] in done.result().stdout


@pytest.mark.parametrize("source", [COURSE_BOT, program()], ids=["course-bot", "program"])
def test_a_python_bot_is_hosted_and_reports_its_usage(source, daemon, background, write_bot):
    ada = wait_at_table(daemon, "cachex", settings={"size": 4})
    path = write_bot("my_bot.py", source)
    done = background(path, "--connect", daemon.address, "--game", "cachex", "--size", "4")
    end = ada.play_out()
    seat = end["result"]["seats"][1]
    assert (seat["name"], seat["verdict"], seat["metered"]) == ("my_bot", "ok", "self")
    assert seat["cpu_ms"] is not None and seat["memory_mb"] is not None
    done.result()


@pytest.mark.parametrize("overrides, verdict, named", [
    ("def on_turn(message): 1 / 0", "crash", "ZeroDivisionError"),
    ("def on_turn(message): print('my move', flush=True)", "bad-message", "my move"),
    ("def on_turn(message): send(type='action', action=[99])", "illegal-action", "[99]"),
    ("def on_turn(message): hoard = b'x' * (130 << 20); time.sleep(1000)", "memory", "100 MB"),
])
def test_a_hosted_bots_fault_reaches_its_owner_and_the_host(
    overrides, verdict, named, daemon, background, write_bot
):
    ada = wait_at_table(daemon, "goats")
    path = write_bot("bot.py", program(overrides))
    done = background(path, "--connect", daemon.address, "--game", "goats")
    end = ada.play_out()
    assert end["events"][-1] == {"turn": 2, "seat": 1, "forfeit": verdict}
    assert named not in end["result"]["seats"][1]["detail"]
    assert named in done.result().stdout + done.result().stderr
    assert named in daemon.stop()


def test_against_fills_the_other_seats(daemon):
    done = player(
        "greedy", "--connect", daemon.address, "--game", "goats", "--name", "ada",
        "--against", "random", "--against", "greedy", "--max-rounds", "2",
    )
    assert all(word in done.stdout for word in ("ada", "random", "greedy", "limit on rounds"))


def test_games_plays_that_many_with_a_fresh_bot_each(daemon, background, write_bot):
    path = write_bot("bot.py", program("""
        started = []

        def on_start(message):
            assert not started
            started.append(True)
            send(type="ready")
    """))
    ada = daemon.connect("ada")
    flags = ["--game", "goats", "--max-rounds", "1", "--games", "3"]
    done = background(path, "--connect", daemon.address, *flags)
    for _ in range(3):
        ada.send("join", game="goats", settings={"max_rounds": 1})
        assert verdicts(ada.play_out()) == ["ok", "ok"]
    done.result()


def test_players_meet_at_their_table_only(daemon, background):
    ada = wait_at_table(daemon, "goats")
    flags = ["--connect", daemon.address, "--game", "goats", "--table", "friday"]
    pair = [background("greedy", *flags, "--name", name) for name in ("bob", "cyd")]
    for done in pair:
        assert "bob" in done.result().stdout and "cyd" in done.result().stdout
    ada.expect_nothing()


def test_a_name_in_use_is_reported(daemon):
    daemon.connect("ADA")
    flags = ["--connect", daemon.address, "--game", "goats", "--name", "ada"]
    assert "in use" in player("random", *flags, status=2).stderr


def test_an_unknown_opponent_is_bad_input(daemon):
    flags = ["--connect", daemon.address, "--game", "goats", "--against", "champion"]
    assert "champion" in player("random", *flags, status=2).stderr


@pytest.fixture
def port():
    """A socket that holds a port of the loopback, and does not listen yet."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        held.settimeout(PATIENCE_SECONDS)
        yield held


def address_of(port):
    return "%s:%d" % port.getsockname()


def test_a_refused_connection_is_one_line(port):
    done = player("random", "--connect", address_of(port), "--game", "goats", status=1)
    [message] = done.stderr.splitlines()
    assert address_of(port) in message


@pytest.mark.parametrize("answer", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n"])
def test_a_server_that_is_no_referee_is_a_failure(answer, port, background):
    port.listen()
    done = background("random", "--connect", address_of(port), "--game", "goats", status=1)
    with port.accept()[0] as connection:
        connection.recv(4096)
        connection.sendall(answer)
    assert len(done.result().stderr.splitlines()) == 1


def test_a_daemon_that_stops_during_a_match_ends_the_player(daemon, background):
    ada = wait_at_table(daemon, "goats")
    done = background("random", "--connect", daemon.address, "--game", "goats", status=1)
    ada.ready()
    ada.expect("turn")
    daemon.stop()
    assert "void" in done.result().stdout + done.result().stderr
