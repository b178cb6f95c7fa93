// A match on the screen: the board, the seats, the summary, and the person's moves if it plays.
'use strict';

/** @type {Draft} */
const BLANK_DRAFT = {considered: null, picked: [], filter: ''};

class MatchPanel {
    /**
     * @param {MatchFeed} feed
     * @param {AbortSignal} signal
     * @param {Session | null} player the person, if it has a seat here
     */
    constructor(feed, signal, player = null) {
        this.feed = feed;
        this.player = player;
        this.playback = new Playback(feed, signal);
        this.parts = {
            heading: html('h1', {class: 'match-heading'}),
            scores: html('ul', {class: 'scores', 'aria-hidden': 'true'}),
            board: html('div', {class: 'board'}),
            news: html('div', {class: 'news', role: 'status'}),
            controls: html('div', {class: 'controls'}),
            seats: html('ul', {class: 'seats', 'aria-label': 'Seats'}),
            moves: html('ol', {class: 'moves', 'aria-label': 'Latest moves'}),
            record: html('div', {class: 'record'}),
        };
        this.element = this.assemble(signal);
        this.keys = new ChoiceKeys(this.element);
        this.draft = BLANK_DRAFT;
        /** The turn that was last offered. */
        this.offeredTurn = 0;
        /**
         * What the board and the controls were last drawn from.
         * @type {unknown[]}
         */
        this.drawn = [];
        if (!player) // A player's keys choose moves.
            listenToKeys(this.playback, signal);
        watch(this.playback, signal, () => this.draw());
    }

    /** @param {AbortSignal} signal */
    assemble(signal) {
        const {heading, scores, board, news, controls, seats, moves, record} = this.parts;
        return html('div', {class: this.player ? 'panel playing' : 'panel'},
            heading,
            html('div', {class: 'prompt'}, news, controls),
            html('div', {class: 'table-top'},
                scores, board, playbackControls(this.playback, signal)),
            html('div', {class: 'side'}, seats, moves, record));
    }

    /**
     * The person's turn, once the picture has caught up with it.
     * @returns {Offer | null}
     */
    offer() {
        const {player, playback} = this;
        const turn = player && player.turn;
        if (!player || !turn || this.feed.turnAt(playback.index) < turn.turn - 1)
            return null;
        return {
            ...turn,
            seat: player.seat,
            draft: this.offeredTurn === turn.turn ? this.draft : BLANK_DRAFT,
            amend: changes => {
                this.draft = {...this.draft, ...changes};
                this.draw();
                if (changes.picked)
                    this.keys.begin();
            },
            take: action => player.act(turn.turn, action).then(() => this.feed.hurry()),
        };
    }

    /**
     * The state that the person was last told, by the frame that is shown.
     * @returns {Moment['own']}
     */
    own() {
        const {feed, player, playback} = this;
        const shown = playback.isOver ? Infinity : feed.turnAt(playback.index);
        const told = player && player.states.filter(({turn}) => turn <= shown).pop();
        return told ? {state: told.state, index: feed.indexOfTurn(told.turn)} : null;
    }

    /** @param {Offer | null} offer */
    news(offer) {
        const {player, playback} = this;
        const banner = resultBanner(playback);
        if (banner || !player || !player.isPlaying || this.feed.isComplete)
            return banner;
        if (offer)
            return html('p', {class: 'call mine'}, 'Your turn');
        if (player.turn && playback.mode === 'paused')
            return button('Your turn: back to the game', () => playback.follow());
        return html('p', {class: 'call'}, 'Waiting for the others');
    }

    /**
     * Clocks and notices change far more often than the position, which is costly to draw.
     * @param {Moment} moment
     */
    drawPosition(moment) {
        const {match, index, offer, own} = moment;
        const sources = [index, offer && offer.legal, offer && offer.draft, own && own.state];
        if (sources.every((source, i) => source === this.drawn[i]))
            return;
        this.drawn = sources;
        const drawing = drawingOf(match.game);
        update(this.parts.board, drawing.board(moment));
        update(this.parts.controls, offer && drawing.controls(offer, moment));
        this.keys.keepTabStop();
    }

    draw() {
        const {feed, playback, parts, player} = this;
        const {match, frames} = feed;
        const {index} = playback;
        const offer = this.offer();
        const result = playback.isOver ? feed.status.result : null;
        const moment = {match, frames, index, frame: frames[index], offer, own: this.own(), result};
        update(parts.heading, matchHeading(feed));
        update(parts.scores, scoreLines(moment));
        this.drawPosition(moment);
        update(parts.news, this.news(offer));
        update(parts.seats, match.players.map((_, seat) => seatCard(playback, moment, seat,
            player && player.seat === seat ? player : null)));
        update(parts.moves, latestMoves(playback));
        update(parts.record, recordLinks(feed));
        if (offer && offer.turn !== this.offeredTurn) {
            this.offeredTurn = offer.turn;
            this.draft = BLANK_DRAFT;
            this.keys.begin();
        }
    }
}
