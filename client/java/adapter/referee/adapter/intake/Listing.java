package referee.adapter.intake;

import static referee.adapter.json.JsonText.quote;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import referee.adapter.games.Game;

/** The candidates among an entry's sources and jars, as the host reads them. */
final class Listing {
    private final Entry entry;
    private final Game game;
    private final List<Path> jars;
    private final List<String> candidates = new ArrayList<>();
    private boolean hasBot;
    private String reason;
    private int foldersMade;

    Listing(Entry entry, Game game) throws IOException, Refusal {
        this.entry = entry;
        this.game = game;
        jars = entry.filesEndingIn(".jar");
        List<SourceFile> sources = SourceCompiler.sources(entry);
        if (!sources.isEmpty()) {
            addSources(sources, new Jars(entry, jars));
        }
        // Beside a bot's sources, a jar is a library or an old build.
        if (!hasBot) {
            for (Path jar : jars) {
                addJar(jar, sources.isEmpty());
            }
        }
    }

    String toJson() {
        return "{\"bots\":[" + String.join(",", candidates) + "],\"reason\":"
                + (reason == null ? "null" : quote(reason)) + "}";
    }

    private void addSources(List<SourceFile> sources, Jars libraries) throws IOException {
        try {
            addCompiled(SourceCompiler.compile(entry, sources), libraries, null);
        } catch (Refusal refusal) {
            // An older copy or a broken tool beside the bot is no fault of the bot's.
            SourceGraph graph = new SourceGraph(sources);
            for (SourceFile root : graph.likelyBots()) {
                addAlone(root, graph, libraries);
            }
            if (!hasBot && (!entry.isFolder() || graph.mentionsApi())) {
                add("guess", sources.get(0).path(), "", failure(refusal));
            }
            reason = refusal.getMessage();
        }
    }

    private void addAlone(SourceFile root, SourceGraph graph, Jars libraries) throws IOException {
        try {
            addCompiled(SourceCompiler.compile(entry, graph.neededBy(root)), libraries, root);
        } catch (Refusal refusal) {
            if (!graph.isBaseOfAnother(root)) {
                add("bot", root.path(), "", failure(refusal));
            }
        }
    }

    /** The classes of one source, or of all if that is null. */
    private void addCompiled(SourceCompiler.Compiled compiled, Jars libraries, SourceFile only)
            throws IOException {
        Map<String, byte[]> classes = new TreeMap<>(libraries.classes());
        classes.putAll(compiled.classes());
        Path folder = write(classes);
        Map<String, SourceFile> sources = new TreeMap<>(compiled.sources());
        sources.values().removeIf(source -> only != null && source != only);
        Finder finder = new Finder(entry, game, folder, sources.keySet());
        for (Class<?> type : finder.strategies()) {
            addStrategy(finder, type, sources.get(type.getName()).path(), folder);
        }
        for (Class<?> type : finder.programs()) {
            SourceFile source = sources.get(type.getName());
            add(source.speaksProtocol() ? "bot" : "file", source.path(), type.getCanonicalName(),
                    launch(type, true, folder));
        }
        reason = finder.reason();
    }

    private void addJar(Path jar, boolean mayGuess) throws IOException, Refusal {
        Jars own = new Jars(entry, List.of(jar));
        boolean mayPlay = jars.size() == 1 || !own.mainClasses().isEmpty()
                || own.classes().values().stream().anyMatch(Listing::usesApi);
        if (!mayPlay) {
            return;
        }
        Map<String, byte[]> classes = new TreeMap<>(new Jars(entry, jars).classes());
        classes.putAll(own.classes());
        Path folder = write(classes);
        Finder finder = new Finder(entry, game, folder, own.classes().keySet());
        for (Class<?> type : finder.strategies()) {
            addStrategy(finder, type, jar, folder);
        }
        for (Class<?> type : finder.programs()) {
            boolean isMain = mayGuess && own.mainClasses().contains(type.getName())
                    && !finder.hasStrategyOfAnyGame();
            add(isMain ? "guess" : "member", jar, type.getCanonicalName(),
                    launch(type, true, folder));
        }
        if (reason == null) {
            reason = finder.reason();
        }
    }

    private static boolean usesApi(byte[] classFile) {
        return new String(classFile, StandardCharsets.ISO_8859_1).contains("referee/");
    }

    private void addStrategy(Finder finder, Class<?> type, Path file, Path folder) {
        try {
            finder.checkConstructor(type);
            add("bot", file, type.getCanonicalName(), launch(type, false, folder));
        } catch (Refusal refusal) {
            add("bot", file, type.getCanonicalName(), failure(refusal));
        }
    }

    private void add(String rank, Path file, String member, String details) {
        hasBot |= "bot".equals(rank);
        candidates.add("{\"rank\":" + quote(rank) + ",\"file\":" + quote(file.toString())
                + ",\"member\":" + quote(member) + "," + details + "}");
    }

    private String launch(Class<?> type, boolean speaksProtocol, Path folder) {
        // The jars and the entry's folder are there for their resources.
        List<Path> classPath = new ArrayList<>(List.of(folder));
        classPath.addAll(jars);
        if (entry.isFolder()) {
            classPath.add(entry.folder());
        }
        return "\"class\":" + quote(type.getName()) + ",\"classes\":" + quote(folder.toString())
                + ",\"speaks_protocol\":" + speaksProtocol
                + ",\"class_path\":" + classPath.stream().map(path -> quote(path.toString()))
                        .collect(Collectors.joining(",", "[", "]"));
    }

    private static String failure(Refusal refusal) {
        return "\"error\":" + quote(refusal.getMessage()) + ",\"listing\":"
                + (refusal.listing().isEmpty() ? "null" : quote(refusal.listing()));
    }

    private Path write(Map<String, byte[]> classes) throws IOException {
        Path folder = Files.createDirectories(Path.of("classes-" + foldersMade++).toAbsolutePath());
        for (Map.Entry<String, byte[]> each : classes.entrySet()) {
            Path file = folder.resolve(each.getKey().replace('.', '/') + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, RandomRewriter.rewrite(each.getValue()));
        }
        return folder;
    }
}
