// Mountain Goats: six mountains with their goats, the piles of tokens, the dice and the bonuses.
'use strict';

{
    const WIDTH = 160;
    const MIDDLE = WIDTH / 2;
    const STEP = 72;
    const SKY = 84; // above the highest top
    const MEADOW = 18;
    const LEDGER = 98; // below the meadow
    const GOAT = 'M-17 0v-12l-1-8-4-6 7 2H7l4-10 7-2 8 9-2 3-7-1-2 11-2 3V0H8v-9H-11v9z';
    const HORN_AND_BEARD = 'M15-35q-3-9-11-7M22-24l-1 5';

    /** @type {(foot: number, steps: number) => Child} */
    const rock = (foot, steps) => {
        const top = foot - steps * STEP;
        const waist = top + (foot - top) * 0.45;
        return [
            svg('path', {
                d: `M0 ${foot}L26 ${waist}L60 ${top}h40L136 ${waist + 12}L${WIDTH} ${foot}z`,
                fill: '#a9b1bd',
            }),
            svg('path', {
                d: `M100 ${top}L136 ${waist + 12}L${WIDTH} ${foot}H104L112 ${waist}z`,
                fill: '#8f98a7',
            }),
            svg('path', {d: `M60 ${top}h40l9 22-14-7-9 11-12-11-11 8-12-2z`, fill: PAPER}),
        ];
    };

    /** @type {(foot: number, steps: number) => Child} */
    const ledges = (foot, steps) => range(steps).map(i => {
        const half = i + 1 === steps ? 26 : 76 - 22 * (i + 1) / steps;
        const d = `M${MIDDLE - half} ${foot - (i + 1) * STEP + 2}h${2 * half}`;
        return svg('path', {d, ...stroke('#4d5666', 4)});
    });

    /** @type {(seat: number, x: number, y: number, scale: number) => Child} */
    const goat = (seat, x, y, scale) => {
        const {fill, text} = seatColour(seat);
        return piece(x, y, {}, svg('g', {transform: `scale(${scale})`},
            svg('path', {d: HORN_AND_BEARD, fill: 'none', ...stroke(DARK, 2.5)}),
            svg('path', {d: GOAT, fill, ...stroke(DARK, 1.2)}),
            caption(-2, -16.5, 14, seatLetter(seat), {fill: text})));
    };

    /** @type {(steps: number[], foot: number) => Child} */
    const herd = (steps, foot) => steps.map((step, seat) => {
        const together = range(steps.length).filter(other => steps[other] === step);
        const gap = Math.min(58, 140 / together.length);
        const x = MIDDLE - 2 + gap * (together.indexOf(seat) - (together.length - 1) / 2);
        return goat(seat, x, foot - step * STEP, Math.min(1.15, gap / 38));
    });

    /** @type {(number: number, left: number, y: number) => Child} */
    const pile = (number, left, y) => [
        svg('circle', {cx: 42, cy: y, r: 22, fill: left ? HIGHLIGHT : PAPER, ...stroke(DARK, 2)}),
        caption(42, y, 24, number),
        svg('g', {}, range(left).map(i => svg('rect', {
            x: 72 + i * 6.2, y: y + 4, width: 4.4, height: 16, rx: 2, fill: '#d9a400',
        }))),
        caption(72, y - 10, 17, left ? `${left} left` : 'empty', {'text-anchor': 'start'}),
    ];

    /** @type {(counts: number[], y: number) => Child} */
    const holdings = (counts, y) => counts.map((count, seat) => {
        const x = MIDDLE + (seat - (counts.length - 1) / 2) * Math.min(56, 150 / counts.length);
        const isRoomy = counts.length <= 3;
        return svg('g', {opacity: count ? 1 : 0.35},
            isRoomy ? seatDisc(seat, x - 11, y, 10) : seatDisc(seat, x, y - 8, 9),
            isRoomy ? caption(x + 13, y, 18, count) : caption(x, y + 11, 15, count));
    });

    /**
     * The claim that is being considered, or else the one just made.
     * @param {Moment} moment
     */
    const claimShown = ({offer, frame: {event}}) =>
        /** @type {number[]} */ ((offer ? offer.draft.considered : event && event.action) || []);

    /** @type {(moment: Moment, index: number, foot: number) => Child} */
    const mountain = (moment, index, foot) => {
        const {number, steps} = moment.match.scene.mountains[index];
        const {goats, tokens, left} = moment.frame.state;
        const claims = claimShown(moment).filter(sum => sum === number).length;
        /** @param {number[][]} rows */
        const column = rows => rows.map(row => row[index]);
        return canvas(`Mountain ${number}`, [0, 0, WIDTH, foot + MEADOW + LEDGER],
            svg('rect', {width: WIDTH, height: foot, rx: 8, fill: claims ? '#fff0bd' : '#e1effa'}),
            caption(MIDDLE, 18, 20, claims ? `▲ ${claims}` : ''),
            rock(foot, steps),
            ledges(foot, steps),
            svg('rect', {y: foot, width: WIDTH, height: MEADOW - 6, fill: '#7fa46a'}),
            herd(column(goats), foot),
            pile(number, left[index], foot + MEADOW + 26),
            holdings(column(tokens), foot + MEADOW + 75));
    };

    /** @param {Moment} moment */
    const bonuses = ({match, frame: {state}}) => {
        /** @type {number[]} */
        const values = match.scene.bonuses;
        /** @type {number[][]} */
        const taken = state.bonuses;
        return html('span', {class: 'tray'}, 'Bonuses', values.map(value => {
            const seat = taken.findIndex(own => own.includes(value));
            return seat < 0 ? html('span', {class: 'chip'}, value) :
                seatBadge(seat, `${seatLetter(seat)} ${value}`);
        }));
    };

    /** @type {Drawing['board']} */
    const board = moment => {
        /** @type {{steps: number}[]} */
        const mountains = moment.match.scene.mountains;
        const foot = SKY + STEP * Math.max(...mountains.map(({steps}) => steps));
        const columns = mountains.length;
        const aspect = columns * WIDTH / (foot + MEADOW + LEDGER + 50);
        return [
            html('div', {class: 'strip'},
                diceTray(moment, 'dice', 4),
                html('span', {}, `Round ${moment.frame.state.round}`),
                bonuses(moment)),
            panels({aspect, columns, narrow: 3},
                range(columns).map(index => mountain(moment, index, foot))),
        ];
    };

    /** @type {Drawing['controls']} */
    const controls = offer => [
        remark(`You rolled ${offer.state.dice.join(', ')}. Choose the mountains to climb.`),
        [...offer.legal].sort((a, b) => b.length - a.length)
            .map(claim => choiceButton(offer, claim, claim.join(' · ') || 'Pass')),
    ];

    drawings.set('goats', {
        goal: 'Group the dice into sums to climb. A goat on a top takes a token worth its number.',
        board,
        controls,
        seat: ({frame: {state}}, seat) => {
            /** @type {number[]} */
            const tokens = state.tokens[seat];
            const held = counted(tokens.reduce((a, b) => a + b), 'token');
            const won = counted(state.bonuses[seat].length, 'bonus', 'bonuses');
            return {note: `${held}, ${won}`, score: state.scores[seat]};
        },
    });
}
