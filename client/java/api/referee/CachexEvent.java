package referee;

import java.util.List;

/**
 * A move that was made.
 *
 * @param turn its number
 * @param seat who made it
 * @param action what it was
 * @param captured the hexes that it emptied
 */
public record CachexEvent(int turn, int seat, CachexAction action, List<CachexHex> captured) {
}
