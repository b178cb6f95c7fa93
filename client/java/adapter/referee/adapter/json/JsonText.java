package referee.adapter.json;

/** Writes JSON strings. */
public final class JsonText {
    private JsonText() {
    }

    /** Control characters other than tab and newline become '?', as the referee refuses NUL. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            switch (letter) {
                case '"', '\\' -> quoted.append('\\').append(letter);
                case '\n' -> quoted.append("\\n");
                case '\t' -> quoted.append("\\t");
                default -> quoted.append(letter < ' ' ? '?' : letter);
            }
        }
        return quoted.append('"').toString();
    }
}
