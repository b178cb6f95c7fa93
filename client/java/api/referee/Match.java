package referee;

import java.util.List;
import java.util.Random;

/**
 * What stays the same for a whole match.
 *
 * @param seat your seat, from 0; seat 0 moves first
 * @param players the name of each seat
 * @param random random numbers that repeat when the match is repeated with the same seed
 */
public record Match(int seat, List<String> players, Random random) {
}
