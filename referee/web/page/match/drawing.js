// What the games' drawings are made of, and the list to which each adds itself.
'use strict';

/** @type {Map<string, Drawing>} */
const drawings = new Map();

/** @param {string} game */
function drawingOf(game) {
    return drawings.get(game) || STAFF_DRAWING;
}

/** @type {(label: string, box: number[], ...children: Child[]) => SVGElement} */
function canvas(label, box, ...children) {
    return svg('svg', {viewBox: box.join(' '), role: 'group', 'aria-label': label}, children);
}

/**
 * Lays canvases out in a grid that fits the screen's height. `aspect` is the width of the whole
 * over its height, and `narrow` is the number of columns on a phone.
 * @type {(shape: {aspect: number, columns?: number, narrow?: number}, ...all: Child[]) => Child}
 */
function panels({aspect, columns = 1, narrow = 1}, ...all) {
    const style = `--aspect: ${aspect}; --columns: ${columns}; --narrow: ${narrow}`;
    return html('div', {class: 'panels', style}, all);
}

/**
 * Text, centred on a point.
 * @type {(x: number, y: number, size: number, text: Child, more?: Attributes) => SVGElement}
 */
function caption(x, y, size, text, more = {}) {
    const placing = {x, y, dy: '0.35em', 'font-size': size, 'text-anchor': 'middle'};
    return svg('text', {...placing, fill: DARK, ...more}, text);
}

/** @type {(colour: string, width: number) => Attributes} */
function stroke(colour, width) {
    return {stroke: colour, 'stroke-width': width};
}

/**
 * A group that glides when it is redrawn elsewhere.
 * @type {(x: number, y: number, more: Attributes, ...children: Child[]) => SVGElement}
 */
function piece(x, y, more, ...children) {
    const style = `transform: translate(${x}px, ${y}px)`;
    return svg('g', {...more, class: `piece ${more.class || ''}`, style}, children);
}

/** @type {(seat: number, x: number, y: number, radius: number, label?: string) => Child} */
function seatDisc(seat, x, y, radius, label = seatLetter(seat)) {
    const {fill, text} = seatColour(seat);
    const size = radius * (label.length > 1 ? 2.1 / label.length : 1.3);
    return [
        svg('circle', {cx: x, cy: y, r: radius, fill, ...stroke(DARK, radius / 10)}),
        caption(x, y, size, label, {fill: text}),
    ];
}

/** For each face, its pips' places in a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face 0 for a die that has not been rolled */
function die(face) {
    /** @param {number} place */
    const pip = place => svg('circle', {
        cx: 11 + place % 3 * 9, cy: 11 + Math.floor(place / 3) * 9, r: 3.4, fill: DARK,
    });
    const label = face ? `a die that shows ${face}` : 'a die';
    return svg('svg', {class: 'die', viewBox: '0 0 40 40', role: 'img', 'aria-label': label},
        svg('rect', {x: 1, y: 1, width: 38, height: 38, rx: 8, fill: PAPER, ...stroke(DARK, 2)}),
        face < PIPS.length ? PIPS[face].map(pip) : caption(20, 20, face > 99 ? 13 : 20, face));
}

/**
 * The dice of the open turn or else of the last move, which has them under the same `field`.
 * @type {(moment: Moment, field: string, count: number) => Child}
 */
function diceTray({frame: {event}, offer}, field, count) {
    const rolled = offer ? offer.state[field] : event && event[field];
    const roller = rolled && (offer || event);
    return html('span', {class: 'tray'},
        roller && seatBadge(roller.seat),
        (rolled ? [rolled].flat() : range(count).fill(0)).map(die));
}
