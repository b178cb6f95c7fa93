// What staff see of a contest: the ladder, the queue, the failures, the disk and every team.
'use strict';

const TEAMS_A_PAGE = 50;
const QUEUE_SHOWN = 10;

/** @param {string} team */
function teamLink(team) {
    return html('a', {href: address('team', team)}, nameOf(team));
}

/** @param {StaffReport} report */
function ladderLines({paused, resting, jobs, disk}) {
    const state = paused ? 'Paused. Uploads and checks go on.' :
        resting ? 'Resting: more games would teach nothing.' : 'Playing.';
    return [
        html('p', {}, html('b', {}, state),
            ` ${jobs.running} of ${counted(jobs.most, 'job')} busy.`),
        html('p', {}, `The results file has ${sizeOf(disk.file_bytes)}, and its disk has ` +
            `${sizeOf(disk.free_bytes)} free.`),
        disk.failure !== null && html('p', {class: 'trouble notice'}, disk.failure),
    ];
}

/** @type {(feed: PrivateFeed<StaffReport>, signal: AbortSignal) => HTMLElement} */
function ladderCard(feed, signal) {
    const lines = html('div');
    const status = new StatusLine();
    const pause = button('', () => status.attempt('Nothing changed', async () => {
        await postQuery(`/api/staff/${feed.now.paused ? 'resume' : 'pause'}`);
        await feed.refresh();
    }));
    const reread = () => status.attempt('The old roster stays', async () => {
        const {members, emptied} = await postQuery('/api/staff/roster');
        await feed.refresh();
        return [`The roster now has ${counted(members, 'name')}.`, emptied.length > 0 &&
            [' These teams have no members now, so their bots have left: ', nameList(emptied)]];
    });
    watch(feed, signal, () => {
        update(lines, ladderLines(feed.now));
        update(pause, feed.now.paused ? 'Resume' : 'Pause');
    });
    return card('Ladder', lines,
        html('p', {class: 'controls'}, pause, button('Read the roster again', reread),
            html('a', {class: 'button', href: matchesAddress({verdict: 'forfeit'})},
                'Forfeits and their logs')),
        remark('To add somebody, add a line to the roster\'s file, and then read it again.'),
        status.element);
}

/** @param {StaffReport} report */
function queueCards({queue, failures}) {
    const waiting = queue.slice(0, QUEUE_SHOWN).map(one => html('li', {},
        html('span', {}, teamLink(one.team), `, upload ${one.submission}`,
            html('small', {}, dateOf(one.time * 1000), one.failure && `: ${one.failure}`)),
        html('span', {class: 'tag'}, one.running ? 'checking' : 'waiting')));
    return [
        card('Queue',
            queue.length ? html('ul', {class: 'rows'}, waiting) : remark('No upload is waiting.'),
            queue.length > QUEUE_SHOWN && remark(`and ${figure(queue.length - QUEUE_SHOWN)} more`)),
        card('Failures of this machine', failures.length === 0 ? remark('There are none.') :
            html('ul', {class: 'rows failures', tabindex: 0}, failures.map(({time, text}) =>
                html('li', {}, html('span', {}, text, html('small', {}, dateOf(time * 1000))))))),
    ];
}

/** @type {(summary: TeamSummary, withdraw: (team: string) => void) => Child} */
function teamRow(summary, withdraw) {
    const {team, members, submission, uploads, bytes, last_upload: last, standing} = summary;
    const rated = submission !== null && standing && standing.games > 0 ? standing : null;
    return html('tr', {},
        html('td', {}, teamLink(team), html('small', {}, nameList(members))),
        html('td', {}, submission === null ? 'None' : `Upload ${submission}`,
            rated && html('small', {}, `Place ${rated.place}, Elo ${figure(rated.elo)}`)),
        figureCell(figure(uploads), 'wide-only'),
        figureCell(uploads > 0 && sizeOf(bytes), 'wide-only'),
        figureCell(last !== null && dateOf(last * 1000), 'wide-only'),
        html('td', {class: 'row-actions'}, submission !== null &&
            button('Withdraw', () => withdraw(team), {'aria-label': `Withdraw ${team}`})));
}

/** @type {(teams: TeamSummary[], withdraw: (team: string) => void) => Child} */
function teamsTable(teams, withdraw) {
    return table('list', 'Teams', [
        ['Team', 'Bot'].map(text => html('th', {}, text)),
        ['Uploads', 'Stored', 'Last upload'].map(text =>
            html('th', {class: 'figure wide-only'}, text)),
        html('th', {}, 'Actions'),
    ], teams.map(team => teamRow(team, withdraw)));
}

/** @type {(feed: PrivateFeed<StaffReport>, signal: AbortSignal) => HTMLElement} */
function teamsCard(feed, signal) {
    const search = html('input', {type: 'search', name: 'search'});
    const [title, list] = [html('span'), html('div')];
    const status = new StatusLine();
    let from = 0;
    /** @param {string} team */
    const withdraw = team => confirm(`Take the bot of ${team} off the ladder?`) &&
        status.attempt('Not withdrawn', async () => {
            await postQuery('/api/staff/withdraw', {team});
            await feed.refresh();
            return ['Withdrawn. To undo that, open ', teamLink(team), ' and put an upload back.'];
        });
    const draw = (first = from) => {
        const {teams} = feed.now;
        const wanted = search.value.trim().toLowerCase();
        const found = teams.filter(({team, members}) =>
            [team, ...members].some(name => name.toLowerCase().includes(wanted)));
        found.sort((one, other) => one.team.localeCompare(other.team, 'en', {numeric: true}));
        from = first;
        update(title, `${counted(teams.length, 'team')}, ` +
            `${figure(teams.filter(one => one.submission !== null).length)} with a bot`);
        update(list, teamsTable(found.slice(from, from + TEAMS_A_PAGE), withdraw),
            pager(from, TEAMS_A_PAGE, found.length, draw));
    };
    search.oninput = () => draw(0);
    watch(feed, signal, () => draw());
    return card(title, html('div', {class: 'fields'}, field('Find a team or a student', search)),
        status.element, list);
}

/** @type {View} */
async function staffView(root, _, signal) {
    /** @type {PrivateFeed<StaffReport>} */
    const feed = new PrivateFeed('/api/staff', await request('/api/staff'),
        ({queue}) => queue.length > 0, signal);
    const queue = html('div', {class: 'stack'});
    watch(feed, signal, () => update(queue, queueCards(feed.now)));
    root.append(contestStrip(signal), html('div', {class: 'columns'},
        ladderCard(feed, signal), queue), teamsCard(feed, signal));
}
