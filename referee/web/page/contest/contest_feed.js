// Keeping up with a contest, and asking it to do things.
'use strict';

const CONTEST_EVERY_MS = 5000;

/** @typedef {Record<string, string | number>} Query */

/** @type {(path: string, query: Query) => string} */
function withQuery(path, query) {
    const pairs = Object.entries(query).filter(([, value]) => value !== '')
        .map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
    return `${path}?${pairs.join('&')}`;
}

/** The contest's terms, and who is signed in. `now` is null where there is no contest. */
class ContestFeed extends Watchable {
    constructor() {
        super();
        /** @type {Contest} */
        this.now = /** @type {any} */ (null);
        this.asked = 0;
    }

    get you() {
        return this.now && this.now.you;
    }

    get isStaff() {
        return this.you !== null && this.you.staff;
    }

    get takesUploads() {
        return !this.now.closed || this.isStaff;
    }

    /** An answer from before a sign-in must not undo it. */
    async refresh() {
        const number = ++this.asked;
        const answer = await request('/api/contest').catch(() => null);
        if (answer && number === this.asked) {
            this.now = answer;
            this.changed();
        }
    }

    async poll() {
        await this.refresh();
        setTimeout(() => this.poll(), this.now ? CONTEST_EVERY_MS : OVERVIEW_EVERY_MS);
    }
}

const contest = new ContestFeed();

/**
 * What only a team or staff may read, kept current.
 * @template T
 */
class PrivateFeed extends Watchable {
    /**
     * @param {string} path
     * @param {T} first
     * @param {(now: T) => boolean} isBusy whether it is about to change
     * @param {AbortSignal} signal
     */
    constructor(path, first, isBusy, signal) {
        super();
        this.path = path;
        this.now = first;
        this.asked = 0;
        this.askedAt = Date.now();
        this.isAsking = false;
        overview.addEventListener('change', () => {
            const isDue = isBusy(this.now) || Date.now() - this.askedAt > CONTEST_EVERY_MS;
            if (isDue && !this.isAsking)
                this.refresh();
        }, {signal});
    }

    async refresh() {
        const number = ++this.asked;
        this.askedAt = Date.now();
        this.isAsking = true;
        const answer = await request(this.path).catch(() => null);
        if (number !== this.asked)
            return;
        this.isAsking = false;
        if (answer) {
            this.now = answer;
            this.changed();
        }
    }
}

/** Does one thing at a time, and says how it went. */
class StatusLine {
    constructor() {
        this.element = html('div', {class: 'status', role: 'status'});
        this.isBusy = false;
    }

    /**
     * `work` gives what to say once it is done.
     * @type {(refused: string, work: () => Promise<Child | void>) => Promise<void>}
     */
    async attempt(refused, work) {
        if (this.isBusy)
            return;
        this.isBusy = true;
        update(this.element, remark('Sending…'));
        try {
            const news = await work();
            update(this.element, news ? html('p', {}, news) : null);
        } catch (error) {
            update(this.element, failure(refused, error));
        }
        this.isBusy = false;
        await contest.refresh(); // The session may have begun or ended.
    }
}

/** @type {(path: string, query?: Query) => Promise<any>} */
function postQuery(path, query = {}) {
    return request(withQuery(path, query), {method: 'POST'});
}

/** @type {(onSubmit: () => void, ...children: Child[]) => HTMLFormElement} */
function formOf(onSubmit, ...children) {
    /** @param {Event} event */
    const onsubmit = event => {
        event.preventDefault();
        onSubmit();
    };
    return html('form', {onsubmit}, children);
}
