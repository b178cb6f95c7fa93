package referee.adapter.games;

import referee.CachexAction;
import referee.CachexBoard;
import referee.CachexEvent;
import referee.CachexHex;
import referee.CachexStrategy;
import referee.CachexTurn;
import referee.adapter.json.Json;

/** A seat in Cachex. */
final class CachexSeat extends Seat {
    CachexSeat(Json start) {
        super(start);
    }

    @Override
    String choose(Object bot, Json turn) throws IllegalAction {
        CachexStrategy strategy = (CachexStrategy) bot;
        CachexBoard board = new CachexBoard(turn.get("state").get("board").map(Json::text));
        CachexAction action = strategy.choose(new CachexTurn(match(), turn.get("turn").integer(),
                clocks(turn), forfeited(), takeEvents(CachexSeat::event), board,
                turn.get("legal").map(CachexSeat::action)));
        refuseNull(action, "there is no passing in Cachex");
        if (action.isSteal()) {
            return "[\"STEAL\"]";
        }
        return "[\"PLACE\"," + action.hex().r() + "," + action.hex().q() + "]";
    }

    private static CachexAction action(Json action) {
        if (action.get(0).text().equals("STEAL")) {
            return CachexAction.STEAL;
        }
        return CachexAction.place(action.get(1).integer(), action.get(2).integer());
    }

    private static CachexEvent event(Json event) {
        return new CachexEvent(event.get("turn").integer(), event.get("seat").integer(),
                action(event.get("action")), event.get("captured").map(CachexSeat::hex));
    }

    private static CachexHex hex(Json hex) {
        return new CachexHex(hex.get(0).integer(), hex.get(1).integer());
    }
}
