package referee.adapter.intake;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;

/** Words a failed compilation: the compiler's first errors, and their likely cause. */
final class CompileErrors {
    private static final int MOST_ERRORS = 3;
    private static final int MOST_ERROR_LENGTH = 500;
    private static final Pattern API_NAME = Pattern.compile("symbol: +(class|variable) "
            + "((Cachex|Goats|Chutes)(Strategy|Turn|Action|Option|Event|Settings|State|Board|Tile"
            + "|Token|Hex|Colour)|JsonStrategy|JsonTurn|Match|Clocks|Turn)\\b");
    private static final Pattern CURLY_QUOTE = Pattern.compile("u201[89cd]");

    private CompileErrors() {
    }

    static Refusal refusal(Entry entry, List<? extends Diagnostic<?>> diagnostics) {
        List<? extends Diagnostic<?>> errors = diagnostics.stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList();
        if (errors.isEmpty()) {
            return new Refusal(entry.shown() + " does not compile: the compiler gave up on it, "
                    + "as it does on code that is nested too deeply");
        }
        List<String> shown = errors.stream().limit(MOST_ERRORS).map(Object::toString)
                .map(text -> text.substring(0, Math.min(text.length(), MOST_ERROR_LENGTH)))
                .toList();
        int unshown = errors.size() - shown.size();
        return new Refusal(entry.shown() + " does not compile" + advice(entry, errors.get(0)),
                String.join("\n", shown) + (unshown > 0 ? "\n... and " + unshown + " more" : ""));
    }

    private static String advice(Entry entry, Diagnostic<?> error) {
        String code = error.getCode();
        String message = error.getMessage(Locale.ROOT);
        if (code.contains("cant.resolve") && API_NAME.matcher(message).find()) {
            return "; put \"import referee.*;\" at the top of the file";
        }
        if (code.contains("cant.resolve") && message.contains(" class ") && !entry.isFolder()
                && message.matches("(?s).*symbol: +(class|variable) [A-Z].*")) {
            return "; import that class, or if it is in another file of yours, give the folder";
        }
        if (code.contains("illegal.char") && CURLY_QUOTE.matcher(message).find()) {
            return "; it has curly quotes, as a word processor writes them: type straight ones";
        }
        if (code.contains("doesnt.exist")) {
            return "; a bot has only the JDK, the package referee, and the sources and jars in "
                    + "the folder that you give";
        }
        if (code.contains("duplicate.class")) {
            return "; two files declare the same class: remove the old copy";
        }
        return "";
    }
}
