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
        // A large board's `start` is garbage before the bot needs the room.
        Seat seat = begin(game, await("start", channel));
        Object bot = create(loader, className, faults);
        faults.nowIn("in choose()");
        channel.send("{\"type\":\"ready\"}");
        while (true) {
            channel.send(answer(seat, bot, await("turn", channel)));
        }
    }

    static String answer(Seat seat, Object bot, Json turn) throws IllegalAction {
        return "{\"type\":\"action\",\"action\":" + seat.play(bot, turn) + "}";
    }

    /** Skips other messages, and ends the process when the match ends. */
    private static Json await(String sought, Channel channel) throws IOException {
        while (true) {
            Json message = channel.receive();
            String type = message.get("type").text();
            if (type.equals(sought)) {
                return message;
            }
            if (type.equals("end")) {
                channel.exit();
            }
        }
    }

    private static Seat begin(Game game, Json start) throws ReflectiveOperationException {
        Seeds.sow(start.get("seed").longOr(0));
        return game.seat(start);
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
