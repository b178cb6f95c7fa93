// Which frame of a feed is shown, and how that moves on with time.
'use strict';

const FOLLOW_STEP_MS = 450;
const FOLLOW_MOST_BEHIND = 5;
/** In turns a second. */
const SPEEDS = [1, 2, 5, 10, 20, 60, 200, 500];
const MOST_DRAWINGS_A_SECOND = 20;
const REPLAY_MOST_SECONDS = 40;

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
        /** Whether following shows every move as it comes, without a pause for the eye. */
        this.isHurried = false;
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

    get isOver() {
        return this.isAtEnd && this.feed.isComplete;
    }

    /** How many frames a step of playing moves on. */
    get stride() {
        return Math.ceil(this.turnsPerSecond / MOST_DRAWINGS_A_SECOND);
    }

    /** @type {(index: number, mode: Playback['mode']) => void} */
    show(index, mode) {
        clearTimeout(this.timer);
        this.timer = 0;
        this.wantedTurn = null;
        this.index = clamp(index, 0, this.feed.last);
        this.mode = this.isOver ? 'paused' : mode;
        if (this.mode !== 'paused') {
            const playingMs = 1000 * this.stride / this.turnsPerSecond;
            const ms = mode === 'playing' ? playingMs : FOLLOW_STEP_MS;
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
            this.show(this.isOver ? 0 : this.index, 'playing');
    }

    /** Plays on, fast enough for an audience to sit through the whole match. */
    replay() {
        const needed = Math.max(2, this.feed.status.total / REPLAY_MOST_SECONDS);
        this.turnsPerSecond = SPEEDS.find(speed => speed >= needed) || Math.max(...SPEEDS);
        this.show(this.index, 'playing');
    }

    advance() {
        this.timer = 0;
        if (this.isAtEnd)
            this.waitForMore();
        else if (this.mode === 'playing')
            this.show(this.index + this.stride, 'playing');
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
        const isPaced = !this.isHurried && !matchMedia('(prefers-reduced-motion)').matches;
        if (this.wantedTurn !== null)
            this.seekTurn(this.wantedTurn);
        else if (this.mode === 'following' && !isPaced)
            this.follow();
        else if (this.mode !== 'paused' && !this.timer)
            this.advance();
        else
            this.changed();
    }
}
