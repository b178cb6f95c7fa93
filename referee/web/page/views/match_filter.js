// Choosing among the finished matches by name, game and verdict.
'use strict';

/** In the order in which the address has them. */
const FILTER_FIELDS = ['name', 'against', 'game', 'verdict'];
const FORFEITS = [
    'illegal-action', 'bad-message', 'time', 'memory', 'crash', 'disconnect', 'resigned', 'rule',
];

/** @type {(filter: MatchFilter, from?: number) => string} */
function matchesAddress(filter, from = 0) {
    const words = FILTER_FIELDS.map(field => filter[field] || '');
    return address('matches', from, ...words).replace(/\/+$/, '');
}

/** @type {(filter: MatchFilter, ...label: Child[]) => Child} */
function matchesLink(filter, ...label) {
    return html('a', {class: 'quiet', href: matchesAddress(filter)}, label);
}

/**
 * What the referee's query asks, for a report, which has no referee.
 * @type {(finished: FinishedMatch, filter: MatchFilter) => boolean}
 */
function fitsFilter({players, game, verdicts}, filter) {
    /** @type {(seat: number, name?: string) => boolean} */
    const isNamed = (seat, name) =>
        !name || players[seat].localeCompare(name, 'en', {sensitivity: 'accent'}) === 0;
    /** @param {string} verdict */
    const isWanted = verdict => !filter.verdict ||
        (filter.verdict === 'forfeit' ? verdict !== 'ok' : verdict === filter.verdict);
    const seats = range(players.length);
    return (!filter.game || game === filter.game) &&
        seats.some(seat => isNamed(seat, filter.name) && isWanted(verdicts[seat]) &&
            seats.some(other => other !== seat && isNamed(other, filter.against)));
}

/** @type {(filter: MatchFilter, from: number, limit: number) => Promise<MatchList>} */
async function findMatches(filter, from, limit) {
    if (!embedded) {
        const query = new URLSearchParams({...filter, from: `${from}`, limit: `${limit}`});
        return ask(`/api/matches?${query}`);
    }
    /** @type {MatchList} */
    const all = await get('/api/matches');
    const found = all.matches.filter(finished => fitsFilter(finished, filter));
    return {...all, total: found.length, matches: found.slice(from, from + limit)};
}

/** The names of all standings, to complete what is typed. */
function knownNames() {
    const names = html('datalist', {id: 'names'});
    Promise.all(overview.now.standings.map(getStandings)).then(all => {
        const known = new Set(all.flatMap(({standings}) => standings.map(row => row.name)));
        update(names, [...known].sort().map(value => html('option', {value})));
    }, () => {});
    return names;
}

/** @type {(filter: MatchFilter, onChange: (filter: MatchFilter) => void) => HTMLElement} */
function filterForm(filter, onChange) {
    /** @param {string[][]} choices */
    const menu = choices => html('select', {},
        [['', 'any'], ...choices].map(([value, label]) => html('option', {value}, label)));
    const controls = Object.entries({
        name: html('input', {type: 'search', list: 'names', maxlength: 200}),
        against: html('input', {type: 'search', list: 'names', maxlength: 200}),
        game: menu(overview.now.games.map(({name, title}) => [name, title])),
        verdict: menu([['forfeit', 'any forfeit'],
            ...FORFEITS.map(verdict => [verdict, spaced(verdict)])]),
    });
    const read = () => onChange(
        Object.fromEntries(controls.map(([name, {value}]) => [name, value.trim()])));
    return html('div', {class: 'fields', role: 'search', oninput: read, onchange: read},
        knownNames(),
        controls.map(([name, control]) => html('label',
            {class: 'field', hidden: name === 'game' && overview.now.contest},
            html('span', {}, name), Object.assign(control, {name, value: filter[name] || ''}))));
}
