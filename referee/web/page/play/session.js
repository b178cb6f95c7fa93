// The person at this tab, as a client of the line protocol. It outlives views, and reloads.
'use strict';

const RECONNECT_AFTER_MS = 1000;
const STORAGE_KEY = 'referee-visitor';

/** Errors after which the session is not ours to take up again. */
const FINAL_ERRORS = [
    'unknown-session', 'replaced', 'dropped', 'tournament-over', 'shutting-down',
];

/**
 * @typedef {object} Memory what a reload keeps. The password is never among it.
 * @property {string} name
 * @property {string | null} session null unless the person is signed in
 * @property {'idle' | 'joining' | 'waiting' | 'seated' | 'done'} phase
 * @property {Message | null} join
 * @property {string} match
 * @property {number} seat
 * @property {string} cause why it forfeited, which only its own connection is told
 * @property {Record<string, string>} form what was last asked for, by the fields' names
 */

/** @returns {Memory} */
function recall() {
    const blank = {
        name: '', session: null, phase: 'idle', join: null, match: '', seat: 0, cause: '', form: {},
    };
    try {
        return {...blank, ...JSON.parse(sessionStorage.getItem(STORAGE_KEY) || '{}')};
    } catch {
        return /** @type {Memory} */ (blank);
    }
}

class Session extends Watchable {
    constructor() {
        super();
        this.memory = recall();
        /** @type {Connection | null} */
        this.connection = null;
        this.isWelcome = false;
        /** @type {Turn | null} */
        this.turn = null;
        /**
         * Each state that this seat was told, and the turn after which it held. Only these show
         * what spectators may not see.
         * @type {{turn: number, state: GameData}[]}
         */
        this.states = [];
        this.problem = '';
        addEventListener('pagehide', () => {
            if (this.connection && this.memory.phase === 'waiting')
                this.connection.sendLast({type: 'leave'});
        });
    }

    get seat() {
        return this.memory.seat;
    }

    get cause() {
        return this.memory.cause;
    }

    get isSignedIn() {
        return this.memory.session !== null;
    }

    get isPlaying() {
        return this.memory.phase === 'seated';
    }

    get hasMatch() {
        return this.isPlaying || this.memory.phase === 'done';
    }

    /** @param {Partial<Memory>} changes */
    remember(changes) {
        Object.assign(this.memory, changes);
        try {
            sessionStorage.setItem(STORAGE_KEY, JSON.stringify(this.memory));
        } catch {
            // Without storage, play goes on but does not survive a reload.
        }
        this.changed();
    }

    /** @param {Message} message */
    async send(message) {
        if (this.connection)
            await this.connection.send(message);
    }

    /** @param {object} credentials */
    connect(credentials) {
        this.disconnect();
        this.connection = new Connection(
            message => this.receive(message), error => this.lost(error));
        this.send({type: 'hello', protocol: 1, yields: true, ...credentials});
    }

    disconnect() {
        if (this.connection)
            this.connection.close();
        this.connection = null;
        this.isWelcome = false;
        this.turn = null;
    }

    resume() {
        if (this.memory.session && !this.connection)
            this.connect({session: this.memory.session});
    }

    /** @param {unknown} error */
    lost(error) {
        this.disconnect();
        if (this.isSignedIn) {
            setTimeout(() => this.resume(), RECONNECT_AFTER_MS);
            this.changed();
        } else {
            this.signOut(error instanceof Refusal ? error.message : 'the connection was lost');
        }
    }

    /** @type {(name: string, password: string) => void} */
    signIn(name, password) {
        this.connect(password ? {name, password} : {name});
        this.remember({name});
    }

    /** A result stays on the screen. */
    signOut(problem = '') {
        this.disconnect();
        this.problem = problem;
        this.remember({session: null, phase: this.memory.phase === 'done' ? 'done' : 'idle'});
    }

    /** Before the `welcome`, it is only noted. */
    join(join = this.memory.join) {
        this.problem = '';
        if (join && this.isWelcome)
            this.send(join);
        this.remember({join, phase: 'joining'});
    }

    /** The connection stays, so a `start` that is on its way is still played. */
    leaveQueue() {
        this.send({type: 'leave'});
        this.remember({phase: 'idle'});
    }

    /** @type {(turn: number, action: GameData) => Promise<void>} */
    act(turn, action) {
        this.turn = null;
        setTimeout(() => this.changed()); // Drawing waits until the action is on its way.
        return this.send({type: 'action', match: this.memory.match, turn, action});
    }

    /** @param {Message} message */
    receive(message) {
        /** @type {Map<string, () => void>} */
        const handlers = new Map(Object.entries({
            welcome: () => this.welcomed(message),
            waiting: () => this.remember({phase: 'waiting'}),
            start: () => this.seated(message),
            turn: () => this.offered(/** @type {any} */ (message)),
            end: () => this.finished(message),
            error: () => this.refused(message),
            ping: () => this.send({type: 'pong'}),
        }));
        const handle = handlers.get(message.type);
        if (handle)
            handle();
    }

    /**
     * A hang-up leaves the queue, so a resumed person joins again.
     * @param {Message} welcome
     */
    welcomed({name, session: id}) {
        const {phase, join} = this.memory;
        this.isWelcome = true;
        if (join && (phase === 'joining' || phase === 'waiting'))
            this.send(join);
        this.remember({name, session: id});
    }

    /** @param {Message} start */
    seated({match, seat, events, state}) {
        this.states = [{turn: events.length > 0 ? events[events.length - 1].turn : 0, state}];
        this.send({type: 'ready'});
        this.remember({phase: 'seated', match, seat, cause: ''});
    }

    /** @param {Turn} turn */
    offered(turn) {
        this.turn = turn;
        this.states.push({turn: turn.turn - 1, state: turn.state});
        this.changed();
    }

    /**
     * A resumed session is told its last `end` again.
     * @param {Message} end
     */
    finished({match, state, result}) {
        this.turn = null;
        if (match !== this.memory.match)
            return;
        this.states.push({turn: Infinity, state});
        const cause = result.seats[this.seat].detail || '';
        this.remember(this.isPlaying ? {phase: 'done', cause} : {});
    }

    /**
     * It need not wait for the others to finish.
     * @param {string} cause
     */
    forfeited(cause) {
        this.turn = null;
        this.send({type: 'leave'});
        this.remember({phase: 'done', cause});
    }

    /** @param {Message} error */
    refused({code, message}) {
        const {phase} = this.memory;
        if (code === 'already-joined')
            return;
        if (!this.isWelcome || FINAL_ERRORS.includes(code)) {
            const isNothingLost = phase === 'idle' || phase === 'done';
            this.signOut(isNothingLost ? '' : message);
        } else if (phase === 'seated') {
            this.forfeited(message);
        } else {
            this.problem = message;
            this.remember({phase: 'idle'});
        }
    }
}

const session = new Session();
