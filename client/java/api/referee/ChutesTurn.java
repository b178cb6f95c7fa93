package referee;

import java.util.List;
import java.util.Set;

/**
 * Your turn in Chutes and Ladders. You are asked only if one of your tokens may move.
 *
 * @param match the match that it belongs to
 * @param number its number, from 1
 * @param clocks the time that you have left
 * @param forfeited the seats that have forfeited
 * @param events the moves since your last turn began, your own included
 * @param settings the die, the points and what the pots give
 * @param board the tiles
 * @param state the tokens and the scores
 * @param roll what you rolled
 * @param legal an option for each of your tokens that may move
 */
public record ChutesTurn(Match match, int number, Clocks clocks, Set<Integer> forfeited,
        List<ChutesEvent> events, ChutesSettings settings, ChutesBoard board, ChutesState state,
        int roll, List<ChutesOption> legal) implements Turn {
}
