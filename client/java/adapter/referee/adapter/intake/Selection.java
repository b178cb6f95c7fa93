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
import referee.adapter.games.Game;

/** Finds the class that plays. Classes are loaded but not initialised, so none of them runs. */
final class Selection {
    private static final int MOST_LISTED = 20;

    private final Entry entry;
    private final Game game;
    private final Set<String> mainClasses;
    private final List<Class<?>> classes = new ArrayList<>();
    private String loadingTrouble;

    /** The class that plays, and whether it does so by its main method. */
    record Choice(Class<?> type, boolean speaksProtocol) {
    }

    /** The game is null if it has no Java interface. */
    Selection(Entry entry, Game game, Path folder, Set<String> names, Set<String> mainClasses)
            throws IOException {
        this.entry = entry;
        this.game = game;
        this.mainClasses = mainClasses;
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        for (String name : names) {
            load(name, loader);
        }
    }

    Choice choose(String selected) throws Refusal {
        try {
            Class<?> type = selected == null ? onlyCandidate() : named(selected);
            if (plays(type, game)) {
                checkConstructor(type);
                return new Choice(type, false);
            }
            if (hasMain(type)) {
                return new Choice(type, true);
            }
            throw new Refusal(entry.shown() + ": " + type.getName() + " is not " + sought()
                    + ", and has no main method");
        } catch (LinkageError missing) {
            throw new Refusal(entry.shown() + " uses a class that it does not hold: " + missing);
        }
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

    private Class<?> onlyCandidate() throws Refusal {
        List<Class<?>> found = where(type -> plays(type, game));
        if (found.isEmpty()) {
            refuseOtherGame();
            found = where(type -> mainClasses.contains(type.getName()));
        }
        if (found.isEmpty()) {
            throw noStrategy();
        }
        return only(found);
    }

    private Class<?> named(String selected) throws Refusal {
        List<Class<?>> found = where(type -> selected.equals(type.getName())
                || selected.equals(type.getCanonicalName()));
        if (found.isEmpty()) {
            found = where(type -> selected.equals(type.getSimpleName()));
        }
        if (found.isEmpty()) {
            List<Class<?>> strategies = where(type -> plays(type, game));
            if (strategies.isEmpty()) {
                throw noStrategy();
            }
            throw new Refusal(entry.shown() + " has no class " + selected + "; choose from "
                    + list(strategies));
        }
        return only(found);
    }

    private Class<?> only(List<Class<?>> found) throws Refusal {
        if (found.size() > 1) {
            throw new Refusal(entry.shown() + " holds several bots; choose one as in "
                    + entry.shown() + ":" + found.get(0).getCanonicalName() + ", from "
                    + list(found));
        }
        return found.get(0);
    }

    private void refuseOtherGame() throws Refusal {
        for (Game other : Game.values()) {
            List<Class<?>> found = where(type -> plays(type, other));
            if (!found.isEmpty()) {
                throw new Refusal(entry.shown() + " is a bot for " + other.word() + ": "
                        + found.get(0).getName() + " implements "
                        + other.strategy().getSimpleName() + ", and this game needs " + sought());
            }
        }
    }

    private Refusal noStrategy() {
        if (loadingTrouble != null) {
            return new Refusal(entry.shown() + ": " + loadingTrouble);
        }
        if (classes.isEmpty()) {
            return new Refusal(entry.shown() + " holds no classes. A jar must hold .class files, "
                    + "and sources that import JUnit are left out");
        }
        List<Class<?>> unfinished =
                where(type -> game != null && game.strategy().isAssignableFrom(type));
        if (!unfinished.isEmpty()) {
            return new Refusal(entry.shown() + ": " + unfinished.get(0).getName()
                    + " is abstract, so no object of it can be made to play");
        }
        List<Class<?>> programs = where(Selection::hasMain);
        return new Refusal(entry.shown() + " needs " + sought() + ", and has only " + list(classes)
                + (programs.isEmpty() ? "" : ". If a main method speaks the protocol itself, "
                        + "name its class, as in " + entry.shown() + ":"
                        + programs.get(0).getCanonicalName()));
    }

    private void checkConstructor(Class<?> type) throws Refusal {
        if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
            throw new Refusal(entry.shown() + ": " + type.getCanonicalName() + " is an inner "
                    + "class; declare it static, so that the referee can make one");
        }
        try {
            type.getDeclaredConstructor();
        } catch (NoSuchMethodException missing) {
            throw new Refusal(entry.shown() + ": " + type.getName() + " needs a constructor "
                    + "without parameters, so that the referee can make one");
        }
    }

    private String sought() {
        return game == null ? "a class that speaks the protocol"
                : "a class that implements " + game.strategy().getName();
    }

    private List<Class<?>> where(Predicate<Class<?>> test) {
        return classes.stream().filter(test).toList();
    }

    private static String list(List<Class<?>> types) {
        return types.stream().limit(MOST_LISTED).map(Class::getCanonicalName)
                .collect(Collectors.joining(", ", "", types.size() > MOST_LISTED ? ", ..." : ""));
    }

    private static boolean plays(Class<?> type, Game game) {
        return game != null && game.strategy().isAssignableFrom(type)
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
