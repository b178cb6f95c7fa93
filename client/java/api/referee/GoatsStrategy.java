package referee;

/** A bot for Mountain Goats. */
public interface GoatsStrategy {
    /**
     * Chooses your move.
     *
     * @param turn the position, and what you may do in it
     * @return one of {@code turn.legal()}, or the same sums in any order
     */
    GoatsAction choose(GoatsTurn turn);
}
