package referee;

import java.util.List;
import java.util.Set;

/**
 * Your turn in Mountain Goats.
 *
 * @param match the match that it belongs to
 * @param number its number, from 1
 * @param clocks the time that you have left
 * @param forfeited the seats that have forfeited
 * @param events the moves since your last turn began, your own included
 * @param settings the rules that are played
 * @param state the mountains and the scores
 * @param dice your four dice, sorted, with the ones unturned
 * @param legal every claim that the dice allow; the first is the pass
 */
public record GoatsTurn(Match match, int number, Clocks clocks, Set<Integer> forfeited,
        List<GoatsEvent> events, GoatsSettings settings, GoatsState state, List<Integer> dice,
        List<GoatsAction> legal) implements Turn {
}
