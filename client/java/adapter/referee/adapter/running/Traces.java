package referee.adapter.running;

import java.util.ArrayList;
import java.util.List;

/** Stack traces without the adapter's frames. */
final class Traces {
    private static final int MOST_CAUSES = 4;
    private static final int MOST_FRAMES = 12;
    private static final int MOST_LIBRARY_FRAMES = 3;
    private static final int MOST_MESSAGE_LENGTH = 400;

    private Traces() {
    }

    /** An exception and its causes. */
    static List<Throwable> chain(Throwable thrown) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable link = thrown; link != null && chain.size() < MOST_CAUSES;
                link = link.getCause()) {
            chain.add(link);
        }
        return chain;
    }

    static String describe(List<Throwable> chain) {
        List<String> parts = new ArrayList<>();
        for (Throwable link : chain) {
            String message = link.toString();
            if (message.length() > MOST_MESSAGE_LENGTH) {
                message = message.substring(0, MOST_MESSAGE_LENGTH) + "...";
            }
            parts.add(message + frames(link, false));
        }
        return String.join("\nCaused by: ", parts);
    }

    /** A line for each of the bot's calls, and unless `onlyOwn` for a few that it made. */
    static String frames(Throwable thrown, boolean onlyOwn) {
        List<StackTraceElement> frames = List.of(thrown.getStackTrace());
        int first = 0;
        int end = frames.size();
        while (first < end && !isOwn(frames.get(first))) {
            first++;
        }
        while (end > first && !isOwn(frames.get(end - 1))) {
            end--;
        }
        if (first == end) {
            return "";
        }
        int start = onlyOwn ? first : Math.max(first - MOST_LIBRARY_FRAMES, 0);
        return list(frames.subList(start, end));
    }

    private static String list(List<StackTraceElement> frames) {
        StringBuilder lines = new StringBuilder();
        for (StackTraceElement frame : frames.subList(0, Math.min(frames.size(), MOST_FRAMES))) {
            // Made anew, so that it is shown without its class loader and module.
            lines.append("\n    at ").append(new StackTraceElement(frame.getClassName(),
                    frame.getMethodName(), frame.getFileName(), frame.getLineNumber()));
        }
        if (frames.size() > MOST_FRAMES) {
            lines.append("\n    ... and ").append(frames.size() - MOST_FRAMES).append(" more");
        }
        return lines.toString();
    }

    private static boolean isOwn(StackTraceElement frame) {
        return Main.BOT_LOADER_NAME.equals(frame.getClassLoaderName());
    }
}
