"""A folder and an installation from which to run the programs, as root and as an ordinary user.

A test module gets the `stage` fixture with `pytest_plugins = ["harness.stage"]`.
"""

import contextlib
import json
import os
import pwd
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from harness import bots
from harness.programs import BUILD, PATIENCE_SECONDS, assert_no_sanitizer_report, run

PYTHON = "/usr/bin/python3"
CACHEX = ("cachex", "--size", 4)


class Stage:
    """All in `folder` belongs to the account, so only the confinement keeps a bot from it."""

    def __init__(self, prefix, account, folder):
        self.referee = prefix / "bin" / "referee"
        self.player = prefix / "bin" / "player"
        self.folder = folder
        self.temporary = folder / "temporary"
        self.temporary.mkdir()
        self.environment = {
            **{key: value for key, value in os.environ.items() if key.endswith("SAN_OPTIONS")},
            "PATH": "/usr/bin:/bin",
            "HOME": str(folder),
            "TMPDIR": str(self.temporary),
        }
        self._user = pwd.getpwnam("nobody") if account == "user" and os.geteuid() == 0 else None
        self._started = []

    def write(self, name, source):
        return bots.write_file(self.folder / name, source)

    def program(self, overrides="", name="bot"):
        """The folder of a new Python program: see bots.program."""
        return self.write(f"entries/{name}/bot.py", bots.program(overrides)).parent

    def course_bot(self, name="bot", **parts):
        """The folder of a new Cachex class: see course_source."""
        return self.write(f"entries/{name}/player.py", course_source(**parts)).parent

    def native_bot(self, deed):
        """The folder of a copy of tests/bots/misbehave.c, which will do `deed`."""
        folder = self.write("entries/bot/deed", deed).parent
        shutil.copy(BUILD / "tests" / "bots" / "misbehave", folder / "bot")
        return folder

    def _options(self):
        options = {"cwd": self.folder, "env": self.environment}
        if self._user:
            for path in [self.folder, *self.folder.rglob("*")]:
                with contextlib.suppress(FileNotFoundError):
                    os.lchown(path, self._user.pw_uid, self._user.pw_gid)
            options.update(user=self._user.pw_uid, group=self._user.pw_gid, extra_groups=[])
        return options

    def run(self, *command, **options):
        return run(*command, **self._options(), **options)

    def start(self, *command):
        """A process that is killed, at the latest, when the test ends."""
        self._started.append(subprocess.Popen(
            [str(word) for word in command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, encoding="utf-8", **self._options(),
        ))
        return self._started[-1]

    def play_command(self, *words):
        return [self.referee, "play", *CACHEX, "--json", "--logs", "logs", *words]

    def player_command(self, daemon, bot, *flags):
        return [self.player, bot, "--connect", daemon.address, "--game", *CACHEX, "--json",
                "--against", "random", "--seat", 0, *flags]

    def play(self, *words):
        """The record of a small game of Cachex."""
        return json.loads(self.run(*self.play_command(*words)).stdout)

    def judge(self, bot, *flags):
        """The bot's part of the result, after a game against a house bot."""
        return first_seat(self.play(bot, "random", *for_first_seat(flags)))

    def refusal(self, *words, status=2):
        return self.run(*self.play_command(*words), status=status).stderr

    def log(self, name="bot"):
        return (self.folder / "logs" / f"{name}.log").read_text()

    def bot_processes(self):
        """The live processes that run in one of this stage's entries."""
        found = []
        for link in Path("/proc").glob("[0-9]*/cwd"):
            with contextlib.suppress(OSError):
                if link.readlink().is_relative_to(self.folder / "entries"):
                    found.append(int(link.parent.name))
        return found

    def await_mark(self, name):
        """Waits until a bot has made this file in its scratch folder, and returns its path."""
        return wait_until(lambda: next(self.temporary.glob(f"*/scratch-*/{name}"), None))

    def close(self):
        for process in self._started:
            process.kill()
            process.communicate()


def course_source(top="pass", init="pass", action="pass", turn="pass"):
    """A class for the Cachex course that takes the first free cell. Each part is one line."""
    return f"""
        import os, time

        def burn(seconds):
            until = time.process_time() + seconds
            while time.process_time() < until:
                pass

        {top}

        AROUND = [1, 1j, -1 + 1j, -1, -1j, 1 - 1j]
        DIAMONDS = [(AROUND[i], AROUND[i - gap]) for i in range(6) for gap in (1, 2)]

        class Player:
            def __init__(self, player, n):
                self.cells = [complex(r, q) for q in range(n) for r in range(n)]
                self.board = {{}}
                {init}

            def action(self):
                {action}
                cell = next(cell for cell in self.cells if cell not in self.board)
                return "PLACE", int(cell.real), int(cell.imag)

            def turn(self, player, action):
                {turn}
                if action[0] == "STEAL":
                    self.board = {{complex(cell.imag, cell.real): player for cell in self.board}}
                    return
                cell, before = complex(*action[1:]), dict(self.board)
                self.board[cell] = player
                for left, right in DIAMONDS:
                    pair = [cell + left, cell + right]
                    if before.get(cell + left + right) == player and all(
                            before.get(side, player) != player for side in pair):
                        for side in pair:
                            self.board.pop(side, None)
    """


def for_first_seat(flags):
    """Spares the house bot a test's small budgets, which a sanitized build of it would pass."""
    return [f"{word},none" if flag in ("--cpu", "--memory") else word
            for flag, word in zip([None, *flags], flags)]


def first_seat(outcome):
    return outcome["result"]["seats"][0]


def outcome_of(process):
    """Waits for a started `referee play` or `player`, and returns its record or `end`."""
    output, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert_no_sanitizer_report(errors)
    assert process.returncode == 0, errors
    return json.loads(output)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


@contextlib.contextmanager
def public_folder():
    """Not under pytest's own temporary folder, which other users cannot enter."""
    with tempfile.TemporaryDirectory(prefix="referee-test-", dir="/tmp") as name:
        os.chmod(name, 0o755)
        yield Path(name).resolve()


@contextlib.contextmanager
def open_stage(prefix, account):
    with public_folder() as folder, contextlib.closing(Stage(prefix, account, folder)) as opened:
        yield opened


@pytest.fixture(scope="session")
def public_prefix():
    with public_folder() as folder:
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder, umask=0o022)
        run(sys.executable, "-m", "compileall", "-q", next(folder.glob("**/referee_adapter")),
            umask=0o022)
        yield next(folder.glob("**/bin/referee")).parents[1]


@pytest.fixture(
    scope="session", params=[pytest.param("root", marks=pytest.mark.unsanitized), "user"]
)
def account(request):
    if request.param == "root" and os.geteuid() != 0:
        pytest.skip("the tests are not run as root")
    return request.param


@pytest.fixture
def stage(public_prefix, account):
    with open_stage(public_prefix, account) as opened:
        yield opened


@pytest.fixture(params=["play", "player"])
def start_match(request, stage, serve):
    """start_match(bot, *flags) starts one of the two programs that host bots: see outcome_of."""
    def start(bot, *flags, wall=()):
        if request.param == "play":
            return stage.start(*stage.play_command(bot, "random", *for_first_seat(flags), *wall))
        return stage.start(*stage.player_command(serve(*wall), bot, *flags))
    return start


@pytest.fixture
def judge(start_match):
    """As Stage.judge, once through `referee play` and once through `player`."""
    return lambda *words, **options: first_seat(outcome_of(start_match(*words, **options)))
