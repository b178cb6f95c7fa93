"""Which bot describe.py finds in an entry, and that the command it gives does play that bot."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

from adapter_rig import course_bot, program

RIGHT = ["PLACE", 0, 1]
BOT = course_bot()
OTHER = course_bot('return ("PLACE", 4, 4)')
HELPER = "Q = 1\n"


def using(imports):
    return course_bot('return ("PLACE", 0, Q)', top=imports)


def package(folder, code=BOT):
    name = folder.rpartition("/")[2]
    return {f"{folder}/__init__.py": f"from {name}.player import Player\n",
            f"{folder}/player.py": code}


# Each gives the files, and the folder that the bot must run in.
LAYOUTS = {
    "nested among rubbish": ({
        **package("a b/c.d/team"), **package("__MACOSX/team", OTHER), **package(".old/team", OTHER),
        **package("env/lib/team", OTHER), "env/pyvenv.cfg": "", "a b/c.d/referee/player.py": OTHER,
        "a b/c.d/scratch.py": HELPER}, "a b/c.d"),
    "bare player.py": ({"player.py": using("from utils import Q"), "utils.py": HELPER}, ""),
    "empty __init__.py": ({
        "team/__init__.py": "", "team/player.py": using("from .utils import Q"),
        "team/utils.py": HELPER}, ""),
    "no __init__.py, own name": ({
        "team/player.py": using("from team.utils import Q"), "team/utils.py": HELPER}, ""),
    "no __init__.py, relative": ({
        "my team/player.py": using("from .utils import Q"), "my team/utils.py": HELPER}, ""),
    "flat imports in a package": ({
        "team/__init__.py": "from player import *", "team/player.py": using("from utils import Q"),
        "team/utils.py": HELPER}, ""),
    "sibling package and data": ({
        **package("code/team", using("from shared.load import Q")), "code/shared/q.txt": "1",
        "code/shared/load.py": "Q = int(open('./shared/q.txt').read())"}, "code"),
    "renamed package with data": ({
        "__init__.py": "from group_14.player import Player", "q.txt": "1",
        "player.py": using("Q = int(open('group_14/q.txt').read())")}, ""),
    "imported from a higher root": ({
        "agents/deep/team/__init__.py": "from agents.deep.team.player import Player",
        "agents/deep/team/player.py": using("from ...common import Q"),
        "agents/common.py": HELPER}, ""),
    "class passed up from a subpackage": ({
        "team/__init__.py": "from .search import Agent as Player",
        "team/search/__init__.py": "from .core import Player, Player as Agent",
        "team/search/core.py": BOT}, ""),
    "class beside its package": ({
        "x/team/__init__.py": "from player import Player", "x/player.py": BOT}, "x"),
    "loose module": ({"agent.py": BOT, "test_agent.py": "from agent import Player"}, ""),
    "named like a library that it uses": ({
        "random/__init__.py": "from .player import Player",
        "random/player.py": using("import random\nQ = random.randint(1, 1)")}, ""),
    "path changed by the bot": ({
        **package("team", using("import sys\nsys.path.append('team/lib')\nfrom extra import Q")),
        "team/lib/extra.py": HELPER}, ""),
}


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sealed_entry_plays(rig, layout):
    files, folder = LAYOUTS[layout]
    rig.write(files)
    rig.write({"utils.py": "Q = 3", "__init__.py": "1 / 0"}, under=rig.root)
    description = rig.describe("--sealed", "--shown", "hand-ins/ada.tar.gz")
    assert rig.action_of(description) == RIGHT
    assert description["folder"] == str(rig.entry / folder)
    assert description["course_bot"]
    assert not list(rig.entry.rglob("__pycache__"))


@pytest.mark.parametrize("path", ["team", "team/player.py", "team/__init__.py"])
def test_a_package_runs_in_the_folder_that_holds_it(rig, path):
    rig.write({**package("team", using("from sibling import Q")), "sibling.py": HELPER})
    description = rig.describe(path=path)
    assert (description["folder"], description["code"]) == (str(rig.entry), str(rig.entry / "team"))
    assert rig.action_of(description) == RIGHT


def test_a_sealed_file_sees_nothing_beside_it(rig):
    rig.write({"ada.py": course_bot(top="import bob"), "bob.py": "", "eve": BOT})
    description = rig.describe("--sealed", path="ada.py")
    assert not description["folder"].startswith(str(rig.root))
    assert str(rig.entry / "ada.py") in description["readable"]
    assert "No module named 'bob'" in rig.launch(description).first_answer()["detail"]
    assert rig.action_of(rig.describe("--sealed", path="eve")) == RIGHT


def test_a_module_is_looked_up_from_the_working_directory(rig):
    rig.write({"agents/team/__init__.py": course_bot(name="Smart")})
    description = rig.describe("--module", "agents.team", "--class", "Smart", cwd=rig.entry)
    assert description["folder"] == str(rig.entry)
    assert rig.action_of(description) == RIGHT
    assert "no module agents.x" in rig.describe("--module", "agents.x", cwd=rig.entry)["error"]


@pytest.mark.parametrize("code", [(BOT + "print 'old'").encode(), BOT.encode("utf-16")])
def test_a_bot_that_does_not_parse_is_found_and_crashes_by_itself(rig, code):
    rig.write({**package("team"), "team/player.py": code})
    description = rig.describe()
    assert description["course_bot"]
    answer = rig.launch(description).first_answer()
    assert answer["verdict"] == "crash"
    assert "SyntaxError" in answer["detail"] or "null bytes" in answer["detail"]


def test_programs_are_found(rig):
    rig.write({"one/src/goat.py": program("[5]"), "script": "#!/usr/bin/python3\n" + program("[6]"),
               "two/main.py": program("[Q]", "from player import Q"),
               "two/player.py": "Q = 7\nclass Player:\n    score = 0\n"})
    for path, action in (("one", [5]), ("script", [6]), ("two", [7])):
        description = rig.describe(path=path, game="goats")
        assert not description["course_bot"]
        assert rig.action_of(description) == action


def test_a_program_with_a_player_class_of_its_own_is_still_a_program(rig):
    rig.write({"bot.py": program(top=BOT)})
    assert not rig.describe()["course_bot"]
    assert not rig.describe(path="bot.py")["course_bot"]
    rig.write({"split/main.py": "import talk", "split/talk.py": program(),
               "split/seats.py": "class Player:\n    RED = 0\n"})
    assert rig.describe(path="split")["code"].endswith("main.py")


def test_refusals_give_the_cause(rig):
    rig.write({**package("team"), "vague/a.py": "", "vague/b.py": ""})
    assert "is a Cachex course bot" in rig.describe(path="team", game="goats")["error"]
    assert "no class Player" in rig.describe(path="vague")["error"]


def test_describing_runs_none_of_the_bot_and_shares_nothing_private(rig):
    trap = f"open({str(rig.root / 'ran')!r}, 'w')\n"
    rig.write({"player.py": trap + BOT, "ast.py": trap, "json.py": trap, "argparse.py": trap})
    home, library = rig.root / "home", rig.root / "library"
    home.mkdir()
    library.mkdir()
    description = rig.describe(
        cwd=rig.entry, env={"HOME": str(home), "PYTHONPATH": f".::/:{home}:{rig.root}:{library}"})
    assert not (rig.root / "ran").exists()
    assert description["environment"]["PYTHONPATH"] == str(library)
    for private in (rig.entry, home):
        assert not set(map(Path, description["readable"])) & {private, *private.parents}


def test_a_virtualenv_in_the_working_directory_works_through_a_shim(rig):
    work = rig.root / "work"
    rig.write({"extra.py": HELPER}, under=rig.make_venv(work))
    rig.write({"player.py": using("from extra import Q")})
    real, shim = rig.python, rig.root / "shim"
    shim.write_text(f'#!/bin/sh\nexec {shlex.quote(real)} "$@"\n')
    os.chmod(shim, 0o755)
    rig.python = str(shim)
    description = rig.describe(cwd=work)
    assert description["command"][0] == real
    assert str(work) not in description["readable"]
    assert {str(work / "lib"), str(work / "pyvenv.cfg")} <= set(description["readable"])
    assert rig.action_of(description) == RIGHT


def test_user_site_packages_survive_the_change_of_home(rig):
    env = {"HOME": str(rig.root / "home"), "PYTHONUSERBASE": "", "PYTHONNOUSERSITE": ""}
    site = subprocess.run([rig.python, "-m", "site", "--user-site"], env=env,
                          stdout=subprocess.PIPE, universal_newlines=True)
    if site.returncode != 0:
        pytest.skip("this Python has no user site-packages")
    rig.write({"extra.py": HELPER}, under=Path(site.stdout.strip()))
    rig.write({"player.py": using("from extra import Q")})
    description = rig.describe(env=env)
    assert site.stdout.strip() in description["readable"]
    assert rig.action_of(description) == RIGHT
