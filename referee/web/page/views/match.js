// One match, live or replayed: `#/match/ID`, or `#/match/ID/TURN`.
'use strict';

/** Browsers refuse to change the address many times a second. */
const ADDRESS_SETTLES_MS = 350;

/**
 * Keeps the address at the turn that is shown. That of a match being followed names no turn.
 * @type {(playback: Playback, signal: AbortSignal) => void}
 */
function trackTurn(playback, signal) {
    const {feed} = playback;
    let timer = 0;
    signal.addEventListener('abort', () => clearTimeout(timer));
    playback.addEventListener('change', () => {
        const turn = playback.mode === 'following' ? [] : [feed.turnAt(playback.index)];
        const current = address('match', feed.match.match, ...turn);
        clearTimeout(timer);
        timer = setTimeout(() => history.replaceState(null, '', current), ADDRESS_SETTLES_MS);
    }, {signal});
}

/** @type {View} */
async function matchView(root, [id, turn], signal) {
    const feed = await MatchFeed.open(id, signal);
    if (signal.aborted)
        return;
    const panel = new MatchPanel(feed, signal);
    const {element, playback} = panel;
    root.append(element);
    offerLogs(panel, signal);
    if (/^\d+$/.test(turn))
        playback.seekTurn(Number(turn));
    else if (feed.status.result)
        playback.seekTurn(Infinity);
    else
        playback.follow();
    trackTurn(playback, signal);
}
