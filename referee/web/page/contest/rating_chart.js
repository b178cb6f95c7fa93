// A team's rating over time, with its interval, and a mark at each change of bot.
'use strict';

const CHART = {width: 380, height: 150, left: 40, right: 372, top: 16, bottom: 128};

/**
 * Round ratings that enclose these, for the axis.
 * @param {PastRating[]} history
 */
function ratingTicks(history) {
    const least = Math.min(...history.map(point => point.elo_low));
    const most = Math.max(least + 1, ...history.map(point => point.elo_high));
    const step = 25 * 2 ** Math.max(0, Math.ceil(Math.log2((most - least) / 100)));
    const first = Math.floor(least / step);
    return range(Math.ceil(most / step) - first + 1).map(i => (first + i) * step);
}

/** @type {(team: Team, now: number) => Child} */
function ratingChart({history, standing}, now) {
    if (history.length === 0)
        return null;
    const newest = history[history.length - 1];
    const points = standing && standing.games > 0 ?
        [...history, {...standing, time: Math.max(now, newest.time)}] : history;
    const {width, height, left, right, top, bottom} = CHART;
    const [first, last] = [points[0], points[points.length - 1]];
    const span = Math.max(now, last.time, first.time + 1) - first.time;
    const end = first.time + span * 1.03; // so that the last point has a width
    /** @param {number} i */
    const until = i => points[i + 1] ? points[i + 1].time : end;
    // The wide intervals of a bot's first moments would flatten all else.
    const ticks = ratingTicks(points.filter(({time}, i) => until(i) - time > span / 200));
    const [least, most] = [ticks[0], ticks[ticks.length - 1]];
    /** @param {number} time */
    const x = time => left + (right - left) * (time - first.time) / (end - first.time);
    /** @param {number} elo */
    const y = elo => bottom - (bottom - top) * clamp((elo - least) / (most - least), 0, 1);
    /** @param {'elo' | 'elo_low' | 'elo_high'} key */
    const steps = key => points.flatMap((point, i) =>
        [point.time, until(i)].map(time => [x(time), y(point[key])]));
    const changes = points.filter(({version}, i) => i > 0 && version !== points[i - 1].version);
    const label = `Elo over time, from ${figure(first.elo)} to ${figure(last.elo)}`;
    return html('figure', {class: 'chart'},
        svg('svg', {viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': label},
            svg('polygon', {points: steps('elo_high').concat(steps('elo_low').reverse())}),
            ticks.map(elo => [
                svg('line', {x1: left, x2: right, y1: y(elo), y2: y(elo)}),
                svg('text', {x: left - 5, y: y(elo) + 4, 'text-anchor': 'end'}, figure(elo)),
            ]),
            changes.map(({time}) =>
                svg('line', {class: 'change', x1: x(time), x2: x(time), y1: top, y2: bottom})),
            svg('polyline', {points: steps('elo')}),
            svg('text', {x: left, y: height - 4}, dateOf(first.time * 1000)),
            svg('text', {x: right, y: height - 4, 'text-anchor': 'end'}, 'now')),
        html('figcaption', {}, html('small', {}, 'Elo, with its 95% interval. ',
            changes.length > 0 && 'A dashed line is a change of bot.')));
}
