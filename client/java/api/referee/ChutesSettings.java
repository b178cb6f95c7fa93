package referee;

/**
 * The numbers that a match of Chutes and Ladders is played with.
 *
 * @param die the sides of the die
 * @param tokens the tokens of each player
 * @param maxRounds the round after which the game ends at the latest
 * @param finishPoints the points for landing on the last cell, which ends the game
 * @param piecePoints the points for a piece of treasure
 * @param potAPieces the pieces that a landing on a pot A takes
 * @param potARemovals how many landings empty a pot A
 * @param potBPieces the pieces that a pot B begins with
 */
public record ChutesSettings(int die, int tokens, int maxRounds, double finishPoints,
        double piecePoints, int potAPieces, int potARemovals, int potBPieces) {
}
