package referee;

/** A bot for a game that staff wrote. */
public interface JsonStrategy {
    /**
     * Chooses your move.
     *
     * @param turn the position, and what you may do in it
     * @return one of {@code turn.legal()}, or a value that is the same as JSON
     */
    Object choose(JsonTurn turn);
}
