// Chutes and Ladders: the floors side by side, with their tiles, tokens and queues.
'use strict';

{
    /** @typedef {{cell: number, tile: string, factor?: number}} Tile */
    /** @typedef {{seat: number, index: number, cell: number, key: number, ahead: number}} Token */
    /** @typedef {{z: number, left: number, top: number, columns: number, rows: number}} Floor */

    const CELL = 30;
    const HEADING = 26;
    const GUTTER = 30; // for the rows' numbers
    const MOST_FLOORS = 6;
    const MOST_ALONG = 20; // cells, before a floor is cut
    const MOST_STACKED = 4;

    /**
     * Each kind has a shape of its own.
     * @type {Record<string, Record<string, string>>}
     */
    const TILES = {
        treasurePotA: {name: 'Pot A', fill: '#ffe08a', d: 'M15 3a12 12 0 1 0 .01 0z'},
        treasurePotB: {name: 'Pot B', fill: '#ffc078', d: 'M15 1l14 14-14 14L1 15z'},
        Hold: {name: 'Hold', fill: '#d3d7de', d: 'M4 4h22v22H4z'},
        HoldQ: {name: 'HoldQ', fill: '#d9cbf2', d: 'M2 5h19l8 10-8 10H2z'},
        PriorityHold: {name: 'PriorityHold', fill: '#f6cfe2', d: 'M15 1l12 9v17H3V10z'},
        JStack: {name: 'JStack', fill: '#bfe6f7', d: 'M9 3h12l7 12-7 12H9L2 15z'},
    };

    /** @type {WeakMap<Match, Map<number, Tile>>} */
    const tileMaps = new WeakMap();

    /** @param {Match} match */
    const tilesOf = match => {
        /** @type {Tile[]} */
        const list = match.setup.tiles;
        const tiles = tileMaps.get(match) || new Map(list.map(tile => [tile.cell, tile]));
        tileMaps.set(match, tiles);
        return tiles;
    };

    /**
     * The pieces in each pot that has been dipped into.
     * @param {Moment} moment
     */
    const potsAt = ({frames, index}) => new Map(frames.slice(0, index + 1)
        .filter(({scene}) => scene.pot).map(({scene: {pot}}) => [pot.cell, pot.left]));

    /** @type {(state: {cells: number[][], keys: number[][], ahead: number[][]}) => Token[]} */
    const tokensOf = ({cells, keys, ahead}) => cells.flatMap((own, seat) => own.map(
        (cell, index) => ({seat, index, cell, key: keys[seat][index], ahead: ahead[seat][index]})));

    /** @param {{seat: number, index: number}} token */
    const tokenName = ({seat, index}) => `${seatLetter(seat)}${index}`;

    /** @param {number} factor */
    const signed = factor => (factor > 0 ? '+' : '') + figure(factor);

    /** @type {(kind: string, factor?: number) => string} */
    const tileName = (kind, factor) => TILES[kind].name + (factor ? ` (${signed(factor)})` : '');

    /** @type {(match: Match, cell: number) => {x: number, y: number, z: number}} */
    const locate = ({settings: {board: [width, depth]}}, cell) => ({
        x: cell % width, y: Math.floor(cell / width) % depth, z: Math.floor(cell / width / depth),
    });

    /**
     * The cells that a large board must show, the most important first.
     * @type {(moment: Moment, tokens: Token[]) => number[]}
     */
    const cellsOfInterest = ({offer, frame: {event}}, tokens) => {
        const mover = offer || event;
        const action = offer ? offer.draft.considered : event && event.action;
        const moved = tokens.filter(token => mover && token.seat === mover.seat &&
            token.index === action);
        return [...moved, ...[...tokens].sort((a, b) => b.cell - a.cell)].map(({cell}) => cell);
    };

    /** @type {(match: Match, cells: number[]) => Floor[]} */
    const floorsShown = (match, cells) => {
        const [width, depth, height] = match.settings.board;
        const places = cells.map(cell => locate(match, cell));
        const levels = height <= MOST_FLOORS ? range(height) :
            [...new Set(places.map(({z}) => z))].slice(0, MOST_FLOORS).sort((a, b) => a - b);
        const columns = Math.min(width, MOST_ALONG);
        const rows = Math.min(depth, MOST_ALONG);
        return levels.map(z => {
            const {x, y} = places.find(place => place.z === z) || {x: 0, y: 0};
            const left = clamp(x - MOST_ALONG / 2, 0, width - columns);
            return {z, left, top: clamp(y - MOST_ALONG / 2, 0, depth - rows), columns, rows};
        });
    };

    /**
     * The top left of a cell on this floor's canvas, or null if it is not there.
     * @type {(match: Match, floor: Floor, cell: number) => number[] | null}
     */
    const cornerOf = (match, floor, cell) => {
        const {x, y, z} = locate(match, cell);
        const [column, row] = [x - floor.left, y - floor.top];
        const isShown = z === floor.z && column >= 0 && column < floor.columns && row >= 0 &&
            row < floor.rows;
        return isShown ? [column * CELL, row * CELL] : null;
    };

    /** @type {(kind: string, label: string, isSpent?: boolean) => Child} */
    const tileShape = (kind, label, isSpent = false) => [
        svg('path', {d: TILES[kind].d, fill: isSpent ? PAPER : TILES[kind].fill,
            ...stroke('#8b93a1', 0.6)}),
        caption(15, 15.5, Math.min(13, 35 / label.length), label, {class: 'light'}),
    ];

    /** @type {(match: Match, pots: Map<number, number>, tile: Tile) => Child} */
    const tileFace = (match, pots, {cell, tile, factor}) => {
        if (tile === 'JStack')
            return tileShape(tile, Number(factor) > 0 ? '▲' : '▼');
        if (factor !== undefined)
            return tileShape(tile, signed(factor));
        const left = pots.has(cell) ? pots.get(cell) : match.scene.pots[tile];
        return tileShape(tile, String(left), left === 0);
    };

    const finishFlag = () => range(9).map(i => svg('rect', {
        x: i % 3 * 10, y: Math.floor(i / 3) * 10, width: 10, height: 10, fill: i % 2 ? PAPER : DARK,
    }));

    /** @type {(match: Match, cells: number[], y: number, pots: Map<number, number>) => Child} */
    const tileRow = (match, cells, y, pots) => {
        const [width, depth, height] = match.settings.board;
        const size = Math.min(11, 40 / String(cells[0]).length);
        const faces = cells.map((cell, column) => {
            const tile = tilesOf(match).get(cell);
            const isLast = cell === width * depth * height - 1;
            const face = tile ? tileFace(match, pots, tile) : isLast && finishFlag();
            return face && svg('g', {transform: `translate(${column * CELL} ${y})`}, face);
        });
        const more = {class: 'faint', 'text-anchor': 'end'};
        return [caption(-4, y + CELL / 2, size, cells[0], more), faces];
    };

    /** @type {(match: Match, floor: Floor, pots: Map<number, number>) => Child} */
    const ground = (match, floor, pots) => range(floor.rows).map(row => {
        const [width, depth] = match.settings.board;
        const first = floor.left + width * (floor.top + row + depth * floor.z);
        const cells = range(floor.columns).map(column => first + column);
        return layer([first, cells.map(cell => pots.get(cell))],
            () => tileRow(match, cells, row * CELL, pots));
    });

    /** @param {Floor} floor */
    const grid = ({columns, rows}) => [
        svg('rect', {width: columns * CELL, height: rows * CELL, fill: '#fbf9f4',
            ...stroke('#8b93a1', 1.5)}),
        svg('path', {
            d: range(rows).map(row => `M0 ${row * CELL}h${columns * CELL}`).join('') +
                range(columns).map(column => `M${column * CELL} 0v${rows * CELL}`).join(''),
            ...stroke('#d8d4c8', 0.8),
        }),
    ];

    /** @type {(offer: Offer | null, token: Token, corner: number[], crowd: Token[]) => Child} */
    const tokenPiece = (offer, token, [x, y], crowd) => {
        const place = crowd.indexOf(token);
        const isAlone = crowd.length === 1;
        const [dx, dy] = isAlone ? [15, 15] : [8 + place % 2 * 14, 8 + (place >> 1) * 14];
        if (crowd.length > MOST_STACKED && place >= MOST_STACKED - 1) {
            return place === MOST_STACKED - 1 && piece(x + dx, y + dy, {},
                svg('circle', {r: 9, fill: PAPER, ...stroke(DARK, 1)}),
                caption(0, 0, 9, `+${crowd.length - place}`));
        }
        const radius = isAlone ? 14 : 9.5;
        const mayMove = offer && offer.seat === token.seat && offer.legal.includes(token.index);
        const choice = mayMove ? choiceShape(offer, token.index, `Move ${tokenName(token)}`) : {};
        return piece(x + dx, y + dy, choice,
            svg('circle', {r: radius + 3, fill: mayMove ? HIGHLIGHT : 'none'}),
            seatDisc(token.seat, 0, 0, radius, tokenName(token)),
            token.key > 0 && svg('rect', {x: -radius - 1, y: -radius - 1, width: 2 * radius + 2,
                height: 2 * radius + 2, fill: 'none', ...stroke(DARK, 2)}));
    };

    /**
     * Where the last move went from and to, or where the one being considered would.
     * @type {(moment: Moment) => (number | null)[]}
     */
    const stepShown = ({offer, frames, index, frame: {event}}) => {
        if (offer) {
            const option = offer.state.options[offer.legal.indexOf(offer.draft.considered)];
            return option ? [offer.state.cells[offer.seat][option.action], option.to] : [];
        }
        if (!event || event.to === undefined)
            return [];
        return [frames[index - 1].state.cells[event.seat][event.action], event.to];
    };

    /** @type {(moment: Moment, floor: Floor) => Child} */
    const stepMarks = (moment, floor) => stepShown(moment).map((cell, isEnd) => {
        const corner = cell !== null && cornerOf(moment.match, floor, cell);
        return corner && svg('rect', {
            x: corner[0] - 2, y: corner[1] - 2, width: CELL + 4, height: CELL + 4, rx: 6,
            fill: 'none', ...stroke('#7a2fd0', isEnd ? 4 : 2.5),
            'stroke-dasharray': isEnd ? null : '3 5',
        });
    });

    /**
     * @type {(moment: Moment, floor: Floor, tokens: Token[], pots: Map<number, number>)
     *     => Child}
     */
    const floorCanvas = (moment, floor, tokens, pots) => {
        const {match, offer} = moment;
        const [width, depth] = match.settings.board;
        const isCut = floor.columns < width || floor.rows < depth;
        const title = `Floor ${floor.z}${isCut ? ', in part' : ''}`;
        const box = [-GUTTER, -HEADING, floor.columns * CELL + GUTTER + 5,
            floor.rows * CELL + HEADING + 5];
        // Each token keeps its own group, so that the right one glides.
        const pieces = tokens.map(token => {
            const corner = cornerOf(match, floor, token.cell);
            return svg('g', {}, corner && tokenPiece(offer, token, corner,
                tokens.filter(other => other.cell === token.cell)));
        });
        return canvas(title, box,
            caption(0, -12, 14, title, {'text-anchor': 'start'}),
            grid(floor),
            svg('g', {}, ground(match, floor, pots)),
            svg('g', {class: 'overlay'}, stepMarks(moment, floor)),
            pieces);
    };

    /** @param {Match} match */
    const legend = ({settings}) => html('span', {class: 'legend'},
        Object.keys(TILES).filter(kind => settings[kind][0] > 0).map(kind => html('span', {},
            svg('svg', {viewBox: `0 0 ${CELL} ${CELL}`, 'aria-hidden': 'true'},
                tileShape(kind, '')),
            TILES[kind].name)));

    /** @type {(match: Match, tokens: Token[]) => Child} */
    const queues = (match, tokens) => {
        const held = tokens.filter(token => token.key > 0)
            .sort((a, b) => a.cell - b.cell || a.ahead - b.ahead);
        return html('ul', {class: 'footnotes', 'aria-label': 'Held tokens, head first'},
            [...new Set(held.map(token => token.cell))].map(cell => {
                const {tile, factor} = /** @type {Tile} */ (tilesOf(match).get(cell));
                return html('li', {}, `${tileName(tile, factor)} at ${cell}:`,
                    held.filter(token => token.cell === cell).map(token =>
                        seatBadge(token.seat, `${tokenName(token)} needs ${token.key}`)));
            }));
    };

    /** @type {Drawing['board']} */
    const board = moment => {
        const {match, frame: {state}} = moment;
        const tokens = tokensOf(state);
        const pots = potsAt(moment);
        const floors = floorsShown(match, cellsOfInterest(moment, tokens));
        const columns = floors.length === 4 ? 2 : Math.min(floors.length, 3);
        const height = Math.ceil(floors.length / columns) * (floors[0].rows + 1) * 1.14;
        return [
            html('div', {class: 'strip'},
                diceTray(moment, 'roll', 1), html('span', {}, `Round ${state.round}`),
                legend(match)),
            panels({aspect: columns * (floors[0].columns + 1) / height, columns},
                floors.map(floor => floorCanvas(moment, floor, tokens, pots))),
            queues(match, tokens),
        ];
    };

    /** @type {(option: GameData) => string} */
    const prospect = ({to, tile, treasure, factor, queue}) => {
        const place = tile && tileName(tile, factor);
        if (to === null)
            return `tries to leave its ${place}`;
        return [
            `to ${to}`,
            place,
            treasure > 0 && `takes ${treasure}`,
            queue && queue.length > 0 && `${queue.length} held there`,
        ].filter(Boolean).join(', ');
    };

    /** @type {Drawing['controls']} */
    const controls = offer => [
        remark(`You rolled ${offer.state.roll}. Choose a token.`),
        offer.legal.map((index, i) => choiceButton(offer, index,
            seatBadge(offer.seat, tokenName({seat: offer.seat, index})),
            ` ${prospect(offer.state.options[i])}`)),
    ];

    drawings.set('chutes', {
        goal: 'Collect treasure on the way to the last cell. The most points win.',
        board,
        controls,
        seat: ({frame: {state}}, seat) => ({
            note: `${counted(state.treasure[seat], 'piece')} of treasure; ` +
                `furthest on cell ${Math.max(...state.cells[seat])}`,
            score: state.scores[seat],
        }),
    });
}
