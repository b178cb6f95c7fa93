package referee;

/**
 * A move in Cachex.
 *
 * @param hex where the stone goes; null for {@link #STEAL}
 */
public record CachexAction(CachexHex hex) {
    /** Takes over Red's first stone. Only Blue may, and only on its first move. */
    public static final CachexAction STEAL = new CachexAction(null);

    /**
     * {@return the move that puts a stone on a hex}
     *
     * @param r its row
     * @param q its column
     */
    public static CachexAction place(int r, int q) {
        return new CachexAction(new CachexHex(r, q));
    }

    /** {@return whether this is the steal, which has no hex} */
    public boolean isSteal() {
        return hex == null;
    }

    @Override
    public String toString() {
        return isSteal() ? "STEAL" : "PLACE " + hex.r() + " " + hex.q();
    }
}
