package referee;

import java.util.Arrays;
import java.util.List;

/**
 * A move in Mountain Goats.
 *
 * @param sums the sum of each group of dice: 5 to 10 is a step on that mountain
 */
public record GoatsAction(List<Integer> sums) {
    /** Claims nothing, which is always legal. */
    public static final GoatsAction PASS = new GoatsAction(List.of());

    /**
     * Sorts the sums, so that the same claims are equal in any order.
     *
     * @param sums the sum of each group of dice
     */
    public GoatsAction {
        Integer[] sorted = sums.toArray(new Integer[0]);
        Arrays.sort(sorted);
        sums = List.of(sorted);
    }

    /**
     * {@return the move that claims some sums}
     *
     * @param sums the sum of each group of dice
     */
    public static GoatsAction of(int... sums) {
        return new GoatsAction(Arrays.stream(sums).boxed().toList());
    }
}
