# A Cachex bot. The referee calls choose_action() on each of your turns.
#
#   turn$seat           1 for red, who joins r = 0 to r = size - 1; 2 for blue, who does so along q
#   turn$settings$size  the size of the board
#   turn$state$board    a matrix of ".", "r" and "b": the cell (r, q) is board[r + 1, q + 1]
#   turn$legal          a list of your actions, each list("PLACE", r, q) or list("STEAL")
#
# Return one item of turn$legal. print() goes to your log.
choose_action <- function(turn) {
  worth <- vapply(turn$legal, worth_of, 0, turn)
  # A little chance breaks the ties.
  turn$legal[[which.max(worth + sample(length(worth)) / 1000)]]
}

# Builds a straight line through the middle. Blocking and capturing are left to you.
worth_of <- function(action, turn) {
  if (action[[1]] == "STEAL") {
    return(0)
  }
  across <- if (turn$seat == 1) action[[3]] else action[[2]]
  -abs(across - turn$settings$size %/% 2)
}
