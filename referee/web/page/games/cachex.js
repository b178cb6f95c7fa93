// Cachex: a rhombus of hexes between coloured sides.
'use strict';

{
    const RADIUS = 20;
    const WIDTH = RADIUS * Math.sqrt(3);
    const STONE = RADIUS * 0.7;
    const SIDE = 7;
    const MARGIN = 38;

    /** @type {(hex: number[]) => number[]} */
    const centre = ([r, q]) => [WIDTH * (q + r / 2), RADIUS * 1.5 * r];

    /**
     * Corners count clockwise from the top.
     * @type {(hex: number[], corners: number[]) => string}
     */
    const outline = (hex, corners) => {
        const [x, y] = centre(hex);
        return corners.map(corner => corner * Math.PI / 3)
            .map(angle => `${x + RADIUS * Math.sin(angle)},${y - RADIUS * Math.cos(angle)}`)
            .join(' ');
    };

    /** @param {number} size */
    const sides = size => {
        /** @type {(seat: number, hexAt: (i: number) => number[], corners: number[]) => Child} */
        const side = (seat, hexAt, corners) => svg('polyline', {
            points: range(size).map(i => outline(hexAt(i), corners)).join(' '),
            fill: 'none',
            ...stroke(seatColour(seat).fill, 2 * SIDE),
        });
        return [
            side(0, q => [0, q], [5, 0, 1]),
            side(0, q => [size - 1, q], [4, 3, 2]),
            side(1, r => [r, 0], [5, 4]),
            side(1, r => [r, size - 1], [1, 2]),
        ];
    };

    /** @param {number} size */
    const coordinates = size => range(size).map(i => [
        caption(centre([0, i])[0], -RADIUS - SIDE - 6, 9, i, {class: 'faint'}),
        caption(centre([i, 0])[0] - WIDTH / 2 - SIDE - 9, centre([i, 0])[1] + 3, 9, i,
            {class: 'faint'}),
    ]);

    /** @type {(offer: Offer | null, hex: number[]) => Child} */
    const cell = (offer, [r, q]) => {
        const action = offer && offer.legal.find(legal => legal[1] === r && legal[2] === q);
        return svg('polygon', {
            points: outline([r, q], range(6)),
            fill: '#f7f2e7',
            ...stroke('#b3a88f', 1),
            ...offer && action && choiceShape(offer, action, `Place at (${r}, ${q})`),
        });
    };

    /**
     * Its groove points at its owner's sides, so colour is not the only clue.
     * @type {(seat: number, hex: number[]) => Child}
     */
    const stone = (seat, hex) => {
        const [cx, cy] = centre(hex);
        const groove = seat === 0 ? `M${cx - 3} ${cy - 5.2}l6 10.4` : `M${cx - 6} ${cy}h12`;
        return [
            svg('circle', {cx, cy, r: STONE, fill: seatColour(seat).fill}),
            svg('path', {d: groove, ...stroke(PAPER, 2.5), opacity: 0.85}),
        ];
    };

    /** @type {(hex: number[], more: Attributes) => Child} */
    const ring = (hex, more) => {
        const [cx, cy] = centre(hex);
        return svg('circle', {cx, cy, r: STONE, fill: 'none', ...more});
    };

    /** @type {(seat: number, hex: number[]) => Child} */
    const capture = (seat, hex) => {
        const [x, y] = centre(hex);
        const line = stroke(seatColour(seat).fill, 2);
        return svg('g', {class: 'captured'},
            ring(hex, {...line, 'stroke-dasharray': '3 4.3'}),
            svg('path', {d: `M${x - 5} ${y - 5}l10 10m0 -10l-10 10`, ...line}));
    };

    /**
     * A band under the stones, through each pair that touch.
     * @param {number[][]} chain
     */
    const band = chain => {
        const points = chain.map(centre);
        const links = points.flatMap(([x, y]) => points
            .filter(([x2, y2]) => Math.hypot(x2 - x, y2 - y) < WIDTH * 1.1)
            .map(([x2, y2]) => `M${x} ${y}L${x2} ${y2}`));
        return svg('g', {class: 'chain'},
            svg('path', {d: links.join(''), ...stroke(HIGHLIGHT, STONE)}),
            chain.map(hex => ring(hex, stroke(HIGHLIGHT, 7))));
    };

    /** @type {Drawing['board']} */
    const board = ({match, frame: {state, scene, event}, offer}) => {
        const {size} = match.settings;
        const hexes = range(size * size).map(i => [Math.floor(i / size), i % size]);
        const [right, bottom] = centre([size - 1, size - 1]);
        const box = [-MARGIN - 4, -MARGIN - 2, right + 2 * MARGIN, bottom + 2 * MARGIN - 6];
        /** @type {number[][]} */
        const captured = event && event.captured || [];
        return panels({aspect: box[2] / box[3]}, canvas('The board', box,
            sides(size),
            coordinates(size),
            hexes.map(hex => cell(offer, hex)),
            svg('g', {class: 'overlay'},
                scene.chain && band(scene.chain),
                hexes.map(([r, q]) => state.board[r][q] !== '.' &&
                    stone('rb'.indexOf(state.board[r][q]), [r, q])),
                event && captured.map(hex => capture(1 - event.seat, hex)),
                scene.last && ring(scene.last, stroke(DARK, 3)))));
    };

    drawings.set('cachex', {
        goal: 'Join your two sides with a chain. Closing a diamond round two stones captures them.',
        board,
        controls: offer => [
            remark('Click an empty hex.'),
            offer.legal.filter(action => action[0] === 'STEAL')
                .map(action => choiceButton(offer, action, 'Or steal the first stone')),
        ],
        seat: (_, seat) => ({note: ['Red: top to bottom', 'Blue: left to right'][seat]}),
    });
}
