package referee;

/** What is on a hex. */
public enum CachexColour {
    /** Seat 0, which joins the first row (r) to the last. */
    RED,
    /** Seat 1, which joins the first column (q) to the last. */
    BLUE,
    /** No stone. */
    EMPTY;

    /** {@return the other player's colour; EMPTY for EMPTY} */
    public CachexColour opponent() {
        if (this == EMPTY) {
            return EMPTY;
        }
        return this == RED ? BLUE : RED;
    }
}
