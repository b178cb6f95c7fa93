package referee;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Your turn in a game that staff wrote. A JSON value is a Map, a List, a String, a Boolean, null,
 * or a Number: an Integer if it is whole (a Long if it must be), and otherwise a Double.
 *
 * @param match the match that it belongs to
 * @param number its number, from 1
 * @param clocks the time that you have left
 * @param forfeited the seats that have forfeited
 * @param events the moves since your last turn began, each with its "seat" and "action"
 * @param settings the game's settings
 * @param state all that your seat may see
 * @param legal what you may do
 */
public record JsonTurn(Match match, int number, Clocks clocks, Set<Integer> forfeited,
        List<Map<String, Object>> events, Map<String, Object> settings, Map<String, Object> state,
        List<Object> legal) implements Turn {
}
