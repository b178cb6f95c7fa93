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
    const rated = rows.filter(row => row.games > 0);
    const least = Math.min(...rated.map(row => row.elo_low));
    const span = Math.max(...rated.map(row => row.elo_high)) - least || 1;
    /** @param {number} elo */
    const place = elo => `${(100 * (elo - least) / span).toFixed(1)}%`;
    return row => html('td', {class: 'plot'}, row.games > 0 && html('span', {
        class: 'interval',
        role: 'img',
        'aria-label': row.shown.interval,
        style: `--low: ${place(row.elo_low)}; --middle: ${place(row.elo)}; ` +
            `--high: ${place(row.elo_high)}`,
    }));
}

/** @type {(content: Child, more?: string) => Child} */
function figureCell(content, more = '') {
    return html('td', {class: `figure ${more}`}, content);
}

/** @param {Standing} row */
function placeAndName({place, name}) {
    const link = matchesLink({name}, nameOf(name));
    const isOwn = contest.you !== null && contest.you.team === name;
    return [figureCell(place, 'place'), html('th', {scope: 'row'}, link,
        isOwn && html('span', {class: 'tag playing'}, 'your team'))];
}

/**
 * A Swiss tournament is ranked by these, and the other formats have none.
 * @param {Standing} row
 */
function scoresOf({shown}) {
    return 'score' in shown ? [shown.score, shown.buchholz] : [];
}

/** @param {Standing[]} rows */
function leadersTable(rows) {
    const plot = intervalPlotter(rows);
    return html('table', {class: 'standings brief'}, html('tbody', {}, rows.map(row =>
        html('tr', {}, placeAndName(row),
            'score' in row.shown ? figureCell(row.shown.score) :
                [figureCell(row.shown.elo), plot(row)]))));
}

/** @param {Standing[]} rows */
function standingsTable(rows) {
    const plot = intervalPlotter(rows);
    /** @param {string} text */
    const heading = text => html('th', {class: 'figure'}, text);
    const headings = [
        html('th', {class: 'figure place'}, '#'),
        html('th', {}, 'Name'),
        rows.some(row => 'score' in row.shown) && ['Score', 'Buchholz'].map(heading),
        heading('Elo'),
        html('th', {class: 'plot', colspan: 2}, '95% interval'),
        ['Games', 'Wins', 'Points', 'Forfeits'].map(heading),
    ];
    return table('standings', 'Standings', headings, rows.map(row => html('tr', {},
        placeAndName(row),
        scoresOf(row).map(score => figureCell(score)),
        figureCell(html('b', {}, row.shown.elo)),
        plot(row),
        figureCell(row.shown.interval, 'remark'),
        [row.games, row.shown.wins, row.shown.points, row.forfeits].map(n => figureCell(n)))));
}

/**
 * Blue for ahead and orange for behind, which the figures say too.
 * @param {number[]} meetings
 * @param {MatchFilter} filter
 */
function crossCell([ahead, level, behind], filter) {
    const total = ahead + level + behind;
    if (total === 0)
        return html('td', {class: 'remark'}, '·');
    const lead = (ahead - behind) / total;
    const colour = lead > 0 ? '40, 130, 220' : '245, 140, 30';
    return html('td', {style: `background: rgba(${colour}, ${Math.abs(lead) * 0.45})`},
        matchesLink(filter, `${ahead}–${level}–${behind}`));
}

/** @type {(standings: Standings, from: number) => Child} */
function crossTable({game, standings: rows, cross = []}, from) {
    const opponents = range(rows.length).slice(from, from + OPPONENTS_A_PAGE);
    const headings = [
        html('th', {class: 'figure place'}, '#'),
        html('th', {}, 'Name'),
        opponents.map(j => html('th', {class: 'opponent', title: rows[j].name},
            rows[j].place, html('small', {}, nameOf(rows[j].name)))),
    ];
    return table('cross', 'Cross-table', headings, rows.map((row, i) => html('tr', {},
        placeAndName(row),
        opponents.map(j => i === j ? html('td', {class: 'self'}) :
            crossCell(cross[i][j] || [0, 0, 0],
                {name: row.name, against: rows[j].name, game})))));
}

function decisionCard() {
    const {decision} = overview.now;
    return decision !== null && html('section', {class: 'card decision'}, decision);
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
        decisionCard(),
        card(`${overview.game(all.game).title}, after ${counted(all.games, 'match', 'matches')}`,
            standingsTable(all.standings),
            all.notes.map(note => remark(note))),
        all.cross && all.games > 0 && card('Cross-table',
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
