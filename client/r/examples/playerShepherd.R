# A strong Mountain Goats bot, in the course's form. docs/experts/goats.md says how it thinks.
#
# It is not told the scores, so it plays for the largest lead: the tokens that it takes now, plus
# what its goats can expect later, less what the rivals' goats can.
playerShepherd <- function(cp, dice, Gs, TL) { # nolint: object_name_linter. The course's names.
  claims <- all_claims(dice)
  worth <- numeric(nrow(claims))
  for (column in 1:6) {
    mountain <- list(number = column + 4, height = c(4, 4, 3, 3, 2, 2)[column], pile = TL[column])
    goats <- Gs[, column]
    by_steps <- vapply(0:4, worth_of_climbing, numeric(1), mountain, goats[cp], goats[-cp])
    worth <- worth + by_steps[rowSums(claims == mountain$number) + 1]
  }
  best <- claims[which.max(worth), ]
  best[best >= 5 & best <= 10]
}

# A row for each way to turn the ones: all but the first may show any face.
all_turnings <- function(dice) {
  faces <- as.list(dice)
  faces[which(dice == 1)[-1]] <- list(1:6)
  as.matrix(expand.grid(faces))
}

# A row for each way to turn and group the dice, with the sums of its four groups.
all_claims <- function(dice) {
  turnings <- all_turnings(dice)
  # Each die joins a group, or is left over (0). The n-th die never needs a group beyond the n-th.
  groupings <- as.matrix(expand.grid(0:1, 0:2, 0:3, 0:4))
  sapply(1:4, function(group) as.vector((groupings == group) %*% t(turnings)))
}

# In points: what the mountain gives now and promises later, after this many steps on it.
worth_of_climbing <- function(steps, mountain, mine, rivals) {
  steps_on_top <- max(0, steps - max(0, mountain$height - mine - 1))
  tokens <- min(steps_on_top, mountain$pile)
  mountain$pile <- mountain$pile - tokens
  if (steps_on_top > 0) {
    rivals[rivals == mountain$height] <- 0
  }
  promised <- prospects(c(min(mine + steps, mountain$height), rivals), mountain)
  mountain$number * (tokens + promised[1] - mean(promised[-1]))
}

# In tokens: what each goat on a mountain can expect from it.
prospects <- function(goats, mountain) {
  # A step is nearly as good as a token, since every token has to be climbed for. That fades as
  # the pile runs out.
  expected <- 0.7 * goats * min(mountain$pile / 4, 1)
  on_top <- goats == mountain$height
  if (any(on_top)) {
    # The goat on top only collects until it is kicked, and then it has lost all of its steps.
    head_start <- mountain$height - max(goats[!on_top])
    expected[on_top] <- min(0.5 * head_start, 0.7 * mountain$pile)
  }
  expected
}
