package referee.adapter.intake;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;

/** A source file as a student's editor saved it. */
final class SourceFile extends SimpleJavaFileObject {
    private static final Pattern TEST_IMPORT = Pattern.compile(
            "^[ \\t]*import\\s+(static\\s+)?(org\\.junit|junit\\.framework|org\\.testng)\\.",
            Pattern.MULTILINE);
    private static final Pattern NOT_THE_BOT =
            Pattern.compile("(^|/)(src/test/|(module|package)-info\\.java$)");
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Path path;
    private final String name;
    private final String text;

    SourceFile(Path path, String name) throws IOException {
        super(path.toUri(), Kind.SOURCE);
        this.path = path;
        this.name = name;
        String decoded = decode(Files.readAllBytes(path));
        text = decoded.startsWith(BYTE_ORDER_MARK) ? decoded.substring(1) : decoded;
    }

    /** Tests need libraries that are not here, and a bot runs outside any module. */
    boolean isLeftOut() {
        return NOT_THE_BOT.matcher(name).find() || TEST_IMPORT.matcher(text).find();
    }

    Path path() {
        return path;
    }

    String text() {
        return text;
    }

    boolean speaksProtocol() {
        return text.contains("\\\"ready\\\"") && text.contains("System.in");
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** Any class may be in any file: course websites rename what is uploaded. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind sought) {
        return sought == Kind.SOURCE && !simpleName.endsWith("-info");
    }

    private static String decode(byte[] bytes) {
        if (bytes.length >= 2 && (bytes[0] == (byte) 0xFE || bytes[0] == 0)) {
            return new String(bytes, StandardCharsets.UTF_16BE);
        }
        if (bytes.length >= 2 && (bytes[0] == (byte) 0xFF || bytes[1] == 0)) {
            return new String(bytes, StandardCharsets.UTF_16LE);
        }
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notUtf8) {
            return new String(bytes, Charset.forName("windows-1252"));
        }
    }
}
