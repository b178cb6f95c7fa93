// One match's frames, fetched page by page and kept up to date while it is live.
'use strict';

const FRAMES_EVERY_MS = 500;
const FRAMES_AT_ONCE = 500;

/** @type {(one: Frame, other: Frame) => boolean} */
function isSameFrame(one, other) {
    return isSame([one.event, one.state], [other.event, other.state]);
}

class MatchFeed extends Watchable {
    /**
     * Resolves once the first page is in.
     * @type {(id: string, signal: AbortSignal) => Promise<MatchFeed>}
     */
    static async open(id, signal) {
        const feed = new MatchFeed(await get(matchPath(id)));
        await feed.fetchMore();
        feed.keepUp(signal);
        return feed;
    }

    /** @param {Match} match */
    constructor(match) {
        super();
        this.match = match;
        /** @type {Frame[]} */
        this.frames = [];
        /**
         * For each frame, the wall time that each seat has used.
         * @type {number[][]}
         */
        this.clocks = [];
        /**
         * By seat.
         * @type {Map<number, {index: number, verdict: string}>}
         */
        this.forfeits = new Map();
        /** @type {FramePage} */
        this.status = {total: 0, frames: [], open: null, usage: [], result: null,
            summary: null, counts: null, seed: null};
        /**
         * Why no more will come, though the match was not over.
         * @type {Refusal | null}
         */
        this.loss = null;
        this.isWanted = false;
        this.wake = () => {};
    }

    get last() {
        return this.frames.length - 1;
    }

    get isBehind() {
        return this.frames.length < this.status.total;
    }

    get isComplete() {
        return this.loss !== null || (this.status.result !== null && !this.isBehind);
    }

    /** @param {number} index */
    turnAt(index) {
        const {event} = this.frames[index];
        return event ? event.turn : 0;
    }

    /**
     * The last frame of that turn, or the last there is.
     * @param {number} turn
     */
    indexOfTurn(turn) {
        const next = this.frames.findIndex((_, index) => this.turnAt(index) > turn);
        return next < 0 ? this.last : Math.max(0, next - 1);
    }

    /** Asks at once, when it is known that something has happened. */
    hurry() {
        this.isWanted = true;
        this.wake();
    }

    /** @param {Frame} frame */
    add(frame) {
        const clocks = [...this.clocks[this.last] || this.match.players.map(() => 0)];
        const {event} = frame;
        if (event)
            clocks[event.seat] += frame.ms || 0;
        if (event && event.forfeit)
            this.forfeits.set(event.seat, {index: this.frames.length, verdict: event.forfeit});
        this.clocks.push(clocks);
        this.frames.push(frame);
    }

    /**
     * A tournament plays a match that was cut short again, under the same id. So after a rest
     * the last frame is fetched again, to see that the new ones follow from it.
     */
    async fetchMore() {
        const path = `${matchPath(this.match.match)}/frames`;
        const known = this.isBehind ? [] : this.frames.slice(-1);
        const from = this.frames.length - known.length;
        const page = await getPage(path, 'frames', from, FRAMES_AT_ONCE);
        if (page.total < this.frames.length || known.some(one => !isSameFrame(one, page.frames[0])))
            throw new Refusal('it was cut short, and has begun again');
        this.status = page;
        this.status.frames.slice(known.length).forEach(frame => this.add(frame));
    }

    rest() {
        return new Promise(resolve => {
            this.wake = () => resolve(null);
            setTimeout(this.wake, FRAMES_EVERY_MS);
        });
    }

    /** @param {AbortSignal} signal */
    async keepUp(signal) {
        while (!this.isComplete && !signal.aborted) {
            if (!this.isBehind && !this.isWanted)
                await this.rest();
            this.isWanted = false;
            try {
                await this.fetchMore();
            } catch (error) {
                if (error instanceof Refusal)
                    this.loss = error;
                else
                    await this.rest();
            }
            this.changed();
        }
        // The host can still void it.
        if (!this.loss && !signal.aborted)
            overview.watchResults(signal, () => this.fetchMore().then(() => this.changed()));
    }
}
