// The things that a person clicks to move, and how the keyboard reaches them.
'use strict';

/** @type {Record<string, number[]>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/**
 * Attributes that make a shape a choice. `ChoiceKeys` gives one of them a tab stop.
 * @type {(label: string, onclick: () => void) => Attributes}
 */
function choiceAttributes(label, onclick) {
    return {class: 'choice', role: 'button', tabindex: -1, 'aria-label': label, onclick};
}

/** @type {(offer: Offer, action: GameData, label: string) => Attributes} */
function choiceShape(offer, action, label) {
    return choiceAttributes(label, () => offer.take(action));
}

/** @type {(offer: Offer, action: GameData, ...label: Child[]) => HTMLElement} */
function choiceButton(offer, action, ...label) {
    const enter = () => offer.amend({considered: action});
    const leave = () => offer.amend({considered: null});
    return button(label, () => offer.take(action), {
        class: 'choice', onfocus: enter, onpointerenter: enter, onpointerleave: leave,
    });
}

/** @param {Element} element */
function middleOf(element) {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}

/**
 * The element for whose offset from `origin` the cost is least, if that is finite.
 * @type {(all: HTMLElement[], origin: number[], cost: (dx: number, dy: number) => number)
 *     => HTMLElement | undefined}
 */
function cheapest(all, [x, y], cost) {
    const costs = all.map(middleOf).map(([x2, y2]) => cost(x2 - x, y2 - y));
    const least = Math.min(...costs);
    return least < Infinity ? all[costs.indexOf(least)] : undefined;
}

/** Arrows move between the choices under `root`, by where they are on the screen. */
class ChoiceKeys {
    /** @param {HTMLElement} root */
    constructor(root) {
        this.root = root;
        /**
         * Where the focus last was, so that the next turn begins there.
         * @type {number[] | null}
         */
        this.place = null;
        root.addEventListener('keydown', event => this.press(event));
        root.addEventListener('click', event => {
            // The second half of a double click would land on the next turn's choice.
            const {detail, target} = event;
            if (detail > 1 && target instanceof Element && target.closest('.choice'))
                event.stopPropagation();
        }, {capture: true});
        root.addEventListener('focusin', ({target}) => {
            if (target instanceof Element && target.matches('.choice'))
                this.place = middleOf(target);
        });
    }

    /** @type {(selector?: string) => HTMLElement[]} */
    all(selector = '.choice') {
        return Array.from(this.root.querySelectorAll(selector));
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const {target, key} = event;
        if (!(target instanceof Element) || !target.matches('.choice') || event.altKey)
            return;
        if (key in ARROWS)
            this.step(target, ARROWS[key]);
        else if (key !== 'Enter' && key !== ' ')
            return;
        else if (!event.repeat)
            target.dispatchEvent(new MouseEvent('click'));
        event.preventDefault();
    }

    /** @type {(from: Element, direction: number[]) => void} */
    step(from, [right, down]) {
        const next = cheapest(this.all(), middleOf(from), (dx, dy) => {
            const along = dx * right + dy * down;
            return along > 1 ? along + 3 * Math.abs(dx * down + dy * right) : Infinity;
        });
        if (next)
            next.focus();
    }

    /** After a redrawing: the board is one tab stop, however many choices it has. */
    keepTabStop() {
        const [first] = this.all('svg .choice');
        if (first)
            first.tabIndex = 0;
    }

    /** Takes the focus for new choices, unless the person has put it on another control. */
    begin() {
        const focused = document.activeElement;
        if (focused && focused.matches('a, button:not(.choice), input, select'))
            return;
        const nearest = cheapest(this.all(), this.place || middleOf(this.root), Math.hypot);
        if (nearest)
            nearest.focus({preventScroll: true});
    }
}
