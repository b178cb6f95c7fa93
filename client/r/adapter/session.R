# Makes R's session fit for a confined bot.

# What playing takes besides vectors: cells, the compiler's work and the gaps that malloc leaves.
BEYOND_HEAP_MB <- 4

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
  # The most that R allows, so that the memory budget is what ends a recursion.
  options(expressions = 500000)
  options(warn = 1, keep.parse.data = FALSE, PCRE_use_JIT = FALSE)
  # A plot would otherwise fail to write Rplots.pdf beside the bot.
  options(device = function(...) grDevices::pdf(NULL))
  if (has_breakpoint && nzchar(Sys.getenv("REFEREE_TERMINAL"))) {
    # A slip at the prompt of browser() would otherwise end R.
    options(error = expression(NULL), echo = TRUE)
  }
  find_no_programs()
  attach(STAND_INS, name = "referee:stand-ins", warn.conflicts = FALSE)
  warm_compiler()
}

vector_heap_mb <- function() {
  gc(full = FALSE)["Vcells", 2]
}

# R keeps its heap a third larger than what is in it, so garbage could carry an honest bot over its
# budget. At a limit R collects instead, and fails only if what is in use does not fit.
limit_heap <- function(budget_mb, baseline_mb) {
  if (is.null(budget_mb)) return()
  suppressWarnings(mem.maxVSize(baseline_mb + budget_mb - min(BEYOND_HEAP_MB, budget_mb / 25)))
}
