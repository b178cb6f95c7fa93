package referee.adapter.json;

import java.util.Map;
import java.util.StringJoiner;

/** Writes JSON. */
public final class JsonText {
    private JsonText() {
    }

    /** Throws IllegalArgumentException, which names the part that JSON has no form for. */
    public static String write(Object value) {
        if (value instanceof Map<?, ?> fields) {
            StringJoiner text = new StringJoiner(",", "{", "}");
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                text.add(quote(String.valueOf(field.getKey())) + ":" + write(field.getValue()));
            }
            return text.toString();
        }
        if (value instanceof Iterable<?> items) {
            StringJoiner text = new StringJoiner(",", "[", "]");
            for (Object item : items) {
                text.add(write(item));
            }
            return text.toString();
        }
        if (value instanceof CharSequence || value instanceof Character) {
            return quote(value.toString());
        }
        if (value == null || value instanceof Boolean
                || value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return String.valueOf(value);
        }
        throw new IllegalArgumentException(value instanceof Number ? value.toString()
                : "a value of type " + value.getClass().getSimpleName());
    }

    /** NUL becomes '?', as the referee refuses it. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            switch (letter) {
                case '"', '\\' -> quoted.append('\\').append(letter);
                case '\n' -> quoted.append("\\n");
                case '\t' -> quoted.append("\\t");
                case '\0' -> quoted.append('?');
                default -> {
                    if (letter < ' ') {
                        quoted.append(String.format("\\u%04x", (int) letter));
                    } else {
                        quoted.append(letter);
                    }
                }
            }
        }
        return quoted.append('"').toString();
    }
}
