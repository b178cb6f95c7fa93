package referee;

import java.util.ArrayList;
import java.util.List;

/**
 * The stones at one moment.
 *
 * @param rows a string for each r, with '.', 'r' or 'b' for each q
 */
public record CachexBoard(List<String> rows) {
    private static final int[][] STEPS = {{1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}};

    /** {@return the number of rows, which is also the number of columns} */
    public int size() {
        return rows.size();
    }

    /**
     * {@return whether a hex is on the board}
     *
     * @param r its row
     * @param q its column
     */
    public boolean contains(int r, int q) {
        return r >= 0 && r < size() && q >= 0 && q < size();
    }

    /**
     * {@return what is on a hex}
     *
     * @param r its row
     * @param q its column
     */
    public CachexColour at(int r, int q) {
        if (!contains(r, q)) {
            throw new IndexOutOfBoundsException("(" + r + ", " + q
                    + ") is off the board: r and q run from 0 to " + (size() - 1));
        }
        return switch (rows.get(r).charAt(q)) {
            case 'r' -> CachexColour.RED;
            case 'b' -> CachexColour.BLUE;
            default -> CachexColour.EMPTY;
        };
    }

    /**
     * {@return what is on a hex}
     *
     * @param hex a hex on the board
     */
    public CachexColour at(CachexHex hex) {
        return at(hex.r(), hex.q());
    }

    /**
     * {@return the hexes of the board that touch one, in order round it}
     *
     * @param hex the one in the middle
     */
    public List<CachexHex> neighbours(CachexHex hex) {
        List<CachexHex> found = new ArrayList<>(STEPS.length);
        for (int[] step : STEPS) {
            if (contains(hex.r() + step[0], hex.q() + step[1])) {
                found.add(new CachexHex(hex.r() + step[0], hex.q() + step[1]));
            }
        }
        return found;
    }

    @Override
    public String toString() {
        return String.join("\n", rows);
    }
}
