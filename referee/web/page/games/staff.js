// Any game that has no drawing of its own, such as one that staff wrote: its board if it describes
// one, its state, and a list of the actions that are not made on the board.
'use strict';

const FILTER_FROM_ACTIONS = 25;
const MOST_ACTIONS_LISTED = 60;

/**
 * A JSON value on one line, without the quotes and braces.
 * @type {(value: GameData, isInner?: boolean) => string}
 */
function inWords(value, isInner = false) {
    if (value === null)
        return '–';
    if (typeof value !== 'object')
        return String(value).trim() ? String(value) : JSON.stringify(value);
    const parts = Object.entries(value).map(([key, item]) =>
        (Array.isArray(value) ? '' : `${key} `) + inWords(item, true));
    return isInner || parts.length === 0 ? `(${parts.join(', ')})` : parts.join(', ');
}

/**
 * A list of lists has a line for each.
 * @param {[string, GameData][]} fields
 */
function stateList(fields) {
    return html('dl', {class: 'state'}, fields.map(([name, value]) => {
        const isNested = Array.isArray(value) && value.some(one => one && typeof one === 'object');
        /** @type {GameData[]} */
        const lines = isNested ? value : [value];
        return html('div', {}, html('dt', {}, spaced(name)),
            lines.map(line => html('dd', {}, inWords(line))));
    }));
}

/**
 * What the person was told and spectators were not. It is told only when it is to move.
 * @param {Moment} moment
 */
function ownFields({own, frames, index}) {
    const fields = own ? Object.entries(own.state)
        .filter(([name, value]) => !isSame(value, frames[own.index].state[name])) : [];
    const {event} = frames[own ? own.index : 0];
    const when = event ? `after turn ${figure(event.turn)}` : 'at the start';
    return html('div', {class: 'own'}, own && fields.length > 0 && [
        html('h2', {}, 'Only you see',
            own.index < index && html('small', {}, ` (as it was ${when})`)),
        stateList(fields),
    ]);
}

/**
 * The actions whose words hold what was typed, the closest first. Punctuation does not count.
 * @type {(actions: GameData[], typed: string) => GameData[]}
 */
function actionsMatching(actions, typed) {
    /** @param {string} text */
    const bare = text => text.toLowerCase().replace(/[\s,:"()[\]{}]+/g, ' ').trim();
    const wanted = bare(typed);
    return !wanted ? actions : actions.map(action => ({action, words: bare(inWords(action))}))
        .filter(({words}) => words.includes(wanted))
        .sort((a, b) => a.words.length - b.words.length).map(({action}) => action);
}

/** @type {(offer: Offer, actions: GameData[]) => Child} */
function actionList(offer, actions) {
    const {filter} = offer.draft;
    const matching = actionsMatching(actions, filter);
    const listed = matching.slice(0, MOST_ACTIONS_LISTED);
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({target}) => offer.amend({filter: target.value});
    return [
        actions.length >= FILTER_FROM_ACTIONS && [
            html('input', {type: 'search', value: filter, oninput, autocapitalize: 'off',
                'aria-label': 'Filter the moves', placeholder: 'Type part of a move'}),
            remark(`${figure(listed.length)} of ${counted(actions.length, 'move')} shown.`),
        ],
        html('div', {class: 'actions'}, listed.map(action =>
            button(inWords(action), () => offer.take(action), {class: 'choice'}))),
    ];
}

/** @type {Drawing} */
const STAFF_DRAWING = {
    goal: '',
    board: moment => {
        const {state, scene: {board}} = moment.frame;
        const fields = stateList(Object.entries(state));
        return [
            ownFields(moment),
            board ? [
                gridPicture(moment, board),
                html('details', {}, html('summary', {}, 'State'), fields),
            ] : fields,
        ];
    },
    controls: (offer, {frame}) => {
        const {picked} = offer.draft;
        const candidates = candidatesOf(offer, frame.scene.board);
        const whole = candidates.filter(({cells}) => cells.length === picked.length);
        const click = `Click ${picked.length > 0 ? 'the next' : 'a marked'} cell`;
        const hint = whole.length === candidates.length ? 'Choose a move.' :
            click + (whole.length > 0 ? ', or choose a move.' : '.');
        const startAgain = () => offer.amend({picked: [], filter: ''});
        return [
            remark(hint),
            actionList(offer, whole.map(({action}) => action)),
            picked.length > 0 && button('Start again', startAgain, {class: 'choice'}),
        ];
    },
    seat: ({result}, seat) => ({
        note: '', score: result && result.reason !== 'void' ? result.seats[seat].score : undefined,
    }),
};
