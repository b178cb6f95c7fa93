// Numbers, names and outcomes, as people read them.
'use strict';

/** @type {(number: number, decimals?: number) => string} */
function figure(number, decimals = 0) {
    const rounded = Number(number.toFixed(decimals)) || 0; // not −0
    return rounded.toLocaleString('en', {maximumFractionDigits: decimals}).replace('-', '−');
}

/** @type {(count: number, one: string, many?: string) => string} */
function counted(count, one, many = `${one}s`) {
    return `${figure(count)} ${count === 1 ? one : many}`;
}

/** @param {number} ms */
function duration(ms) {
    return ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000, 1)} s`;
}

/** @param {number} mb */
function megabytes(mb) {
    return `${figure(mb, 1)} MB`;
}

/** @param {number} bytes */
function sizeOf(bytes) {
    const units = ['bytes', 'KB', 'MB', 'GB', 'TB'];
    const power = clamp(Math.floor(Math.log2(bytes) / 10), 0, units.length - 1);
    return `${figure(bytes / 1024 ** power, 1)} ${units[power]}`;
}

/** @type {(time: number | string, more?: Intl.DateTimeFormatOptions) => string} */
function dateOf(time, more = {}) {
    return new Date(time).toLocaleString([], {
        month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', ...more,
    });
}

/** @param {string} identifier such as `max_rounds` or `turn-limit` */
function spaced(identifier) {
    return identifier.replace(/[-_]/g, ' ');
}

/**
 * Isolated, so that a name written from right to left does not reorder its neighbours.
 * @param {string} name
 */
function nameOf(name) {
    return html('bdi', {class: 'name'}, name);
}

/** @type {(names: string[], between?: string) => Child} */
function nameList(names, between = ', ') {
    return names.map((name, i) => [i > 0 && between, nameOf(name)]);
}

/** @param {string[]} players */
function lineUp(players) {
    return nameList(players, players.length === 2 ? ' v ' : ', ');
}

/** @param {{counts: boolean | null}} match */
function countingNote({counts}) {
    return counts === false && html('small', {class: 'uncounted'}, 'Not in the standings');
}

/**
 * The settings that are one number or word and differ from their defaults.
 * @type {(game: Game, settings: GameData) => string}
 */
function variantOf(game, settings) {
    const unusual = game.settings.filter(({name, default: usual}) => settings[name] !== usual);
    const words = unusual.map(({name}) => `${spaced(name)} ${settings[name]}`);
    return [game.title, ...words].join(', ');
}
