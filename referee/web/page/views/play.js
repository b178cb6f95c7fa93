// Playing: the form, the wait for others, and then the match.
'use strict';

/** The idle limit is shown once half of it has gone, or less than this is left. */
const IDLE_WARNING_MS = 60000;

/** @param {WaitingTable} waiting */
function joinFor({game, settings, table: label, untimed}) {
    return {type: 'join', game, settings, table: label, untimed};
}

/** @type {(form: JoinForm, waiting: WaitingTable) => Child} */
function openTable(form, waiting) {
    const {wall_ms: clock} = waiting;
    const join = () => {
        if (clock === null || confirm('This table is on a clock that is meant for bots: you have ' +
            `${duration(clock)} for all your moves together, and the result counts. Join it?`))
            form.submit(joinFor(waiting));
    };
    return [waitingLine(waiting), button(clock === null ? 'Join' : 'Join on the clock', join)];
}

/**
 * A row stays its table's for as long as that is open, so that a Join never becomes another's.
 * @type {(form: JoinForm, signal: AbortSignal) => HTMLElement}
 */
function openTables(form, signal) {
    const list = html('ul', {class: 'rows'});
    const nobody = remark('Nobody is waiting.');
    /** @type {Map<string, HTMLElement>} */
    const rows = new Map();
    watch(overview, signal, () => {
        const open = new Map(overview.now.waiting.map(one => [JSON.stringify(joinFor(one)), one]));
        for (const [key, row] of rows) {
            if (!open.has(key)) {
                row.remove();
                rows.delete(key);
            }
        }
        for (const [key, waiting] of open) {
            const row = rows.get(key) || list.appendChild(html('li'));
            rows.set(key, row);
            update(row, openTable(form, waiting));
        }
        nobody.hidden = open.size > 0;
    });
    return card('Open tables', list, nobody);
}

/** @type {(root: HTMLElement, signal: AbortSignal) => void} */
function showJoining(root, signal) {
    const form = new JoinForm(signal);
    root.replaceChildren(html('div', {class: 'columns'}, form.element, openTables(form, signal)));
}

/** @param {HTMLElement} root */
function showWaiting(root) {
    const {game, table: label, against} = /** @type {Message} */ (session.memory.join);
    const canBeFound = !overview.now.tournament && !against;
    root.replaceChildren(card(against ? 'Waiting for the referee' : 'Waiting for the others',
        html('p', {}, overview.game(game).title, label && [', at table ', nameOf(label)], '. ',
            canBeFound && 'They will find you under Play, among the open tables.'),
        button('Leave', () => session.leaveQueue())));
}

function seatButtons() {
    if (session.memory.phase === 'done') {
        return overview.now.play && [
            session.isSignedIn && button('Play again', () => session.join(), {class: 'primary'}),
            button('Another game', () => session.remember({phase: 'idle'})),
        ];
    }
    if (!session.isWelcome)
        return remark('Reconnecting…');
    return button('Resign', () => confirm('Resign this match?') && session.send({type: 'forfeit'}));
}

/**
 * What the board does not show yet: who has resigned or dropped, and the idle limit.
 * @type {(feed: MatchFeed) => Child[]}
 */
function seatNotices({match, status: {open, absent = []}}) {
    /** @param {number} seat */
    const who = seat => seat === session.seat ? 'You' : nameOf(match.players[seat]);
    /** @param {number} ms */
    const seconds = ms => `${figure(Math.ceil(ms / 1000))} s`;
    const notices = absent.map(({seat, left_ms: left}) => left === null ?
        [who(seat), ' resigned.'] :
        [who(seat), ` lost the connection, with ${seconds(left)} left to come back.`]);
    const idleLeft = open && open.idle_left_ms;
    if (open && idleLeft !== null && idleLeft < Math.max(open.ms, IDLE_WARNING_MS))
        notices.push([who(open.seat), ` must move within ${seconds(idleLeft)}, or forfeit.`]);
    return notices.map(notice => html('p', {class: 'trouble notice'}, notice));
}

/** @type {(feed: MatchFeed, signal: AbortSignal) => MatchPanel} */
function seatPanel(feed, signal) {
    const panel = new MatchPanel(feed, signal, session);
    const notices = html('div');
    panel.parts.news.after(notices);
    panel.playback.isHurried = feed.match.budgets[session.seat].wall_ms !== null;
    panel.playback.follow();
    watch(feed, signal, () => update(notices, seatNotices(feed)));
    watch(session, signal, () => {
        feed.hurry();
        panel.draw();
    });
    return panel;
}

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
async function showSeat(root, signal) {
    const buttons = html('div', {class: 'seat-buttons'});
    watch(session, signal, () => update(buttons, seatButtons()));
    try {
        const feed = await MatchFeed.open(session.memory.match, signal);
        if (signal.aborted)
            return;
        const panel = seatPanel(feed, signal);
        panel.parts.seats.after(buttons);
        root.replaceChildren(panel.element);
        panel.keys.begin();
    } catch (error) {
        if (signal.aborted)
            return;
        root.replaceChildren(failure('Your match cannot be shown', error), buttons);
        await sleep(RECONNECT_AFTER_MS);
        if (!signal.aborted && !(error instanceof Refusal))
            showSeat(root, signal);
    }
}

/** What is on the screen changes only when this does. */
function playScreen() {
    const {phase, match} = session.memory;
    if (session.hasMatch)
        return `seat ${match}`;
    // In a tournament, nothing answers a `join` until the match starts.
    const isEntered = phase === 'joining' && session.isWelcome && overview.now.tournament !== null;
    return phase === 'waiting' || isEntered ? 'waiting' : 'form';
}

/** @type {View} */
function playView(root, _, signal) {
    const problem = html('div');
    const screen = html('div');
    let shown = '';
    let current = new AbortController();
    root.append(problem, screen);
    signal.addEventListener('abort', () => current.abort());
    watch(session, signal, () => {
        update(problem, session.problem && failure('No seat', new Refusal(session.problem)));
        if (shown === playScreen())
            return;
        shown = playScreen();
        current.abort();
        current = new AbortController();
        const show = {form: showJoining, waiting: showWaiting}[shown] || showSeat;
        show(screen, current.signal);
    });
}
