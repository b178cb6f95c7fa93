package referee.adapter.intake;

import static referee.adapter.json.JsonText.quote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import referee.adapter.games.Game;

/**
 * Lists what could play in an entry and makes it ready to run, without running any of it.
 *
 * <p>The arguments are the game, the entry's path, its path as shown, and the folder that it will
 * run in. In the working folder it reads `files`, the entry's paths with a NUL after each, and
 * writes folders of classes and `outcome.json`. An entry's fault is an outcome too, so an exit
 * status other than 0 is always ours.
 */
public final class Main {
    private Main() {
    }

    public static void main(String[] arguments) throws IOException {
        List<Path> files =
                Stream.of(Files.readString(Path.of("files")).split("\0")).map(Path::of).toList();
        Entry entry = new Entry(arguments[2], Path.of(arguments[3]), files,
                Files.isDirectory(Path.of(arguments[1])));
        String outcome;
        try {
            outcome = new Listing(entry, Game.named(arguments[0])).toJson();
        } catch (Refusal refusal) {
            outcome = "{\"error\":" + quote(refusal.getMessage()) + "}";
        } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
            outcome = "{\"error\":"
                    + quote(entry.shown() + " could not be searched for its bot: " + failure) + "}";
        }
        Files.write(Path.of("outcome.json"), outcome.getBytes("UTF-8"));
    }
}
