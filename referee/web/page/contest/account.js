// Signing in and out, and the strip that says who is here and when uploads end.
'use strict';

/** @type {(name: string, password: string) => Promise<void>} */
async function signIn(name, password) {
    const bytes = new TextEncoder().encode(`${name}:${password}`);
    const headers = {Authorization: `Basic ${btoa(String.fromCharCode(...bytes))}`};
    await request('/api/session', {method: 'POST', headers});
}

function signInCard() {
    const name = html('input', {name: 'name', required: true, autocomplete: 'username',
        autocapitalize: 'off'});
    const password = html('input', {name: 'password', type: 'password', required: true,
        autocomplete: 'current-password'});
    const status = new StatusLine();
    const submit = () =>
        status.attempt('Not signed in', () => signIn(name.value.trim(), password.value));
    return card('Sign in', formOf(submit,
        remark('Use your own name, not your team\'s, and the password that staff gave you.'),
        html('div', {class: 'fields'}, field('Your name', name), field('Password', password)),
        html('button', {class: 'primary'}, 'Sign in')), status.element);
}

/** @param {number} seconds */
function timeLeft(seconds) {
    const minutes = Math.floor(seconds / 60);
    const hours = Math.floor(minutes / 60);
    if (hours >= 48)
        return counted(Math.floor(hours / 24), 'day');
    if (minutes >= 120)
        return counted(hours, 'hour');
    return minutes > 0 ? counted(minutes, 'minute') : 'less than a minute';
}

/**
 * By the referee's clock, which is the one that counts.
 * @param {Contest} terms
 */
function closingNote({closes, closed, now}) {
    if (closes === null)
        return 'Uploads are open.';
    const when = dateOf(closes * 1000, {weekday: 'short', timeZoneName: 'short'});
    return closed ? html('b', {}, `Uploads closed on ${when}.`) :
        ['Uploads close in ', html('b', {}, timeLeft(closes - now)), `, on ${when}.`];
}

/** @param {AbortSignal} signal */
function contestStrip(signal) {
    const {you} = contest;
    const terms = html('p');
    const status = new StatusLine();
    const signOut = () => status.attempt('Not signed out', async () => {
        await postQuery('/api/session/end');
        history.replaceState(null, '', address('team'));
    });
    watch(contest, signal, () => update(terms, closingNote(contest.now)));
    return html('section', {class: 'card contest-strip'}, terms,
        you && html('p', {}, 'Signed in as ', html('b', {}, nameOf(you.name)), ' ',
            button('Sign out', signOut)),
        status.element);
}
