package referee.adapter.running;

import java.io.IOException;
import java.lang.reflect.Constructor;
import referee.adapter.games.Game;
import referee.adapter.games.IllegalAction;
import referee.adapter.games.Seat;
import referee.adapter.json.Json;

/** Plays a match with a class that implements a strategy interface. */
final class StrategyRunner {
    private StrategyRunner() {
    }

    static void play(Game game, ClassLoader loader, String className, Channel channel,
            Faults faults) throws IOException, ReflectiveOperationException, IllegalAction {
        channel.takeStandardStreams();
        Seat seat = null;
        while (true) {
            Json message = channel.receive();
            switch (message.get("type").text()) {
                case "start" -> {
                    Seeds.sow(message.get("seed").longOr(0));
                    seat = game.seat(create(loader, className, faults), message);
                    faults.nowIn("in choose()");
                    channel.send("{\"type\":\"ready\"}");
                }
                case "turn" -> channel.send(answer(seat, message));
                case "end" -> channel.exit();
                default -> {
                    // A client ignores messages that it does not know.
                }
            }
        }
    }

    static String answer(Seat seat, Json turn) throws IllegalAction {
        return "{\"type\":\"action\",\"action\":" + seat.play(turn) + "}";
    }

    private static Object create(ClassLoader loader, String className, Faults faults)
            throws ReflectiveOperationException {
        faults.nowIn("while its static fields were set");
        Constructor<?> constructor =
                Class.forName(className, true, loader).getDeclaredConstructor();
        constructor.setAccessible(true);
        faults.nowIn("in its constructor");
        return constructor.newInstance();
    }
}
