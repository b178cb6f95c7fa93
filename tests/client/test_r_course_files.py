"""Mountain Goats functions in R, in files as students hand them in."""

import json
import textwrap

import pytest

from harness.programs import play, referee, verdicts

BOT = """\
playerSmith <- function(cp, dice, Gs, TL) {
  cat("caf\u00e9 \u20ac\\n")
  NULL
}
"""


def says(name, arguments="cp, dice, Gs, TL"):
    return f'{name} <- function({arguments}) {{ cat("{name} plays\\n"); 0 }}\n'


@pytest.fixture
def log_of(tmp_path):
    """log_of(bot, *flags) plays a round that the bot must survive, and gives its log."""
    def run(bot, *flags):
        logs = tmp_path / "logs"
        record = play("goats", f"ada={bot}", "random", "--max-rounds", "1", "--logs", logs, *flags)
        assert verdicts(record) == ["ok", "ok"], record["result"]
        return (logs / "ada.log").read_text(encoding="utf-8")
    return run


def test_the_arguments_are_the_courses(write_bot, tmp_path):
    path = write_bot("ada.R", """
        playerSmith <- function(cp, dice, Gs, TL) {
          cat(sprintf("[%s]\\n", toString(c(cp, dim(Gs), dice, t(Gs), TL))))
        }
    """)
    record = play("goats", "greedy", "greedy", path, "--max-rounds", "6", "--seed", "1",
                  "--logs", tmp_path / "logs")
    last = json.loads((tmp_path / "logs/ada.log").read_text().splitlines()[-1])
    state = record["state"]
    assert any(state["goats"][0])
    dice = record["events"][-1]["dice"]
    assert last == [3, 3, 6, *dice, *sum(state["goats"], []), *state["left"]]


def test_every_way_to_pass_or_claim(write_bot):
    path = write_bot("ada.R", """
        playerSmith <- local({
          turn <- 0
          function(cp, dice, Gs, TL) {
            turn <<- turn + 1
            pair <- sum(dice[3:4])
            list(NULL, numeric(0), 0, vector(), c(best = pair), matrix(c(pair, 0L), 1))[[turn]]
          }
        })
    """)
    record = play("goats", path, "random", "--max-rounds", "6", "--seed", "1")
    assert verdicts(record) == ["ok", "ok"]
    own = [event for event in record["events"] if event["seat"] == 0]
    pairs = [[pair] if 5 <= pair <= 10 else [] for pair in (sum(e["dice"][2:]) for e in own[4:])]
    assert [event["action"] for event in own] == [[], [], [], [], *pairs]


@pytest.mark.parametrize("name, data", [
    ("crlf.R", BOT.replace("\n", "\r\n").encode("utf-8-sig")),
    ("old mac.r", BOT.replace("\n", "\r").rstrip().encode()),
    ("notepad.txt", BOT.replace("\n", "\r\n").encode("utf-16")),
    ("unmarked.R", BOT.encode("utf-16-be")),
    ("M\u00fcller.TXT", BOT.encode("cp1252")),
], ids=["bom-crlf", "cr", "utf-16", "utf-16-be", "windows-1252"])
@pytest.mark.slow(keep=2)
def test_a_file_loads_however_it_was_saved(name, data, tmp_path, log_of):
    (tmp_path / name).write_bytes(data)
    assert "caf\u00e9 \u20ac" in log_of(tmp_path / name)


def test_what_is_left_at_top_level_is_skipped_and_listed(write_bot, log_of):
    log = log_of(write_bot("ada.R", """
        rm(list = ls())
        setwd("C:/Users/ada/Documents")
        install.packages("notapackage")
        library(notapackage)
        library(stats)
        source("MountainGoats.R")
        middle <- function(x) median(x)
        playerSmith <- function(cp, dice, Gs, TL) { print(middle(c(7, 7))); head(dice, 0) }
        simulate <- function() repeat playerSmith(1, dice, Gs, TL)
        dice <- c(1, 2, 3, 4)
        print(playerSmith(1, dice, Gs, TL))
        x <- simulate()
        while (TRUE) {}
        rm(list = ls())
        quit()
    """))
    skipped = [line.split(":")[2].split(",")[0] for line in log.splitlines() if "skipped" in line]
    assert skipped == "1 2 3 4 6 10 11 12 13 14 15".split()
    assert "there is no package called" in log and log.endswith("[1] 7\n")


@pytest.mark.parametrize("source, chosen", [
    (says("helper", "a, b, c, d") + says("playerSmith", "p, d, G, L"), "playerSmith"),
    (says("helper", "a") + says("strategy", "a, b, c, d"), "strategy"),
    (says("playerScore", "a, b, c, d") + says("playerSmith"), "playerSmith"),
    (says("playerOld") + says("playerAda", "cp, dice, Gs, TL, verbose = FALSE"), "playerAda"),
    (says("choose_action", "dice") + says("playerSmith"), "playerSmith"),
    (says("choose_action", "turn") + says("helper", "a, b, c, d"), "choose_action"),
    (says("old") + "playerSmith <- (function() " + says("made") + ")()", "made"),
])
@pytest.mark.slow(keep=2)
def test_the_bot_is_found_among_other_functions(source, chosen, write_bot, log_of):
    assert f"{chosen} plays" in log_of(write_bot("ada.R", source))


def test_of_two_bots_one_must_be_chosen(write_bot, log_of):
    path = write_bot("both.R", says("playerOne") + says("playerTwo"))
    assert f"{path}:playerOne" in referee("play", "goats", path, "random", status=2).stderr
    assert "playerTwo plays" in log_of(f"{path}:playerTwo")
    refusal = referee("play", "goats", f"{path}:playerSix", "random", status=2).stderr
    assert "no bot called playerSix; choose from playerOne, playerTwo" in refusal


def test_a_folder_may_have_helpers_data_and_notes(write_bot, log_of, tmp_path):
    write_bot("ada/README.txt", "Call it like so:\nf <- function(cp, dice and so on")
    write_bot("ada/word.txt", "hello\n")
    write_bot("ada/helpers.R", says("playerRandom") + 'greet <- function() readLines("word.txt")')
    write_bot("ada/try.R", 'source("smith.R")\nrepeat playerSmith(1, 1:4, 0, 0)')
    write_bot("ada/smith.R", textwrap.dedent(r"""
        source("C:\\Users\\ada\\helpers.R")
        playerSmith <- function(cp, dice, Gs, TL) { message(greet()); 0 }
    """))
    assert log_of(tmp_path / "ada") == "hello\n"


def test_a_text_file_is_r_only_if_it_defines_a_function(write_bot, log_of, tmp_path):
    write_bot("ada/smith.txt", says("playerSmith"))
    write_bot("ada/jones.txt", "helper <- function() 1")
    assert "playerSmith plays" in log_of(tmp_path / "ada")
    write_bot("notes/README.txt", "Nothing yet.")
    assert "not a bot" in referee("play", "goats", tmp_path / "notes", "random", status=2).stderr
