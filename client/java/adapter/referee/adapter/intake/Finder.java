package referee.adapter.intake;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import referee.adapter.games.Game;

/** Lists the classes that could play. They are loaded but not initialised, so none of them runs. */
final class Finder {
    private static final int MOST_LISTED = 20;

    private final Entry entry;
    private final Game game;
    private final List<Class<?>> classes = new ArrayList<>();
    private String loadingTrouble;

    Finder(Entry entry, Game game, Path folder, Set<String> names) throws IOException {
        this.entry = entry;
        this.game = game;
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        for (String name : names) {
            load(name, loader);
        }
    }

    List<Class<?>> strategies() {
        return where(type -> plays(type, game));
    }

    boolean hasStrategyOfAnyGame() {
        return Stream.of(Game.values()).anyMatch(any -> !where(type -> plays(type, any)).isEmpty());
    }

    /** The other classes that have a main method. */
    List<Class<?>> programs() {
        return where(type -> !plays(type, game) && hasMain(type));
    }

    private void load(String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (!type.isAnonymousClass() && !type.isLocalClass()) {
                classes.add(type);
            }
        } catch (UnsupportedClassVersionError tooNew) {
            int version = Runtime.version().feature();
            loadingTrouble = name + " was compiled for a newer Java than this one, which is "
                    + version + "; compile it with javac --release " + version
                    + ", or hand in the sources";
        } catch (ClassNotFoundException | LinkageError | SecurityException trouble) {
            // Libraries often hold classes that they cannot load, and never use.
            if (loadingTrouble == null) {
                loadingTrouble = name + " cannot be loaded: " + trouble;
            }
        }
    }

    /** Why there is no strategy. */
    String reason() {
        for (Game other : Game.values()) {
            List<Class<?>> found = where(type -> plays(type, other));
            if (!found.isEmpty()) {
                return entry.shown() + " is a bot for " + other.word() + ": "
                        + found.get(0).getName() + " implements "
                        + other.strategy().getSimpleName() + ", and this game needs " + sought();
            }
        }
        if (loadingTrouble != null) {
            return entry.shown() + ": " + loadingTrouble;
        }
        if (classes.isEmpty()) {
            return entry.shown() + " holds no classes. A jar must hold .class files, "
                    + "and sources that import JUnit are left out";
        }
        List<Class<?>> unfinished =
                where(type -> game.strategy().isAssignableFrom(type));
        if (!unfinished.isEmpty()) {
            return entry.shown() + ": " + unfinished.get(0).getName()
                    + " is abstract, so no object of it can be made to play";
        }
        List<Class<?>> programs = programs();
        return entry.shown() + " needs " + sought() + ", and has only " + list(classes)
                + (programs.isEmpty() ? "" : ". If a main method speaks the protocol itself, "
                        + "name its class, as in " + entry.shown() + ":"
                        + programs.get(0).getCanonicalName());
    }

    void checkConstructor(Class<?> type) throws Refusal {
        try {
            if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
                throw new Refusal(entry.shown() + ": " + type.getCanonicalName() + " is an inner "
                        + "class; declare it static, so that the referee can make one");
            }
            type.getDeclaredConstructor();
        } catch (NoSuchMethodException missing) {
            throw new Refusal(entry.shown() + ": " + type.getName() + " needs a constructor "
                    + "without parameters, so that the referee can make one");
        } catch (LinkageError missing) {
            throw new Refusal(entry.shown() + " uses a class that it does not hold: " + missing);
        }
    }

    private String sought() {
        return "a class that implements " + game.strategy().getName();
    }

    private List<Class<?>> where(Predicate<Class<?>> test) {
        return classes.stream().filter(test).toList();
    }

    private static String list(List<Class<?>> types) {
        return types.stream().limit(MOST_LISTED).map(Class::getCanonicalName)
                .collect(Collectors.joining(", ", "", types.size() > MOST_LISTED ? ", ..." : ""));
    }

    private static boolean plays(Class<?> type, Game game) {
        return game.strategy().isAssignableFrom(type)
                && !Modifier.isAbstract(type.getModifiers());
    }

    private static boolean hasMain(Class<?> type) {
        try {
            return Modifier.isStatic(type.getMethod("main", String[].class).getModifiers());
        } catch (NoSuchMethodException | LinkageError missing) {
            return false;
        }
    }
}
