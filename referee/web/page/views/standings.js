// Standings with their intervals, and the cross-table.
'use strict';

const OPPONENTS_A_PAGE = 16;

/** @type {(game: string) => Promise<Standings>} */
function getStandings(game) {
    return get(`/api/standings/${encodeURIComponent(game)}`);
}

/**
 * Returns what draws a row's interval, on one scale for all these rows.
 * @type {(rows: Standing[]) => (row: Standing) => Child}
 */
function intervalPlotter(rows) {
    const least = Math.min(...rows.map(row => row.elo_low));
    const span = Math.max(...rows.map(row => row.elo_high)) - least || 1;
    /** @param {number} elo */
    const place = elo => `${(100 * (elo - least) / span).toFixed(1)}%`;
    return ({elo, elo_low: low, elo_high: high}) => html('td', {class: 'plot'}, html('span', {
        class: 'interval',
        role: 'img',
        'aria-label': `from ${figure(low)} to ${figure(high)}`,
        style: `--low: ${place(low)}; --middle: ${place(elo)}; --high: ${place(high)}`,
    }));
}

/** @type {(content: Child, more?: string) => Child} */
function figureCell(content, more = '') {
    return html('td', {class: `figure ${more}`}, content);
}

/** @type {(row: Standing, index: number) => Child} */
function placeAndName(row, index) {
    return [figureCell(index + 1, 'place'), html('th', {scope: 'row'}, nameOf(row.name))];
}

/** @param {Standing[]} rows */
function leadersTable(rows) {
    const plot = intervalPlotter(rows);
    return html('table', {class: 'standings brief'}, html('tbody', {}, rows.map((row, index) =>
        html('tr', {}, placeAndName(row, index), figureCell(figure(row.elo)), plot(row)))));
}

/** @param {Standing[]} rows */
function standingsTable(rows) {
    const plot = intervalPlotter(rows);
    const headings = [
        html('th', {class: 'figure place'}, '#'),
        html('th', {}, 'Name'),
        html('th', {class: 'figure'}, 'Elo'),
        html('th', {class: 'plot'}, '95% interval'),
        ['From', 'To', 'Games', 'Wins', 'Points', 'Forfeits'].map(heading =>
            html('th', {class: 'figure'}, heading)),
    ];
    return table('standings', 'Standings', headings, rows.map((row, index) => html('tr', {},
        placeAndName(row, index),
        figureCell(html('b', {}, figure(row.elo))),
        plot(row),
        [row.elo_low, row.elo_high].map(end => figureCell(figure(end), 'remark')),
        [row.games, row.wins, row.points, row.forfeits].map(n => figureCell(figure(n, 1))))));
}

/**
 * Blue for ahead and orange for behind, which the figures say too.
 * @param {number[]} meetings
 */
function crossCell([ahead, level, behind]) {
    const total = ahead + level + behind;
    if (total === 0)
        return html('td', {class: 'remark'}, '·');
    const lead = (ahead - behind) / total;
    const colour = lead > 0 ? '40, 130, 220' : '245, 140, 30';
    return html('td', {style: `background: rgba(${colour}, ${Math.abs(lead) * 0.45})`},
        `${ahead}–${level}–${behind}`);
}

/** @type {(standings: Standings, from: number) => Child} */
function crossTable({standings: rows, cross}, from) {
    const opponents = range(rows.length).slice(from, from + OPPONENTS_A_PAGE);
    const headings = [
        html('th', {class: 'figure place'}, '#'),
        html('th', {}, 'Name'),
        opponents.map(j => html('th', {class: 'opponent', title: rows[j].name},
            j + 1, html('small', {}, nameOf(rows[j].name)))),
    ];
    return table('cross', 'Cross-table', headings, rows.map((row, i) => html('tr', {},
        placeAndName(row, i),
        opponents.map(j => i === j ? html('td', {class: 'self'}) : crossCell(cross[i][j])))));
}

/** @param {string} current */
function gameTabs(current) {
    const games = overview.now.standings;
    return games.length > 1 && html('nav', {class: 'tabs', 'aria-label': 'Games'},
        games.map(game => html('a', {
            href: address('standings', game), 'aria-current': game === current && 'page',
        }, overview.game(game).title)));
}

/** @type {View} */
function standingsView(root, [wanted], signal) {
    let firstOpponent = 0;
    /** @param {Standings} all */
    const draw = all => update(root,
        gameTabs(all.game),
        card(`${overview.game(all.game).title}, after ${counted(all.games, 'match', 'matches')}`,
            standingsTable(all.standings),
            all.notes.map(note => remark(note))),
        card('Cross-table',
            remark('How often each row finished ahead of, level with and behind each column.'),
            crossTable(all, firstOpponent),
            pager(firstOpponent, OPPONENTS_A_PAGE, all.standings.length, next => {
                firstOpponent = next;
                draw(all);
            })));
    overview.watchResults(signal, async () => {
        const games = overview.now.standings;
        if (games.length === 0)
            update(root, card('Standings', remark('There are none yet.')));
        else
            draw(await getStandings(games.includes(wanted) ? wanted : games[0]));
    });
}
