// A match in words: its heading, its latest moves and its result.
'use strict';

const MOVES_TOLD = 5;

/** @param {MatchFeed} feed */
function matchHeading({match, status, loss}) {
    const isLive = !status.result && !loss;
    return [
        html('span', {class: isLive ? 'tag live' : 'tag'}, isLive ? 'live' : 'replay'),
        html('span', {}, variantOf(overview.game(match.game), match.settings)),
        html('a', {href: address('match', match.match)}, `match ${match.match}`),
        match.warning !== null && html('small', {class: 'warning'}, `Warning: ${match.warning}.`),
    ];
}

/** @param {Frame} frame */
function moveLine({event, text, ms}) {
    return event && html('li', {},
        html('span', {class: 'number'}, event.turn),
        seatBadge(event.seat),
        html('span', {}, text),
        html('small', {}, ms !== null && duration(ms)));
}

/**
 * The newest comes first, where the eye can stay.
 * @param {Playback} playback
 */
function latestMoves({feed, index}) {
    const frames = feed.frames.slice(Math.max(1, index + 1 - MOVES_TOLD), index + 1);
    if (frames.length === 0)
        return html('li', {class: 'remark'}, drawingOf(feed.match.game).goal || 'No move yet.');
    return frames.reverse().map(moveLine);
}

/** @param {Playback} playback */
function resultBanner({feed, isAtEnd}) {
    const {summary} = feed.status;
    if (feed.loss)
        return failure('The rest of this match cannot be shown', feed.loss);
    return isAtEnd && feed.isComplete && summary !== null && html('p', {class: 'result'},
        html('strong', {}, summary), countingNote(feed.status));
}

/** @param {MatchFeed} feed */
function recordLinks({match, status: {result, seed}}) {
    const download = `${match.game}-${match.match}.json`;
    const parts = [...seed === null ? [] : ['Seed'], ...embedded ? [] : ['Record']];
    return result !== null && parts.length > 0 && html('details', {},
        html('summary', {}, parts.length > 1 ? 'Seed and record' : parts[0]),
        seed !== null && html('p', {}, html('code', {}, seed)),
        !embedded && html('a', {href: `.${matchPath(match.match)}/record`, download},
            'Download the record'));
}
