package referee.adapter.games;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import referee.Clocks;
import referee.Match;
import referee.adapter.json.Json;

/** Translates between one match's messages and a strategy. */
public abstract class Seat {
    private final Match match;
    private final Set<Integer> forfeited = new TreeSet<>();
    private final List<Json> unseenMoves = new ArrayList<>();

    Seat(Json start) {
        match = new Match(start.get("seat").integer(),
                List.copyOf(start.get("players").map(Json::text)),
                new Random(start.get("seed").longOr(0)));
        noteEvents(start);
    }

    /** The answer to a `turn` message, as JSON, of a bot that implements the game's interface. */
    public final String play(Object bot, Json turn) throws IllegalAction {
        noteEvents(turn);
        return choose(bot, turn);
    }

    abstract String choose(Object bot, Json turn) throws IllegalAction;

    final Match match() {
        return match;
    }

    final Set<Integer> forfeited() {
        return new TreeSet<>(forfeited);
    }

    /** The moves that the strategy has not been shown yet. */
    final <T> List<T> takeEvents(Function<Json, T> convert) {
        List<T> events = new ArrayList<>(unseenMoves.size());
        for (Json move : unseenMoves) {
            events.add(convert.apply(move));
        }
        unseenMoves.clear();
        return events;
    }

    static Clocks clocks(Json turn) {
        return new Clocks(turn.get("cpu_left_ms").longOr(Clocks.NO_LIMIT),
                turn.get("wall_left_ms").longOr(Clocks.NO_LIMIT));
    }

    static void refuseNull(Object answer, String advice) throws IllegalAction {
        if (answer == null) {
            throw new IllegalAction("choose() returned null. It must return one of turn.legal(), "
                    + "which is never empty; " + advice + ".");
        }
    }

    private void noteEvents(Json message) {
        for (Json event : message.get("events").items()) {
            if (event.get("forfeit").isNull()) {
                unseenMoves.add(event);
            } else {
                forfeited.add(event.get("seat").integer());
            }
        }
    }
}
