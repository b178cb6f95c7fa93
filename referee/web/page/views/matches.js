// The finished matches, a page at a time: `#/matches/FROM/NAME/AGAINST/GAME/VERDICT`.
'use strict';

const MATCHES_A_PAGE = 20;

/** @param {FinishedMatch} finished */
function finishedRow(finished) {
    const {match, game, players, turns, summary, date} = finished;
    return html('tr', {},
        html('td', {}, html('a', {href: address('match', match)}, lineUp(players)),
            html('small', {class: 'narrow-only'}, overview.game(game).title)),
        html('td', {class: 'wide-only'}, overview.game(game).title),
        html('td', {class: 'summary'}, summary, countingNote(finished)),
        html('td', {class: 'figure wide-only'}, figure(turns)),
        html('td', {class: 'figure wide-only'}, dateOf(date)));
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

/** @type {(list: HTMLElement, filter: MatchFilter, from: number, signal: AbortSignal) => void} */
function listMatches(list, filter, from, signal) {
    /** @param {number} next */
    const go = next => location.assign(matchesAddress(filter, next));
    overview.watchResults(signal, async () => {
        const {matches, total} = await findMatches(filter, from, MATCHES_A_PAGE);
        if (!signal.aborted) {
            update(list, matches.length > 0 ? finishedTable(matches) : remark('There are none.'),
                pager(from, MATCHES_A_PAGE, total, go));
        }
    });
}

function reportNote() {
    const held = embedded && embedded.answers['/api/matches'].total;
    return embedded && held < overview.now.finished &&
        remark(`This file holds ${figure(held)} of ${figure(overview.now.finished)} matches.`);
}

/** @type {View} */
function matchesView(root, [from, ...words], signal) {
    const filter = Object.fromEntries(FILTER_FIELDS.map((field, i) => [field, words[i] || '']));
    const list = html('div');
    let current = new AbortController();
    signal.addEventListener('abort', () => current.abort());
    const form = filterForm(filter, chosen => {
        current.abort();
        current = new AbortController();
        listMatches(list, chosen, 0, current.signal);
        history.replaceState(null, '', matchesAddress(chosen));
    });
    root.append(card(embedded ? 'Replays' : 'Finished matches', reportNote(), form, list));
    listMatches(list, filter, /^\d{1,9}$/.test(from) ? Number(from) : 0, current.signal);
}
