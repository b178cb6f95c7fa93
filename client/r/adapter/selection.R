# Which of a file's functions could be the bot.

GENERAL_FUNCTION <- "choose_action"
COURSE_ARGUMENTS <- c("cp", "dice", "gs", "tl")

# The arguments of the function that `value` makes, as far as can be told without running it.
arguments_made_by <- function(value, functions) {
  if (head_of(value) == "cmpfun" && length(value) > 1) value <- value[[2]]
  if (is.name(value)) return(functions[[as.character(value)]]$arguments)
  maker <- if (nzchar(head_of(value))) functions[[head_of(value)]]$value[[3]]
  for (made in c(find_calls(value, "function"), find_calls(maker, "function"))) {
    if (length(made[[2]]) == 4) return(names(made[[2]]))
  }
}

# The last statement that defines each function, by name.
functions_by_name <- function(statements) {
  functions <- definitions_in(statements)
  names(functions) <- gather(functions, "assigns")
  functions[!duplicated(names(functions), fromLast = TRUE)]
}

# Such as playerSmith <- make_player(0.5).
made_players <- function(statements, functions) {
  made <- list()
  for (statement in Filter(function(statement) !is.null(statement$value), statements)) {
    name <- statement$assigns[1]
    statement$arguments <- arguments_made_by(statement$value, functions)
    if (grepl("^[Pp]layer[A-Z_.]", name) && length(statement$arguments) == 4) {
      made[[name]] <- statement
    }
  }
  made
}

is_named_player <- function(functions) {
  grepl("^player", names(functions), ignore.case = TRUE)
}

has_course_arguments <- function(functions) {
  vapply(functions, function(one) identical(tolower(one$arguments[1:4]), COURSE_ARGUMENTS), NA)
}

without_helpers <- function(functions, users) {
  is_helper <- function(name) {
    others <- users[names(users) != name]
    any(vapply(others, function(user) calls_function(user$code, name), NA))
  }
  functions[!vapply(names(functions), is_helper, NA)]
}

# The likeliest functions of the course's form. The usual name and the usual arguments both count.
course_candidates <- function(statements) {
  functions <- functions_by_name(statements)
  has_four <- vapply(functions, function(one) length(one$arguments) == 4, NA)
  has_arguments <- has_course_arguments(functions)
  is_named <- is_named_player(functions) & (has_four | has_arguments)
  if (any(is_named & has_arguments)) return(functions[is_named & has_arguments])
  made <- made_players(statements, functions)
  if (length(made) > 0) return(made)
  likely <- functions[is_named | has_arguments]
  if (length(likely) > 0) return(without_helpers(likely, likely))
  without_helpers(functions[has_four], functions[is_named_player(functions)])
}

# The names that could be the bot, among one file's own statements.
bot_candidates <- function(statements, file, game) {
  assigned <- gather(statements, "assigns")
  if (game != "goats") return(intersect(GENERAL_FUNCTION, assigned))
  found <- course_candidates(statements)
  # With any other arguments, choose_action is a helper of the course's function.
  general <- functions_by_name(statements)[[GENERAL_FUNCTION]]
  if (length(general$arguments) == 1 && !any(is_named_player(found), has_course_arguments(found))) {
    return(GENERAL_FUNCTION)
  }
  stem <- tolower(sub("\\.[^.]*$", "", basename(file)))
  is_namesake <- tolower(names(found)) %in% c(stem, paste0("player", stem))
  as.character(if (any(is_namesake)) names(found)[is_namesake] else names(found))
}

# Any function of four arguments may be the bot, but it may as well draw a plot.
is_sure_bot <- function(functions, names) {
  grepl("^player", names, ignore.case = TRUE) | names == GENERAL_FUNCTION |
    names %in% names(functions)[has_course_arguments(functions)]
}

why_botless <- function(statements, shown, game) {
  functions <- functions_by_name(statements)
  arguments <- vapply(functions, function(one) paste(one$arguments, collapse = ", "), "")
  defined <- toString(sprintf("%s(%s)", names(functions), arguments), width = 400)
  sought <- if (game == "goats") {
    "no function of four arguments, such as playerLastname <- function(cp, dice, Gs, TL)"
  } else {
    "no choose_action <- function(turn)"
  }
  paste0(shown, " defines ", sought, if (length(functions) > 0) paste0(". It has ", defined))
}
