// Chooses the match for a screen that nobody attends: one that is moving, or else the latest.
'use strict';

const RESULT_LINGERS_MS = 6000;
const PAUSE_LASTS_MS = 20000;
const IDLE_AFTER_MS = 30000;

class Projector {
    /**
     * @param {HTMLElement} element
     * @param {AbortSignal} signal
     */
    constructor(element, signal) {
        this.element = element;
        /** @type {string | null} */
        this.latest = null;
        /** @type {string | null} */
        this.shown = null;
        /** @type {Playback | null} */
        this.playback = null;
        this.wasLive = false;
        /**
         * When each live match reached its turn.
         * @type {Map<string, number>}
         */
        this.reachedAt = new Map();
        /** When the picture last moved, or was stopped. */
        this.steppedAt = 0;
        this.current = new AbortController();
        signal.addEventListener('abort', () => this.current.abort());
    }

    /** The live matches that are not idle, oldest first. */
    findMoving() {
        const {live} = overview.now;
        const turns = live.map(({match, turn}) => `${match}/${turn}`);
        const times = turns.map(turn => this.reachedAt.get(turn) || Date.now());
        this.reachedAt = new Map(turns.map((turn, i) => [turn, times[i]]));
        return live.filter((_, i) => Date.now() - times[i] < IDLE_AFTER_MS).map(one => one.match);
    }

    /**
     * A replay gives way to a live match at once. Any other is seen to its end, unless it idles.
     * @param {string[]} moving
     */
    mayChange(moving) {
        const {playback} = this;
        if (!playback)
            return this.shown === null;
        if (!this.wasLive && moving.length > 0)
            return true;
        const patience = playback.isOver ? RESULT_LINGERS_MS : IDLE_AFTER_MS;
        return Date.now() - this.steppedAt > patience;
    }

    consider() {
        const {playback} = this;
        const isPaused = playback && playback.mode === 'paused' && !playback.isOver;
        if (playback && isPaused && Date.now() - this.steppedAt > PAUSE_LASTS_MS)
            this.play(playback);
        const moving = this.findMoving();
        const next = moving[0] || this.latest;
        const isLost = playback !== null && playback.feed.loss !== null;
        if (next !== null && (next !== this.shown || isLost) && this.mayChange(moving)) {
            this.wasLive = moving.length > 0;
            this.show(next).catch(() => {
                this.shown = null;
            });
        }
    }

    /** @param {Playback} playback */
    play(playback) {
        this.steppedAt = Date.now();
        if (playback.feed.status.result) // Bots can finish between two requests.
            playback.replay();
        else
            playback.follow();
    }

    /** @param {string} id */
    async show(id) {
        this.current.abort();
        this.current = new AbortController();
        this.shown = id;
        this.playback = null;
        const {signal} = this.current;
        const feed = await MatchFeed.open(id, signal);
        if (signal.aborted)
            return;
        const {element, playback} = new MatchPanel(feed, signal);
        this.element.replaceChildren(element);
        this.playback = playback;
        let picture = '';
        watch(playback, signal, () => {
            const now = [playback.index, playback.mode, playback.isOver].join();
            if (now !== picture)
                this.steppedAt = Date.now();
            picture = now;
        });
        this.play(playback);
    }
}
