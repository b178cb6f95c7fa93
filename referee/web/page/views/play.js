// Playing: the form, the wait for others, and then the match.
'use strict';

/** @type {(form: JoinForm, waiting: WaitingTable) => Child} */
function openTable(form, waiting) {
    const {game, settings, table: label, untimed} = waiting;
    const join = () => form.submit({type: 'join', game, settings, table: label, untimed});
    return html('li', {}, waitingLine(waiting), button('Join', join));
}

/** @type {(root: HTMLElement, signal: AbortSignal) => void} */
function showJoining(root, signal) {
    const form = new JoinForm();
    const tables = html('div');
    root.replaceChildren(html('div', {class: 'columns'}, form.element, tables));
    watch(overview, signal, () => {
        const {waiting} = overview.now;
        update(tables, card('Open tables', waiting.length === 0 ? remark('Nobody is waiting.') :
            html('ul', {class: 'rows'}, waiting.map(one => openTable(form, one)))));
    });
}

/** @param {HTMLElement} root */
function showWaiting(root) {
    const {game, table: label, against} = /** @type {Message} */ (session.memory.join);
    const canBeFound = !overview.now.tournament && !against;
    root.replaceChildren(card(against ? 'Waiting for the referee' : 'Waiting for the others',
        html('p', {}, overview.game(game).title, label && [', at table ', nameOf(label)], '. ',
            canBeFound && 'They will find you under Play, among the open tables.'),
        button('Leave', () => session.leave())));
}

function seatButtons() {
    if (session.memory.phase === 'done') {
        return [
            button('Play again', () => session.joinAgain(), {class: 'primary'}),
            button('Another game', () => session.remember({phase: 'idle'})),
        ];
    }
    if (!session.isWelcome)
        return remark('Reconnecting…');
    return button('Resign', () => confirm('Resign this match?') && session.send({type: 'forfeit'}));
}

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
async function showSeat(root, signal) {
    const buttons = html('div', {class: 'seat-buttons'});
    watch(session, signal, () => update(buttons, seatButtons()));
    try {
        const feed = await MatchFeed.open(session.memory.match, signal);
        if (signal.aborted)
            return;
        const panel = new MatchPanel(feed, signal, session);
        panel.parts.seats.after(buttons);
        root.replaceChildren(panel.element);
        panel.playback.follow();
        watch(session, signal, () => {
            feed.hurry();
            panel.draw();
        });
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
    if (phase === 'seated' || phase === 'done')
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
