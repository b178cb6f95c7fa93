package referee;

import java.util.List;

/**
 * A move that was made.
 *
 * @param turn its number
 * @param seat who made it
 * @param dice what was rolled
 * @param action what was claimed
 */
public record GoatsEvent(int turn, int seat, List<Integer> dice, GoatsAction action) {
}
