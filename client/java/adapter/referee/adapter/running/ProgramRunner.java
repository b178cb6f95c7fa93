package referee.adapter.running;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import referee.adapter.json.JsonReader;

/** Runs a class whose main method speaks the protocol itself. */
final class ProgramRunner {
    private ProgramRunner() {
    }

    static void play(ClassLoader loader, String className, Faults faults)
            throws IOException, ReflectiveOperationException {
        System.in.mark(Integer.MAX_VALUE);
        byte[] start = readLine(System.in);
        if (start.length == 0) {
            return;
        }
        Seeds.sow(new JsonReader(new ByteArrayInputStream(start)).read().get("seed").longOr(0));
        // The program reads `start` too. A mark without room lets the buffer stop growing.
        System.in.reset();
        System.in.mark(0);

        faults.nowIn("in main()");
        Method main = Class.forName(className, true, loader).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
    }

    private static byte[] readLine(InputStream input) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = 0;
        while (next != '\n' && (next = input.read()) >= 0) {
            line.write(next);
        }
        return line.toByteArray();
    }
}
