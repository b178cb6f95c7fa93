/**
 * What a Java bot is written against. A bot implements {@link referee.CachexStrategy},
 * {@link referee.GoatsStrategy} or {@link referee.ChutesStrategy}, and has a constructor without
 * parameters. One object plays one match, so its fields last from turn to turn.
 *
 * <p>The lists in a turn are made anew for it: a bot may sort, shuffle or keep them.
 */
package referee;
