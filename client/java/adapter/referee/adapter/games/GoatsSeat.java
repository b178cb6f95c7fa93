package referee.adapter.games;

import java.util.List;
import referee.GoatsAction;
import referee.GoatsEvent;
import referee.GoatsSettings;
import referee.GoatsState;
import referee.GoatsStrategy;
import referee.GoatsTurn;
import referee.adapter.json.Json;

/** A seat in Mountain Goats. */
final class GoatsSeat extends Seat {
    /** More might not fit in a line, and the referee would then blame the message. */
    private static final int MOST_SUMS_SENT = 1000;

    private final GoatsSettings settings;

    GoatsSeat(Json start) {
        super(start);
        Json given = start.get("settings");
        settings = new GoatsSettings(given.get("rules").text().equals("published"),
                given.get("max_rounds").integer());
    }

    @Override
    String choose(Object bot, Json turn) throws IllegalAction {
        GoatsStrategy strategy = (GoatsStrategy) bot;
        Json state = turn.get("state");
        GoatsAction action = strategy.choose(new GoatsTurn(match(), turn.get("turn").integer(),
                clocks(turn), forfeited(), takeEvents(GoatsSeat::event), settings, state(state),
                state.get("dice").integers(), turn.get("legal").map(GoatsSeat::action)));
        refuseNull(action, "to pass, return GoatsAction.PASS");
        if (action.sums().size() > MOST_SUMS_SENT) {
            throw new IllegalAction("choose() returned " + action.sums().size()
                    + " sums, and four dice make four at most.");
        }
        return action.sums().toString();
    }

    private static GoatsState state(Json state) {
        List<Integer> piles = state.get("left").integers();
        int bonusesLeft = piles.remove(piles.size() - 1);
        return new GoatsState(state.get("round").integer(), state.get("goats").map(Json::integers),
                state.get("tokens").map(Json::integers), state.get("bonuses").map(Json::integers),
                piles, bonusesLeft, state.get("scores").integers());
    }

    private static GoatsAction action(Json action) {
        return new GoatsAction(action.integers());
    }

    private static GoatsEvent event(Json event) {
        return new GoatsEvent(event.get("turn").integer(), event.get("seat").integer(),
                event.get("dice").integers(), action(event.get("action")));
    }
}
