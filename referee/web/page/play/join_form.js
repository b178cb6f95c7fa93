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

/** @param {Setting} setting */
function settingControl({name, choices, least, most, default: usual}) {
    const control = choices ? menuOf(name, choices.map(choice => [choice, choice])) :
        html('input', {name, type: 'number', min: least, max: most, required: true});
    control.value = String(usual);
    return control;
}

/**
 * The fields that depend on the game, and the `join` that they make.
 * @param {Game} game
 */
function gameFields(game) {
    const controls = game.settings.map(settingControl);
    const opponent = menuOf('opponent', [
        ...game.house_bots.map(({name, help}) => [name, `${name}: ${help}`]),
        [PEOPLE, 'Another person'],
    ]);
    const seat = menuOf('seat', [['0', 'first'], ['1', 'second']]);
    const label = html('input', {name: 'table', maxlength: 64});
    const seatField = field('You move', seat);
    const tableField = field('Table', label, 'Optional. Agree on a word, to meet each other.');
    tableField.hidden = true;
    opponent.onchange = () => {
        seatField.hidden = opponent.value === PEOPLE;
        tableField.hidden = !seatField.hidden;
    };
    const join = () => ({
        type: 'join',
        game: game.name,
        untimed: true,
        settings: Object.fromEntries(controls.map(({name, type, value}) =>
            [name, type === 'number' ? Number(value) : value])),
        ...opponent.value === PEOPLE ? {table: label.value.trim() || null} :
            {against: [opponent.value], seat: Number(seat.value)},
    });
    const settings = game.settings.map(({name, help}, i) => field(spaced(name), controls[i], help));
    const fields = [
        remark(drawingOf(game.name).goal),
        html('div', {class: 'fields'}, field('Against', opponent), seatField, tableField),
        html('div', {class: 'fields'}, settings),
    ];
    return {fields, join};
}

class JoinForm {
    constructor() {
        const {play, tournament} = overview.now;
        const games = tournament ? [overview.game(tournament.game)] : overview.now.games;
        this.name = html('input', {name: 'name', required: true, maxlength: 64,
            autocomplete: 'username', autocapitalize: 'off', value: session.memory.name});
        this.password = html('input', {name: 'password', type: 'password',
            autocomplete: 'current-password'});
        const game = menuOf('game', games.map(({name, title}) => [name, title]));
        const details = html('div', {hidden: tournament !== null}); // Its terms are fixed.
        let chosen = gameFields(games[0]);
        game.onchange = () => {
            chosen = gameFields(overview.game(game.value));
            details.replaceChildren(...chosen.fields);
        };
        details.append(...chosen.fields);
        this.element = html('form', {class: 'card'},
            html('h2', {}, 'Take a seat'),
            html('div', {class: 'fields'},
                field('Your name', this.name),
                play && play.roster && field('Password', this.password, 'The host gives it out.'),
                field('Game', game)),
            details,
            html('button', {class: 'primary'}, 'Play'));
        this.element.onsubmit = event => {
            event.preventDefault();
            this.submit(chosen.join());
        };
    }

    /** @param {Message} join */
    submit(join) {
        if (this.name.reportValidity())
            session.join(this.name.value.trim(), this.password.value, join);
    }
}
