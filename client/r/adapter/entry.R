# Lists the bots among an entry's files, and describes to the host the one that it chose.

BOT_DEFINITION <- "^\\s*([Pp]layer\\w*|choose_action)\\s*(<-|=)\\s*function"
DRAWING <- c("plot", "ggplot", "barplot", "boxplot", "hist", "matplot", "image", "lines", "points")

inspect_file <- function(path, game) {
  file <- basename(path)
  statements <- read_statements(file, dirname(path))
  own <- Filter(function(statement) statement$file == file, statements)
  names <- bot_candidates(own, file, game)
  list(
    path = path,
    statements = statements,
    own = own,
    sources = file.path(dirname(path), setdiff(gather(statements, "file"), file)),
    names = names,
    is_sure = any(is_sure_bot(functions_by_name(own), names))
  )
}

# A file that does not parse may yet be the bot. If it is chosen it plays, and forfeits with why.
try_file <- function(path, game) {
  tryCatch(inspect_file(path, game), refusal = function(refusal) {
    lines <- tryCatch(read_lines(path, path), refusal = function(refusal) "")
    list(path = path, is_broken = TRUE, names = "", is_sure = any(grepl(BOT_DEFINITION, lines)))
  })
}

# A bot's file that sources this one has it for a helper, unless it sets the two against each other.
is_helper_file <- function(file, files) {
  any(vapply(files, function(other) {
    rest <- Filter(function(statement) !any(other$names %in% statement$assigns), other$own)
    file$path %in% other$sources && length(other$names) > 0 && other$is_sure >= file$is_sure &&
      !any(file$names %in% gather(rest, "mentions"))
  }, NA))
}

list_file <- function(file, files, wanted) {
  # Beside a leftover with the usual name, a function of any name may be the real bot.
  is_rival <- any(gather(files, "is_sure")) && !any(DRAWING %in% gather(file$own, "mentions"))
  rank <- if (file$is_sure || is_rival) "bot" else "guess"
  if (is_helper_file(file, files)) rank <- "file"
  candidate <- function(name, rank) list(file = file$path, member = name, rank = rank)
  named <- setdiff(intersect(wanted, gather(file$own, "assigns")), file$names)
  c(lapply(file$names, candidate, rank), lapply(named, candidate, "member"))
}

list_bots <- function(request) {
  files <- lapply(request$file, try_file, request$game)
  # Where a function may be the bot, a broken file that shows no sign of being one is a helper.
  is_broken <- vapply(files, function(file) isTRUE(file$is_broken), NA)
  if (length(gather(files[!is_broken], "names")) > 0) {
    files <- files[!is_broken | gather(files, "is_sure")]
  }
  list(
    bots = do.call(c, c(list(list()), lapply(files, list_file, files, request$member))),
    reason = why_botless(do.call(c, lapply(files, `[[`, "own")), request$shown, request$game)
  )
}

takes_turn <- function(bot, game) {
  arguments <- functions_by_name(bot$statements)[[bot$names]]$arguments
  game != "goats" || length(arguments) == 1
}

describe_bot <- function(request) {
  bot <- try_file(request$bot, request$game)
  bot$names <- if (nzchar(request$member)) request$member else "unknown"
  words <- rule_words(request$libraries)
  plan <- list(
    rule = paste(words, collapse = " "),
    file = basename(bot$path),
    name = bot$names,
    takes_turn = takes_turn(bot, request$game),
    has_breakpoint = "browser" %in% gather(bot$statements, "mentions"),
    forbids_globals = request$game == "goats" && request$globals != "allowed"
  )
  c(
    list(folder = dirname(bot$path), code = request$path, speaks_protocol = FALSE),
    describe_packages(bot, words),
    describe_interpreter(request$home, setdiff(request$path, dirname(bot$path)), plan)
  )
}

describe <- function(request) {
  if (getRversion() < "4.0.0") {
    return(list(error = "R bots need R 4.0 or later: install it", fault = "machine"))
  }
  answer <- if (is.null(request$bot)) list_bots else describe_bot
  tryCatch(answer(request), error = function(error) {
    list(error = paste(request$shown, "could not be searched:", conditionMessage(error)))
  })
}
