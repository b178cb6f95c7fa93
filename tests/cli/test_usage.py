"""A mistake on the command line gets one line and exit status 2, before anything is played."""

import shlex

import pytest

from harness.bots import program
from harness.programs import player, referee


@pytest.fixture
def folder(write_bot, tmp_path):
    write_bot("bot.py", program())
    write_bot("notes.txt", "not a bot")
    write_bot("report.pdf", "not a bot")
    write_bot("empty.txt", "")
    (tmp_path / "hollow").mkdir()
    return tmp_path


def assert_refused(done, named):
    assert done.stdout == ""
    [message] = done.stderr.splitlines()
    assert all(part in message for part in named), message


@pytest.mark.parametrize("line, named", [
    ("frolic", ["frolic", "play", "serve"]),
    ("play", ["--help"]),
    ("play chess random random", ["chess", "cachex", "goats", "chutes"]),
    ("play cachex random", ["2"]),
    ("play cachex random random random", ["2"]),
    ("play goats" + " random" * 6, ["5"]),
    ("play chutes" + " random" * 33, ["32"]),
    ("play goats random random --players 3", ["players", "3"]),
    ("play cachex random random --colour", ["--colour", "--help"]),
    ("play cachex random random --size", ["--size"]),
    ("play cachex random random --size 16", ["3 to 15", "16"]),
    ("play cachex random random --size big", ["size", "big"]),
    ("play cachex random random --die 6", ["die"]),
    ("play goats random random --rules mine", ["mine", "course", "published"]),
    ("play goats random random --max-rounds 0", ["rounds", "1 to"]),
    ("play chutes random random --die 1", ["2 to 1000"]),
    ("play chutes random random --tokens 99999999999999999999", ["1 to 32"]),
    ("play goats random random --cpu -1", ["--cpu", "-1"]),
    ("play goats random random --cpu 0", ["--cpu"]),
    ("play goats random random --wall soon", ["--wall", "soon"]),
    ("play goats random random --memory lots", ["--memory", "lots"]),
    ("play goats random random --seed ''", ["--seed"]),
    ("play goats random random --seed \udcff", ["--seed", "UTF-8"]),
    ("play goats random gready", ["gready", "greedy"]),
    ("play goats random house:champion", ["champion", "greedy"]),
    ("play goats random greedy:depth=3", ["depth"]),
    ("play goats random ./absent.py", ["absent.py"]),
    ("play goats random report.pdf", ["report.pdf"]),
    ("play goats random hollow", ["hollow"]),
    ("play goats random ''", []),
    ("play goats random ada=", []),
    ("play goats random " + "x" * 65 + "=random", ["64"]),
    ("play goats random 'a\tb=random'", ["control"]),
    ("play goats random bot.py --python ./absent", ["absent"]),
    ("play goats random random --config notes.txt", ["config"]),
    ("play chutes random random --config absent.txt", ["absent.txt"]),
    ("play chutes random random --config empty.txt", ["empty.txt", "no lines"]),
    ("play chutes random random --config hollow", ["hollow"]),
    ("play chutes random random --config /dev/zero", ["/dev/zero"]),
    ("play goats random random --record absent/match.json", ["absent"]),
    ("play goats random random --record hollow", ["hollow"]),
    ("play goats random random --logs notes.txt", ["notes.txt"]),
    ("replay", ["--help"]),
    ("replay absent.json", ["absent.json"]),
    ("replay hollow", ["hollow"]),
    ("serve --listen 127.0.0.1:70000", ["70000"]),
    ("serve --listen 127.0.0.1:0 extra", ["extra"]),
], ids=lambda value: ascii(value)[:70] if isinstance(value, str) else "")
def test_referee_refuses(line, named, folder):
    assert_refused(referee(*shlex.split(line), cwd=folder, status=2), named)


@pytest.mark.parametrize("line, named", [
    ("random --game goats --connect 127.0.0.1:port", ["port"]),
    ("random --game goats --connect 127.0.0.1:70000", ["70000"]),
    ("random --connect {daemon}", ["--game"]),
    ("--connect {daemon} --game goats", ["--help"]),
    ("random greedy --connect {daemon} --game goats", ["--help"]),
    ("random --connect {daemon} --game chess", ["chess", "cachex"]),
    ("random --connect {daemon} --game cachex --size 2", ["3 to 15"]),
    ("random --connect {daemon} --game goats --games 0", ["--games"]),
    ("random --connect {daemon} --game goats --name " + "x" * 65, ["64"]),
    ("gready --connect {daemon} --game goats", ["gready", "greedy"]),
    ("./absent.py --connect {daemon} --game goats", ["absent.py"]),
], ids=lambda value: value[:70] if isinstance(value, str) else "")
def test_player_refuses(line, named, folder, daemon):
    words = line.format(daemon=daemon.address).split()
    assert_refused(player(*words, cwd=folder, status=2), named)


def test_a_word_that_is_a_house_bot_and_a_path_is_refused(write_bot, tmp_path):
    write_bot("greedy", program())
    done = referee("play", "goats", "greedy", "random", cwd=tmp_path, status=2)
    assert_refused(done, ["house:greedy", "./greedy"])
    referee("play", "goats", "house:greedy", "./greedy", "--max-rounds", "1", cwd=tmp_path)


def test_a_refused_command_leaves_an_older_record_alone(folder):
    referee("play", "goats", "random", "gready", "--record", "notes.txt", cwd=folder, status=2)
    assert (folder / "notes.txt").read_text() == "not a bot"


@pytest.mark.parametrize("command, line, named", [
    (referee, "--help", ["play", "serve", "replay"]),
    (referee, "play --help", ["--size", "--rules", "--die", "--config", "--cpu", "--record"]),
    (referee, "replay --help", ["RECORD"]),
    (referee, "serve --help", ["--listen", "--lan"]),
    (player, "--help", ["--connect", "--game", "--against", "--table"]),
])
def test_help_goes_to_standard_output(command, line, named):
    done = command(*line.split())
    assert done.stderr == ""
    assert all(part in done.stdout for part in named), done.stdout
