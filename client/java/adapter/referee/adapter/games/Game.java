package referee.adapter.games;

import referee.CachexStrategy;
import referee.ChutesStrategy;
import referee.GoatsStrategy;
import referee.JsonStrategy;
import referee.adapter.json.Json;

/** The games that have a Java interface. */
public enum Game {
    CACHEX("cachex", CachexStrategy.class),
    GOATS("goats", GoatsStrategy.class),
    CHUTES("chutes", ChutesStrategy.class),
    STAFF("a game that staff wrote", JsonStrategy.class);

    private final String word;
    private final Class<?> strategy;

    Game(String word, Class<?> strategy) {
        this.word = word;
        this.strategy = strategy;
    }

    /** Null for "program". */
    public static Game named(String word) {
        for (Game game : values()) {
            if (game.name().equalsIgnoreCase(word)) {
                return game;
            }
        }
        return null;
    }

    public String word() {
        return word;
    }

    public Class<?> strategy() {
        return strategy;
    }

    /** A seat in the match that `start` opens. */
    public Seat seat(Json start) {
        return switch (this) {
            case CACHEX -> new CachexSeat(start);
            case GOATS -> new GoatsSeat(start);
            case CHUTES -> new ChutesSeat(start);
            case STAFF -> new JsonSeat(start);
        };
    }
}
