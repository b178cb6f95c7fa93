"""guest.py, the one-file client. Set GUEST_PYTHON to try it on another interpreter."""

import contextlib
import json
import os
import signal
import subprocess
import sys

import pytest
from harness import bots
from harness.programs import PATIENCE_SECONDS, ROOT, player, run, play, verdicts
from harness.relay import Relay
from harness.tournaments import records, running, stored, wait_for

pytestmark = pytest.mark.unsanitized

PYTHON = os.environ.get("GUEST_PYTHON", sys.executable)
GUEST = (PYTHON, ROOT / "client" / "guest" / "guest.py")
GOATS = ("--game", "goats", "--max-rounds", 4, "--against", "greedy")

DIARIST = """
    import os

    class Bot:
        def start(self, match):
            os.write(1, b"not a message\\n")
            print("diary start", match.events)

        def choose(self, turn):
            print("diary", turn.number, turn.events)
            return turn.legal[-1]

        def end(self, match):
            print("diary end", match.events, match.result["winners"])
"""


@pytest.fixture
def diarist(write_bot):
    return write_bot("diarist.py", DIARIST)


def guest(address, *arguments, **options):
    return run(*GUEST, "--connect", address, "--json", *arguments, **options)


@contextlib.contextmanager
def started(address, *arguments):
    command = [str(word) for word in (*GUEST, "--connect", address, *arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's & ignores it
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("game", ["cachex", "goats", "chutes"])
def test_the_starters_play_unchanged(daemon, tmp_path, game):
    player("new", game, "python", tmp_path / "mine")
    done = guest(daemon.address, "mine", "--game", game, "--against", "random", cwd=tmp_path)
    end = json.loads(done.stdout)
    assert verdicts(end) == ["ok", "ok"]
    assert (end["result"]["seats"][0]["name"], end["result"]["seats"][0]["metered"]) == (
        "mine", "none")


def test_the_result_is_told_in_words(daemon, diarist):
    done = run(*GUEST, "--connect", daemon.address, diarist, "--game", "cachex",
               "--against", "random")
    assert " wins by joining two opposite sides: 1. " in done.stdout


def test_a_program_plays_as_a_file_or_a_command_with_settings(daemon, write_bot):
    bot = write_bot("raw.py", bots.program("""
        def on_start(message):
            print(os.getpid(), json.dumps(message["settings"]), file=sys.stderr)
            send(type="ready")
    """))
    config = write_bot("board.txt", "# small\nBoard 4 3\nvalues 20 2,5\n")
    for words in ([bot], ["--", PYTHON, bot]):
        done = guest(daemon.address, "--game", "chutes", "--against", "random", "--games", 2,
                     "--max-rounds=5", "--config", config, "--players", 3, *words)
        assert [verdicts(json.loads(end)) for end in done.stdout.splitlines()] == [["ok"] * 3] * 2
        (pid, text), (other_pid, _) = (line.split(" ", 1) for line in done.stderr.splitlines())
        settings = json.loads(text)
        assert pid != other_pid
        assert (settings["max_rounds"], settings["values"]) == (5, [20, 2.5])
        played = play("chutes", *["random"] * 3, "--max-rounds=5", "--config", config)
        assert settings == played["settings"] and settings["JStack"] == [0]


@pytest.mark.parametrize("source, verdict, words", [
    ("class Bot:\n def choose(self, turn): 1 / 0", "crash", "line 2, in choose"),
    ("class Bot:\n def choose(self, turn): raise OSError('\\0' * 99999 + 'x')", "crash", "?x"),
    ("class Bot:\n def choose(self, turn) pass", "crash", "SyntaxError"),
    ("class Bot:\n def choose(self, turn): return {5}", "illegal-action", "{5}"),
    ("class Bot:\n def choose(self, turn): return (99,)", "illegal-action", "99"),
    (bots.program("def on_turn(message): 1 / 0"), "crash", "ZeroDivisionError"),
    (bots.program("def on_turn(message): print('hm')"), "bad-message", "hm"),
], ids=["raises", "long", "syntax", "set", "illegal", "program-raises", "program-prints"])
@pytest.mark.slow(keep=3)
def test_a_fault_is_a_forfeit_with_its_cause(daemon, write_bot, source, verdict, words):
    done = guest(daemon.address, write_bot("faulty.py", source), *GOATS)
    seat = json.loads(done.stdout)["result"]["seats"][0]
    assert seat["verdict"] == verdict and words in seat["detail"]


def test_a_class_beside_a_program_is_a_second_bot_unless_it_is_imported(daemon, write_bot):
    folder = write_bot("team/final.py", DIARIST).parent
    write_bot("team/old.py", bots.program(""))
    refusal = guest(daemon.address, folder, *GOATS, status=2).stderr
    assert "final.py" in refusal and "old.py" in refusal
    write_bot("team/old.py", bots.program("from final import Bot"))
    assert verdicts(json.loads(guest(daemon.address, folder, *GOATS).stdout)) == ["ok", "ok"]


def diary_through(breaks, daemon, diarist):
    """`breaks` holds a ruling for the nth line of a type, and is emptied as they are used."""
    seen = []

    def judge(line, _):
        seen.append(json.loads(line)["type"])
        return breaks.pop((seen[-1], seen.count(seen[-1])), None)

    with contextlib.closing(Relay(daemon.port, judge)) as relay:
        done = guest(relay.address, diarist, *GOATS)
    assert verdicts(json.loads(done.stdout)) == ["ok", "ok"] and not breaks
    return [line for line in done.stderr.splitlines() if line.startswith("diary")]


def test_whatever_line_is_lost_the_bot_hears_each_event_once(serve, diarist, tmp_path):
    lost = [("join", 1), ("start", 1), ("ready", 1), ("turn", 1), ("turn", 3), ("action", 2),
            ("end", 1)]
    breaks = {**dict.fromkeys(lost, "cut"), ("action", 4): "mute"}
    daemon = serve("--db", tmp_path / "evening.db")
    diary = diary_through(breaks, daemon, diarist)
    daemon.stop()
    [record] = records(tmp_path / "evening.db").values()
    events = [dict(event, action=tuple(event["action"])) for event in record["events"]]
    assert diary == [
        "diary start []",
        "diary 1 []",
        *(f"diary {turn} {events[turn - 3:turn - 1]}" for turn in (3, 5, 7)),
        f"diary end {events[6:]} {record['result']['winners']}",
    ]


def test_it_gives_up_when_the_referee_stays_away(daemon, diarist):
    seen = set()

    def judge(line, _):
        seen.add(json.loads(line)["type"])
        return "cut" if "turn" in seen else None

    with contextlib.closing(Relay(daemon.port, judge)) as relay:
        done = guest(relay.address, diarist, *GOATS, "--reconnect", 0.5, status=1)
    assert "did not come back within 0.5 s" in done.stderr


def test_ctrl_c_resigns(daemon, diarist):
    other = daemon.seat(["other"], "goats")[0]
    with started(daemon.address, diarist, "--game", "goats") as process:
        assert any("diary start" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_SECONDS) == 1
    other.expect("waiting")
    assert verdicts(other.play_out()) == ["ok", "resigned"]


def test_it_plays_a_whole_tournament_across_a_restart(write_bot, diarist, tmp_path):
    db, secret = tmp_path / "lan.db", tmp_path / "secret.txt"
    secret.write_text("ada-secret\r\n", encoding="utf-16")
    terms = ["goats", "greedy", "--rounds", 2, "--max-rounds", 4, "--roster",
             write_bot("roster.csv", "name,password\nada,ada-secret\n"), "--listen"]
    with running(db, *terms, "127.0.0.1:0") as first:
        address = next(line for line in first.stderr if "listening on " in line).split()[-1]
        with started(address, diarist, "--game", "goats", "--name", "ada", "--password-file",
                     secret, "-q") as process:
            wait_for(lambda: stored(db) >= 1)
            first.kill()
            first.wait()
            with running(db, *terms, address) as second:
                for each in (process, second):
                    errors = each.communicate(timeout=PATIENCE_SECONDS)[1]
                    assert each.returncode == 0, errors
    assert [verdicts(record) for record in records(db).values()] == [["ok", "ok"]] * 4


def test_the_password_comes_from_the_environment_and_stays_from_the_bot(serve, write_bot):
    daemon = serve("--roster", write_bot("roster.csv", "name,password\nada,ada-secret\n"))
    bot = write_bot("ada.py", bots.program("assert 'REFEREE_PASSWORD' not in os.environ"))
    done = guest(daemon.address, bot, *GOATS, env={**os.environ, "REFEREE_PASSWORD": "ada-secret"})
    assert verdicts(json.loads(done.stdout)) == ["ok", "ok"]


@pytest.mark.parametrize("words, cause", [
    (["diarist.py", "--colour", "red"], "bad-settings"),
    (["absent.py"], "no file or folder"),
    (["--", "./absent"], "cannot find"),
])
def test_a_slip_is_named(daemon, diarist, words, cause):
    assert cause in guest(daemon.address, *GOATS, *words, cwd=diarist.parent, status=2).stderr
