package referee;

import java.util.Random;
import java.util.Set;

/** What a turn has in every game. */
public interface Turn {
    /** {@return the match that this turn belongs to} */
    Match match();

    /** {@return this turn's number, counting all seats' turns from 1} */
    int number();

    /** {@return the time that you have left} */
    Clocks clocks();

    /** {@return the seats that have forfeited, and move no more} */
    Set<Integer> forfeited();

    /** {@return your seat, from 0} */
    default int seat() {
        return match().seat();
    }

    /** {@return the match's seeded random numbers} */
    default Random random() {
        return match().random();
    }
}
