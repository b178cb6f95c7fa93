import java.util.Collections;
import referee.*;

/** A Cachex bot that builds a straight line between its two sides. Make it better! */
public class Bot implements CachexStrategy {
    /** Called on each of your turns. What you print goes to your log. */
    @Override
    public CachexAction choose(CachexTurn turn) {
        // Shuffled, so that equally good moves are picked at random.
        Collections.shuffle(turn.legal(), turn.random());
        CachexAction best = turn.legal().get(0);
        for (CachexAction action : turn.legal()) {
            if (value(action, turn) > value(best, turn)) {
                best = action;
            }
        }
        return best;
    }

    /** Higher is better. It knows nothing of captures, and never goes round a stone. */
    private int value(CachexAction action, CachexTurn turn) {
        if (action.isSteal()) {
            return 0;
        }
        CachexHex hex = action.hex();
        int value = 0;
        for (int i = 0; i < turn.board().size(); i++) {
            // Red joins the top to the bottom, along a column. Blue goes along a row.
            CachexColour stone = turn.colour() == CachexColour.RED
                    ? turn.board().at(i, hex.q())
                    : turn.board().at(hex.r(), i);
            if (stone == turn.colour()) {
                value += 1;
            } else if (stone == turn.colour().opponent()) {
                value -= 2;
            }
        }
        return value;
    }
}
