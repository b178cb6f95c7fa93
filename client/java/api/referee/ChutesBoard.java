package referee;

/** The board, which is the same all match. The cell at (x, y, z) is x + width (y + rows z). */
public final class ChutesBoard {
    private final int width;
    private final int rows;
    private final ChutesTile[] tiles;
    private final int[] factors;

    /**
     * Makes a board from copies of the arrays.
     *
     * @param width the cells in a row
     * @param rows the rows on a floor
     * @param tiles the tile of each cell
     * @param factors the factor of each cell
     */
    public ChutesBoard(int width, int rows, ChutesTile[] tiles, int[] factors) {
        this.width = width;
        this.rows = rows;
        this.tiles = tiles.clone();
        this.factors = factors.clone();
    }

    /** {@return the cells in a row} */
    public int width() {
        return width;
    }

    /** {@return the rows on a floor} */
    public int rows() {
        return rows;
    }

    /** {@return the number of floors} */
    public int floors() {
        return tiles.length / (width * rows);
    }

    /** {@return the cell that ends the game} */
    public int lastCell() {
        return tiles.length - 1;
    }

    /**
     * {@return what is on a cell}
     *
     * @param cell from 0 to the last cell
     */
    public ChutesTile tile(int cell) {
        return tiles[checked(cell)];
    }

    /**
     * {@return the factor of a hold or a JStack; 0 for any other cell}
     *
     * @param cell from 0 to the last cell
     */
    public int factor(int cell) {
        return factors[checked(cell)];
    }

    private int checked(int cell) {
        if (cell < 0 || cell > lastCell()) {
            throw new IndexOutOfBoundsException(
                    "there is no cell " + cell + ": they are numbered from 0 to " + lastCell());
        }
        return cell;
    }
}
