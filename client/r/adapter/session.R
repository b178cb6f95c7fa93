# Makes R's session fit for a confined bot.

# These stand between the bot and base R.
STAND_INS <- list(
  quit = function(...) stop("a bot must not call quit(): return its move instead"),
  setwd = function(dir) invisible(getwd()),
  closeAllConnections = function() invisible(NULL)
)
STAND_INS$q <- STAND_INS$quit

# While it loads, utils runs `which uname`, and fails if it may not start a process.
find_no_programs <- function() {
  unlockBinding("Sys.which", baseenv())
  find_nothing <- function(names) structure(character(length(names)), names = names)
  assign("Sys.which", find_nothing, baseenv())
  lockBinding("Sys.which", baseenv())
}

# R compiles a function when it is first used. Loading the compiler is not the bot's work.
warm_compiler <- function() {
  compiler::cmpfun(function(x) for (i in seq_along(x)) if (x[i] > 0) x[[i]] <- -x$a + 1)
}

prepare_session <- function(has_breakpoint) {
  options(warn = 1, keep.parse.data = FALSE, PCRE_use_JIT = FALSE)
  if (has_breakpoint && nzchar(Sys.getenv("REFEREE_TERMINAL"))) {
    # A slip at the prompt of browser() would otherwise end R.
    options(error = expression(NULL), echo = TRUE)
  }
  find_no_programs()
  attach(STAND_INS, name = "referee:stand-ins", warn.conflicts = FALSE)
  warm_compiler()
}

# The host's meter decides. This stops only what is far beyond the budget, and so can show the line.
limit_heap <- function(budget_mb) {
  if (!is.null(budget_mb)) mem.maxVSize(2 * budget_mb + 100)
}
