"""The Mountain Goats course's rule against global variables."""

import pytest

from harness.programs import play

pytestmark = [pytest.mark.unsanitized, pytest.mark.slow(keep=2)]


@pytest.fixture
def seat_of(write_bot):
    """seat_of(top, body, *flags) gives the result of a bot with that top level and that body."""
    def run(top, body, *flags):
        source = f"{top}\nplayerSmith <- function(cp, dice, Gs, TL) {{\n{body}\nNULL\n}}\n"
        record = play("goats", write_bot("ada.R", source), "random", "--max-rounds", "4", *flags)
        return record["result"]["seats"][0]
    return run


@pytest.mark.parametrize("top, body, deed", [
    ("heights <- c(4, 4)", "heights[1]", "read the global variable heights"),
    ("weights = 1:6", "weights <- weights * 2", "read the global variable weights"),
    ("df <- 1; helper <- function(x) x", "helper(df)", "read the global variable df"),
    ("sum <- 3", "sum(dice) + sum", "read the global variable sum"),
    ("n <- 1; helper <- function() n", "try(helper())", "read the global variable n"),
    ("w1 <- 1", "get(paste0('w', 1))", "read the global variable w1"),
    ("turns <- 0", "turns <<- 1", "assigned the global variable turns"),
    ("# nothing", "last <<- dice", "assigned the global variable last"),
    ("# nothing", "assign('last', dice, envir = .GlobalEnv)", "assigned the global variable last"),
])
def test_using_a_global_breaks_the_rule(top, body, deed, seat_of):
    seat = seat_of(top, body)
    assert seat["verdict"] == "rule"
    assert deed in seat["detail"] and f"ada.R:3 in playerSmith(): {body}" in seat["detail"]


@pytest.mark.parametrize("top, body", [
    ("dice <- 1:4; Gs <- matrix(0, 2, 6); best <- 5; for (i in 1:2) x <- i",
     "best <- dice[1]; for (i in 1:2) best <- best + Gs[cp, i]; list(x = 1)$x"),
    ("c <- 1; sum <- 2; max <- 3; t <- 4; rev <- 5",
     "c <- c(1, 2); sum(c); apply(t(Gs), 1, max); do.call('rev', list(1))"),
    ("total <- 0", "total <- 0; add <- function(x) total <<- total + x; sapply(dice, add)"),
    ("score <- 1", "rows <- data.frame(score = 1:2); with(rows, score); subset(rows, score > 1)"),
    ("twice <- Vectorize(function(x) 2 * x); alias <- twice", "sapply(dice, alias); twice(1)"),
    ("k <- 2; scaler <- function(by) function(x) x * by; double <- scaler(k)", "double(1)"),
    ("if (!exists('helper')) helper <- function() 1", "helper(); set.seed(1); sample(3); pi; T"),
    ("rev.numeric <- 1", "rev(dice)"),
], ids=["shadowed", "named-like-functions", "enclosed", "columns", "made-functions", "factory",
        "r-itself", "named-like-a-method"])
def test_these_are_not_uses_of_a_global(top, body, seat_of):
    seat = seat_of(top, body)
    assert seat["verdict"] == "ok", seat["detail"]


def test_allowed_globals_are_built_as_source_would_build_them(seat_of):
    top = """
        turns <- 0
        squares <- c()
        for (i in 1:3) squares[i] <- i^2
        cache <- new.env()
        fill <- function(place) place$answer <- 42
        fill(cache)
        begin <- function() late <<- 7
        begin()
    """
    body = "turns <<- turns + 1; stopifnot(squares[3] == 9, cache$answer == 42, late == 7)"
    seat = seat_of(top, body + "; if (turns == 4) stop('fourth turn')", "--allow-globals")
    assert seat["verdict"] == "crash" and "error: fourth turn" in seat["detail"]
