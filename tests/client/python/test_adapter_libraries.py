"""What is loaded before the bot, what is reported, and that a game can be repeated."""

import pytest

from adapter_rig import course_bot, program


@pytest.fixture
def site(rig):
    """The site-packages of an empty virtualenv, which the rig then uses."""
    return rig.make_venv(rig.root / "venv")


def announcing(*names):
    return {f"{name}.py": f"print('loading {name}')\n" for name in names}


def test_only_the_libraries_that_the_bot_can_reach_are_preloaded(rig, site):
    rig.write(announcing("top", "inner", "named", "demo", "unused", "kit/part", "stray"), site)
    rig.write({"kit/__init__.py": "", "broken.py": "raise SystemExit"}, site)
    rig.write({
        "team/__init__.py": course_bot(top="""
            import importlib, sys, top, kit
            from . import helper
            def never():
                import this, broken, absent
                importlib.import_module("named")
                sys.path.append("team/lib")
                import extra
                return kit.part.anything
            if __name__ == "__main__":
                import demo
            """),
        "team/helper.py": "def later():\n    import inner\n",
        "team/lib/extra.py": "import stray",
        "team/plots.py": "import unused"})
    match = rig.launch(rig.describe())
    libraries = ["inner", "kit", "named", "stray", "top"]
    assert match.greeting == {"type": "loaded", "libraries": libraries, "lacking": []}
    assert sorted(match.log.splitlines()) == [
        f"loading {name}" for name in ("inner", "kit/part", "named", "stray", "top")]
    assert match.first_answer()["type"] == "action"


def test_a_late_library_is_reported_but_not_its_own_imports(rig, site):
    rig.write({"late.py": "import needed", "needed.py": ""}, site)
    rig.write({"mine.py": ""})
    match = rig.host(course_bot("""
        for name in ("fractions", "mine", "late"):
            __import__(name)
        return "STEAL"
        """))
    assert match.first_answer() == {"type": "imported", "library": "late"}
    assert match.receive()["type"] == "action"


def test_a_library_that_prints_does_not_speak_for_a_program(rig, site):
    rig.write(announcing("noisy"), site)
    match = rig.host(program("[5]", "import noisy"))
    assert match.first_answer()["action"] == [5]
    assert match.log == "loading noisy\n"


def test_a_missing_course_library_is_the_machines_fault(rig, site):
    for top, library in (("import scipy.stats", "scipy"), ("import referee.board", "numpy")):
        greeting = rig.host(course_bot(top=top)).greeting
        assert greeting["type"] == "unable" and f"pip install {library}" in greeting["detail"]
    optional = "try:\n    import numpy\nexcept ImportError:\n    pass"
    assert rig.host(course_bot(top=optional)).first_answer()["type"] == "action"


def test_the_bots_modules_win_over_loaded_ones(rig):
    names = ["json", "queue", "random", "run", "traceback"]
    rig.write({f"{name}.py": "MINE = 1" for name in names})
    rig.write({"re/notes.txt": ""})
    match = rig.host(course_bot("raise KeyError(%s)" % " + ".join(name + ".MINE" for name in names),
                                top="import re, %s\nre.compile" % ", ".join(names)))
    assert match.first_answer()["detail"].endswith("KeyError: 5")


def test_scipy_stats_is_loaded_before_start(numpy_rig):
    match = numpy_rig.host(course_bot("""
        before = "scipy.stats" in sys.modules
        sp.stats.norm
        return ("PLACE", 0, int(before))
        """, top="import sys, scipy as sp"))
    assert match.greeting == {"type": "loaded", "libraries": ["scipy"], "lacking": []}
    assert match.first_answer()["action"] == ["PLACE", 0, 1]


@pytest.mark.parametrize("imports", [
    "import random, numpy", "random, numpy = map(__import__, ['random', 'numpy'])"])
def test_the_seed_decides_every_draw(numpy_rig, imports):
    numpy_rig.write({"player.py": course_bot("""
        print(random.random(), numpy.random.rand(), numpy.random.default_rng().random(),
              numpy.random.default_rng().random(), hash("word"))
        return "STEAL"
        """, top=imports)})
    description = numpy_rig.describe()
    draws = []
    for seed in (1, 1, 2):
        match = numpy_rig.launch(description)
        if match.start(seed=seed)["type"] == "imported":
            match.receive()
        match.turn()
        draws.append(match.log.split())
    assert draws[0] == draws[1] and len(set(draws[0])) == 5
    assert [one == other for one, other in zip(draws[0], draws[2])] == [False] * 4 + [True]


def under_rule(rig, code, words="course"):
    rig.write({"solo.py": code})
    return rig.describe("--sealed", f"--libraries={words}", path="solo.py")


def attempting(*statements):
    """A bot whose column counts the statements that raise ImportError."""
    tries = "".join(f"try:\n    {statement}\nexcept ImportError:\n    failures += 1\n"
                    for statement in statements)
    return course_bot('return ("PLACE", 0, failures)', top="failures = 0\n" + tries)


def test_a_forbidden_library_is_not_there_however_it_is_asked_for(rig, site):
    rig.write(announcing("banned", "kit/__init__", "kit/part"), site)
    match = rig.launch(under_rule(rig, attempting(
        "import banned", "from kit.part import *", "__import__('ban' + 'ned')",
        "import importlib; importlib.import_module('kit.' + 'part')", "exec('import banned')",
        "import pickle; pickle.loads(b'cbanned\\nThing\\n.')",
        "import importlib.util; assert importlib.util.find_spec('banned') is None")))
    assert match.first_answer()["action"] == ["PLACE", 0, 6]
    assert match.log == ""


def test_an_allowed_library_has_its_dependencies_and_the_bot_does_not(rig, site):
    rig.write({"kit.py": "import early\ndef work():\n    import late\n",
               "early.py": "", "late.py": ""}, site)
    code = attempting("import kit; kit.work()", "import early",
                      "import importlib; importlib.import_module('late')")
    assert rig.action_of(under_rule(rig, code, "Kit")) == ["PLACE", 0, 2]
    assert rig.action_of(under_rule(rig, code, "any")) == ["PLACE", 0, 0]


def test_a_forbidden_library_hides_none_of_the_bots_modules(rig, site):
    rig.write({"utils.py": "", "extra.py": ""}, site)
    rig.write({"team/__init__.py": course_bot('return ("PLACE", Q, R)', top="""
                   import sys
                   sys.path.append("team/lib")
                   from utils import Q
                   from extra import R
                   """),
               "team/utils.py": "Q = 1", "team/lib/extra.py": "R = 2"})
    description = rig.describe("--sealed", "--libraries=course")
    assert rig.action_of(description) == ["PLACE", 1, 2]
    assert description["withheld"] == ""


@pytest.mark.parametrize("top", ["import banned", "try:\n    import banned\nexcept:\n    pass"])
def test_a_bot_that_dies_for_want_of_a_forbidden_library_is_told_why(rig, top):
    answer = rig.launch(under_rule(rig, course_bot("banned.go()", top))).first_answer()
    assert answer["verdict"] == "crash"
    assert "not allowed: banned. A bot may use the standard library, numpy" in answer["detail"]


@pytest.mark.parametrize("words, code, lacked", [
    ("course kit", course_bot(top="import kit"), "kit"),
    ("course kit", attempting("import kit"), "kit"),
    ("course", attempting("import numpy"), "numpy"),
    ("any", course_bot(top="import kit"), "kit"),
    ("whole", course_bot(top="import whole.part"), "needed"),
])
def test_an_allowed_library_that_is_missing_is_the_machines_fault(rig, site, words, code, lacked):
    rig.write({"whole/__init__.py": "", "whole/part.py": "import needed"}, site)
    greeting = rig.launch(under_rule(rig, code, words)).greeting
    assert greeting["type"] == "unable" and f"needs {lacked}, and" in greeting["detail"]


@pytest.mark.parametrize("top", ["import tkinter", "from turtle import pos", "import sqlite3"])
def test_a_missing_part_of_the_standard_library_is_the_machines_fault(rig, site, top):
    rig.write({"remove.pth": "import sys; sys.modules.update(_tkinter=None, _sqlite3=None)"}, site)
    for words in ("", "course"):
        assert rig.launch(under_rule(rig, course_bot(top=top), words)).greeting["type"] == "unable"


@pytest.mark.parametrize("top", [
    "import msvcrt", "import winsound", "from asyncio.windows_events import NULL",
    "import os.nothing", "from json import nothing", "import Tkinter"])
def test_what_no_linux_has_is_the_bots_fault(rig, top):
    assert rig.launch(under_rule(rig, course_bot(top=top))).first_answer()["verdict"] == "crash"


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("top, withheld", [
    ("import numpy, tkinter, msvcrt, dataclasses, kit", ""),
    ("from importlib import import_module\nimport_module('json')", ""),
    ("import zebra.part\ndef never():\n    import banned", "banned zebra"),
    ("__import__('ban' + 'ned')", "all but course kit"),
    ("import pickle", "all but course kit"),
])
def test_what_is_withheld_does_not_follow_what_is_installed(rig, site, top, withheld):
    assert under_rule(rig, course_bot(top=top), "course kit")["withheld"] == withheld
    rig.write(announcing("banned", "kit"), site)
    assert under_rule(rig, course_bot(top=top), "course kit")["withheld"] == withheld
    assert under_rule(rig, course_bot(top=top), "any")["withheld"] == ""


def test_a_name_that_only_pip_knows_is_no_fault_of_the_bot(rig):
    description = under_rule(rig, course_bot(top="import serial"), "py-serial")
    assert description["fault"] == "machine" and "py-serial" in description["error"]


@pytest.mark.parametrize("allowed, module", [("Pillow", "PIL"), ("scikit-learn", "sklearn")])
def test_a_well_known_library_is_allowed_by_its_pip_name(rig, allowed, module):
    assert under_rule(rig, course_bot(top=f"import {module}"), allowed)["withheld"] == ""


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("name", [
    "abc", "os", "site", "time", "stat", "sys", "heapq", "encodings", "importlib", "test",
    "tkinter", "numpy", "referee_adapter", "sitecustomize"])
def test_a_bot_may_have_the_name_of_any_module(rig, name):
    action = 'return ("PLACE", 0, collections.Counter([Q]).most_common(1)[0][0])'
    top = "import abc, collections, os.path, time\ntime.time(), os.path.sep, abc.ABC\n"
    rig.write({
        f"file/{name}.py": course_bot(action, top + "Q = 1"),
        f"package/{name}/__init__.py": f"from {name}.player import Player",
        f"package/{name}/player.py": course_bot(action, top + f"from {name} import own\nQ = own.Q"),
        f"package/{name}/own.py": "Q = 1"})
    for options, path in (["--sealed"], f"file/{name}.py"), ([], "file"), (["--sealed"], "package"):
        assert rig.action_of(rig.describe(*options, path=path)) == ["PLACE", 0, 1], path
