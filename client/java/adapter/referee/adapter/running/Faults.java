package referee.adapter.running;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import referee.adapter.games.IllegalAction;
import referee.adapter.json.JsonText;

/** Turns whatever ends a bot early into a forfeit that explains it. */
final class Faults {
    private static final int MOST_DETAIL_BYTES = 2900;
    private static final int RESERVE_BYTES = 512 << 10;
    private static final int LAST_SHUTDOWN_SLOT = 9;

    private final Channel channel;
    private final String heapLimit = System.getProperty("referee.heap", "all that Java was given");
    // Made in advance, for when there is no room left to make them.
    private final byte[] bareMemory = forfeit("memory", outOfMemory("while it played"));
    private final byte[] bareCrash =
            forfeit("crash", "the bot threw an exception that could not be shown");
    private byte[] reserve = new byte[RESERVE_BYTES];
    private String doing = "before it started";

    Faults(Channel channel) {
        this.channel = channel;
    }

    /** Says what the bot is doing, as in "in choose()". */
    void nowIn(String phase) {
        doing = phase;
    }

    /**
     * Runtime.addShutdownHook would need a new thread. The JDK's own kind of hook runs on the
     * thread that called System.exit, and so can also show where it did.
     */
    void watchForExit() throws ReflectiveOperationException {
        Method add = Class.forName("java.lang.Shutdown")
                .getDeclaredMethod("add", int.class, boolean.class, Runnable.class);
        add.setAccessible(true);
        add.invoke(null, LAST_SHUTDOWN_SLOT, false, (Runnable) this::onExit);
    }

    /** Forfeits, and ends the process. */
    void giveUp(Throwable thrown) {
        reserve = null;
        byte[] line = bareCrash;
        try {
            line = explain(unwrap(thrown));
        } catch (OutOfMemoryError again) {
            line = bareMemory;
        } finally {
            channel.send(line);
            channel.exit();
        }
    }

    private void onExit() {
        String calls = Traces.frames(new Throwable(), true);
        if (!calls.isEmpty()) {
            channel.send(forfeit("crash", "the bot called System.exit() " + doing + ". That ends "
                    + "its process in mid-match: return a move instead." + calls));
        }
    }

    private byte[] explain(Throwable thrown) {
        if (thrown instanceof IllegalAction) {
            return forfeit("illegal-action", thrown.getMessage());
        }
        List<Throwable> chain = Traces.chain(thrown);
        String trace = Traces.describe(chain);
        channel.log(trace);
        if (chain.stream().anyMatch(Faults::isLackOfMemory)) {
            return forfeit("memory", outOfMemory(doing) + "\n" + trace);
        }
        String verdict = thrown instanceof StackOverflowError ? "memory" : "crash";
        return forfeit(verdict, "the bot threw " + thrown.getClass().getSimpleName() + " " + doing
                + "." + Advice.on(thrown) + "\n" + trace);
    }

    private String outOfMemory(String when) {
        return "the bot ran out of memory " + when + ": its objects do not fit in " + heapLimit
                + ".";
    }

    private static boolean isLackOfMemory(Throwable thrown) {
        return thrown instanceof OutOfMemoryError && !Advice.isRefusedThread(thrown);
    }

    private static Throwable unwrap(Throwable thrown) {
        boolean isWrapper = thrown instanceof InvocationTargetException
                || thrown instanceof ExceptionInInitializerError;
        return isWrapper && thrown.getCause() != null ? unwrap(thrown.getCause()) : thrown;
    }

    private static byte[] forfeit(String verdict, String detail) {
        byte[] bytes = detail.getBytes(StandardCharsets.UTF_8);
        String fitting = bytes.length <= MOST_DETAIL_BYTES ? detail
                : new String(bytes, 0, MOST_DETAIL_BYTES, StandardCharsets.UTF_8) + "...";
        return Channel.encode("{\"type\":\"forfeit\",\"verdict\":\"" + verdict + "\",\"detail\":"
                + JsonText.quote(fitting) + "}");
    }
}
