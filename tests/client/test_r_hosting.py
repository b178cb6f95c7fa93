"""R bots as processes: the starters, choose_action(), budgets and confinement."""

import os
import pty
import shutil

import pytest

from harness.programs import ROOT, play, player, referee, verdicts

STARTERS = ROOT / "client" / "r" / "starters"


@pytest.fixture
def play_body(write_bot, tmp_path):
    """play_body(game, body, *flags) plays choose_action() second, and gives the record and log."""
    def run(game, body, *flags, **options):
        source = f"choose_action <- function(turn) {{\n{body}\nturn$legal[[1]]\n}}\n"
        logs = tmp_path / "logs"
        record = play(game, "Zo\u00eb \"[\\=random", write_bot("ada.R", source), "--seed", "1",
                      "--logs", logs, *flags, **options)
        return record, (logs / "ada.log").read_text()
    return run


@pytest.mark.parametrize("game", ["cachex", "goats", "chutes"])
@pytest.mark.slow(keep=1)
def test_a_starter_plays_hosted_and_connected(game, daemon):
    assert verdicts(play(game, STARTERS / game, STARTERS / game)) == ["ok", "ok"]
    done = player(STARTERS / game, "--connect", daemon.address, "--game", game,
                  "--against", "random")
    assert done.stdout.count(" ok") == 2, done.stdout


def test_an_archive_plays_and_so_does_a_frozen_file(tmp_path):
    archive = shutil.make_archive(tmp_path / "ada", "zip", STARTERS, "goats")
    record = play("goats", archive, STARTERS / "goats" / "bot.R", "--freeze")
    assert verdicts(record) == ["ok", "ok"]


def test_a_cachex_turn_has_the_board_and_the_events(play_body):
    record, _ = play_body("cachex", """
        last <- turn$events[[length(turn$events)]]
        stopifnot(turn$seat == 2, last$seat == 1, last$turn == turn$number - 1, turn$cpu_left > 0,
                  dim(turn$state$board) == turn$settings$size,
                  turn$state$board[last$action[[2]] + 1, last$action[[3]] + 1] == "r")
    """, "--size", "5")
    assert verdicts(record) == ["ok", "ok"], record["result"]


@pytest.mark.slow
def test_a_chutes_turn_has_the_tiles_even_of_the_largest_board(play_body, write_bot):
    config = write_bot("large.txt", "board 100 100 25\nHold 20 -3 -1\ntreasurePotB 30 60\n")
    record, log = play_body("chutes", """
        tiles <- turn$setup$tiles
        stopifnot(dim(turn$state$cells) == c(2, 3), is.na(tiles$factor) == (tiles$tile != "Hold"))
        cat(nrow(tiles), sum(tiles$cell), sum(tiles$factor, na.rm = TRUE))
    """, "--config", config, "--max-rounds", "1", "--memory", "200")
    assert verdicts(record) == ["ok", "ok"], record["result"]
    tiles = record["setup"]["tiles"]
    assert [float(word) for word in log.split()] == [
        len(tiles), sum(t["cell"] for t in tiles), sum(t.get("factor", 0) for t in tiles)
    ]


def test_the_seed_decides_the_random_numbers(play_body):
    logs = [play_body("goats", "cat(runif(1))", "--max-rounds", "1", *flags)[1]
            for flags in ([], [], ["--seed", "2"])]
    assert logs[0] == logs[1] != logs[2]


def test_nothing_that_it_prints_or_reads_touches_the_protocol(play_body):
    record, log = play_body("goats", """
        suppressWarnings(sink()); closeAllConnections(); readline(); readLines(stdin()); browser()
        print("one"); cat("two\\n", file = stdout()); message("three"); warning("four")
    """, "--max-rounds", "3")
    assert verdicts(record) == ["ok", "ok"], record["result"]
    assert all(word in log for word in ("one", "two", "three", "four"))


def test_browser_reads_from_the_terminal_without_the_sandbox(play_body):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"no_such_name\nturn$seat * 111\nn\nc\n")
    record, log = play_body("goats", "browser()", "--max-rounds", "1", "--no-sandbox",
                            stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert verdicts(record) == ["ok", "ok"], record["result"]
    assert "[1] 222" in log and "ada.R#3" in log


@pytest.mark.parametrize("held, verdict", [
    ("numeric(60 * 2^17) + 1", "ok"),
    ("lapply(1:6000, function(i) runif(1300))", "ok"),
    ("lapply(1:120, function(i) runif(2^17))", "memory"),
    ("lapply(1:3e6, function(i) i + 1)", "memory"),
    ("numeric(1e10)", "memory"),
])
@pytest.mark.slow(keep=1)
def test_what_it_holds_counts_and_its_garbage_hardly_does(held, verdict, play_body):
    record, _ = play_body("goats", f"""
        if (!exists("held")) held <<- {held}
        for (size in rep(c(1e5, 1e6), each = 40)) garbage <- list(numeric(size), as.list(1:1000))
    """, "--max-rounds", "2", "--allow-globals")
    assert verdicts(record)[1] == verdict, record["result"]


@pytest.mark.parametrize("variable, value", [
    ("REFEREE_LANDLOCK_ABI", "2"), ("REFEREE_SECCOMP_LEVEL", "1"),
])
def test_on_an_older_kernel_it_has_r_and_no_processes(variable, value, play_body):
    record, _ = play_body("goats", """
        stopifnot(get(paste0("med", "ian"))(1:3) == 2, nrow(iris) == 150, is(1, "numeric"))
        stopifnot(suppressWarnings(system("true")) != 0)
    """, "--max-rounds", "1", env={**os.environ, variable: value})
    assert verdicts(record) == ["ok", "ok"], record["result"]


def test_start_up_files_in_the_entry_are_not_run(write_bot, tmp_path):
    write_bot("ada/.Rprofile", "quit()")
    write_bot("ada/.Renviron", "R_DEFAULT_PACKAGES=notapackage\nR_PROFILE=.Rprofile")
    shutil.copy(STARTERS / "goats" / "bot.R", tmp_path / "ada")
    assert verdicts(play("goats", ".", "random", cwd=tmp_path / "ada")) == ["ok", "ok"]


def test_the_record_names_the_packages_and_the_interpreter(play_body):
    record, _ = play_body("goats", "library(tools); if (FALSE) notapackage::f()",
                          "--max-rounds", "1")
    entry = next(entry for entry in record["entries"] if entry["language"] == "r")
    assert entry["libraries"] == ["tools"] and "allowed_libraries" not in entry
    assert entry["interpreter"].endswith("/Rscript") and entry["interpreter_version"] >= "4"


def test_a_missing_r_is_not_the_bots_fault(tmp_path):
    done = referee("play", "goats", STARTERS / "goats", "random", status=1,
                   env={**os.environ, "PATH": str(tmp_path)})
    assert "apt install r-base-core" in done.stderr and not done.stdout
