// The buttons, the slider and the keys that move through a match.
'use strict';

const ICONS = {
    first: 'M3 3h2v10H3zM13 3v10L6 8z',
    back: 'M11 2l1.5 1.5L8 8l4.5 4.5L11 14 5 8z',
    play: 'M4 2l10 6-10 6z',
    pause: 'M3 2h4v12H3zM9 2h4v12H9z',
    forward: 'M5 2L3.5 3.5 8 8l-4.5 4.5L5 14l6-6z',
    last: 'M11 3h2v10h-2zM3 3v10l7-5z',
};

/** @type {(icon: string, label: string, onclick: () => void, kind?: string) => HTMLElement} */
function iconButton(icon, label, onclick, kind = '') {
    const picture = svg('svg', {viewBox: '0 0 16 16'}, svg('path', {d: icon}));
    return button(picture, onclick, {class: `icon ${kind}`, 'aria-label': label, title: label});
}

/** @type {(playback: Playback) => Record<string, () => void>} */
function playbackKeys(playback) {
    return {
        'Home': () => playback.seek(0),
        'ArrowLeft': () => playback.seek(playback.index - 1),
        ' ': () => playback.toggle(),
        'ArrowRight': () => playback.seek(playback.index + 1),
        'End': () => playback.follow(),
    };
}

/** @param {Playback} playback */
function playbackButtons(playback) {
    const keys = playbackKeys(playback);
    const isPaused = playback.mode === 'paused';
    return [
        iconButton(ICONS.first, 'To the start', keys.Home),
        iconButton(ICONS.back, 'One turn back', keys.ArrowLeft),
        iconButton(isPaused ? ICONS.play : ICONS.pause, isPaused ? 'Play' : 'Pause', keys[' '],
            'primary'),
        iconButton(ICONS.forward, 'One turn on', keys.ArrowRight),
        iconButton(ICONS.last, 'To the latest turn', keys.End),
    ];
}

/** @type {(playback: Playback, signal: AbortSignal) => void} */
function listenToKeys(playback, signal) {
    const keys = playbackKeys(playback);
    document.addEventListener('keydown', event => {
        const target = /** @type {Element} */ (event.target);
        const owners = event.key === ' ' ? 'button, select, summary' : 'input, select, .scroller';
        const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
        if (isTaken || !(event.key in keys) || target.matches(owners))
            return;
        event.preventDefault();
        keys[event.key]();
    }, {signal});
}

/** @param {Playback} playback */
function speedMenu(playback) {
    const menu = html('select', {'aria-label': 'Turns a second', title: 'Turns a second'},
        SPEEDS.map(value => html('option', {value}, `${value}/s`)));
    menu.onchange = () => {
        playback.turnsPerSecond = Number(menu.value);
    };
    return menu;
}

/** @type {(playback: Playback, signal: AbortSignal) => HTMLElement} */
function playbackControls(playback, signal) {
    const {feed} = playback;
    const buttons = html('span', {class: 'buttons'});
    const slider = html('input', {type: 'range', min: 0, 'aria-label': 'Turn'});
    const link = html('a', {class: 'turn-link', title: 'A link to this turn'});
    const speed = speedMenu(playback);
    slider.oninput = () => playback.seek(slider.valueAsNumber);
    watch(playback, signal, () => {
        const turn = feed.turnAt(playback.index);
        update(buttons, playbackButtons(playback));
        slider.max = String(feed.last);
        slider.value = String(playback.index);
        speed.value = String(playback.turnsPerSecond);
        link.href = address('match', feed.match.match, turn);
        update(link, `Turn ${figure(turn)} of ${figure(feed.turnAt(feed.last))}`);
    });
    return html('div', {class: 'playback'}, buttons, slider, link, speed);
}
