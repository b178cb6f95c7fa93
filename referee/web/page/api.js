// The referee's answers: from its server, or embedded in a page that was opened from disk.
'use strict';

const OVERVIEW_EVERY_MS = 1000;
const PATIENCE_MS = 15000;

/** @type {{start: string, answers: Record<string, any>} | null} */
const embedded = byId('embedded') && JSON.parse(byId('embedded').textContent || '');

/** The referee answered, and said no. Asking again will not help. */
class Refusal extends Error {}

/** The referee answered that it cannot do that just now. */
class Setback extends Error {}

/**
 * Behind a proxy, the page may lie below the root.
 * @param {string} path
 */
function pageRelative(path) {
    return `.${path}`;
}

/** @type {(path: string, options?: RequestInit, patienceMs?: number) => Promise<any>} */
async function request(path, options = {}, patienceMs = PATIENCE_MS) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), patienceMs);
    try {
        const response = await fetch(pageRelative(path), {...options, signal: patience.signal});
        const answer = await response.json();
        if (response.ok)
            return answer;
        const mayPass = response.status === 429 || response.status >= 500;
        throw mayPass ? new Setback(answer.error) : new Refusal(answer.error);
    } finally {
        clearTimeout(timer);
    }
}

/**
 * What the referee has answered since play ended. It may soon be gone.
 * @type {Map<string, any>}
 */
const lastAnswers = new Map();

/** @type {(path: string) => Promise<any>} */
async function ask(path) {
    try {
        const answer = await request(path);
        if (overview.hasEnded)
            lastAnswers.set(path, answer);
        return answer;
    } catch (error) {
        if (error instanceof Refusal || !lastAnswers.has(path))
            throw error;
        return lastAnswers.get(path);
    }
}

/** @type {(path: string) => Promise<any>} */
async function get(path) {
    if (!embedded)
        return ask(path);
    if (!canGet(path))
        throw new Refusal('this file does not include it');
    return embedded.answers[path];
}

/** @param {string} path */
function canGet(path) {
    return !embedded || path in embedded.answers;
}

/**
 * Gets part of a paged answer, whose items are under `key`.
 * @type {(path: string, key: string, from: number, limit: number) => Promise<any>}
 */
async function getPage(path, key, from, limit) {
    if (!embedded)
        return ask(`${path}?from=${from}&limit=${limit}`);
    const whole = await get(path);
    return {...whole, from, [key]: whole[key].slice(from, from + limit)};
}

/** @type {(path: string, body: object) => Promise<any>} */
function post(path, body) {
    const headers = {'Content-Type': 'application/json'};
    return request(path, {method: 'POST', headers, body: JSON.stringify(body)});
}

/** @param {string} id */
function matchPath(id) {
    return `/api/matches/${encodeURIComponent(id)}`;
}

/** @param {number} ms */
function sleep(ms) {
    return new Promise(resolve => setTimeout(resolve, ms));
}

/** The latest overview. No view is opened before there is one. */
class OverviewFeed extends Watchable {
    constructor() {
        super();
        /** @type {Overview} */
        this.now = /** @type {any} */ (null);
        this.isReachable = true;
    }

    get hasEnded() {
        return this.now !== null && ['finished', 'stopped'].includes(this.now.phase);
    }

    async refresh() {
        try {
            this.now = await (embedded ? get : request)('/api/overview');
            if (!this.hasEnded)
                lastAnswers.clear();
            this.isReachable = true;
        } catch {
            this.isReachable = false;
        }
        this.changed();
    }

    async poll() {
        await this.refresh();
        if (!embedded)
            setTimeout(() => this.poll(), OVERVIEW_EVERY_MS);
    }

    /** @type {(name: string) => Game} */
    game(name) {
        const known = this.now.games.find(game => game.name === name);
        return known || {name, title: name, settings: [], house_bots: []};
    }

    /**
     * Runs `load` now and whenever the results or the phase have changed, but never twice at once.
     * After a failure it tries again with the next overview.
     * @type {(signal: AbortSignal, load: () => Promise<void>) => void}
     */
    watchResults(signal, load) {
        let loaded = '';
        let isLoading = false;
        watch(this, signal, async () => {
            const edition = `${this.now.revision} ${this.now.phase}`;
            if (isLoading || edition === loaded)
                return;
            isLoading = true;
            loaded = await load().then(() => edition, () => '');
            isLoading = false;
        });
    }
}

const overview = new OverviewFeed();
