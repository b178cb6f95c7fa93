// Which frame of a feed is shown, and how that moves on with time.
'use strict';

const FOLLOW_STEP_MS = 450;
const FOLLOW_MOST_BEHIND = 5;

class Playback extends Watchable {
    /**
     * @param {MatchFeed} feed
     * @param {AbortSignal} signal
     */
    constructor(feed, signal) {
        super();
        this.feed = feed;
        this.index = 0;
        /** @type {'paused' | 'playing' | 'following'} */
        this.mode = 'paused';
        this.turnsPerSecond = 2;
        /**
         * A turn to go to, whose frame may not have come yet.
         * @type {number | null}
         */
        this.wantedTurn = null;
        this.timer = 0;
        feed.addEventListener('change', () => this.takeNewFrames(), {signal});
        signal.addEventListener('abort', () => clearTimeout(this.timer));
    }

    get isAtEnd() {
        return this.index === this.feed.last;
    }

    /** @type {(index: number, mode: Playback['mode']) => void} */
    show(index, mode) {
        clearTimeout(this.timer);
        this.timer = 0;
        this.wantedTurn = null;
        this.index = clamp(index, 0, this.feed.last);
        this.mode = this.isAtEnd && this.feed.isComplete ? 'paused' : mode;
        if (this.mode !== 'paused') {
            const ms = mode === 'playing' ? 1000 / this.turnsPerSecond : FOLLOW_STEP_MS;
            this.timer = setTimeout(() => this.advance(), ms);
        }
        this.changed();
    }

    /** @param {number} index */
    seek(index) {
        this.show(index, 'paused');
    }

    /** @param {number} turn */
    seekTurn(turn) {
        this.seek(this.feed.indexOfTurn(turn));
        this.wantedTurn = this.isAtEnd && this.feed.isBehind ? turn : null;
    }

    follow() {
        this.show(this.feed.last, 'following');
    }

    toggle() {
        if (this.mode !== 'paused')
            this.seek(this.index);
        else
            this.show(this.isAtEnd && this.feed.isComplete ? 0 : this.index, 'playing');
    }

    advance() {
        this.timer = 0;
        if (this.isAtEnd)
            this.waitForMore();
        else if (this.mode === 'playing')
            this.show(this.index + 1, 'playing');
        else
            this.show(Math.max(this.index + 1, this.feed.last - FOLLOW_MOST_BEHIND), 'following');
    }

    waitForMore() {
        if (this.feed.isComplete)
            this.mode = 'paused';
        else if (!this.feed.isBehind)
            this.mode = 'following';
        this.changed();
    }

    takeNewFrames() {
        if (this.wantedTurn !== null)
            this.seekTurn(this.wantedTurn);
        else if (this.mode === 'following' && matchMedia('(prefers-reduced-motion)').matches)
            this.follow();
        else if (this.mode !== 'paused' && !this.timer)
            this.advance();
        else
            this.changed();
    }
}
