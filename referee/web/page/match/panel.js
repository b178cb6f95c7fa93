// A match on the screen: the board, the seats, the summary, and the person's moves if it plays.
'use strict';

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
        /** @type {GameData} */
        this.considered = null;
        /** The turn for which the choices last took the focus. */
        this.offeredTurn = 0;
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
            considered: this.offeredTurn === turn.turn ? this.considered : null,
            consider: action => {
                this.considered = action;
                this.draw();
            },
            take: action => player.act(turn.turn, action).then(() => this.feed.hurry()),
        };
    }

    /** @param {Offer | null} offer */
    news(offer) {
        const {player, playback} = this;
        const banner = resultBanner(playback);
        if (banner || !player || this.feed.isComplete)
            return banner;
        if (offer)
            return html('p', {class: 'call mine'}, 'Your turn');
        if (player.turn && playback.mode === 'paused')
            return button('Your turn: back to the game', () => playback.follow());
        return html('p', {class: 'call'}, 'Waiting for the others');
    }

    draw() {
        const {feed, playback, parts, player} = this;
        const {match, frames} = feed;
        const offer = this.offer();
        const moment = {match, frames, index: playback.index, frame: frames[playback.index], offer};
        const drawing = drawingOf(match.game);
        update(parts.heading, matchHeading(feed));
        update(parts.scores, scoreLines(moment));
        update(parts.board, drawing.board(moment));
        update(parts.news, this.news(offer));
        update(parts.controls, offer && drawing.controls(offer, moment));
        update(parts.seats, match.players.map((_, seat) => seatCard(playback, moment, seat,
            player && player.seat === seat ? player : null)));
        update(parts.moves, latestMoves(playback));
        update(parts.record, recordLinks(feed));
        this.keys.keepTabStop();
        if (offer && offer.turn !== this.offeredTurn) {
            this.offeredTurn = offer.turn;
            this.considered = null;
            this.keys.begin();
        }
    }
}
