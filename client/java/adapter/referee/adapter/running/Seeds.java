package referee.adapter.running;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Makes the JDK's random numbers follow from the bot's seed. */
public final class Seeds {
    private static final Random SOURCE = new Random();

    private Seeds() {
    }

    /** A bot's `new Random()` is rewritten to call this: see RandomRewriter. */
    public static Random newRandom() {
        return new Random(SOURCE.nextLong());
    }

    /** The JDK offers no way to do this, so it reaches for fields that Java 17 to 25 have. */
    static void sow(long seed) throws ReflectiveOperationException {
        // Not the seed itself, with which the match's own Random begins.
        SOURCE.setSeed(~seed);
        for (String math : new String[] {"java.lang.Math", "java.lang.StrictMath"}) {
            Class<?> holder = Class.forName(math + "$RandomNumberGeneratorHolder");
            ((Random) field(holder, "randomNumberGenerator").get(null)).setSeed(SOURCE.nextLong());
        }
        field(Collections.class, "r").set(null, newRandom());
        ThreadLocalRandom.current();
        field(Thread.class, "threadLocalRandomSeed")
                .setLong(Thread.currentThread(), SOURCE.nextLong());
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
