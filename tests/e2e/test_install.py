"""`meson install` gives programs that work from any prefix, even one that has been moved."""

import json
import sys

import pytest

from harness.programs import BUILD, run, verdicts

# It needs the stand-in for the course's package, and reports where that was found.
COURSE_BOT = """
    import referee.board

    class Player:
        def __init__(self, player, n):
            print("found in", referee.board.__file__)
            self.board = referee.board.Board(n)
            self.hexes = [(r, q) for r in range(n) for q in range(n)]

        def action(self):
            return next(("PLACE",) + at for at in self.hexes if not self.board.is_occupied(at))

        def turn(self, player, action):
            if action[0] == "PLACE":
                self.board.place(player, action[1:])
            else:
                self.board.swap()
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder / "stage")
    (program,) = (folder / "stage").glob("**/bin/referee")
    return program.parents[1].rename(folder / "moved élsewhere")


def test_house_bots_play_through_a_link_on_the_path(prefix, tmp_path):
    (tmp_path / "referee").symlink_to(prefix / "bin" / "referee")
    done = run("env", f"PATH={tmp_path}", "referee", "play", "goats", "greedy", "random", "--json")
    assert verdicts(json.loads(done.stdout)) == ["ok", "ok"]


def test_a_python_bot_plays_through_the_installed_adapter(prefix, write_bot, tmp_path):
    bot = write_bot("bot/first.py", COURSE_BOT)
    done = run(
        prefix / "bin" / "referee", "play", "cachex", bot, bot, "--size", 4, "--json",
        "--python", sys.executable, "--logs", tmp_path / "logs", cwd=tmp_path,
    )
    assert verdicts(json.loads(done.stdout)) == ["ok", "ok"], done.stdout
    logs = [log.read_text() for log in (tmp_path / "logs").iterdir()]
    assert [f"found in {prefix}/" in log for log in logs] == [True, True]


def test_the_installed_player_hosts_a_bot_for_the_installed_daemon(prefix, serve, write_bot):
    daemon = serve(program=prefix / "bin" / "referee")
    bot = write_bot("bot/first.py", COURSE_BOT)
    done = run(
        prefix / "bin" / "player", bot, "--connect", daemon.address, "--game", "cachex",
        "--size", 4, "--against", "greedy", "--python", sys.executable,
    )
    assert "wins (connection)" in done.stdout
