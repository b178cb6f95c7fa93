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
    assert match.greeting == {"type": "loaded", "libraries": libraries, "unlisted": libraries}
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
    assert match.first_answer() == {"type": "imported", "library": "late", "unlisted": True}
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
    assert match.greeting == {"type": "loaded", "libraries": ["scipy"], "unlisted": []}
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
