package referee;

/**
 * The time that you had left, for the rest of the match, when a turn began.
 *
 * @param cpuLeftMs milliseconds of processor time, or {@link #NO_LIMIT}
 * @param wallLeftMs milliseconds of real time, or {@link #NO_LIMIT}
 */
public record Clocks(long cpuLeftMs, long wallLeftMs) {
    /** Stands for a clock without a limit: 24 days, so that sums with it do not overflow. */
    public static final long NO_LIMIT = Integer.MAX_VALUE;
}
