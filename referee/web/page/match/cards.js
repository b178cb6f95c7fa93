// A card for each seat: who it is, its score, its clocks and memory, and why it forfeited.
'use strict';

/**
 * @type {(label: string, used: number | null, budget: number | null,
 *     format: (amount: number) => string) => Child}
 */
function gauge(label, used, budget, format) {
    return used !== null && html('div', {class: 'gauge'},
        html('dt', {}, label),
        html('dd', {}, html('b', {}, format(used)),
            budget !== null && [html('small', {}, ` of ${format(budget)}`), bar(used / budget)]));
}

/**
 * Only the wall time is known turn by turn. CPU and memory are those of the whole match so far.
 * @type {(playback: Playback, seat: number) => Child}
 */
function gauges({feed, index, isAtEnd}, seat) {
    const {open, usage} = feed.status;
    const budget = feed.match.budgets[seat];
    const thinking = isAtEnd && open && open.seat === seat ? open.ms : 0;
    return html('dl', {class: 'gauges'},
        gauge('Clock', feed.clocks[index][seat] + thinking, budget.wall_ms, duration),
        gauge('Total CPU', usage[seat].cpu_ms, budget.cpu_ms, duration),
        gauge('Peak memory', usage[seat].memory_mb, budget.memory_mb, megabytes));
}

/** @type {(playback: Playback, seat: number, own: Session | null) => Child} */
function forfeitNote({feed, index}, seat, own) {
    const at = feed.forfeits.get(seat);
    if (!at || at.index > index)
        return null;
    const {result} = feed.status;
    const detail = own ? own.cause : result && result.seats[seat].detail;
    return html('p', {class: 'forfeit'},
        html('b', {}, `Forfeit: ${spaced(at.verdict)}`), detail && [' ', html('bdi', {}, detail)]);
}

/** @type {(playback: Playback, seat: number) => string | null} */
function seatStanding({feed, index, isAtEnd}, seat) {
    const {open, result} = feed.status;
    if (isAtEnd && result && !feed.isBehind)
        return result.winners.length === 1 && result.winners[0] === seat ? 'winner' : null;
    const next = isAtEnd ? open : feed.frames[index + 1].event;
    return next && next.seat === seat ? 'to move' : null;
}

/**
 * `own` is the person, if this seat is its own.
 * @type {(playback: Playback, moment: Moment, seat: number, own: Session | null) => Child}
 */
function seatCard(playback, moment, seat, own) {
    const {note, score} = drawingOf(moment.match.game).seat(moment, seat);
    const name = moment.match.players[seat];
    const standing = seatStanding(playback, seat);
    const style = `--seat: ${seatColour(seat).fill}`;
    return html('li', {class: standing ? 'seat marked' : 'seat', style},
        html('div', {class: 'who'},
            seatBadge(seat),
            matchesLink({name}, nameOf(name)),
            own && html('small', {}, 'you'),
            standing && html('span', {class: 'tag'}, standing),
            score !== undefined && html('span', {class: 'score'}, figure(score, 3))),
        remark(note),
        gauges(playback, seat),
        forfeitNote(playback, seat, own));
}

/**
 * The names and scores alone, for where the cards are out of sight.
 * @param {Moment} moment
 */
function scoreLines(moment) {
    return moment.match.players.map((name, seat) => {
        const {score} = drawingOf(moment.match.game).seat(moment, seat);
        return html('li', {}, seatBadge(seat), nameOf(name),
            score !== undefined && html('b', {}, figure(score, 3)));
    });
}
