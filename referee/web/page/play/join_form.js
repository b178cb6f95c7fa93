// The form that asks who the person is, and what and whom it wants to play.
'use strict';

/** The opponent's value that means no house bot. */
const PEOPLE = '';

/** @type {(label: string, control: HTMLElement, help?: string) => HTMLElement} */
function field(label, control, help = '') {
    return html('label', {class: 'field'}, html('span', {}, label), control,
        help && html('small', {}, help));
}

/** @type {(name: string, options: string[][]) => HTMLSelectElement} */
function menuOf(name, options) {
    return html('select', {name}, options.map(([value, text]) => html('option', {value}, text)));
}

/**
 * Its `id` keeps it apart from the form's own fields, whose names a game may use too.
 * @param {Setting} setting
 */
function settingControl({name, choices, least, most, step, default: usual}) {
    const words = typeof usual === 'boolean' ? ['true', 'false'] : choices;
    const kind = typeof usual === 'number' &&
        {type: 'number', min: least, max: most, step, required: true};
    const control = words ? menuOf(name, words.map(word => [word, word])) :
        html('input', {name, ...kind});
    control.id = `setting-${name}`;
    control.value = String(usual);
    return control;
}

/** @type {(setting: Setting, typed: string) => GameData} */
function settingValue({default: usual}, typed) {
    if (typeof usual === 'boolean')
        return typed === 'true';
    return typeof usual === 'number' ? Number(typed) : typed;
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function restore(control) {
    const kept = session.memory.form[control.id || control.name];
    if (kept !== undefined)
        control.value = kept;
}

/**
 * The fields that depend on the game, and the `join` that they make.
 * @param {Game} game
 */
function gameFields(game) {
    const asked = game.settings.filter(({least, most}) => least === undefined || least !== most);
    const controls = asked.map(settingControl);
    const opponent = menuOf('opponent', [
        ...game.house_bots.map(({name, help}) => [name, `${name}: ${help}`]),
        [PEOPLE, 'Another person'],
    ]);
    const seat = menuOf('seat', [['0', 'first'], ['1', 'second']]);
    const label = html('input', {name: 'table', maxlength: 64});
    const seatField = field('You move', seat);
    const tableField = field('Table', label, 'Optional. Agree on a word, to meet each other.');
    const showWhatApplies = () => {
        seatField.hidden = opponent.value === PEOPLE;
        tableField.hidden = !seatField.hidden;
    };
    if (session.memory.form.game === game.name)
        [...controls, opponent, seat, label].forEach(restore);
    opponent.onchange = showWhatApplies;
    showWhatApplies();
    const join = () => ({
        type: 'join',
        game: game.name,
        untimed: true,
        settings: Object.fromEntries(asked.map((setting, i) =>
            [setting.name, settingValue(setting, controls[i].value)])),
        ...opponent.value === PEOPLE ? {table: label.value.trim() || null} :
            {against: [opponent.value], seat: Number(seat.value)},
    });
    const settings = asked.map(({name, help}, i) =>
        field(spaced(name), controls[i], help === name ? '' : help));
    const fields = [
        remark(drawingOf(game.name).goal),
        html('div', {class: 'fields'}, field('Against', opponent), seatField, tableField),
        html('div', {class: 'fields'}, settings),
    ];
    return {fields, join};
}

class JoinForm {
    /** @param {AbortSignal} signal */
    constructor(signal) {
        const {tournament} = overview.now;
        const games = tournament ? [overview.game(tournament.game)] : overview.now.games;
        this.name = html('input', {name: 'name', required: true, maxlength: 64,
            autocomplete: 'username', autocapitalize: 'off', value: session.memory.name});
        this.password = html('input', {name: 'password', type: 'password',
            autocomplete: 'current-password'});
        const game = menuOf('game', games.map(({name, title}) => [name, title]));
        game.selectedIndex = Math.max(0, games.findIndex(
            ({name}) => name === session.memory.form.game));
        const details = html('div', {hidden: tournament !== null}); // Its terms are fixed.
        let chosen = gameFields(overview.game(game.value));
        game.onchange = () => {
            chosen = gameFields(overview.game(game.value));
            details.replaceChildren(...chosen.fields);
        };
        details.append(...chosen.fields);
        this.element = html('form', {class: 'card'},
            html('h2', {}, 'Take a seat'),
            this.identity(signal),
            html('div', {class: 'fields'}, field('Game', game)),
            details,
            tournament && html('p', {}, 'In a tournament you are on the same clock as the bots.'),
            html('button', {class: 'primary'}, tournament ? 'Play on the clock' : 'Play'));
        this.element.onsubmit = event => {
            event.preventDefault();
            const asked = [game, ...details.querySelectorAll('select'),
                ...details.querySelectorAll('input')];
            const form = Object.fromEntries(asked.map(one => [one.id || one.name, one.value]));
            session.remember({form});
            this.submit(chosen.join());
        };
    }

    /**
     * Who is signed in, or else the fields to sign in with.
     * @param {AbortSignal} signal
     */
    identity(signal) {
        const {play} = overview.now;
        const fields = html('div', {class: 'fields'},
            field('Your name', this.name),
            play && play.roster && field('Password', this.password, 'The host gives it out.'));
        const signedIn = html('p', {class: 'signed-in'});
        watch(session, signal, () => {
            fields.hidden = session.isSignedIn;
            signedIn.hidden = !session.isSignedIn;
            update(signedIn, 'Signed in as ', html('b', {}, nameOf(session.memory.name)), ' ',
                button('Sign out', () => session.signOut()));
        });
        return [fields, signedIn];
    }

    /** @param {Message} join */
    submit(join) {
        if (!session.isSignedIn) {
            if (!this.name.reportValidity())
                return;
            session.signIn(this.name.value.trim(), this.password.value);
            this.password.value = '';
        }
        session.join(join);
    }
}
