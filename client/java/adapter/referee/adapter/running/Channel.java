package referee.adapter.running;

import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import referee.adapter.json.Json;
import referee.adapter.json.JsonReader;

/** The connection to the referee, and the bot's log. */
final class Channel {
    private final JsonReader input = new JsonReader(new FileInputStream(FileDescriptor.in));
    private final OutputStream output = new FileOutputStream(FileDescriptor.out);
    private final PrintStream log = new PrintStream(new FileOutputStream(FileDescriptor.err), true,
            StandardCharsets.UTF_8) {
        @Override
        public void close() {
            // A bot that closes System.out would otherwise lose the trace of its own crash.
        }
    };

    static byte[] encode(String message) {
        return (message + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /** From now on, what the bot prints goes to its log, and it has nothing to read. */
    void takeStandardStreams() {
        System.setIn(InputStream.nullInputStream());
        System.setOut(log);
        System.setErr(log);
    }

    /** Ends the process once the referee has hung up. */
    Json receive() throws IOException {
        try {
            return input.read();
        } catch (EOFException hangUp) {
            exit();
            throw hangUp;
        }
    }

    void send(String message) {
        send(encode(message));
    }

    void send(byte[] line) {
        try {
            output.write(line);
        } catch (IOException hangUp) {
            exit();
        }
    }

    void log(String text) {
        log.println(text);
    }

    /** Without shutdown hooks, which would need threads. */
    void exit() {
        Runtime.getRuntime().halt(0);
    }
}
