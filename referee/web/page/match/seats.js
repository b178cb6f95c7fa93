// How a seat is shown. It always has a letter besides its colour.
'use strict';

const DARK = '#1c2430';
const PAPER = '#ffffff';
const HIGHLIGHT = '#ffc928';

/** No two differ only as red differs from green. */
const SEAT_COLOURS = [
    {fill: '#cf3f22', text: PAPER},
    {fill: '#1565b0', text: PAPER},
    {fill: '#f2c53d', text: DARK},
    {fill: '#2b2f38', text: PAPER},
    {fill: '#9fdcf5', text: DARK},
    {fill: '#f3b6d6', text: DARK},
];

/** @param {number} seat */
function seatColour(seat) {
    return SEAT_COLOURS[seat % SEAT_COLOURS.length];
}

/** @param {number} seat */
function seatLetter(seat) {
    return 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef'[seat];
}

/** @type {(seat: number, label?: string) => HTMLElement} */
function seatBadge(seat, label = seatLetter(seat)) {
    const {fill, text} = seatColour(seat);
    return html('span', {class: 'badge', style: `background: ${fill}; color: ${text}`}, label);
}
