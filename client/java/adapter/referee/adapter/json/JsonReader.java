package referee.adapter.json;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the referee's messages, and relies on their being valid. It is frugal, because its time
 * and memory are charged to the bot: it holds no whole line, and shares the values that recur.
 */
public final class JsonReader {
    private static final Json[] SMALL_NUMBERS = new Json[1024];
    private static final int MOST_SHARED = 4096;

    private final InputStream input;
    private final byte[] buffer = new byte[8192];
    private final ByteArrayOutputStream word = new ByteArrayOutputStream();
    private final Map<List<String>, String[]> knownKeys = new HashMap<>();
    private final Map<String, Json> knownTexts = new HashMap<>();
    private int position;
    private int length;

    static {
        for (int i = 0; i < SMALL_NUMBERS.length; i++) {
            SMALL_NUMBERS[i] = new Json(i, null);
        }
    }

    public JsonReader(InputStream input) {
        this.input = input;
    }

    /** Throws EOFException once the input has ended. */
    public Json read() throws IOException {
        if (knownTexts.size() + knownKeys.size() > MOST_SHARED) {
            knownTexts.clear();
            knownKeys.clear();
        }
        return switch (peekPastSeparators()) {
            case '{' -> readObject();
            case '[' -> readArray();
            case '"' -> knownTexts.computeIfAbsent(readString(), text -> new Json(text, null));
            case 'n' -> skip("null", Json.NULL);
            case 't' -> skip("true", new Json(true, null));
            case 'f' -> skip("false", new Json(false, null));
            default -> readNumber();
        };
    }

    private Json readObject() throws IOException {
        List<String> keys = new ArrayList<>();
        List<Json> values = new ArrayList<>();
        next();
        while (peekPastSeparators() != '}') {
            keys.add(readString());
            values.add(read());
        }
        next();
        return new Json(values.toArray(new Json[values.size()]),
                knownKeys.computeIfAbsent(keys, list -> list.toArray(new String[0])));
    }

    private Json readArray() throws IOException {
        List<Json> items = new ArrayList<>();
        next();
        while (peekPastSeparators() != ']') {
            items.add(read());
        }
        next();
        return new Json(items.toArray(new Json[items.size()]), null);
    }

    private String readString() throws IOException {
        next();
        String plain = readUntilQuoteOrEscape();
        if (next() == '"') {
            return plain;
        }
        StringBuilder text = new StringBuilder(plain);
        do {
            text.append(readEscape()).append(readUntilQuoteOrEscape());
        } while (next() != '"');
        return text.toString();
    }

    private String readUntilQuoteOrEscape() throws IOException {
        word.reset();
        while (peek() != '"' && peek() != '\\') {
            word.write(next());
        }
        return word.toString(StandardCharsets.UTF_8);
    }

    private char readEscape() throws IOException {
        int letter = next();
        if (letter != 'u') {
            return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(letter));
        }
        int code = 0;
        for (int i = 0; i < 4; i++) {
            code = code * 16 + Character.digit(next(), 16);
        }
        return (char) code;
    }

    private Json readNumber() throws IOException {
        long whole = 0;
        while (peek() >= '0' && peek() <= '9') {
            whole = whole * 10 + next() - '0';
        }
        if ("-.eE".indexOf(peek()) < 0) {
            return wholeNumber(whole);
        }
        StringBuilder text = new StringBuilder(peek() == '-' ? "" : Long.toString(whole));
        while ("0123456789+-.eE".indexOf(peek()) >= 0) {
            text.append((char) next());
        }
        String number = text.toString();
        boolean isWhole = number.indexOf('.') < 0 && number.indexOf('e') < 0
                && number.indexOf('E') < 0;
        return isWhole ? wholeNumber(Long.parseLong(number))
                : new Json(Double.valueOf(number), null);
    }

    private static Json wholeNumber(long whole) {
        if (whole >= 0 && whole < SMALL_NUMBERS.length) {
            return SMALL_NUMBERS[(int) whole];
        }
        return whole == (int) whole ? new Json((int) whole, null) : new Json(whole, null);
    }

    private Json skip(String literal, Json value) throws IOException {
        for (int i = 0; i < literal.length(); i++) {
            next();
        }
        return value;
    }

    private int peekPastSeparators() throws IOException {
        while (peek() <= ' ' || peek() == ',' || peek() == ':') {
            next();
        }
        return peek();
    }

    private int peek() throws IOException {
        if (position == length) {
            refill();
        }
        return buffer[position] & 0xFF;
    }

    private int next() throws IOException {
        int next = peek();
        position++;
        return next;
    }

    private void refill() throws IOException {
        position = 0;
        length = Math.max(input.read(buffer), 0);
        if (length == 0) {
            throw new EOFException();
        }
    }
}
