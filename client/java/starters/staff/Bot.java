import referee.*;

/** A bot that plays any legal action. Make it better! */
public class Bot implements JsonStrategy {
    /** Called on each of your turns. What you print goes to your log: try printing the turn. */
    @Override
    public Object choose(JsonTurn turn) {
        Object best = null;
        double bestValue = Double.NEGATIVE_INFINITY;
        for (Object action : turn.legal()) {
            double value = value(action, turn);
            if (best == null || value > bestValue) {
                best = action;
                bestValue = value;
            }
        }
        return best;
    }

    /** Higher is better. turn.state() is a Map of all that your seat may see. */
    private double value(Object action, JsonTurn turn) {
        return turn.random().nextDouble();
    }
}
