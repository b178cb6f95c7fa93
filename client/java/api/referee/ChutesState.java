package referee;

import java.util.List;

/**
 * The position in Chutes and Ladders.
 *
 * @param round the round, from 1
 * @param tokens for each seat, its tokens
 * @param treasure for each seat, its pieces
 * @param scores for each seat, its points
 */
public record ChutesState(int round, List<List<ChutesToken>> tokens, List<Long> treasure,
        List<Double> scores) {
}
