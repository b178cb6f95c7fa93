// The view for a projector: one match at a time, and all else that is going on.
'use strict';

const LEADERS_SHOWN = 10;
const RESULTS_SHOWN = 5;
const LIVE_SHOWN = 12;

/** @param {WaitingTable} waiting */
function waitingLine({game, settings, table: label, untimed, players, needs}) {
    return html('span', {}, nameList(players), html('small', {},
        variantOf(overview.game(game), settings),
        label !== null && [', table ', nameOf(label)],
        `, ${untimed ? 'untimed' : 'on the clock'}; needs ${needs} more`));
}

/** @type {(id: string, title: Child, ...detail: Child[]) => Child} */
function matchRow(id, title, ...detail) {
    return html('li', {}, html('a', {href: address('match', id)},
        title, html('small', {}, detail)));
}

/** @param {Overview} overview */
function progressStrip({tournament, phase}) {
    if (!tournament)
        return null;
    const {game, played, total, absent} = tournament;
    const isFinished = phase === 'finished'; // A test or a knockout may need fewer than the total.
    return html('section', {class: 'card progress'},
        html('h2', {}, `${overview.game(game).title} tournament`),
        bar(isFinished ? 1 : played / (total || 1)),
        html('b', {}, isFinished ? `Finished, after ${counted(played, 'match', 'matches')}` :
            `${figure(played)} of ${counted(total, 'match', 'matches')}`),
        absent.length > 0 && remark('Not connected: ', nameList(absent)));
}

/** @param {Overview} overview */
function nowCards({live, live_total: total, waiting, play, phase}) {
    const rows = live.slice(0, LIVE_SHOWN).map(({match, game, players, turn}) =>
        matchRow(match, lineUp(players), `${overview.game(game).title}, turn ${turn}`));
    return phase === 'playing' && [
        card('In progress',
            total ? html('ul', {class: 'rows live-matches'}, rows) : remark('No match is on.'),
            total > rows.length && remark(`and ${figure(total - rows.length)} more`)),
        play && card('Waiting', waiting.length === 0 ? remark('Nobody is waiting.') :
            html('ul', {class: 'rows'}, waiting.map(one => html('li', {}, waitingLine(one))))),
    ];
}

/** @returns {Promise<{latest: FinishedMatch[], standings: Standings[]}>} */
async function getResults() {
    const [{matches}, standings] = await Promise.all([
        getPage('/api/matches', 'matches', 0, RESULTS_SHOWN),
        Promise.all(overview.now.standings.map(getStandings)),
    ]);
    return {latest: matches, standings};
}

/** @param {Standings} all */
function leadersCard({game, standings}) {
    const title = `${overview.game(game).title} standings`;
    return card(html('a', {href: address('standings', game)}, title),
        leadersTable(standings.slice(0, LEADERS_SHOWN)));
}

/** @type {(latest: FinishedMatch[], standings: Standings[]) => Child} */
function resultCards(latest, standings) {
    return [
        decisionCard(),
        standings.map(one => one.format === 'knockout' ? currentRoundCard(one) : leadersCard(one)),
        latest.length > 0 && card(html('a', {href: address('matches')}, 'Latest results'),
            html('ul', {class: 'rows'}, latest.map(one => matchRow(one.match, one.summary,
                `${overview.game(one.game).title}: `, lineUp(one.players), countingNote(one))))),
    ];
}

function welcomeCard() {
    return html('section', {class: 'card welcome'},
        html('h1', {}, 'No match yet'),
        overview.now.play && [
            html('p', {}, 'Open ', html('b', {}, location.host), ' to watch or to join.'),
            html('a', {class: 'button primary', href: address('play')}, 'Play'),
            html('a', {class: 'button', href: address('bots')}, 'Connect a bot'),
        ]);
}

/** @type {View} */
function liveView(root, _, signal) {
    const feature = html('div', {class: 'feature'}, overview.now.finished === 0 && welcomeCard());
    const projector = new Projector(feature, signal);
    const progress = html('div');
    const now = html('div', {class: 'contents'});
    const results = html('div', {class: 'contents'});
    root.append(progress, html('div', {class: 'overview'},
        feature, html('div', {class: 'cards'}, now, results)));
    watch(overview, signal, () => {
        update(progress, progressStrip(overview.now));
        root.classList.toggle('progress-shown', overview.now.tournament !== null);
        update(now, nowCards(overview.now));
        projector.consider();
    });
    overview.watchResults(signal, async () => {
        const {latest, standings} = await getResults();
        update(results, resultCards(latest, standings));
        projector.latest = latest.length > 0 ? latest[0].match : null;
        if (!signal.aborted)
            projector.consider();
    });
}
