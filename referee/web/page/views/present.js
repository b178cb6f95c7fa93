// A knockout as slides, `#/present/N`: the bracket, each game of a table, the bracket again.
// No result is shown before its replay has ended.
'use strict';

/** Clickers send one or another of these. */
const SLIDE_KEYS = new Map([
    ['PageDown', 1], ['ArrowRight', 1], ['ArrowDown', 1],
    ['PageUp', -1], ['ArrowLeft', -1], ['ArrowUp', -1],
]);

/** @type {(rounds: Round[]) => Slide[]} */
function slidesOf(rounds) {
    const tables = rounds.flatMap(round => round.tables.map(pairing => ({round, pairing})));
    const played = tables.filter(({pairing}) => pairing.finished && pairing.matches.length > 0);
    const told = tables.map(({pairing}) => pairing).filter(({entries}) => entries.length === 1);
    const slides = [];
    for (const {round, pairing} of played) {
        const before = {told: [...told], next: pairing};
        slides.push(before,
            ...pairing.matches.map((_, game) => ({...before, replay: {round, pairing, game}})));
        told.push(pairing);
    }
    return [...slides, {told, next: null}];
}

/**
 * A table as the audience knows it: without its result, or even its entries.
 * @type {(pairing: Pairing, earlier: Pairing[], slide: Slide) => Child}
 */
function boxSoFar(pairing, earlier, {told, next}) {
    const untold = earlier.filter(source => !told.includes(source));
    const known = pairing.entries.filter(({name}) => !untold.some(one => isSeatedAt(one, name)));
    if (told.includes(pairing) && known.length === pairing.entries.length)
        return pairingBox(pairing);
    return html('div', {class: pairing === next ? 'pairing next' : 'pairing'},
        html('ul', {},
            known.map(entry => entryLine(entry, false, false)),
            range(pairing.entries.length - known.length).map(() =>
                html('li', {class: 'remark'}, 'To be decided'))),
        remark(pairing === next && 'Next'));
}

/** @type {(id: string, game: number) => Promise<Child>} */
async function earlierGame(id, game) {
    const {summary} = await getPage(`${matchPath(id)}/frames`, 'frames', 0, 0);
    return html('li', {}, html('small', {}, `Game ${game + 1}`), summary);
}

/** @type {(root: HTMLElement, replay: Replay, signal: AbortSignal) => Promise<Playback>} */
async function presentGame(root, {round, pairing: {matches}, game}, signal) {
    const [feed, earlier] = await Promise.all([
        MatchFeed.open(matches[game], signal),
        Promise.all(matches.slice(0, game).map(earlierGame)),
    ]);
    const {element, parts, playback} = new MatchPanel(feed, signal);
    if (game > 0)
        parts.seats.after(html('ol', {class: 'card earlier-games'}, earlier.reverse()));
    root.append(html('h1', {}, `${round.title}, game ${game + 1}`), element);
    playback.replay();
    return playback;
}

/** @type {View} */
async function presentView(root, [word], signal) {
    const knockout = await getRounds();
    const rounds = inBracketOrder(knockout.rounds);
    const slides = slidesOf(rounds);
    const index = clamp(parseInt(word) || 0, 0, slides.length - 1);
    const slide = slides[index];
    /** @type {Playback | null} */
    let playback = null;
    /** @param {number} by */
    const step = by => {
        if (by > 0 && playback && !playback.isOver)
            playback.seekTurn(Infinity);
        else if (slides[index + by])
            location.replace(address('present', index + by));
    };
    // Before the panel's own keys, which leave alone what is taken.
    document.addEventListener('keydown', event => {
        const by = SLIDE_KEYS.get(event.key);
        if (!by || event.altKey || event.ctrlKey || event.metaKey)
            return;
        event.preventDefault();
        if (!event.repeat && root.hasChildNodes())
            step(by);
    }, {signal});
    if (slide.replay) {
        playback = await presentGame(root, slide.replay, signal);
    } else {
        root.append(html('div', {}, !slide.next && championBanner(knockout),
            bracket(rounds, (pairing, earlier) => boxSoFar(pairing, earlier, slide))));
    }
    root.append(html('p', {class: 'pager'},
        button('Back', () => step(-1), {disabled: index === 0}),
        button('Next', () => step(1), {disabled: !slide.next, title: '→ or Page Down'})));
}
