# One match, from the adapter's side.
#
# First, off the bot's clock, its source is parsed and the packages that it names are loaded. Then
# the adapter says `loaded`, and the host zeroes its meters and sends `start`. Only after that does
# any of the bot's code run.

# The sifted statements, or the refusal if the file is not valid R.
prepare_bot <- function(plan) {
  prepare_session(plan$has_breakpoint)
  statements <- tryCatch(read_statements(plan$file, "."), refusal = identity)
  if (inherits(statements, "refusal")) return(list(refusal = statements))
  statements <- sift_statements(statements, plan$name)
  words <- rule_words(plan$rule)
  packages <- load_packages(needed_statements(statements), words)
  lacking <- lacking_packages(words)
  enforce_package_rule(words, lacking)
  list(statements = statements, packages = packages, lacking = lacking)
}

# A function that ends in a loop, or in an `if` that is not taken, passes without meaning to.
silence_watcher <- function(name) {
  has_told <- FALSE
  function(answer) {
    if (has_told || answer$visible || !is.null(answer$value)) return()
    has_told <<- TRUE
    log_note(name, "() ended without a value, which is a pass. Did you forget return()?")
  }
}

play_turns <- function(plan, start, statements, report_packages) {
  check_is_function(plan$name)
  definition <- setter_of(plan$name, statements)$reference
  check_globals <- if (plan$forbids_globals) forbid_globals(statements) else invisible
  note_silence <- silence_watcher(plan$name)
  channel_send(type = "ready", legal = plan$takes_turn)
  repeat {
    line <- channel_await("turn")
    message <- json_read(line, exact = is_staff_game(start))
    arguments <- if (plan$takes_turn) {
      list(turn_for_r(start, message))
    } else {
      course_arguments(start, message)
    }
    start$events <- NULL
    outcome <- attempt(withVisible(do.call(plan$name, arguments, envir = globalenv())))
    report_packages()
    if (!is.null(outcome$error)) forfeit_for_error(outcome, definition, statements)
    check_globals()
    action <- if (is_staff_game(start)) {
      plain_action_from(outcome$value$value, message$legal, line, plan$name)
    } else {
      action_from(outcome$value$value, start$game, plan$name)
    }
    note_silence(outcome$value)
    channel_send(type = "action", action = action)
  }
}

play_match <- function(plan) {
  channel_open()
  bot <- tryCatch(prepare_bot(plan), error = function(error) {
    opening <- if (!inherits(error, "missing_package")) "the R adapter failed: "
    channel_send(type = "unable", detail = paste0(opening, conditionMessage(error)))
    channel_await("end")
  })
  report_packages <- watch_packages()
  baseline_mb <- vector_heap_mb()
  channel_send(type = "loaded", libraries = as.list(bot$packages), lacking = as.list(bot$lacking))
  start <- read_start(channel_await("start"))
  if (!is.null(bot$refusal)) forfeit("crash", conditionMessage(bot$refusal))
  limit_heap(start$budget$memory_mb, baseline_mb)
  set.seed(start$seed)
  statements <- run_statements(bot$statements, plan$name)
  play_turns(plan, start, statements, report_packages)
}
