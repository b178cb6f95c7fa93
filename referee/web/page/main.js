// Opens the view that the address names, and keeps the masthead current.
'use strict';

/** @type {{name: string, label: string, view: View, isOffered: () => boolean}[]} */
const VIEWS = [
    {name: 'live', label: 'Live', view: liveView, isOffered: () => !embedded},
    {name: 'standings', label: 'Standings', view: standingsView,
        isOffered: () => !embedded || overview.now.standings.length > 0},
    {name: 'matches', label: 'Matches', view: matchesView, isOffered: () => true},
    {name: 'match', label: '', view: matchView, isOffered: () => true},
    {name: 'play', label: 'Play', view: playView, isOffered: () => overview.now.play !== null},
    {name: 'bots', label: 'Bots', view: botsView, isOffered: () => overview.now.play !== null},
];

/** @type {AbortController | null} */
let currentView = null;

function route() {
    const hash = location.hash || (embedded ? embedded.start : '');
    const offered = VIEWS.filter(({isOffered}) => isOffered());
    const [name, ...words] = hash.split('/').slice(1);
    return {offered, words, chosen: offered.find(entry => entry.name === name) || offered[0]};
}

function drawMasthead() {
    const {offered, chosen} = route();
    const title = overview.now.title || 'referee';
    const isCalled = session.turn !== null;
    document.title = isCalled ? `Your turn · ${title}` : title;
    update(byId('title'), title);
    update(byId('navigation'), offered.filter(({label}) => label).map(({name, label}) =>
        html('a', {href: address(name), 'aria-current': name === chosen.name && 'page'},
            name === 'play' && isCalled && chosen.name !== name ? 'Your turn' : label)));
}

function drawTrouble() {
    const {paused} = overview.now || {};
    const trouble = !overview.isReachable ? 'The referee does not answer. Trying again…' :
        paused ? `Play is paused: ${paused}.` : '';
    byId('trouble').hidden = !trouble;
    update(byId('trouble'), trouble);
}

async function openView() {
    const {chosen, words} = route();
    const root = html('div', {class: `view view-${chosen.name}`});
    if (currentView)
        currentView.abort();
    currentView = new AbortController();
    byId('view').replaceChildren(root);
    drawMasthead();
    try {
        await chosen.view(root, words.map(decodeURIComponent), currentView.signal);
    } catch (error) {
        root.replaceChildren(failure('This cannot be shown', error));
    }
}

function begin() {
    window.addEventListener('hashchange', () => {
        openView();
        byId('view').focus({preventScroll: true});
        scrollTo(0, 0);
    });
    session.addEventListener('change', drawMasthead);
    if (overview.now.play)
        session.resume();
    openView();
}

overview.addEventListener('change', () => {
    drawTrouble();
    if (currentView)
        drawMasthead();
    else if (overview.now)
        begin();
});
overview.poll();
