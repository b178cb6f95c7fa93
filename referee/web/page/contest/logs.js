// What a bot printed in a match, and why it forfeited: for its own team, and for staff.
'use strict';

/** @type {(label: string, text: string) => HTMLElement} */
function printout(label, text) {
    return html('pre', {class: 'printout', tabindex: 0, role: 'region', 'aria-label': label}, text);
}

/** @param {SeatLog} seatLog */
function seatLogLines({seat, name, verdict, cause, log}) {
    return [
        html('h3', {}, seatBadge(seat), ' ', nameOf(name),
            verdict !== 'ok' && ` forfeited: ${spaced(verdict)}`),
        cause && printout('Cause', cause),
        log ? printout('Log', log) : remark('There is no log. What a bot prints is kept when it ' +
            'forfeits, and in unrated games.'),
    ];
}

/**
 * Adds the logs below the panel, once the match is over and stored.
 * @type {(panel: MatchPanel, signal: AbortSignal) => void}
 */
function offerLogs({feed, element, parts}, signal) {
    const {you} = contest;
    if (!you || !(you.staff || feed.match.players.some(name => name === you.team)))
        return;
    const logs = html('div', {class: 'logs', tabindex: -1});
    const jump = button('Read the log', () => logs.focus(), {hidden: true});
    element.after(logs);
    parts.seats.after(jump);
    overview.watchResults(signal, async () => {
        if (!jump.hidden)
            return;
        if (!feed.status.result)
            throw new Error('the match is not over'); // It is then tried again.
        /** @type {{seats: SeatLog[]}} */
        const {seats} = await request(`${matchPath(feed.match.match)}/logs`);
        update(logs, card('Logs', remark('Only a bot\'s own team and staff can read its log.'),
            seats.map(seatLogLines)));
        jump.hidden = false;
    });
}
