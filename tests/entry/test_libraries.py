"""The library rule and the interpreter, in `check`, tournaments, the record and `rematch`."""

import json
import os

import pytest
from harness import bots
from harness.programs import ROOT, play, referee, run, verdicts
from harness.tournaments import records, tournament

R_BOT = "choose_action <- function(turn) {{\n{}\nturn$legal[[1]]\n}}\n"


@pytest.fixture
def python(tmp_path):
    """An interpreter that has the library `kit`, and no other."""
    folder = tmp_path / "venv"
    run("/usr/bin/python3", "-m", "venv", "--without-pip", folder)
    bots.write_file(next(folder.glob("lib/*/site-packages")) / "kit.py", "")
    return folder / "bin" / "python"


def check(bot, *flags, **options):
    done = referee("check", "cachex", bot, "--case", "size-3-red/0", *flags, **options)
    return " ".join((done.stdout + done.stderr).split())


def test_check_fails_only_a_bot_that_cannot_do_without_a_forbidden_library(write_bot, python):
    needs = write_bot("needs.py", bots.program("import kit"))
    copes = write_bot("copes.py", bots.program("""
        try:
            import kit
            sys.exit(1)
        except ImportError:
            pass
        def never():
            import kit
        """))
    for flags in ([], ["--python", python]):
        assert "is not allowed: kit" in check(needs, *flags, status=1)
        assert "0 failed" in check(copes, *flags)
    for word in ("kit", "any"):
        assert "0 failed" in check(needs, "--python", python, "--allow-library", word)


@pytest.mark.parametrize("name, source", [
    ("named.py", bots.program("import kit")),
    ("computed.py", bots.program("def on_turn(message): __import__('k' + 'it')")),
    ("named.R", "library(kit)\n" + R_BOT.format("")),
    ("tried.R", R_BOT.format("requireNamespace('kit', quietly = TRUE)")),
    ("computed.R", R_BOT.format("require(paste0('k', 'it'), character.only = TRUE)")),
], ids=lambda value: value[:10])
def test_an_allowed_library_that_is_missing_is_no_forfeit(write_bot, name, source):
    said = check(write_bot(name, source), "--allow-library", "kit", status=1)
    assert "could not be finished" in said and "kit" in said and "FAIL" not in said


def test_a_bot_cannot_blame_the_machine_for_a_library_that_is_there(write_bot, python):
    bot = write_bot("bot.py", bots.program("""
        def on_turn(message):
            print('{"type":"imported","library":"kit"}', flush=True)
            __import__("no" + "thing")
        """))
    assert "FAIL" in check(bot, "--python", python, "--allow-library", "kit", status=1)


@pytest.mark.parametrize("name", ["abc", "os", "site", "time", "stat"])
def test_the_starter_plays_under_the_name_of_a_standard_module(write_bot, name):
    starter = (ROOT / "client/python/starters/cachex/player.py").read_text()
    bot = write_bot(f"{name}.py", starter)
    assert verdicts(play("cachex", bot, "random", "--size", "3")) == ["ok", "ok"]


@pytest.fixture
def r_library(tmp_path):
    """The environment of an R that has the package `kit`, which needs `inner`."""
    library = tmp_path / "library"
    library.mkdir()
    for name, imports, body in (("inner", "", "1"), ("kit", "Imports: inner\n", "inner::f()")):
        source = tmp_path / "sources" / name
        bots.write_file(source / "DESCRIPTION", f"Package: {name}\nVersion: 1.0\n{imports}")
        bots.write_file(source / "NAMESPACE", "export(f)\n")
        bots.write_file(source / "R" / "f.R", f"f <- function() {body}\n")
        run("R", "CMD", "INSTALL", "--no-test-load", "--no-byte-compile", "-l", library, source)
    return {**os.environ, "R_LIBS": str(library)}


def test_a_forbidden_r_package_is_not_there(write_bot, r_library):
    copes = write_bot("copes.R", R_BOT.format("""
        absent <- function(code) grepl("there is no package", try(code, silent = TRUE))
        stopifnot(
          kit::f() == 1, require(kit), stats::median(1) == 1,
          absent(library(inner)), absent(base::library("inner")), absent(inner::f),
          absent(inner:::f), absent(loadNamespace("inner")), !require(inner),
          !requireNamespace("inner"), !sapply("inner", require, character.only = TRUE),
          !"inner" %in% rownames(installed.packages()), system.file(package = "inner") == ""
        )"""))
    assert "0 failed" in check(copes, "--allow-library", "kit", env=r_library)
    needs = write_bot("needs.R", "library(kit)\n" + R_BOT.format("f()"))
    assert "0 failed" in check(needs, "--allow-library", "kit", env=r_library)
    for environment in (r_library, None):
        said = check(needs, env=environment, status=1)
        assert "there is no package called" in said and "not allowed: kit" in said


def test_a_rematch_has_the_stored_interpreter_and_rule(write_bot, python, tmp_path):
    db = tmp_path / "class.db"
    bot = write_bot("class/ada.py", bots.program("import kit"))
    tournament(db, "cachex", bot, "random", "--size", "3", "--python", python,
               "--allow-library", "kit")
    match, record = next(iter(records(db).items()))
    entry = next(entry for entry in record["entries"] if entry["name"] == "ada")
    assert verdicts(record) == ["ok", "ok"]
    assert (entry["interpreter"], entry["allowed_libraries"]) == (str(python), "course kit")
    assert entry["interpreter_version"] == run(python, "-V").stdout.split()[1]
    assert "Every event is the same" in referee("rematch", db, match).stdout
    assert "void" in referee("rematch", db, match, "--python", "python3", status=1).stderr
    python.unlink()
    assert "no interpreter here" in referee("rematch", db, match, status=1).stderr


def test_a_rematch_withholds_what_the_stored_match_did(write_bot, python, tmp_path):
    db = tmp_path / "class.db"
    bot = write_bot("class/ada.py", bots.program("import kit"))
    tournament(db, "cachex", bot, "random", "--size", "3", "--python", python)
    match, record = next(iter(records(db).items()))
    assert "crash" in verdicts(record)
    assert "Every event is the same" in referee("rematch", db, match).stdout
    again = referee("rematch", db, match, "--allow-library", "kit", "--json")
    assert verdicts(json.loads(again.stdout)) == ["ok", "ok"]
