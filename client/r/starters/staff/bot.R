# A bot that plays any legal action. The referee calls choose_action() on each of your turns.
#
#   turn$seat   yours, from 1
#   turn$state  all that your seat may see. Every JSON array is a list: unlist() makes a vector
#   turn$legal  a list of your actions
#
# Return one item of turn$legal. print() goes to your log: try str(turn).
choose_action <- function(turn) {
  worth <- vapply(turn$legal, worth_of, 0, turn)
  turn$legal[[which.max(worth)]]
}

# How good an action is. Start here to make the bot stronger.
worth_of <- function(action, turn) {
  sample(1000, 1)
}
