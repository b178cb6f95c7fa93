// The finished matches, a page at a time.
'use strict';

const MATCHES_A_PAGE = 20;

/** @param {FinishedMatch} finished */
function finishedRow(finished) {
    const {match, game, players, turns, summary, date} = finished;
    const when = new Date(date).toLocaleString([], {
        month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit',
    });
    return html('tr', {},
        html('td', {}, html('a', {href: address('match', match)}, lineUp(players)),
            html('small', {class: 'narrow-only'}, overview.game(game).title)),
        html('td', {class: 'wide-only'}, overview.game(game).title),
        html('td', {class: 'summary'}, summary, countingNote(finished)),
        html('td', {class: 'figure wide-only'}, figure(turns)),
        html('td', {class: 'figure wide-only'}, when));
}

/** @param {FinishedMatch[]} matches */
function finishedTable(matches) {
    return table('list', 'Finished matches', [
        html('th', {}, 'Players'),
        html('th', {class: 'wide-only'}, 'Game'),
        html('th', {}, 'Result'),
        html('th', {class: 'figure wide-only'}, 'Turns'),
        html('th', {class: 'figure wide-only'}, 'Played'),
    ], matches.map(finishedRow));
}

/** @type {View} */
function matchesView(root, [word], signal) {
    const from = /^\d{1,9}$/.test(word) ? Number(word) : 0;
    /** @param {number} next */
    const go = next => location.assign(address('matches', next));
    overview.watchResults(signal, async () => {
        const {matches, total} = await getPage('/api/matches', 'matches', from, MATCHES_A_PAGE);
        update(root, card(embedded ? 'Replays' : 'Finished matches',
            embedded && total < overview.now.finished && remark(
                `This file holds ${figure(total)} of ${figure(overview.now.finished)} matches.`),
            matches.length > 0 ? finishedTable(matches) : remark('There are none.'),
            pager(from, MATCHES_A_PAGE, total, go)));
    });
}
