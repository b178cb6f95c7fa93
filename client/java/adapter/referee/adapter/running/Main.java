package referee.adapter.running;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import referee.adapter.games.Game;
import referee.adapter.json.JsonText;

/**
 * Runs one bot for one match. The arguments are the game (or "program", for a class that speaks
 * the protocol itself), the bot's class, and its class path.
 *
 * <p>Up to `loaded` nothing is charged, so none of the bot's code may run. That is why the bot has
 * a class loader of its own: on ours, the JDK could pick a service provider out of its jar.
 */
public final class Main {
    static final String BOT_LOADER_NAME = "bot";

    private Main() {
    }

    public static void main(String[] arguments) throws IOException {
        Channel channel = new Channel();
        Game game = Game.named(arguments[0]);
        Faults faults = new Faults(channel);
        ClassLoader loader;
        try {
            loader = botLoader(List.of(arguments).subList(2, arguments.length));
            if (game != null) {
                faults.watchForExit();
            }
            WarmUp.run(game);
        } catch (Exception | LinkageError cause) {
            channel.send("{\"type\":\"unable\",\"detail\":"
                    + JsonText.quote("the adapter cannot run on this Java: " + Traces.chain(cause))
                    + "}");
            return;
        }
        Thread.currentThread().setContextClassLoader(loader);
        channel.send("{\"type\":\"loaded\"}");
        try {
            if (game == null) {
                ProgramRunner.play(loader, arguments[1], faults);
            } else {
                StrategyRunner.play(game, loader, arguments[1], channel, faults);
            }
        } catch (Throwable thrown) {
            faults.giveUp(thrown);
        }
    }

    private static ClassLoader botLoader(List<String> classPath) throws IOException {
        URL[] places = new URL[classPath.size()];
        for (int i = 0; i < places.length; i++) {
            places[i] = new File(classPath.get(i)).toURI().toURL();
        }
        URLClassLoader loader =
                new URLClassLoader(BOT_LOADER_NAME, places, Main.class.getClassLoader());
        // A search that fails opens every jar, off the clock.
        loader.findResource("referee-warm-up");
        return loader;
    }
}
