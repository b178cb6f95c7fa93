# A Mountain Goats bot, in the course's form. Put your last name in place of "Lastname".
#
#   cp    your number, counted from 1
#   dice  the four dice
#   Gs    the goats' steps: a row for each player, and a column for each mountain from 5 to 10
#   TL    the tokens left on the six mountains, and then the number of bonuses left
#
# Return the sums that you claim, such as c(5, 9), or NULL to pass.
# Helper functions are fine, but global variables are not. print() goes to your log.
playerLastname <- function(cp, dice, Gs, TL) {
  best <- NULL
  best_worth <- 0
  # Try the three ways to make two pairs. Single dice, triples and turned ones are left to you.
  for (partner in 2:4) {
    pair <- c(1, partner)
    sums <- c(sum(dice[pair]), sum(dice[-pair]))
    sums <- sums[sums >= 5 & sums <= 10]
    worth <- worth_of(sums, Gs[cp, ], TL)
    if (worth > best_worth) {
      best <- sums
      best_worth <- worth
    }
  }
  best
}

# A step is worth more on a valuable mountain and near its top, and little once its tokens are gone.
worth_of <- function(sums, steps, tokens_left) {
  heights <- c(4, 4, 3, 3, 2, 2)
  column <- sums - 4
  steps_to_token <- pmax(heights[column] - steps[column], 1)
  sum(ifelse(tokens_left[column] > 0, sums / steps_to_token, 0.1))
}
