// Small pieces that several views share.
'use strict';

/**
 * The address of a view: `address('match', id, 7)`.
 * @param {(string | number)[]} words
 */
function address(...words) {
    return `#/${words.map(encodeURIComponent).join('/')}`;
}

/** @type {(title: Child, ...children: Child[]) => HTMLElement} */
function card(title, ...children) {
    return html('section', {class: 'card'}, html('h2', {}, title), children);
}

/** @param {Child[]} children */
function remark(...children) {
    return html('p', {class: 'remark'}, children);
}

/** @type {(label: Child, onclick: () => void, attributes?: Attributes) => HTMLButtonElement} */
function button(label, onclick, attributes = {}) {
    return html('button', {type: 'button', onclick, ...attributes}, label);
}

/**
 * A line may break between the words, but not at a flag's hyphens.
 * @param {string} text
 */
function command(text) {
    const whole = {style: 'display: inline-block'};
    return html('pre', {}, text.split(' ').map((word, i) =>
        [i > 0 && ' ', html('span', whole, word)]));
}

/**
 * A bar that is filled to `share`, from 0 to 1. The figure beside it is what gets read aloud.
 * @param {number} share
 */
function bar(share) {
    const style = `--share: ${clamp(share, 0, 1)}`;
    return html('span', {class: 'bar', style, 'aria-hidden': 'true'});
}

/**
 * A table that scrolls sideways by itself where the screen is narrow.
 * @type {(kind: string, label: string, headings: Child, rows: Child) => HTMLElement}
 */
function table(kind, label, headings, rows) {
    return html('div', {class: 'scroller', tabindex: 0, role: 'region', 'aria-label': label},
        html('table', {class: kind},
            html('thead', {}, html('tr', {}, headings)),
            html('tbody', {}, rows)));
}

/** @type {(from: number, size: number, total: number, go: (from: number) => void) => Child} */
function pager(from, size, total, go) {
    const end = Math.min(from + size, total);
    return total > size && html('p', {class: 'pager'},
        button('Previous', () => go(Math.max(0, from - size)), {disabled: from === 0}),
        html('span', {}, `${figure(from + 1)} to ${figure(end)} of ${figure(total)}`),
        button('Next', () => go(end), {disabled: end === total}));
}

/** @type {(what: string, error: unknown) => HTMLElement} */
function failure(what, error) {
    const isAnswer = error instanceof Refusal || error instanceof Setback;
    const cause = isAnswer ? error.message : 'the referee does not answer';
    return html('p', {class: 'trouble', role: 'alert'}, `${what}: ${cause}.`);
}
