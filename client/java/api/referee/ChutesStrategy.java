package referee;

/** A bot for Chutes and Ladders. */
public interface ChutesStrategy {
    /**
     * Chooses your move.
     *
     * @param turn the position, and what you may do in it
     * @return one of {@code turn.legal()}
     */
    ChutesOption choose(ChutesTurn turn);
}
