import referee.*;

/** A Chutes and Ladders bot that takes treasure and avoids holds. Make it better! */
public class Bot implements ChutesStrategy {
    /** Called when one of your tokens may move. What you print goes to your log. */
    @Override
    public ChutesOption choose(ChutesTurn turn) {
        // turn.legal() has an option for each token that turn.roll() can move.
        ChutesOption best = turn.legal().get(0);
        for (ChutesOption option : turn.legal()) {
            if (value(option, turn) > value(best, turn)) {
                best = option;
            }
        }
        return best;
    }

    /** Roughly the points that a move is worth. It finishes even when it is behind. */
    private double value(ChutesOption option, ChutesTurn turn) {
        if (option.isHeld()) {
            return 1; // its key was rolled, so it has a rare chance to get out
        }
        if (option.to() == turn.board().lastCell()) {
            return turn.settings().finishPoints();
        }
        if (option.tile().isHold()) {
            return -1;
        }
        return option.treasure() * turn.settings().piecePoints();
    }
}
