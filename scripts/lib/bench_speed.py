"""Speed, each figure as a ratio to a baseline that is measured in turn with it."""

import json
import random
import resource
import runpy
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench_rig import Counts, Rig

GAMES = ("cachex", "goats", "chutes")
REPEATS = 3
MOVES = 40_000
TOURNAMENT_GAMES = 600
PYTHON_GAMES = 100
STUDY_GAMES = 40_000
RULES_MOVES = 10_000
ROOT = Path(__file__).resolve().parents[2]
R_STARTER = ROOT / "client/r/starters/goats/bot.R"
TRIVIAL_BOT = """
class Bot:
    def choose(self, turn):
        return turn.legal[0]
"""
FOUR = ROOT / "common/games/examples/four.py"
ENDLESS = """
class Game(Game):
    most_turns = {turns}

    def play(self, column):
        super().play(column)
        if self.to_move() is None:
            self.__init__(2, {{"width": 7, "height": 6}}, None)
"""


def daemon_cost(rig: Rig, *flags: object) -> tuple[float, Counts]:
    """CPU seconds, and what the crowd counted."""
    with rig.daemon("--cpu", "none", "--wall", 100_000) as daemon:
        before = daemon.cpu_seconds()
        counts = rig.crowd(daemon, *flags)
        if counts["errors"]:
            raise SystemExit("the daemon refused something")
        return daemon.cpu_seconds() - before, counts


def microseconds_a_move(rig: Rig, *flags: object) -> float:
    seconds, counts = daemon_cost(rig, *flags)
    return seconds / counts["moves"] * 1e6


def floor_microseconds(rig: Rig, tables: int, like: Counts) -> float:
    with rig.floor(like["bytes_in"] // like["moves"]) as floor:
        before = floor.cpu_seconds()
        counts = rig.crowd(floor, "--tables", tables, "--moves", MOVES,
                           "--floor", like["bytes_out"] // like["moves"])
        return (floor.cpu_seconds() - before) / counts["moves"] * 1e6


def report(label: str, pairs: list[tuple[float, float]], unit: str) -> None:
    ratios = sorted(figure / baseline for figure, baseline in pairs)
    figure, baseline = (statistics.median(column) for column in zip(*pairs))
    print(f"  {label:<44} {statistics.median(ratios):5.2f}  ({ratios[0]:.2f} to {ratios[-1]:.2f})"
          f"   {figure:.3g} against {baseline:.3g} {unit}", flush=True)


def moves(rig: Rig) -> None:
    print("The daemon's CPU for a move, over the floor's: the median ratio, and the range")
    for game in GAMES:
        for tables in (1, 64):
            pairs = []
            for _ in range(REPEATS):
                seconds, counts = daemon_cost(rig, "--game", game, "--tables", tables,
                                              "--moves", MOVES)
                pairs.append((seconds / counts["moves"] * 1e6,
                              floor_microseconds(rig, tables, counts)))
            report(f"{game}, {tables} at once", pairs, "µs")
    encrypted_moves(rig)


def encrypted_moves(rig: Rig) -> None:
    def cost(pem: str, tables: int, encrypts: bool) -> float:
        with rig.daemon("--cpu", "none", "--wall", 100_000,
                        "--tls-cert", pem, "--tls-key", pem) as daemon:
            fingerprint = daemon.read_line().split()[6:8]
            before = daemon.cpu_seconds()
            counts = rig.crowd(daemon, "--game", "goats", "--tables", tables, "--moves", MOVES,
                               *(fingerprint if encrypts else []))
            return (daemon.cpu_seconds() - before) / counts["moves"] * 1e6

    print("An encrypted move, over a plain one, with the handshakes")
    with tempfile.NamedTemporaryFile() as pem:
        subprocess.run(["openssl", "req", "-x509", "-nodes", "-subj", "/CN=bench", "-newkey", "ec",
                        "-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", "-"],
                       stdout=pem, stderr=subprocess.DEVNULL, check=True)
        for tables in (1, 64):
            compare(f"goats, {tables} at once", lambda: cost(pem.name, tables, True),
                    lambda: cost(pem.name, tables, False), "µs")


def children_cpu(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def game_milliseconds(games: int, *flags: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return children_cpu([*flags, "--rounds", str(games // 2), "--require-sandbox",
                             "--db", f"{folder}/bench.db"]) / games * 1e3


def start_milliseconds(starts: int, command: str) -> float:
    return children_cpu(["sh", "-c", f"seq {starts} | xargs -n1 {command}"]) / starts * 1e3


def games(rig: Rig) -> None:
    print("A stored tournament of confined Cachex bots: the CPU of referee and bots together")
    tournament = [str(rig.referee), "tournament", "cachex", "--python", sys.executable, "a=random"]
    compare("size 8, `random`, over two starts of true",
            lambda: game_milliseconds(TOURNAMENT_GAMES, *tournament, "b=random"),
            lambda: 2 * start_milliseconds(2 * TOURNAMENT_GAMES, "true"), "ms")
    with tempfile.TemporaryDirectory() as folder:
        bot = Path(folder, "bot.py")
        bot.write_text(TRIVIAL_BOT)
        compare("size 3, a Python bot, over `import json`",
                lambda: game_milliseconds(PYTHON_GAMES, *tournament, str(bot), "--size", "3"),
                lambda: start_milliseconds(PYTHON_GAMES // 2,
                                           f"{shlex.quote(sys.executable)} -c 'import json'"), "ms")


def check(rig: Rig) -> None:
    began = time.monotonic()
    cpu = children_cpu([str(rig.referee), "check", "goats", str(R_STARTER)])
    wall = time.monotonic() - began
    start = start_milliseconds(10, "Rscript --vanilla -e 0") / 1e3
    print(f"`referee check goats` on the R starter: {wall:.1f} s, and {cpu:.1f} s of CPU, "
          f"which is {cpu / start:.0f} starts of Rscript")


def bare_move_seconds(game_class: Any) -> float:
    """The rules' own cost: random games in a loop that makes the JSON that a match needs."""
    encode = json.JSONEncoder(separators=(",", ":")).encode
    dice = random.Random(1)
    began, count = time.process_time(), 0
    while count < RULES_MOVES:
        game = game_class(2, {"width": 7, "height": 6}, dice)
        while (seat := game.to_move()) is not None:
            legal = game.legal()
            action = dice.choice(legal)
            encode([legal, game.state(seat), game.state(None), game.board(), game.describe(action)])
            game.play(action)
            count += 1
    return (time.process_time() - began) / count


def rules(rig: Rig) -> None:
    """The grid example starts over within one match, so that starting processes is left out."""
    def match_cpu(path: Path, turns: int) -> float:
        path.write_text(FOUR.read_text() + ENDLESS.format(turns=turns))
        return children_cpu([str(rig.referee), "play", str(path), "random", "random", "--json",
                             "--python", sys.executable, "--wall", "100000"])

    print("A move of Four in a Row: the CPU of referee, rules and bots, over the bare rules'")
    game_class = runpy.run_path(str(FOUR))["Game"]
    pairs = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "endless.py")
        for _ in range(REPEATS):
            seconds = match_cpu(path, RULES_MOVES + 1) - match_cpu(path, 1)
            pairs.append((seconds / RULES_MOVES * 1e6, bare_move_seconds(game_class) * 1e6))
    report("a move, with `random` in both seats", pairs, "µs")


def study(rig: Rig) -> None:
    seconds = children_cpu([str(rig.player), "study", "chutes", "random", "--players", "4",
                            "--games", str(STUDY_GAMES), "--jobs", "1"])
    print(f"A study of four `random` at Chutes: {STUDY_GAMES / seconds:.0f} games a CPU-second")


def compare(label: str, figure: Callable[[], float], baseline: Callable[[], float],
            unit: str) -> None:
    report(label, [(figure(), baseline()) for _ in range(REPEATS)], unit)


def scaling(rig: Rig) -> None:
    def turn(game: str, settings: dict[str, object], *flags: object) -> Callable[[], float]:
        return lambda: microseconds_a_move(rig, "--game", game, "--moves", MOVES,
                                           "--settings", json.dumps(settings), *flags)

    def matches(count: int, tables: int) -> Callable[[], float]:
        return lambda: daemon_cost(rig, "--game", "cachex", "--matches", count,
                                   "--tables", tables)[0]

    print("How the daemon's cost grows")
    compare("a turn, in 40,000-turn over 400-turn matches",
            turn("goats", {"max_rounds": MOVES // 2}, "--first"),
            turn("goats", {"max_rounds": 200}, "--first"), "µs")
    compare("a Chutes turn, on 5,000 over 500 cells", turn("chutes", {"board": [10, 10, 50]}),
            turn("chutes", {}), "µs")
    compare("2,000 over 200 matches, 16 at once", matches(2000, 16), matches(200, 16), "s")
    compare("the same, 160 over 16 at once", matches(2000, 160), matches(200, 16), "s")
