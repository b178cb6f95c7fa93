# Finds the bot among an entry's files, and describes it to the host.

# What follows the colon: a function, a file, or FILE:function.
split_select <- function(select, files) {
  if (is.null(select)) return(list(files = files))
  file <- sub(":[^:]*$", "", select)
  is_named <- files == file | endsWith(files, paste0("/", file))
  if (!any(is_named)) return(list(files = files, wanted = select))
  list(files = files[is_named], wanted = if (file != select) sub(".*:", "", select))
}

inspect_file <- function(path, game, wanted) {
  file <- basename(path)
  statements <- read_statements(file, dirname(path))
  list(
    path = path,
    statements = statements,
    sources = file.path(dirname(path), setdiff(gather(statements, "file"), file)),
    names = bot_candidates(statements, file, game, wanted)
  )
}

is_r_file <- function(path) {
  grepl("\\.r$", path, ignore.case = TRUE)
}

# Among files that each define a bot: one that no other sources, not a .txt, and called bot.R.
likeliest_files <- function(files) {
  prefer <- function(files, is_better) if (any(is_better)) files[is_better] else files
  files <- prefer(files, !gather(files, "path") %in% gather(files, "sources"))
  files <- prefer(files, is_r_file(gather(files, "path")))
  prefer(files, tolower(basename(gather(files, "path"))) == "bot.r")
}

# The file that does not parse and yet may be the bot, or NULL. It plays, and forfeits with why.
broken_bot <- function(files, bots) {
  broken <- Filter(function(file) isTRUE(file$is_broken), files)
  has_bot_r <- "bot.r" %in% tolower(basename(as.character(gather(bots, "path"))))
  is_rival <- function(file) file$looks_like_bot && is_r_file(file$path) && !has_bot_r
  rival <- Find(is_rival, broken)
  if (is.null(rival) && length(bots) == 0 && length(broken) > 0) broken[[1]] else rival
}

try_file <- function(path, game, wanted) {
  tryCatch(inspect_file(path, game, wanted), refusal = function(refusal) {
    lines <- tryCatch(read_lines(path, path), refusal = function(refusal) "")
    definition <- "^\\s*([Pp]layer\\w*|choose_action)\\s*(<-|=)\\s*function"
    list(path = path, is_broken = TRUE, looks_like_bot = any(grepl(definition, lines)))
  })
}

find_bot <- function(request) {
  choice <- split_select(request$select, request$file)
  files <- lapply(choice$files, try_file, request$game, choice$wanted)
  bots <- Filter(function(file) length(file$names) > 0, files)
  broken <- broken_bot(files, bots)
  if (!is.null(broken)) return(c(broken, names = "unknown", is_selected = FALSE))
  if (length(bots) == 0) {
    statements <- do.call(c, lapply(files, `[[`, "statements"))
    refuse_botless(statements, request$shown, request$game, choice$wanted)
  }
  bots <- likeliest_files(bots)
  options <- if (length(bots) > 1) {
    substring(gather(bots, "path"), nchar(request$path) + 2)
  } else {
    bots[[1]]$names
  }
  if (length(options) > 1) {
    refuse(
      request$shown, " holds several bots; choose one as in ", request$shown, ":", options[1],
      ", from ", toString(options, width = 400)
    )
  }
  c(bots[[1]], is_selected = !is.null(choice$wanted))
}

takes_turn <- function(bot, game) {
  arguments <- functions_by_name(bot$statements)[[bot$names]]$arguments
  game != "goats" || length(arguments) == 1
}

describe_bot <- function(request) {
  bot <- find_bot(request)
  plan <- list(
    file = basename(bot$path),
    name = bot$names,
    takes_turn = takes_turn(bot, request$game),
    has_breakpoint = "browser" %in% gather(bot$statements, "mentions"),
    forbids_globals = request$game == "goats" && request$globals != "allowed"
  )
  c(
    list(folder = dirname(bot$path), code = request$path, speaks_protocol = FALSE),
    if (bot$is_selected) list(name = bot$names),
    describe_interpreter(request$home, setdiff(request$path, dirname(bot$path)), plan)
  )
}

describe <- function(request) {
  if (getRversion() < "4.0.0") {
    return(list(error = "R bots need R 4.0 or later: install it", fault = "machine"))
  }
  tryCatch(describe_bot(request), refusal = function(refusal) {
    list(error = conditionMessage(refusal))
  })
}
