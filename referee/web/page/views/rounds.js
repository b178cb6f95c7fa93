// Who meets whom: a Swiss round by round (`#/rounds/N`), or a knockout's bracket.
'use strict';

const TABLES_SHOWN = 8;

/** @param {Rounds['format']} format */
function isFormat(format) {
    return overview.now.format === format;
}

/** A tournament in rounds has one game. */
function getRounds() {
    return /** @type {Promise<Rounds>} */ (getStandings(overview.now.standings[0]));
}

/** @type {(pairing: Pairing, name: string) => boolean} */
function isSeatedAt({entries}, name) {
    return entries.some(entry => entry.name === name);
}

/** @type {(entry: PairedEntry, isWinner: boolean, hasPoints: boolean) => Child} */
function entryLine({name, seed, points}, isWinner, hasPoints) {
    return html('li', {class: isWinner && 'winner'},
        seed && html('small', {class: 'seed', title: 'Seed'}, seed),
        nameOf(name),
        hasPoints && html('b', {}, figure(points, 2)));
}

/** @param {Pairing} pairing */
function pairingBox({entries, matches, finished, winner, by_seed: isBySeed}) {
    const replays = matches.map((id, i) => canGet(matchPath(id)) &&
        html('a', {href: address('match', id), 'aria-label': `Game ${i + 1}`}, i + 1));
    const note = entries.length === 1 ? 'Bye' : isBySeed ? 'Level: the higher seed wins' :
        !finished && 'Not finished';
    return html('div', {class: 'pairing'},
        html('ul', {}, entries.map(entry =>
            entryLine(entry, entry.name === winner, matches.length > 0))),
        html('p', {class: 'remark'},
            replays.some(Boolean) && html('span', {}, 'Games', replays), note));
}

/**
 * Puts each table beside those that its entries came from. The order tells nothing of who won.
 * @type {(rounds: Round[]) => Round[]}
 */
function inBracketOrder(rounds) {
    /** @type {Pairing[]} */
    let later = [];
    return [...rounds].reverse().map(round => {
        const sources = later.flatMap(next => round.tables.filter(pairing =>
            pairing.entries.some(({name}) => isSeatedAt(next, name))));
        later = [...new Set([...sources, ...round.tables])];
        return {...round, tables: later};
    }).reverse();
}

/** @type {(rounds: Round[], box: (pairing: Pairing, earlier: Pairing[]) => Child) => Child} */
function bracket(rounds, box) {
    return html('div', {class: 'bracket'}, rounds.map(({title, tables}, i) => html('section', {},
        html('h2', {}, title),
        html('ol', {}, tables.map(pairing =>
            html('li', {}, box(pairing, rounds.slice(0, i).flatMap(one => one.tables))))))));
}

/** @param {Rounds} knockout */
function championBanner({rounds, finished}) {
    const {winner} = rounds[rounds.length - 1].tables[0];
    return finished && winner && html('p', {class: 'result champion'},
        html('strong', {}, nameOf(winner), ' wins the final'));
}

/** @param {Rounds} tournament */
function roundsProgress({rounds, planned_rounds: planned, finished}) {
    return finished ? 'Finished' : `Round ${rounds.length} of ${planned}`;
}

/** @param {Rounds} knockout */
function knockoutRounds(knockout) {
    return [
        championBanner(knockout),
        bracket(inBracketOrder(knockout.rounds), pairingBox),
        remark(roundsProgress(knockout), '. ',
            knockout.finished && html('a', {href: address('present')}, 'Present it game by game')),
    ];
}

/** @type {(swiss: Rounds, wanted: number) => Child} */
function swissRound(swiss, wanted) {
    const {rounds} = swiss;
    const shown = rounds[wanted - 1] || rounds[rounds.length - 1];
    return [
        html('nav', {class: 'tabs', 'aria-label': 'Rounds'}, rounds.map(one => html('a', {
            href: address('rounds', one.round), 'aria-current': one === shown && 'page',
        }, one.title))),
        html('div', {class: 'cards'}, shown.tables.map(pairingBox)),
        remark(roundsProgress(swiss), '.'),
    ];
}

/**
 * For the live view, where a knockout's ratings would say little.
 * @param {Rounds} tournament
 */
function currentRoundCard({rounds}) {
    const {title, tables} = rounds[rounds.length - 1];
    return card(html('a', {href: address('rounds')}, title),
        tables.filter(({entries}) => entries.length > 1).slice(0, TABLES_SHOWN).map(pairingBox));
}

/** @type {View} */
function roundsView(root, [round], signal) {
    overview.watchResults(signal, async () => {
        const all = await getRounds();
        update(root,
            all.format === 'knockout' ? knockoutRounds(all) : swissRound(all, Number(round)));
    });
}
