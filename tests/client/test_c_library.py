"""The C client library: its rules against the referee's, its installation, and its misuse."""

import json
import os
import re
import shlex
import shutil

import pytest

from harness.programs import BUILD, REFEREE, ROOT, play, run, verdicts
from harness.terminal import converse

SEARCHER = ROOT / "tests/bots/searcher.c"
MISUSER = ROOT / "tests/bots/misuser.c"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder / "stage")
    (program,) = (folder / "stage").glob("**/bin/referee")
    return program.parents[1].rename(folder / "moved away")


@pytest.fixture(scope="module")
def build(prefix, tmp_path_factory):
    """build(source, *flags) makes a program as a student would, with pkg-config."""
    (description,) = prefix.glob("**/referee.pc")
    environment = {**os.environ, "PKG_CONFIG_PATH": str(description.parent)}
    ours = shlex.split(run("pkg-config", "--cflags", "--libs", "referee", env=environment).stdout)

    def build_one(source, *flags):
        program = tmp_path_factory.mktemp("built") / "bot"
        run("cc", "-std=c11", "-Wall", "-Wpedantic", "-Werror", *flags, source, "-o", program,
            *ours)
        return program

    return build_one


@pytest.fixture(scope="module")
def searcher(build):
    return build(SEARCHER)


@pytest.fixture(scope="module")
def misuser(build):
    return build(MISUSER)


def test_only_public_names_are_visible(prefix):
    (library,) = prefix.glob("**/libreferee.a")
    listing = run("nm", "--extern-only", "--defined-only", "--just-symbols", library).stdout
    headers = "".join(path.read_text() for path in prefix.glob("include/referee/*.h"))
    functions = re.findall(r"\b(referee_\w+)\(", re.sub(r"(?m)^typedef .*", "", headers))
    assert set(listing.split()) == set(functions)


def test_the_installed_referee_compiles_a_starter(prefix):
    starter = prefix / "share/referee/c/starters/goats"
    done = run(prefix / "bin/referee", "play", "goats", starter, "random", "--json")
    assert verdicts(json.loads(done.stdout)) == ["ok", "ok"]


MATCHES = {
    "cachex": ("cachex", 2, "--size", 5),
    "goats": ("goats", 3),
    "published goats": ("goats", 2, "--rules", "published"),
    "chutes": ("chutes", 3, "--max-rounds", 150),
}


@pytest.mark.parametrize("match", MATCHES.values(), ids=list(MATCHES))
def test_the_librarys_rules_are_the_referees(match, searcher, tmp_path):
    game, players, *flags = match
    seats = [f"s{seat}={searcher}" for seat in range(players)]
    record = play(game, *seats, *flags, "--seed", 1, "--memory", "none", "--logs", tmp_path)
    assert verdicts(record) == ["ok"] * players, record["result"]
    for seat in range(players):
        *turns, end = map(json.loads, (tmp_path / f"s{seat}.log").read_text().splitlines())
        assert len(turns) > 2
        for foreseen in turns:
            event = record["events"][foreseen["turn"] - 1]
            assert foreseen == {key: event[key] for key in foreseen}
        assert end["state"] == record["state"]
        assert end["read"] == {key: record["state"][key] for key in end["read"]}
        assert end["scores"] == [each["score"] for each in record["result"]["seats"]]
        assert end["winners"] == record["result"]["winners"]


def test_a_search_repeats_with_the_seed(searcher):
    games = [play("goats", searcher, "random", "--seed", 5, "--max-rounds", 8) for _ in range(2)]
    assert games[0]["events"] == games[1]["events"]


START = {
    "type": "start", "protocol": 1, "match": "1", "game": "cachex", "seat": 1, "seed": 7,
    "players": ["red", "blue"], "settings": {"size": 3}, "setup": {}, "events": [],
    "budget": {"cpu_ms": None, "wall_ms": None, "memory_mb": None},
    "state": {"board": ["...", "...", "..."]},
}
TURN = {
    "type": "turn", "turn": 2, "cpu_left_ms": None, "wall_left_ms": None,
    "events": [{"turn": 1, "seat": 0, "action": ["PLACE", 0, 0], "captured": []}],
    "state": {"board": ["r..", "...", "..."]},
}


@pytest.mark.parametrize("order", [
    "type turn cpu_left_ms wall_left_ms events state",
    "type turn cpu_left_ms wall_left_ms state events",
    "turn cpu_left_ms wall_left_ms events state type",
    "state type turn cpu_left_ms wall_left_ms events",
])
def test_a_turn_is_read_in_any_order_and_across_reads(order, searcher):
    turn = json.dumps({key: TURN[key] for key in order.split()}, separators=(",", ":"))
    start = json.dumps({**START, "padding": "x" * 10000})
    done = run(searcher, input=f"{start}\r\n\n{turn}",
               env={"ASAN_OPTIONS": "detect_leaks=0"})  # it frees its copy only at an `end`
    assert [json.loads(line)["type"] for line in done.stdout.splitlines()] == ["ready", "action"]
    assert json.loads(done.stderr)["turn"] == 2


# The bot makes the mistake that a file beside it names.
MISTAKES = [
    ("index", "cachex", "illegal-action", "returned 17, which is not a move: use moves[i]"),
    ("steal", "cachex", "illegal-action", "STEAL is legal only as Blue's first move"),
    ("claim", "goats", "illegal-action", "cannot make [10,10,10]"),
    ("twice", "cachex", "crash", 'referee_play(): it was given ["PLACE",0,0], which is illegal'),
    ("past-end", "goats", "crash", "the game is over"),
    ("no-copy", "goats", "crash", "work on a copy"),
    ("double-free", "goats", "crash", "referee_position_free(): the position has been freed"),
    ("null", "goats", "crash", "NULL as its position"),
    ("hex", "cachex", "crash", "referee_cachex_at(): (8, 0) is off the board"),
    ("hex", "goats", "crash", "is for cachex, but the match is one of goats"),
    ("mountain", "goats", "crash", "the mountain is 0, but must be from 5 to 10"),
    ("seat", "chutes", "crash", "the seat is 2, but must be from 0 to 1"),
    ("cell", "chutes", "crash", "the cell is -1"),
]


@pytest.mark.parametrize("mistake, game, verdict, words", MISTAKES,
                         ids=[f"{row[0]} in {row[1]}" for row in MISTAKES])
def test_misuse_is_named(mistake, game, verdict, words, misuser, write_bot, tmp_path):
    shutil.copy(misuser, tmp_path / "bot")
    write_bot("mistake.txt", mistake)
    seat = play(game, tmp_path, "random")["result"]["seats"][0]
    assert seat["verdict"] == verdict and words in seat["detail"], seat


def test_the_sanitizers_work_in_the_sandbox(build):
    program = build(MISUSER, "-g", "-fsanitize=address,undefined")
    (program.parent / "mistake.txt").write_text("overflow")
    logs = program.parent / "logs"
    # The report would fail the test if it reached our own standard error.
    done = run("sh", "-c", '"$@" 2>&1', "sh", REFEREE, "play", "goats", f"bot={program.parent}",
               "random", "--memory", "none", "--logs", logs)
    assert "crash" in done.stdout
    assert re.search(r"heap-buffer-overflow.*misuser\.c:\d+", (logs / "bot.log").read_text(), re.S)


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_the_documented_script_puts_gdb_on_a_bot(build):
    program = build(ROOT / "client/c/starters/goats/bot.c", "-g")
    script = program.with_name("debug")
    script.write_text(re.search("#!/bin/sh.*?(?=```)", (ROOT / "docs/bots/c.md").read_text(),
                                re.S).group())
    script.chmod(0o755)
    command = [REFEREE, "play", "goats", script, "random", "--max-rounds", 1,
               "--no-sandbox", "--cpu", "none", "--memory", "none"]
    shown = converse(command, "(gdb) ", ["next", "print 4200 + 42", "continue"])
    assert "choose (turn=" in shown and "= 4242" in shown and "limit on rounds" in shown
