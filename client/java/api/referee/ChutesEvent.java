package referee;

/**
 * A turn that was played or skipped.
 *
 * @param turn its number
 * @param seat whose it was
 * @param roll what was rolled
 * @param token the index of the token that was picked; -1 if the turn was skipped
 * @param to where that token ended; -1 if the turn was skipped
 * @param treasure the pieces that it took
 * @param exitRoll the roll with which it tried to leave a hold; 0 if there was none
 */
public record ChutesEvent(int turn, int seat, int roll, int token, int to, int treasure,
        int exitRoll) {

    /** {@return whether no token could move} */
    public boolean isSkipped() {
        return token < 0;
    }
}
