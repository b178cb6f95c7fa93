package referee.adapter.games;

import referee.JsonStrategy;
import referee.JsonTurn;
import referee.adapter.json.Json;
import referee.adapter.json.JsonText;

/** A seat in a game that staff wrote. */
final class JsonSeat extends Seat {
    private final Json settings;

    JsonSeat(Json start) {
        super(start);
        settings = start.get("settings");
    }

    @Override
    String choose(Object bot, Json turn) throws IllegalAction {
        Object action = ((JsonStrategy) bot).choose(new JsonTurn(match(),
                turn.get("turn").integer(), clocks(turn), forfeited(), takeEvents(Json::fields),
                settings.fields(), turn.get("state").fields(), turn.get("legal").map(Json::plain)));
        refuseNull(action, "a turn without one is skipped for you");
        try {
            return JsonText.write(action);
        } catch (IllegalArgumentException flaw) {
            throw new IllegalAction("choose() returned what is not JSON: " + flaw.getMessage()
                    + ". It must return one of turn.legal().");
        }
    }
}
