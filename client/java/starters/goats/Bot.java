import referee.*;

/** A Mountain Goats bot that climbs where tokens are left. Make it better! */
public class Bot implements GoatsStrategy {
    /** Called on each of your turns. What you print goes to your log. */
    @Override
    public GoatsAction choose(GoatsTurn turn) {
        // turn.legal() holds every claim that turn.dice() allow.
        GoatsAction best = GoatsAction.PASS;
        for (GoatsAction action : turn.legal()) {
            if (value(action, turn) > value(best, turn)) {
                best = action;
            }
        }
        return best;
    }

    /** Higher is better. It knows nothing of bonuses, or of the other players' goats. */
    private int value(GoatsAction action, GoatsTurn turn) {
        GoatsState state = turn.state();
        int value = 0;
        for (int mountain : action.sums()) {
            if (state.pile(mountain) > 0) {
                // A step onto the top, or on it, takes a token worth the mountain's number.
                boolean takesToken = state.step(turn.seat(), mountain) + 1 >= state.top(mountain);
                value += takesToken ? 2 * mountain : mountain;
            }
        }
        return value;
    }
}
