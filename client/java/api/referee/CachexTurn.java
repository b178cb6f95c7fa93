package referee;

import java.util.List;
import java.util.Set;

/**
 * Your turn in Cachex.
 *
 * @param match the match that it belongs to
 * @param number its number, from 1
 * @param clocks the time that you have left
 * @param forfeited the seats that have forfeited
 * @param events the moves since your last turn began, your own included
 * @param board the stones
 * @param legal what you may do: by row, then by column, and any steal last
 */
public record CachexTurn(Match match, int number, Clocks clocks, Set<Integer> forfeited,
        List<CachexEvent> events, CachexBoard board, List<CachexAction> legal) implements Turn {

    /** {@return your colour} */
    public CachexColour colour() {
        return seat() == 0 ? CachexColour.RED : CachexColour.BLUE;
    }
}
