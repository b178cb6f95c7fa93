# Runs a bot's top-level statements in the global environment, as source() would.

MOST_SKIPS_LOGGED <- 40

skip_text <- function(statement) {
  at <- statement$reference
  paste0("skipped ", place_of(at), ", ", line_at(at), " (", statement$skipped, ")")
}

# A statement that fails is skipped, for the bot may well play without it.
run_statement <- function(statement, name, statements) {
  if (is.null(statement$failure) && is.null(statement$skipped)) {
    outcome <- attempt(eval(statement$code, globalenv()))
    if (is.null(outcome$error)) return(statement)
    is_vital <- name %in% statement$assigns && !exists(name, globalenv(), inherits = FALSE)
    if (is_vital || is_out_of_memory(outcome)) {
      forfeit_for_error(outcome, statement$reference, statements)
    }
    statement$failure <- message_of(outcome)
  }
  if (!is.null(statement$failure)) statement$skipped <- paste("it failed:", statement$failure)
  statement
}

# Returns the statements, with the reason for each that was skipped.
run_statements <- function(statements, name) {
  for (i in seq_along(statements)) {
    statements[[i]] <- run_statement(statements[[i]], name, statements)
  }
  skipped <- Filter(function(statement) !is.null(statement$skipped), statements)
  for (statement in skipped[seq_len(min(length(skipped), MOST_SKIPS_LOGGED))]) {
    log_note(skip_text(statement))
  }
  if (length(skipped) > MOST_SKIPS_LOGGED) {
    log_note("skipped ", length(skipped) - MOST_SKIPS_LOGGED, " more statements")
  }
  statements
}

# The statement that last sets `name`, or NULL.
setter_of <- function(name, statements) {
  has_set <- function(statement) name %in% statement$assigns && is.null(statement$skipped)
  Find(has_set, statements, right = TRUE)
}

check_is_function <- function(name) {
  if (!is.function(get0(name, globalenv(), inherits = FALSE))) {
    forfeit("crash", paste(name, "is not a function once its file has run"))
  }
}
