package referee.adapter.running;

import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.NoSuchElementException;

/** The likely cause of the exceptions whose own words do not help a beginner. */
final class Advice {
    private Advice() {
    }

    /** A sentence with a space before it, or nothing. */
    static String on(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            return " Its recursion goes too deep, or never ends.";
        }
        if (thrown instanceof ConcurrentModificationException) {
            return " It changed a collection while it looped over it: loop over a copy.";
        }
        if (thrown instanceof NoSuchElementException && comesFromScanner(thrown)) {
            return " If it reads System.in: that is empty, as nobody types to a bot.";
        }
        if (thrown instanceof NoClassDefFoundError) {
            return " A class that it uses is not in the entry: hand in its source or its jar too.";
        }
        if (isRefusedThread(thrown)) {
            return " It could not start a thread, which Java reports as a lack of memory.";
        }
        return "";
    }

    static boolean isRefusedThread(Throwable thrown) {
        return thrown instanceof OutOfMemoryError
                && String.valueOf(thrown.getMessage()).contains("native thread");
    }

    private static boolean comesFromScanner(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals("java.util.Scanner"));
    }
}
