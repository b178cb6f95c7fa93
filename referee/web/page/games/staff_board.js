// The grid that a game's `board()` describes, and the clicks on it that make an action.
'use strict';

const GRID_PITCH = 40;

/** `slant` is how far each row lies to the right of the one above, and `rise` how far below. */
const GRIDS = {
    square: {slant: 0, rise: 1, corners: 4, radius: Math.SQRT1_2, twist: 0.5},
    hex: {slant: 0.5, rise: Math.sqrt(3) / 2, corners: 6, radius: 1 / Math.sqrt(3), twist: 0},
};

/** @type {(board: Board, place: number[]) => number[]} */
function cellCentre({grid}, [row, column]) {
    const {slant, rise} = GRIDS[grid];
    return [GRID_PITCH * (column + slant * row), GRID_PITCH * rise * row];
}

/** @type {(board: Board, place: number[], more: Attributes, scale?: number) => Child} */
function cellOutline(board, place, more, scale = 1) {
    const {corners, radius, twist} = GRIDS[board.grid];
    const [x, y] = cellCentre(board, place);
    const reach = GRID_PITCH * radius * scale;
    const points = range(corners).map(corner => (corner + twist) * 2 * Math.PI / corners)
        .map(angle => `${x + reach * Math.sin(angle)},${y - reach * Math.cos(angle)}`);
    return svg('polygon', {points: points.join(' '), ...more});
}

/**
 * Null for a hole, and for a place that is off the board.
 * @type {(board: Board, place: number[]) => {text?: string, seat?: number} | null}
 */
function cellAt({rows}, [row, column]) {
    const cell = (rows[row] || [])[column];
    return typeof cell === 'string' ? {text: cell} : cell || null;
}

/** @type {(board: Board, place: number[]) => Child} */
function cellFace(board, place) {
    const {text = '', seat} = cellAt(board, place) || {};
    const [x, y] = cellCentre(board, place);
    return [
        cellOutline(board, place, {class: 'cell', fill: '#f7f2e7', ...stroke('#b3a88f', 1)}),
        typeof seat === 'number' ? seatDisc(seat, x, y, GRID_PITCH * 0.38, text || undefined) :
            text && caption(x, y, Math.min(20, 48 / text.length), text),
    ];
}

/**
 * Each row's number stands before its first cell, and each column's above its first.
 * @type {(places: number[][]) => {number: number, place: number[]}[]}
 */
function gridNumbers(places) {
    return [0, 1].flatMap(axis => {
        const firsts = new Map([...places].reverse().map(place => [place[axis], place]));
        return [...firsts].map(([number, [row, column]]) =>
            ({number, place: axis === 0 ? [row, column - 0.68] : [row - 0.72, column]}));
    });
}

/**
 * The actions that begin with the cells picked so far. One that has a cell which cannot be
 * clicked counts as having none, so that it is listed.
 * @type {(offer: Offer, board: Board | undefined, picked?: number[][]) => Candidate[]}
 */
function candidatesOf({legal, cells = [], draft}, board, picked = draft.picked) {
    return legal.map((action, i) => {
        const own = cells[i] || [];
        return {action, cells: board && own.every(place => cellAt(board, place)) ? own : []};
    }).filter(one => picked.every((place, i) => String(place) === String(one.cells[i])));
}

/**
 * Plays as soon as the cells are the whole of one action, and begin no other.
 * @type {(offer: Offer, board: Board, place: number[]) => void}
 */
function pickCell(offer, board, place) {
    const picked = [...offer.draft.picked, place];
    const [first, second] = candidatesOf(offer, board, picked);
    if (!second && first.cells.length === picked.length)
        offer.take(first.action);
    else
        offer.amend({picked, filter: ''});
}

/** @type {(offer: Offer, board: Board) => Child} */
function cellChoices(offer, board) {
    const {picked} = offer.draft;
    const next = candidatesOf(offer, board).map(({cells}) => cells[picked.length]).filter(Boolean);
    return [
        svg('g', {class: 'overlay'}, picked.map(place =>
            cellOutline(board, place, {class: 'picked'}, 0.88))),
        [...new Map(next.map(place => [String(place), place])).values()].map(place =>
            cellOutline(board, place, choiceAttributes(`Row ${place[0]}, column ${place[1]}`,
                () => pickCell(offer, board, place)), 0.94)),
    ];
}

/** @type {(moment: Moment, board: Board) => Child} */
function gridPicture({frames, index, offer}, board) {
    const rows = board.rows.map((cells, row) =>
        cells.map((_, column) => [row, column]).filter(place => cellAt(board, place)));
    const places = rows.flat();
    if (places.length === 0)
        return null;
    const centres = places.map(place => cellCentre(board, place));
    const [xs, ys] = [0, 1].map(axis => centres.map(centre => centre[axis]));
    const [left, top] = [xs, ys].map(all => Math.min(...all) - 1.05 * GRID_PITCH);
    const [right, bottom] = [xs, ys].map(all => Math.max(...all) + 0.65 * GRID_PITCH);
    const before = frames[Math.max(0, index - 1)].scene.board || board;
    const changed = places.filter(place =>
        !isSame(cellAt(board, place), cellAt(before, place)));
    return panels({aspect: (right - left) / (bottom - top)},
        canvas('The board', [left, top, right - left, bottom - top],
            svg('g', {}, gridNumbers(places).map(({number, place}) => {
                const [x, y] = cellCentre(board, place);
                return caption(x, y, 9, number, {class: 'faint'});
            })),
            svg('g', {}, rows.map((own, row) => layer([board.grid, board.rows[row]],
                () => own.map(place => cellFace(board, place))))),
            svg('g', {class: 'overlay'}, changed.map(place =>
                cellOutline(board, place, {class: 'changed'}, 0.92))),
            svg('g', {class: 'cell-choices'}, offer && cellChoices(offer, board))));
}
