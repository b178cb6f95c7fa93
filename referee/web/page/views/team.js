// A team's own view of a contest: `#/team`, or for staff `#/team/NAME`.
'use strict';

const TEAM_MATCHES_SHOWN = 6;

function teamLabel() {
    const {you} = contest;
    if (!you)
        return 'Sign in';
    return you.team === null ? '' : 'My team';
}

/** @param {Team} team */
function hasBot({submissions}) {
    return submissions.some(({playing}) => playing);
}

/** @param {Team} team */
function isTeamBusy(team) {
    return team.games_asked || team.submissions.some(({state}) => state === 'checking');
}

/** @param {Team} team */
function placeLines(team) {
    const {standing} = team;
    if (!hasBot(team))
        return remark('Not on the ladder. It takes an upload that passes the check.');
    if (!standing || standing.games === 0)
        return remark('On the ladder, and waiting for its first rated games.');
    const {place, of, elo, elo_low: low, elo_high: high, games} = standing;
    return html('p', {class: 'standing'},
        html('a', {href: address('standings')}, `Place ${figure(place)} of ${figure(of)}`),
        html('span', {}, html('b', {}, `Elo ${figure(elo)}`),
            ` (${figure(low)} to ${figure(high)}), after ${counted(games, 'game')}`));
}

/** @type {(feed: PrivateFeed<Team>, signal: AbortSignal) => HTMLElement} */
function ratingCard(feed, signal) {
    const element = html('section', {class: 'card rating'});
    watch(feed, signal, () => update(element,
        html('h1', {}, nameOf(feed.now.team), ' ', html('small', {}, nameList(feed.now.members))),
        placeLines(feed.now),
        ratingChart(feed.now, contest.now.now)));
    return element;
}

/** @type {(name: string, signal: AbortSignal) => HTMLSelectElement} */
function opponentMenu(name, signal) {
    const menu = html('select', {name: 'against', required: true});
    const fill = async () => {
        const {standings} = await getStandings(contest.now.game);
        const others = standings.map(row => row.name).filter(other => other !== name).sort();
        const chosen = menu.value;
        update(menu, [...new Set([...contest.now.house_bots, ...others])].map(value =>
            html('option', {value}, value)));
        menu.selectedIndex = Math.max(0, [...menu.options].findIndex(one => one.value === chosen));
    };
    overview.watchResults(signal, fill);
    return menu;
}

/** @type {(feed: PrivateFeed<Team>, team: string, signal: AbortSignal) => HTMLElement} */
function unratedCard(feed, team, signal) {
    const against = opponentMenu(feed.now.team, signal);
    const status = new StatusLine();
    const games = html('div', {class: 'unrated', 'aria-live': 'polite'});
    /** @type {string[]} */
    let asked = [];
    const submit = () => status.attempt('No games', async () => {
        const {matches} = await postQuery('/api/games', {against: against.value, team});
        await feed.refresh();
        asked = matches;
        feed.changed();
    });
    const element = card('Unrated games', formOf(submit,
        html('div', {class: 'fields'}, field('Against', against, 'One game in each seat, with ' +
            `your bot's log. Ask up to ${contest.now.limits.requests_per_hour} times an hour.`)),
        html('button', {}, 'Ask for games')), status.element, games);
    watch(feed, signal, () => {
        element.hidden = !hasBot(feed.now);
        update(games, feed.now.games_asked ? remark('Your games are waiting or being played…') :
            asked.length > 0 && html('p', {class: 'controls'}, asked.map((id, i) =>
                html('a', {class: 'button', href: address('match', id)}, `Watch game ${i + 1}`))));
    });
    return element;
}

/** @type {(name: string, signal: AbortSignal) => HTMLElement} */
function teamMatches(name, signal) {
    const element = html('div');
    overview.watchResults(signal, async () => {
        const {matches, total} = await findMatches({name}, 0, TEAM_MATCHES_SHOWN);
        update(element, total > 0 && card('Latest matches',
            html('ul', {class: 'rows'}, matches.map(one =>
                matchRow(one.match, one.summary, lineUp(one.players), countingNote(one)))),
            html('p', {class: 'controls'},
                html('a', {class: 'button', href: matchesAddress({name})}, `All ${figure(total)}`),
                html('a', {class: 'button', href: matchesAddress({name, verdict: 'forfeit'})},
                    'Forfeits and their logs'))));
    });
    return element;
}

/** @type {View} */
function signInView(root, _, signal) {
    const leaders = html('div');
    root.append(contestStrip(signal), html('div', {class: 'columns'}, signInCard(), leaders));
    overview.watchResults(signal, async () => {
        const all = await getStandings(contest.now.game);
        update(leaders, all.standings.length > 0 && leadersCard(all));
    });
}

/** @type {View} */
async function teamView(root, [team = ''], signal) {
    const {you} = contest;
    if (!you)
        return signInView(root, [], signal);
    if (!team && you.team === null)
        return location.replace(address('staff'));
    const path = withQuery('/api/team', {team});
    /** @type {PrivateFeed<Team>} */
    const feed = new PrivateFeed(path, await request(path), isTeamBusy, signal);
    const {upload, check, list} = new Submissions(feed, team, signal);
    root.append(contestStrip(signal), html('div', {class: 'columns'},
        html('div', {class: 'stack'}, ratingCard(feed, signal), upload, check),
        html('div', {class: 'stack'},
            list, unratedCard(feed, team, signal), teamMatches(feed.now.team, signal))));
}
