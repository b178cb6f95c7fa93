package referee.adapter.intake;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which sources need which, read from their text, for sources that do not compile together. */
final class SourceGraph {
    private static final Pattern NOT_CODE =
            Pattern.compile("//.*|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"");
    private static final Pattern DECLARED =
            Pattern.compile("\\b(?:class|interface|enum|record)\\s+(\\w+)");
    private static final Pattern EXTENDED = Pattern.compile("\\bextends\\s+(?:\\w+\\.)*(\\w+)");
    private static final Pattern CLASS_NAME = Pattern.compile("\\b(\\w+)");
    private static final Pattern STRATEGY =
            Pattern.compile("\\bimplements\\b[^{]*\\b((?:Cachex|Goats|Chutes|Json)Strategy)\\b");

    private final List<SourceFile> sources;
    private final Map<String, List<SourceFile>> declarers = new HashMap<>();

    SourceGraph(List<SourceFile> sources) {
        this.sources = sources;
        for (SourceFile source : sources) {
            for (String name : names(DECLARED, source)) {
                declarers.computeIfAbsent(name, key -> new ArrayList<>()).add(source);
            }
        }
    }

    List<SourceFile> likelyBots() {
        return sources.stream().filter(source -> source.speaksProtocol()
                || follow(source, EXTENDED).stream()
                        .anyMatch(base -> !names(STRATEGY, base).isEmpty())).toList();
    }

    /** The source itself comes first. */
    List<SourceFile> neededBy(SourceFile source) {
        return follow(source, CLASS_NAME);
    }

    boolean isBaseOfAnother(SourceFile base) {
        return sources.stream()
                .anyMatch(source -> source != base && follow(source, EXTENDED).contains(base));
    }

    boolean mentionsApi() {
        return sources.stream().anyMatch(source -> source.text().contains("referee"));
    }

    private List<SourceFile> follow(SourceFile start, Pattern mention) {
        List<SourceFile> found = new ArrayList<>(List.of(start));
        for (int i = 0; i < found.size(); i++) {
            for (String name : names(mention, found.get(i))) {
                List<SourceFile> choices = declarers.getOrDefault(name, List.of());
                if (choices.stream().noneMatch(found::contains)) {
                    choices.stream().max(Comparator.comparingInt(one -> nearness(start, one)))
                            .ifPresent(found::add);
                }
            }
        }
        return found;
    }

    /** Of two copies of a class, the one in the same folder is meant, or in the nearest. */
    private static int nearness(SourceFile source, SourceFile other) {
        Path folder = source.path().getParent();
        return -folder.relativize(other.path()).getNameCount();
    }

    private static Set<String> names(Pattern pattern, SourceFile source) {
        return pattern.matcher(NOT_CODE.matcher(source.text()).replaceAll(" ")).results()
                .map(result -> result.group(1))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
