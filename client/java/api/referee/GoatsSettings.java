package referee;

/**
 * The rules of a match of Mountain Goats.
 *
 * @param publishedRules true for the published rules, false for the course's
 * @param maxRounds the round after which the game ends at the latest
 */
public record GoatsSettings(boolean publishedRules, int maxRounds) {
}
