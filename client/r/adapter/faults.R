# Runs the bot's code, and turns an error into a forfeit that shows only the bot's own lines.

MOST_FRAMES <- 10
OUT_OF_MEMORY <- "^(cannot allocate|vector memory|cons memory|memory exhausted)"
OUT_OF_STACK <- "nested too deeply|stack (usage|overflow)"

# By a pattern for R's message.
ERROR_HINTS <- c(
  "^object '(true|false|True|False)' not found" = "R spells them TRUE and FALSE.",
  "^object '.*' not found" = "Check its spelling and capitals, and that it is set earlier.",
  "^could not find function" = "Check its spelling, and that this file defines it. Index with [ ].",
  "^subscript out of bounds" = "An index is beyond the end of a matrix or a list.",
  "^missing value where TRUE/FALSE" = "A condition is NA, often from an index beyond the end.",
  "^argument is of length zero" = "A condition is empty, often from the index 0: R counts from 1.",
  "^the condition has length > 1" = "if takes one TRUE or FALSE: use any() or all() for a vector.",
  "^incorrect number of dimensions" = "A vector takes one index, and a matrix two.",
  "^cannot change value of locked binding" = "Use <- for a variable, not <<-.",
  "^unused argument|is missing, with no default" = "The call does not fit the function."
)
GOATS_INDEX_HINT <- "Gs has a row for each player and 6 columns: mountain m is Gs[cp, m - 4]."

# Gives list(value) or list(error, calls, warning). Only the bot is worth compiling.
attempt <- function(code) {
  seen <- list()
  compiler::enableJIT(3)
  on.exit(compiler::enableJIT(0))
  tryCatch(
    withCallingHandlers(
      list(value = code),
      error = function(error) seen$calls <<- sys.calls(),
      warning = function(warning) seen$warning <<- conditionMessage(warning)
    ),
    error = function(error) c(list(error = error), seen)
  )
}

message_of <- function(outcome) {
  text <- as_utf8(paste(conditionMessage(outcome$error), collapse = " "))
  # R tells why a file would not open only in a warning.
  if (startsWith(text, "cannot open") && !is.null(outcome$warning)) text <- as_utf8(outcome$warning)
  shorten(trimws(text), 400)
}

is_out_of_memory <- function(outcome) {
  grepl(OUT_OF_MEMORY, message_of(outcome))
}

function_around <- function(reference, statements) {
  for (statement in definitions_in(statements)) {
    around <- statement$reference
    is_same_file <- statement$file == attr(reference, "srcfile")$filename
    if (is_same_file && around[1] <= reference[1] && reference[1] <= around[3]) {
      return(paste0(" in ", statement$assigns[1], "()"))
    }
  }
  ""
}

# The bot's own lines among `calls`, innermost first. Only its code has source references.
stack_lines <- function(calls, statements) {
  references <- Filter(Negate(is.null), lapply(rev(calls), attr, "srcref"))
  references <- references[!duplicated(vapply(references, place_of, ""))]
  lines <- vapply(references[seq_len(min(length(references), MOST_FRAMES))], function(at) {
    paste0("  at ", place_of(at), function_around(at, statements), ": ", line_at(at))
  }, "")
  c(lines, if (length(references) > MOST_FRAMES) "  ...")
}

# If something is missing, a top-level statement that did not run may be why.
missed_statements <- function(message, statements) {
  if (!grepl("not found$|^could not find function", message)) return(NULL)
  name <- sub("^[^'\"]*['\"](.*)['\"].*$", "\\1", message)
  unlist(lapply(statements, function(statement) {
    has_failed_setup <- !is.null(statement$failure) && length(statement$assigns) == 0
    if (!is.null(statement$skipped) && (name %in% statement$assigns || has_failed_setup)) {
      skip_text(statement)
    }
  }))
}

hints_for <- function(message, lines, statements) {
  missed <- missed_statements(message, statements)
  if (length(missed) > 0) return(paste("The referee", missed))
  if (message == "subscript out of bounds" && grepl("Gs[", lines[1], fixed = TRUE)) {
    return(GOATS_INDEX_HINT)
  }
  ERROR_HINTS[vapply(names(ERROR_HINTS), grepl, NA, message)]
}

# R keeps no calls when its stack overflows.
recursive_definition <- function(statements) {
  calls_itself <- function(one) one$is_needed && calls_function(one$value, one$assigns[1])
  Find(calls_itself, definitions_in(statements))$reference
}

# `fallback` is the place to name when R kept none, as for a function without braces.
forfeit_for_error <- function(outcome, fallback, statements) {
  message <- message_of(outcome)
  lines <- stack_lines(outcome$calls, statements)
  is_out_of_stack <- grepl(OUT_OF_STACK, message)
  recursion <- if (is_out_of_stack) recursive_definition(statements)
  if (!is.null(recursion)) fallback <- recursion
  if (length(lines) == 0) lines <- paste0("  in ", place_of(fallback), ": ", line_at(fallback))
  if (is_out_of_memory(outcome)) {
    forfeit("memory", c(paste0("the bot needed more memory than its budget: ", message), lines))
  }
  detail <- c(paste0("the bot stopped with an error: ", message), lines)
  if (is_out_of_stack) {
    forfeit("memory", c(detail, "A function calls itself without end, or too deep."))
  }
  forfeit("crash", c(detail, hints_for(message, lines, statements), explain_refusals()))
}
