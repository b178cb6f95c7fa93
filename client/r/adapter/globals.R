# The Mountain Goats course's rule against global variables.
#
# A bot is judged by what it does, not by how its source looks. Each top-level variable becomes an
# active binding, which R calls when a lookup really gets that far. So an argument, a local variable
# or a column of the same name never convicts. Variables that a turn creates are found after it.

R_OWN_GLOBALS <- c(".Random.seed", ".Last.value", ".Traceback", "last.warning")

convict_of_global <- function(name, deed, calls, statements) {
  setter <- setter_of(name, statements)
  origin <- if (!is.null(setter)) paste0(", which is set at ", place_of(setter$reference))
  forfeit("rule", c(
    paste0(
      "the bot ", deed, " the global variable ", name, origin,
      ", and the course forbids global variables."
    ),
    stack_lines(calls, statements),
    "Set it inside the function with <-, and hand it to helpers as an argument.",
    "--allow-globals lifts this rule."
  ))
}

set_trap <- function(name, statements) {
  force(name)
  rm(list = name, envir = globalenv())
  makeActiveBinding(name, env = globalenv(), function(value) {
    convict_of_global(name, if (missing(value)) "read" else "assigned", sys.calls(), statements)
  })
}

# Looking for the function sum() also touches a variable called sum, and a trap cannot tell that
# from a read. So such a variable gets a trap only if the source beyond doubt reads it.
is_safe_to_trap <- function(name, statements) {
  if (!exists(name, parent.env(globalenv()), mode = "function")) return(TRUE)
  needed <- Filter(function(statement) statement$is_needed, statements)
  bodies <- unlist(lapply(needed, function(statement) {
    find_calls(statement$code, "function", enters_functions = FALSE)
  }))
  mentions <- gather(needed, "mentions")
  if ("match.fun" %in% mentions || !name %in% mentions) return(FALSE)
  may_be_function <- function(body) {
    calls_function(body, name) || grepl(paste0('"', name, '"'), deparse1(body), fixed = TRUE)
  }
  any(vapply(bodies, reads_variable, NA, name)) || !any(vapply(bodies, may_be_function, NA))
}

# make_player(weights) takes its argument when the file loads, though R would put that off.
settle_closure <- function(closure) {
  scope <- environment(closure)
  while (is.environment(scope) && !nzchar(environmentName(scope))) {
    for (name in names(scope)) try(get(name, scope), silent = TRUE)
    scope <- parent.env(scope)
  }
}

global_values <- function(except) {
  mget(setdiff(names(globalenv()), c(except, R_OWN_GLOBALS)), globalenv())
}

# The places where `name` is assigned from inside a function, in the form of sys.calls().
far_assignments <- function(name, statements) {
  assigns_it <- function(code) {
    name %in% assigned_by(code, c("<<-", "assign")) && length(find_calls(code, "{")) == 0
  }
  blocks <- unlist(lapply(definitions_in(statements), function(one) find_calls(one$code, "{")))
  unlist(lapply(blocks, function(block) {
    references <- attr(block, "srcref")[vapply(as.list(block), assigns_it, NA)]
    lapply(references, function(reference) structure(quote(`<<-`()), srcref = reference))
  }))
}

# Sets the traps, and gives the function to call after each turn.
forbid_globals <- function(statements) {
  for (closure in Filter(is.function, global_values(NULL))) settle_closure(closure)
  variables <- names(Filter(Negate(is.function), global_values(NULL)))
  trapped <- Filter(function(name) is_safe_to_trap(name, statements), variables)
  for (name in trapped) set_trap(name, statements)
  before <- global_values(trapped)
  function() {
    now <- global_values(trapped)
    if (identical(now, before)) return()
    for (name in names(Filter(Negate(is.function), now))) {
      if (!identical(now[name], before[name])) {
        convict_of_global(name, "assigned", far_assignments(name, statements), statements)
      }
    }
  }
}
