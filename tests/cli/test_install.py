"""`meson install` gives programs that work from any prefix, even one that has been moved."""

import json
import os
import re
import shlex
import shutil
import sys
import urllib.request

import pytest

from harness.programs import BUILD, PATIENCE_SECONDS, ROOT, run, verdicts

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


@pytest.fixture(scope="module", autouse=True)
def installed_paths(prefix):
    """As they are before any test has run a bot."""
    return list(prefix.rglob("*"))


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
    assert "wins by joining two opposite sides" in done.stdout


@pytest.mark.unsanitized
def test_starters_in_three_languages_play_a_tournament(prefix, tmp_path):
    for language in ("python", "r", "java"):
        run(prefix / "bin" / "player", "new", "goats", language, tmp_path / "entries" / language)
    done = run(
        prefix / "bin" / "referee", "tournament", "goats", "--entries", "entries", "--players", 3,
        "--max-rounds", 2, "--python", sys.executable, "--json", cwd=tmp_path, timeout=600,
    )
    rows = json.loads(done.stdout)["standings"]
    assert {row["name"]: (row["games"], row["forfeits"]) for row in rows} == {
        "python": (3, 0), "r": (3, 0), "java": (3, 0),
    }


def test_the_page_is_served(prefix, serve):
    daemon = serve("--web", "127.0.0.1:0", program=prefix / "bin" / "referee")
    address = daemon.process.stdout.readline().decode().split()[-1]
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(address, timeout=PATIENCE_SECONDS) as page:
        assert b"<script" in page.read()


def test_a_c_bot_builds_by_pkg_config(prefix, tmp_path):
    run(prefix / "bin" / "player", "new", "cachex", "c", tmp_path / "bot")
    # pkg-config garbles a path that is not ASCII.
    (tmp_path / "prefix").symlink_to(prefix)
    (description,) = (tmp_path / "prefix").glob("lib*/**/referee.pc")
    flags = run("pkg-config", "--cflags", "--libs", "referee",
                env={**os.environ, "PKG_CONFIG_PATH": str(description.parent)}).stdout
    run("cc", "bot/bot.c", "-o", "built", *shlex.split(flags), cwd=tmp_path)
    # A sanitized library needs more memory and more system calls than a bot is allowed.
    lenient = ["--no-sandbox", "--memory", "none"] if "-fsanitize" in flags else []
    done = run(prefix / "bin" / "referee", "play", "cachex", "./built", "random", "--size", 4,
               "--json", *lenient, cwd=tmp_path)
    assert verdicts(json.loads(done.stdout)) == ["ok", "ok"]


def test_no_litter_and_no_link_to_the_checkout_is_installed(installed_paths):
    litter = re.compile(r"\..*|__pycache__|checkstyle\.xml|meson\.build|.*(\.pyc|\.orig|~)")
    assert [path for path in installed_paths if litter.fullmatch(path.name)] == []
    assert [path for path in installed_paths if path.is_symlink()] == []


def test_the_licence_and_the_schemas_are_installed(installed_paths):
    wanted = {"LICENSE", *(path.name for path in ROOT.glob("protocol/*.json"))}
    assert wanted <= {path.name for path in installed_paths}


def test_the_units_command_stores_a_match_in_its_state_folder(prefix, serve, tmp_path):
    unit = (prefix / "lib/systemd/system/referee.service").read_text()
    fixed = re.search(r'^ExecStart="/.*/bin/referee" serve (.*) \$SERVE_FLAGS$', unit, re.M)[1]
    flags = re.search(r'^Environment="SERVE_FLAGS=(.*)"$', unit, re.M)[1]
    state = tmp_path / re.search(r"^StateDirectory=(.*)$", unit, re.M)[1]
    state.mkdir()
    words = f"{fixed} {flags}".replace("%S", ".").replace("8080", "127.0.0.1:0").split()
    daemon = serve(*words, program=prefix / "bin" / "referee", cwd=tmp_path)
    assert "http://127.0.0.1:" in daemon.process.stdout.readline().decode()
    run(prefix / "bin" / "player", "random", "--connect", daemon.address, "--game", "cachex",
        "--size", 4, "--against", "greedy")
    daemon.process.terminate()
    daemon.process.wait(PATIENCE_SECONDS)
    stored = run(prefix / "bin" / "referee", "export", state / "results.db").stdout
    assert verdicts(json.loads(stored)) == ["ok", "ok"]


def test_without_the_jar_a_java_bot_is_not_at_fault(prefix, tmp_path):
    copy = shutil.copytree(prefix, tmp_path / "prefix", ignore=shutil.ignore_patterns("*.jar"),
                           copy_function=os.link)
    bot = copy / "share/referee/java/starters/goats"
    done = run(copy / "bin" / "referee", "play", "goats", bot, "random", status=1)
    assert "unless referee was built with a JDK" in done.stderr


def test_the_programs_are_hardened(prefix):
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    chosen = {option["name"]: option["value"] for option in options}
    is_fortified = chosen["optimization"] not in ("0", "plain") and chosen["b_sanitize"] == "none"
    programs = [*prefix.glob("bin/*"), *prefix.glob("libexec/referee/*")]
    assert {"referee", "player", "referee-launch", "referee-unpack"} <= {p.name for p in programs}
    for program in programs:
        facts = run("readelf", "--wide", "--segments", "--dynamic", "--syms", program).stdout
        assert "GNU_RELRO" in facts and re.search(r"Flags:.* NOW.* PIE", facts), program
        assert re.search(r"GNU_STACK.* RW ", facts), program
        assert "__stack_chk_fail" in facts, program
        assert not is_fortified or "printf_chk" in facts, program


def letters(text):
    return re.sub(r"\W", "", text.lower())


def commands_of(program):
    if program.name == "player":
        return ["new", "study"]
    refusal = run(program, status=2).stderr
    return re.search(r"\((.*)\)", refusal)[1].split(", ")


@pytest.mark.parametrize("name", ["referee", "player"])
def test_every_help_has_an_example_and_a_man_page(name, prefix):
    program = prefix / "bin" / name
    for command in ["", *commands_of(program)]:
        text = run(program, *command.split(), "--help").stdout
        assert re.search(rf"^Example:\n  .*{name} {command}", text, re.M), text
        shown = run("man", "--warnings", "--no-hyphenation", "-M", prefix / "share/man",
                    f"{name}-{command}".strip("-"),
                    env={"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "MANWIDTH": "80"})
        assert shown.stderr == ""
        # But for the layout, the page has the same words in the same order.
        manual = letters(shown.stdout)
        for paragraph in re.sub(r"^Usage: |^Example:$", "", text, flags=re.M).split("\n\n"):
            assert letters(paragraph) in manual
