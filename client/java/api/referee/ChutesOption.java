package referee;

import java.util.List;

/**
 * A token that you may move, and what would happen to it.
 *
 * @param token its index among your tokens
 * @param isHeld whether it is in a hold. It would leave by a further roll, so where it ends is
 *     unknown, and the values below describe the hold that it is in.
 * @param from the cell that it is on
 * @param to where it would end, after any JStacks; the same as {@code from} if it is held
 * @param tile what is on that cell
 * @param treasure the pieces that it would take
 * @param pot the pieces in the pot there before the move; 0 if there is no pot
 * @param factor the factor of the hold there; 0 if there is no hold
 * @param queue the keys of the tokens in that hold, head first
 */
public record ChutesOption(int token, boolean isHeld, int from, int to, ChutesTile tile,
        int treasure, long pot, int factor, List<Integer> queue) {
}
