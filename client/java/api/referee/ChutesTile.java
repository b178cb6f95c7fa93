package referee;

/** What is on a cell. */
public enum ChutesTile {
    /** Nothing. */
    BLANK,
    /** Gives a fixed number of pieces, a limited number of times. */
    POT_A,
    /** Gives as many pieces as the landing roll, while they last. */
    POT_B,
    /** Keeps a token until its key is rolled. */
    HOLD,
    /** A hold that only the token that has waited longest may leave. */
    HOLD_Q,
    /** A hold that only the token with the highest key may leave. */
    PRIORITY_HOLD,
    /** Sends a token to another floor. */
    JSTACK;

    /** {@return whether this is one of the two pots} */
    public boolean isPot() {
        return this == POT_A || this == POT_B;
    }

    /** {@return whether this is one of the three holds} */
    public boolean isHold() {
        return this == HOLD || this == HOLD_Q || this == PRIORITY_HOLD;
    }
}
