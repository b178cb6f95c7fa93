# Which top-level statements run. Students leave tests, plots and housekeeping in the file that
# they hand in, and none of that may cost them a match. So what runs is every definition of a
# function, what sets up the session, and whatever makes something that the bot refers to.

SETUP_CALLS <- c(
  "library", "require", "options", "attach", "load", "data", "enableJIT", "registerS3method",
  "setClass", "setGeneric", "setMethod", "setValidity", "RNGkind", "source", "sys.source"
)
# With one of these, the bot could reach a variable whose name is nowhere in its source.
LOOKUP_CALLS <- c("get", "get0", "mget", "eval")

# `names`, and all that the functions among them mention, however indirectly.
reached_from <- function(names, functions) {
  repeat {
    more <- union(names, gather(functions[names(functions) %in% names], "mentions"))
    if (length(more) == length(names)) return(more)
    names <- more
  }
}

# The bot's function, and the functions that play it, such as a simulation.
players_of <- function(name, functions) {
  players <- name
  repeat {
    plays <- vapply(functions, function(one) uses_any(one$value, players), NA)
    more <- union(players, names(functions)[plays])
    if (length(more) == length(players)) return(players)
    players <- more
  }
}

uses_any <- function(code, names) {
  uses <- function(name) reads_variable(code, name) || length(find_calls(code, name)) > 0
  any(vapply(names, uses, NA))
}

is_test <- function(statement, name, players) {
  defines_function <- function(call) head_of(call[[3]]) == "function"
  assignments <- find_calls(statement$code, c("<-", "="), enters_functions = FALSE)
  !name %in% statement$assigns && !any(vapply(assignments, defines_function, NA)) &&
    uses_any(statement$code, players)
}

# A call such as fill(cache) may change any variable that it can reach.
changed_by <- function(statement, functions, variables) {
  calls <- all.names(statement$code)
  has_effects <- !statement$is_definition && is.null(statement$value) &&
    any(c(names(functions), "assign", "list2env") %in% calls)
  reached <- if (has_effects) reached_from(statement$mentions, functions)
  methods_added <- if (is.call(statement$code) && head_of(statement$code[[1]]) == "$") calls
  union(statement$assigns, intersect(c(reached, methods_added), variables))
}

variables_in <- function(statements) {
  far <- lapply(statements, function(one) targets_of(find_calls(one$code, c("<<-", "assign"))))
  setdiff(c(gather(statements, "assigns"), unlist(far)), names(functions_by_name(statements)))
}

find_needed <- function(statements, name, may_run) {
  functions <- functions_by_name(statements)
  changes <- lapply(statements, changed_by, functions, variables_in(statements))
  is_needed <- may_run & vapply(statements, function(statement) {
    !statement$is_definition && any(SETUP_CALLS %in% all.names(statement$code)) &&
      length(find_calls(statement$code, SETUP_CALLS, enters_functions = FALSE)) > 0
  }, NA)
  repeat {
    wanted <- c(name, gather(statements[is_needed], "mentions"))
    if (any(LOOKUP_CALLS %in% wanted)) wanted <- unlist(changes)
    more <- is_needed | may_run & vapply(changes, function(names) any(names %in% wanted), NA)
    if (identical(more, is_needed)) return(is_needed)
    is_needed <- more
  }
}

# Marks each statement with `is_needed`, and with `skipped`, the reason, if it is not to run.
sift_statements <- function(statements, name) {
  players <- players_of(name, functions_by_name(statements))
  is_tests <- vapply(statements, is_test, NA, name, players)
  is_needed <- find_needed(statements, name, !is_tests)
  Map(statements, is_tests, is_needed, f = function(statement, is_test, is_needed) {
    statement$is_needed <- is_needed
    if (is_test) {
      statement$skipped <- "it is a test of the bot"
    } else if (!is_needed && !statement$is_definition) {
      statement$skipped <- "the bot does not need it"
    }
    statement
  })
}
