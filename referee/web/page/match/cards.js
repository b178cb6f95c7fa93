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
function gauges({reel, index, isAtEnd}, seat) {
    const {open, usage} = reel.status;
    const budget = reel.match.budgets[seat];
    const thinking = isAtEnd && open && open.seat === seat ? open.ms : 0;
    return html('dl', {class: 'gauges'},
        gauge('Clock', reel.clocks[index][seat] + thinking, budget.wall_ms, duration),
        gauge('Total CPU', usage[seat].cpu_ms, budget.cpu_ms, duration),
        gauge('Peak memory', usage[seat].memory_mb, budget.memory_mb, megabytes));
}

/** @type {(playback: Playback, seat: number, sitter: Visitor | null) => Child} */
function forfeitNote({reel, index}, seat, sitter) {
    const at = reel.forfeits.get(seat);
    if (!at || at.index > index)
        return null;
    const {result} = reel.status;
    const detail = sitter ? sitter.cause : result && result.seats[seat].detail;
    return html('p', {class: 'forfeit'},
        html('b', {}, `Forfeit: ${spaced(at.verdict)}`), detail && [' ', html('bdi', {}, detail)]);
}

/** @type {(playback: Playback, seat: number) => string | null} */
function seatStanding({reel, index, isAtEnd}, seat) {
    const {open, result} = reel.status;
    if (isAtEnd && result && !reel.isBehind)
        return result.winners.length === 1 && result.winners[0] === seat ? 'winner' : null;
    const next = isAtEnd ? open : reel.frames[index + 1].event;
    return next && next.seat === seat ? 'to move' : null;
}

/**
 * `sitter` is the visitor, if this seat is its own.
 * @type {(playback: Playback, moment: Moment, seat: number, sitter: Visitor | null) => Child}
 */
function seatCard(playback, moment, seat, sitter) {
    const {note, score} = drawingOf(moment.match.game).seat(moment, seat);
    const standing = seatStanding(playback, seat);
    const style = `--seat: ${seatColour(seat).fill}`;
    return html('li', {class: standing ? 'seat marked' : 'seat', style},
        html('div', {class: 'who'},
            seatBadge(seat),
            nameOf(moment.match.players[seat]),
            sitter && html('small', {}, 'you'),
            standing && html('span', {class: 'tag'}, standing),
            score !== undefined && html('span', {class: 'score'}, figure(score, 3))),
        remark(note),
        gauges(playback, seat),
        forfeitNote(playback, seat, sitter));
}
