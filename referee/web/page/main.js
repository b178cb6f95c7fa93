// Opens the view that the address names, and keeps the masthead current.
'use strict';

/** @type {{name: string, label: string, view: View, isOffered: () => boolean}[]} */
const VIEWS = [
    {name: 'staff', label: 'Staff', view: staffView, isOffered: () => contest.isStaff},
    {name: 'team', get label() { return teamLabel(); }, view: teamView,
        isOffered: () => contest.now !== null},
    {name: 'live', label: 'Live', view: liveView, isOffered: () => !embedded},
    {name: 'rounds', label: 'Rounds', view: roundsView, isOffered: () => isFormat('swiss')},
    {name: 'rounds', label: 'Bracket', view: roundsView, isOffered: () => isFormat('knockout')},
    {name: 'present', label: '', view: presentView, isOffered: () => isFormat('knockout')},
    {name: 'standings', label: 'Standings', view: standingsView,
        isOffered: () => !embedded || overview.now.standings.length > 0},
    {name: 'matches', label: 'Matches', view: matchesView, isOffered: () => true},
    {name: 'match', label: '', view: matchView, isOffered: () => true},
    {name: 'play', label: 'Play', view: playView, isOffered: mayPlay},
    {name: 'bots', label: 'Bots', view: botsView, isOffered: () => overview.now.play !== null},
];

/** @type {AbortController | null} */
let currentView = null;

/** A referee that seats nobody more still lets its players finish. */
function mayPlay() {
    return overview.now.play !== null || (!embedded && session.hasMatch);
}

function route() {
    const hash = location.hash || (embedded ? embedded.start : '');
    const offered = VIEWS.filter(({isOffered}) => isOffered());
    const [name, ...words] = hash.split('/').slice(1);
    return {offered, words, chosen: offered.find(entry => entry.name === name) || offered[0]};
}

function drawMasthead() {
    const {offered, chosen} = route();
    const title = contest.now ? `${contest.now.title} contest` : overview.now.title || 'referee';
    const isCalled = session.turn !== null;
    document.title = isCalled ? `Your turn · ${title}` : title;
    update(byId('title'), title);
    update(byId('navigation'), offered.filter(({label}) => label).map(({name, label}) =>
        html('a', {href: address(name), 'aria-current': name === chosen.name && 'page'},
            name === 'play' && isCalled && chosen.name !== name ? 'Your turn' : label)));
}

function currentTrouble() {
    const {phase, paused} = overview.now || {};
    if (phase === 'stopped')
        return 'The referee has been stopped. These are its last results.';
    if (!overview.isReachable && phase === 'finished')
        return 'The tournament is over, and the referee has closed. These are the final results.';
    if (!overview.isReachable)
        return 'The referee does not answer. Trying again…';
    if (contest.now && contest.now.paused)
        return 'Staff have paused the games. Uploads are still checked.';
    return paused ? `Play is paused: ${paused}.` : '';
}

function drawTrouble() {
    const trouble = currentTrouble();
    byId('trouble').hidden = !trouble;
    update(byId('trouble'), trouble);
}

/**
 * A view that fails is tried again with each overview, as the referee may be starting again.
 * @type {(view: View, root: HTMLElement, words: string[], signal: AbortSignal) => Promise<void>}
 */
async function fillView(view, root, words, signal) {
    const notice = root.firstChild;
    try {
        await view(root, words.map(decodeURIComponent), signal);
        if (notice)
            notice.remove();
    } catch (error) {
        update(root, failure('This cannot be shown', error));
        overview.addEventListener('change', () => fillView(view, root, words, signal),
            {signal, once: true});
    }
}

function openView() {
    const {chosen, words} = route();
    const root = html('div', {class: `view view-${chosen.name}`});
    if (currentView)
        currentView.abort();
    currentView = new AbortController();
    byId('view').replaceChildren(root);
    drawMasthead();
    fillView(chosen.view, root, words, currentView.signal);
}

function changeView() {
    openView();
    byId('view').focus({preventScroll: true});
    scrollTo(0, 0);
}

function begin() {
    window.addEventListener('hashchange', changeView);
    session.addEventListener('change', drawMasthead);
    // Whichever view is open, so that the final results can still be seen once the referee is gone.
    overview.watchResults(new AbortController().signal, async () => {
        if (overview.hasEnded)
            await getResults();
    });
    if (mayPlay())
        session.resume();
    openView();
}

/** What one person was shown must not stay on the screen for the next. */
function followContest() {
    let shownTo = '';
    contest.addEventListener('change', () => {
        const you = JSON.stringify(contest.you);
        drawTrouble();
        if (!currentView)
            begin();
        else if (you !== shownTo)
            changeView();
        shownTo = you;
    });
    contest.poll();
}

overview.addEventListener('change', () => {
    drawTrouble();
    if (currentView)
        drawMasthead();
    else if (overview.now && (embedded || !overview.now.contest))
        begin();
    else if (overview.now && contest.asked === 0)
        followContest();
});
overview.poll();
