package referee;

/**
 * Where a token is.
 *
 * @param cell its cell
 * @param key the roll that lets it leave its hold; 0 if it is free
 * @param ahead the tokens before it in its HoldQ or PriorityHold
 */
public record ChutesToken(int cell, int key, int ahead) {
    /** {@return whether it is in a hold} */
    public boolean isHeld() {
        return key != 0;
    }
}
