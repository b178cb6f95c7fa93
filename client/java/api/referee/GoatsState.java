package referee;

import java.util.List;

/**
 * The position in Mountain Goats. The methods take a mountain by its number, from 5 to 10; in the
 * lists, mountain 5 is at index 0.
 *
 * @param round the round, from 1
 * @param goats for each seat, its step on each mountain
 * @param tokens for each seat, its tokens from each mountain
 * @param bonuses for each seat, the values of the bonuses that it has taken
 * @param piles the tokens left on each mountain
 * @param bonusesLeft the number of bonuses that nobody has taken
 * @param scores for each seat, its points
 */
public record GoatsState(int round, List<List<Integer>> goats, List<List<Integer>> tokens,
        List<List<Integer>> bonuses, List<Integer> piles, int bonusesLeft, List<Integer> scores) {

    /** The number of the first mountain. */
    public static final int FIRST_MOUNTAIN = 5;
    /** The number of the last mountain. */
    public static final int LAST_MOUNTAIN = 10;

    private static final int[] TOPS = {4, 4, 3, 3, 2, 2};

    /**
     * {@return the step that is a mountain's top}
     *
     * @param mountain from 5 to 10
     */
    public int top(int mountain) {
        return TOPS[index(mountain)];
    }

    /**
     * {@return the step that a goat is on; 0 is the foot}
     *
     * @param seat whose goat it is
     * @param mountain from 5 to 10
     */
    public int step(int seat, int mountain) {
        return goats.get(seat).get(index(mountain));
    }

    /**
     * {@return how many of a mountain's tokens a seat has taken}
     *
     * @param seat whose tokens they are
     * @param mountain from 5 to 10
     */
    public int taken(int seat, int mountain) {
        return tokens.get(seat).get(index(mountain));
    }

    /**
     * {@return how many tokens a mountain has left}
     *
     * @param mountain from 5 to 10
     */
    public int pile(int mountain) {
        return piles.get(index(mountain));
    }

    private static int index(int mountain) {
        if (mountain < FIRST_MOUNTAIN || mountain > LAST_MOUNTAIN) {
            throw new IndexOutOfBoundsException(
                    "there is no mountain " + mountain + ": they are numbered from 5 to 10");
        }
        return mountain - FIRST_MOUNTAIN;
    }
}
