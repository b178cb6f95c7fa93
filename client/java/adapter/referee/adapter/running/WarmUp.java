package referee.adapter.running;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import referee.CachexAction;
import referee.CachexStrategy;
import referee.ChutesStrategy;
import referee.GoatsStrategy;
import referee.JsonStrategy;
import referee.adapter.games.Game;
import referee.adapter.games.IllegalAction;
import referee.adapter.json.Json;
import referee.adapter.json.JsonReader;

/** Does off the clock what Java does only once, so that the bot is not charged for it. */
final class WarmUp {
    private static final int REHEARSALS = 40;
    private static final int BLOCK_BYTES = 32 << 10;

    /** Serves as a `start` and as a `turn`, in any of the games. */
    private static final String SAMPLE = """
            {"seat":0,"turn":1,"seed":81723,"players":["a","b"],"cpu_left_ms":null,
             "settings":{"rules":"course","max_rounds":9,"die":6,"tokens":1,"board":[2,2,1],
              "values":[33,1.5],"treasurePotA":[1,1,1],"treasurePotB":[1,1]},
             "setup":{"tiles":[{"cell":1,"tile":"Hold","factor":-1}]},
             "events":[{"turn":1,"seat":1,"roll":1,"dice":[1],"captured":[[0,0]],"action":%s}],
             "state":{"round":1,"board":["..","rb"],"dice":[1],"goats":[[0]],"tokens":[[0]],
              "bonuses":[[]],"left":[1,1],"scores":[0],"roll":1,"cells":[[0]],"keys":[[0]],
              "ahead":[[0]],"treasure":[0],"options":[{"action":0,"to":1,"queue":[1]}]},
             "legal":[%1$s,%1$s,%1$s,%1$s,%1$s,%1$s,%1$s,%1$s]}
            """;

    /** Keeps the compiler from leaving out work whose result is not used. */
    private static Object sink;

    private WarmUp() {
    }

    /** The game is null for a program. */
    static void run(Game game) throws IOException, ReflectiveOperationException, IllegalAction {
        Seeds.sow(0);
        useCommonLibraries();
        if (game != null) {
            rehearse(game);
        }
        touchNursery();
    }

    private static void useCommonLibraries() throws IOException {
        sink = List.of(CachexAction.place(0, 0), CachexAction.STEAL).stream()
                .filter(action -> !action.equals(CachexAction.STEAL))
                .max(Comparator.comparingInt(CachexAction::hashCode))
                .map(action -> String.format("%s %d %.1f", action.hex(), 1, 1.0));
        // The first use of java.nio makes a socket pair, which a bot may not.
        sink = Files.readAllBytes(Path.of("/dev/null"));
    }

    private static void rehearse(Game game) throws IOException, IllegalAction {
        Object strategy = switch (game) {
            case CACHEX -> (CachexStrategy) turn -> turn.legal().get(0);
            case GOATS -> (GoatsStrategy) turn -> turn.legal().get(0);
            case CHUTES -> (ChutesStrategy) turn -> turn.legal().get(0);
            case STAFF -> (JsonStrategy) turn -> turn.legal().get(0);
        };
        String action = switch (game) {
            case CACHEX, STAFF -> "[\"PLACE\",0,0]";
            case GOATS -> "[5,6]";
            case CHUTES -> "0";
        };
        byte[] sample = SAMPLE.formatted(action).getBytes(StandardCharsets.UTF_8);
        for (int i = 0; i < REHEARSALS; i++) {
            Json message = new JsonReader(new ByteArrayInputStream(sample)).read();
            sink = Channel.encode(StrategyRunner.answer(game.seat(message), strategy, message));
        }
    }

    /**
     * New objects cycle through the whole nursery, however few of them live. It is made resident
     * now, by filling it until it is collected, so that mere garbage does not count as memory.
     */
    private static void touchNursery() {
        Runtime runtime = Runtime.getRuntime();
        long before;
        do {
            before = runtime.freeMemory();
            sink = new byte[BLOCK_BYTES];
        } while (runtime.freeMemory() <= before);
    }
}
