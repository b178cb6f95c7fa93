package referee;

/** A bot for Cachex. */
public interface CachexStrategy {
    /**
     * Chooses your move.
     *
     * @param turn the position, and what you may do in it
     * @return one of {@code turn.legal()}, or an action equal to one
     */
    CachexAction choose(CachexTurn turn);
}
