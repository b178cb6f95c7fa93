package referee.adapter.games;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import referee.ChutesBoard;
import referee.ChutesEvent;
import referee.ChutesOption;
import referee.ChutesSettings;
import referee.ChutesState;
import referee.ChutesStrategy;
import referee.ChutesTile;
import referee.ChutesToken;
import referee.ChutesTurn;
import referee.adapter.json.Json;

/** A seat in Chutes and Ladders. */
final class ChutesSeat extends Seat {
    private final ChutesSettings settings;
    private final ChutesBoard board;

    ChutesSeat(Json start) {
        super(start);
        settings = settings(start.get("settings"));
        board = board(start.get("settings").get("board"), start.get("setup").get("tiles"));
    }

    @Override
    String choose(Object bot, Json turn) throws IllegalAction {
        ChutesStrategy strategy = (ChutesStrategy) bot;
        Json state = turn.get("state");
        Json ownCells = state.get("cells").get(match().seat());
        ChutesOption option = strategy.choose(new ChutesTurn(match(), turn.get("turn").integer(),
                clocks(turn), forfeited(), takeEvents(ChutesSeat::event), settings, board,
                state(state), state.get("roll").integer(),
                state.get("options").map(each -> option(each, ownCells))));
        refuseNull(option, "there is no passing in Chutes and Ladders");
        return Integer.toString(option.token());
    }

    private static ChutesSettings settings(Json given) {
        Json values = given.get("values");
        Json potA = given.get("treasurePotA");
        return new ChutesSettings(given.get("die").integer(), given.get("tokens").integer(),
                given.get("max_rounds").integer(), values.get(0).decimal(), values.get(1).decimal(),
                potA.get(1).integer(), potA.get(2).integer(),
                given.get("treasurePotB").get(1).integer());
    }

    private static ChutesBoard board(Json shape, Json laid) {
        int width = shape.get(0).integer();
        int rows = shape.get(1).integer();
        ChutesTile[] tiles = new ChutesTile[width * rows * shape.get(2).integer()];
        int[] factors = new int[tiles.length];
        Arrays.fill(tiles, ChutesTile.BLANK);
        for (Json each : laid.items()) {
            int cell = each.get("cell").integer();
            tiles[cell] = tile(each.get("tile"));
            factors[cell] = each.get("factor").integerOr(0);
        }
        return new ChutesBoard(width, rows, tiles, factors);
    }

    private static ChutesTile tile(Json name) {
        return switch (name.text()) {
            case "treasurePotA" -> ChutesTile.POT_A;
            case "treasurePotB" -> ChutesTile.POT_B;
            case "Hold" -> ChutesTile.HOLD;
            case "HoldQ" -> ChutesTile.HOLD_Q;
            case "PriorityHold" -> ChutesTile.PRIORITY_HOLD;
            case "JStack" -> ChutesTile.JSTACK;
            default -> ChutesTile.BLANK;
        };
    }

    private static ChutesState state(Json state) {
        List<List<ChutesToken>> tokens = new ArrayList<>();
        for (int seat = 0; seat < state.get("cells").items().length; seat++) {
            tokens.add(tokens(state.get("cells").get(seat), state.get("keys").get(seat),
                    state.get("ahead").get(seat)));
        }
        return new ChutesState(state.get("round").integer(), tokens,
                state.get("treasure").map(pieces -> pieces.longOr(0)),
                state.get("scores").map(Json::decimal));
    }

    private static List<ChutesToken> tokens(Json cells, Json keys, Json ahead) {
        List<ChutesToken> tokens = new ArrayList<>();
        for (int i = 0; i < cells.items().length; i++) {
            tokens.add(new ChutesToken(cells.get(i).integer(), keys.get(i).integer(),
                    ahead.get(i).integer()));
        }
        return tokens;
    }

    private static ChutesOption option(Json option, Json ownCells) {
        int token = option.get("action").integer();
        int from = ownCells.get(token).integer();
        return new ChutesOption(token, option.get("to").isNull(), from,
                option.get("to").integerOr(from), tile(option.get("tile")),
                option.get("treasure").integerOr(0), option.get("pot").longOr(0),
                option.get("factor").integerOr(0), option.get("queue").integers());
    }

    private static ChutesEvent event(Json event) {
        return new ChutesEvent(event.get("turn").integer(), event.get("seat").integer(),
                event.get("roll").integer(), event.get("action").integerOr(-1),
                event.get("to").integerOr(-1), event.get("treasure").integerOr(0),
                event.get("exit_roll").integerOr(0));
    }
}
