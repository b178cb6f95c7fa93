package referee;

/**
 * A place on the board.
 *
 * @param r its row, from 0
 * @param q its column, from 0
 */
public record CachexHex(int r, int q) {
}
