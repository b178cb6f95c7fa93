# What a bot returned, as an action. Only its type is judged here; the referee knows the rules.

MOST_NUMBERS <- 1000

WANTED_ANSWERS <- c(
  cachex = 'Return one item of turn$legal: list("PLACE", r, q) or list("STEAL").',
  goats = "Return a vector of sums, such as c(5, 9), or NULL to pass.",
  chutes = "Return one item of turn$legal: a token's number, such as 0."
)

kind_problem <- function(value) {
  if (is.null(value)) return("which is nothing: end the function with its move")
  if (is.function(value)) return("which is a function: is a variable's name misspelt?")
  if (is.data.frame(value)) return("which is a data frame: unlist() makes a vector of a row")
  if (is.list(value)) return("which is a list: take an item with [[ ]], or use unlist()")
  if (is.factor(value)) return("which is a factor: as.numeric(as.character(x)) gives its numbers")
  if (is.character(value)) return("which is text: as.numeric() makes numbers of it")
  if (is.logical(value)) return("which is logical: x[condition] gives the values that it picks")
  paste("which is of the class", class(value)[1])
}

# Why `value` is not a vector of whole numbers, or NULL.
numbers_problem <- function(value) {
  if (is.atomic(value) && anyNA(value)) {
    return("which holds NA: often from an index beyond the end of a vector")
  }
  if (!is.numeric(value)) return(kind_problem(value))
  if (length(value) > MOST_NUMBERS) return(paste("which holds", length(value), "numbers"))
  if (any(abs(value) > .Machine$integer.max)) {
    return("which is out of range: max() and min() of an empty vector are infinite")
  }
  if (any(value != round(value))) "which is not a whole number"
}

number_problem <- function(value) {
  problem <- numbers_problem(value)
  if (is.null(problem) && length(value) != 1) "which is not one number" else problem
}

is_word <- function(value) {
  is.character(value) && length(value) == 1 && !is.na(value)
}

cachex_problem <- function(value) {
  if (is.character(value) && length(value) > 1) return("in which c() made text of the numbers")
  if (!is.vector(value)) return(kind_problem(value))
  if (!length(value) %in% 1:3) return("which is not one action")
  word <- value[[1]]
  if (is.list(word)) return("which is a list of actions: take one with [[ ]]")
  if (!is_word(word)) return('which does not begin with "PLACE"')
  unlist(lapply(value[-1], number_problem))[1]
}

# vector() and ifelse() make their empty results logical.
is_pass <- function(value) {
  is.null(value) || is.logical(value) && length(value) == 0
}

show_value <- function(value) {
  if (is.function(value)) return("function(...)")
  if (is.factor(value)) value <- as.character(value)
  # 7.000000000000001 must not be shown as 7.
  is_near_whole <- is.double(value) && any(value != round(value) &
    abs(value - round(value)) < 1e-9, na.rm = TRUE)
  control <- c("niceNames", if (is_near_whole) "digits17")
  shorten(paste(deparse(value, nlines = 3, control = control), collapse = " "), 120)
}

# In the form that json_read() gives: a vector of several items becomes a list.
as_plain <- function(value) {
  if (is.null(value)) return(NULL)
  if (is.factor(value)) value <- as.character(value)
  if (is.list(value) || is.atomic(value) && length(value) != 1) return(lapply(value, as_plain))
  stopifnot(mode(value) %in% c("numeric", "character", "logical"))
  stopifnot(!is.na(value), !is.infinite(value))
  if (is.numeric(value)) as.double(value) else as.vector(value)
}

# For a game that staff wrote. `line` is the message that `legal` came in.
plain_action_from <- function(value, legal, line, name) {
  plain <- tryCatch(as_plain(value), error = function(error) NULL)
  if (is.null(plain)) {
    forfeit("illegal-action", c(
      paste0(name, "() returned ", show_value(value), ", which is no action."),
      "Return one item of turn$legal, as in turn$legal[[1]]."
    ))
  }
  index <- Position(function(action) identical(action, plain), legal)
  if (is.na(index)) plain else json_item(line, "legal", index)
}

action_from <- function(value, game, name) {
  if (game == "goats" && is_pass(value)) return(list())
  judge <- switch(game, cachex = cachex_problem, goats = numbers_problem, chutes = number_problem)
  problem <- judge(value)
  if (!is.null(problem)) {
    forfeit("illegal-action", c(
      paste0(name, "() returned ", show_value(value), ", ", sub("([^?])$", "\\1.", problem)),
      WANTED_ANSWERS[[game]]
    ))
  }
  if (game == "chutes") as.vector(value) else as.list(unname(c(unclass(value))))
}
