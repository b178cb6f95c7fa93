# The referee's messages in the forms that an R bot is given.

MATRIX_FIELDS <- c("goats", "tokens", "cells", "keys", "ahead")

as_rows <- function(rows) {
  matrix(unlist(rows), nrow = length(rows), byrow = TRUE)
}

# Chutes may send 100,000 tiles. As columns they take a fraction of the time and memory.
read_tiles <- function(text) {
  if (!nzchar(text)) return(list(cell = numeric(0), tile = character(0), factor = numeric(0)))
  rows <- gsub('"\\w+":|[{"]|(?<=}),', "", text, perl = TRUE)
  columns <- list(cell = 0, tile = "", factor = 0)
  connection <- rawConnection(charToRaw(chartr("}", "\n", rows)))
  on.exit(close(connection))
  scan(connection, columns, sep = ",", fill = TRUE, quiet = TRUE)
}

is_staff_game <- function(start) {
  !is.null(start[["rules"]])
}

read_start <- function(line) {
  if (grepl('"rules":{', line, fixed = TRUE)) return(json_read(line, exact = TRUE))
  opening <- '"setup":{"tiles":['
  found <- regexpr(paste0("\\Q", opening, "\\E\\K[^]]*"), line, perl = TRUE)
  if (found < 0) return(json_read(line))
  tiles <- read_tiles(regmatches(line, found))
  after <- substr(line, found + attr(found, "match.length"), nchar(line))
  start <- json_read(paste0(substr(line, 1, found - 1), after))
  start$setup$tiles <- list2DF(tiles)
  start
}

state_for_r <- function(state) {
  for (field in intersect(MATRIX_FIELDS, names(state))) state[[field]] <- as_rows(state[[field]])
  if (!is.null(state[["board"]])) state$board <- as_rows(strsplit(unlist(state$board), ""))
  state
}

event_for_r <- function(event) {
  event$seat <- event$seat + 1
  event
}

# The argument of choose_action(). Seats count from 1, so that they index the state's rows.
turn_for_r <- function(start, message) {
  list(
    game = start$game,
    settings = start$settings,
    setup = start$setup,
    seat = start$seat + 1,
    number = message$turn,
    state = if (is_staff_game(start)) message$state else state_for_r(message$state),
    legal = as.list(message$legal),
    events = lapply(c(as.list(start$events), as.list(message$events)), event_for_r),
    cpu_left = if (is.null(message$cpu_left_ms)) Inf else message$cpu_left_ms / 1000
  )
}

# (cp, dice, Gs, TL)
course_arguments <- function(start, message) {
  state <- message$state
  list(start$seat + 1, state$dice, as_rows(state$goats), state$left)
}
