// One match, live or replayed: `#/match/ID`, or `#/match/ID/TURN`.
'use strict';

/** @type {View} */
async function matchView(root, [id, turn], signal) {
    const reel = await Reel.open(id, signal);
    if (signal.aborted)
        return;
    const {element, playback} = new Stage(reel, signal);
    root.append(element);
    if (/^\d+$/.test(turn))
        playback.seekTurn(Number(turn));
    else if (reel.status.result)
        playback.seekTurn(Infinity);
    else
        playback.follow();
}
