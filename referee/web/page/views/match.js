// One match, live or replayed: `#/match/ID`, or `#/match/ID/TURN`.
'use strict';

/** @type {View} */
async function matchView(root, [id, turn], signal) {
    const feed = await MatchFeed.open(id, signal);
    if (signal.aborted)
        return;
    const {element, playback} = new MatchPanel(feed, signal);
    root.append(element);
    if (/^\d+$/.test(turn))
        playback.seekTurn(Number(turn));
    else if (feed.status.result)
        playback.seekTurn(Infinity);
    else
        playback.follow();
}
