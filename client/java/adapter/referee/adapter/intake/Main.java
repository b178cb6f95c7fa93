package referee.adapter.intake;

import static referee.adapter.json.JsonText.quote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import referee.adapter.games.Game;

/**
 * Makes an entry ready to run, without running any of it.
 *
 * <p>The arguments are the game, the entry's path, its path as shown, the folder that it will run
 * in, and the selected class if there is one. In the working folder it reads `files`, the entry's
 * paths with a NUL after each, and writes `classes/` and `outcome.json`. An entry's fault is an
 * outcome too, so an exit status other than 0 is always ours.
 */
public final class Main {
    private static final Path CLASSES = Path.of("classes").toAbsolutePath();

    private Main() {
    }

    public static void main(String[] arguments) throws IOException {
        List<Path> files =
                Stream.of(Files.readString(Path.of("files")).split("\0")).map(Path::of).toList();
        Entry entry = new Entry(arguments[2], Path.of(arguments[3]), files,
                Files.isDirectory(Path.of(arguments[1])));
        String outcome;
        try {
            outcome = prepare(entry, Game.named(arguments[0]),
                    arguments.length > 4 ? arguments[4] : null);
        } catch (Refusal refusal) {
            outcome = "{\"error\":" + quote(refusal.getMessage()) + ",\"listing\":"
                    + (refusal.listing().isEmpty() ? "null" : quote(refusal.listing())) + "}";
        }
        Files.write(Path.of("outcome.json"), outcome.getBytes("UTF-8"));
    }

    private static String prepare(Entry entry, Game game, String selected)
            throws IOException, Refusal {
        Jars jars = new Jars(entry);
        Map<String, byte[]> compiled = SourceCompiler.compile(entry);
        Map<String, byte[]> classes = new TreeMap<>(jars.classes());
        classes.putAll(compiled);
        write(classes);

        // Beside sources, a jar is a library or an old build: its strategy is not the one meant.
        boolean hasSources = !compiled.isEmpty();
        Selection.Choice choice = new Selection(entry, game, CLASSES,
                hasSources ? compiled.keySet() : classes.keySet(),
                hasSources ? Set.of() : jars.mainClasses()).choose(selected);

        // The jars and the folder are there for their resources.
        List<Path> classPath = new ArrayList<>(List.of(CLASSES));
        classPath.addAll(entry.filesEndingIn(".jar"));
        if (entry.isFolder()) {
            classPath.add(entry.folder());
        }
        return "{\"class\":" + quote(choice.type().getName())
                + ",\"name\":" + quote(choice.type().getSimpleName())
                + ",\"speaks_protocol\":" + choice.speaksProtocol()
                + ",\"class_path\":" + classPath.stream().map(path -> quote(path.toString()))
                        .collect(Collectors.joining(",", "[", "]}"));
    }

    private static void write(Map<String, byte[]> classes) throws IOException {
        Files.createDirectories(CLASSES);
        for (Map.Entry<String, byte[]> each : classes.entrySet()) {
            Path file = CLASSES.resolve(each.getKey().replace('.', '/') + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, RandomRewriter.rewrite(each.getValue()));
        }
    }
}
