"""Beginners' mistakes in R. Each message must name the mistake."""

import pytest

from harness.programs import play, referee

pytestmark = [pytest.mark.unsanitized, pytest.mark.slow(keep=2)]


@pytest.fixture
def seat_of(write_bot):
    def run(game, source):
        return play(game, write_bot("ada.R", source), "random", "--seed", "1")["result"]["seats"][0]
    return run


def course_bot(body):
    return f"playerSmith <- function(cp, dice, Gs, TL) {{\n  {body}\n}}\n"


def assert_fault(seat, verdict, *parts):
    assert seat["verdict"] == verdict, seat
    for part in parts:
        assert part in seat["detail"]


@pytest.mark.parametrize("body, place, named", [
    ("print(\u201chello\u201d)", 2, "curly quotes"),
    ("dice[1] \u2013 1", 2, "long dash"),
    ("if (cp = 1) 0", 2, "Compare with =="),
    ("if (cp == 1) {", 3, "never closed"),
    ("Dice[1]", 2, "object 'Dice' not found"),
    ("dice(1)", 2, "Index with [ ]"),
    ("Gs[cp, 7]", 2, "Gs[cp, m - 4]"),
    ("if (dice[0] > 1) 5", 2, "R counts from 1"),
    ("if (dice[5] > 1) 5", 2, "A condition is NA"),
    ("if (dice > 1) 5", 2, "any() or all()"),
    ("library(notapackage)", 2, "no package called"),
    ("readLines('caf\\xe9.txt')", 2, "caf"),
    ("quit()", 2, "must not call quit()"),
    ("read.csv('weights.csv')", 2, "weights.csv': No such file"),
])
def test_an_error_gives_its_line_and_its_cause(body, place, named, seat_of):
    assert_fault(seat_of("goats", course_bot(body)), "crash", f"ada.R:{place}", named)


def test_an_error_shows_the_bots_call_stack_and_no_more(seat_of):
    seat = seat_of("goats", """
        worth <- function(x) {
          for (i in 1:2) x <- x + 1
          x + "a"
        }
        playerSmith <- function(cp, dice, Gs, TL) {
          sapply(dice, worth)
        }
    """)
    assert seat["detail"].splitlines()[1:] == [
        '  at ada.R:3 in worth(): x + "a"',
        "  at ada.R:6 in playerSmith(): sapply(dice, worth)",
    ]


def test_endless_recursion_runs_out_of_memory(seat_of):
    seat = seat_of("goats", "deeper <- function(x) { deeper(x + 1) }\n" + course_bot("deeper(1)"))
    assert_fault(seat, "memory", "calls itself without end")


def test_a_missing_function_points_to_what_did_not_load(seat_of):
    seat = seat_of("goats", 'source("helpers.R")\n' + course_bot("best_of(dice)"))
    assert_fault(seat, "crash", '"best_of"', "skipped ada.R:1", "no such file")


def test_a_huge_message_is_cut(seat_of):
    seat = seat_of("goats", course_bot('stop(strrep("\\u20ac\\u0001\\"", 5000))'))
    assert_fault(seat, "crash", "\u20ac", "ada.R:2")


@pytest.mark.parametrize("body, named", [
    ("list(5, 6)", "returned list(5, 6), which is a list"),
    ('"7"', "as.numeric()"),
    ("c(5, dice[9])", "returned c(5, NA), which holds NA"),
    ("7.5", "returned 7.5, which is not a whole number"),
    ("(0.1 + 0.2) * 20", "returned 6.000000000000000"),
    ("dice > 0", "which is logical"),
    ("factor(7)", "which is a factor"),
    ("max(c())", "empty vector"),
    ("sum", "which is a function"),
    ("c(10, 10, 10)", "cannot make [10,10,10]"),
])
def test_a_wrong_answer_is_an_illegal_action(body, named, seat_of):
    assert_fault(seat_of("goats", course_bot(body)), "illegal-action", named)


@pytest.mark.parametrize("game, body, named", [
    ("cachex", 'c("PLACE", 0, 0)', "c() made text"),
    ("cachex", "sample(turn$legal, 1)", "[[ ]]"),
    ("cachex", "c(0, 0)", 'begin with "PLACE"'),
    ("chutes", "turn$legal[1]", "[[ ]]"),
    ("chutes", "for (action in turn$legal) action", "end the function with its move"),
])
def test_a_wrong_answer_to_a_turn_is_an_illegal_action(game, body, named, seat_of):
    seat = seat_of(game, f"choose_action <- function(turn) {body}")
    assert_fault(seat, "illegal-action", named, "turn$legal")


@pytest.mark.parametrize("game, source, named", [
    ("goats", "playerSmith <- function(cp, dice, Gs) 0", "It has playerSmith(cp, dice, Gs)"),
    ("goats", "", "function(cp, dice, Gs, TL)"),
    ("cachex", course_bot("0"), "choose_action <- function(turn)"),
])
def test_a_file_without_the_function_is_refused(game, source, named, write_bot):
    assert named in referee("play", game, write_bot("ada.R", source), "random", status=2).stderr
