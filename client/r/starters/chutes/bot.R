# A Chutes and Ladders bot. The referee calls choose_action() whenever a token of yours can move.
#
#   turn$seat           your row in turn$state$cells, which has a column for each token
#   turn$state$roll     what you rolled
#   turn$legal          a list of the tokens that you may pick, numbered from 0
#   turn$state$options  what each of them would do: its action, to, tile and treasure
#
# Return one item of turn$legal. print() goes to your log.
choose_action <- function(turn) {
  options <- turn$state$options
  worth <- vapply(options, worth_of, 0)
  options[[which.max(worth)]]$action
}

# Takes treasure, frees held tokens and keeps out of holds. When to finish is left to you.
worth_of <- function(option) {
  if (is.null(option$to)) {
    return(1) # the token is held, and this roll lets it out
  }
  is_hold <- any(option$tile %in% c("Hold", "HoldQ", "PriorityHold"))
  option$treasure - 2 * is_hold + option$to / 1000
}
