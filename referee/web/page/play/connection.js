// One connection to the line protocol: lines come as Server-Sent Events, and go as POSTs.
'use strict';

const EVENT_PREFIX = 'data: ';

class Connection {
    /**
     * @param {(message: Message) => void} onMessage
     * @param {(error?: unknown) => void} onLoss called once, unless `close` came first
     */
    constructor(onMessage, onLoss) {
        this.onMessage = onMessage;
        this.onLoss = onLoss;
        this.isClosed = false;
        this.path = '';
        /** Each POST waits for the one before, since requests may overtake each other. */
        this.queue = this.open().catch(error => this.lose(error));
    }

    async open() {
        const {channel} = await post('/api/channels', {});
        this.path = `/api/channels/${channel}`;
        this.listen().catch(error => this.lose(error));
    }

    /** A lasting stream would hold one of the six connections that all tabs share. */
    async listen() {
        while (!this.isClosed) {
            const patience = new AbortController();
            setTimeout(() => patience.abort(), PATIENCE_MS);
            const response = await fetch(pageRelative(`${this.path}?brief=1`),
                {signal: patience.signal});
            if (!response.ok)
                throw new Error('the channel is closed');
            for (const line of (await response.text()).split('\n')) {
                if (line.startsWith(EVENT_PREFIX) && !this.isClosed)
                    this.onMessage(JSON.parse(line.slice(EVENT_PREFIX.length)));
            }
        }
    }

    /** @param {Message} message */
    send(message) {
        this.queue = this.queue
            .then(() => this.isClosed ? null : post(this.path, message))
            .catch(error => this.lose(error));
        return this.queue;
    }

    /**
     * Arrives even if the tab is closing.
     * @param {Message} message
     */
    sendLast(message) {
        const body = new Blob([JSON.stringify(message)], {type: 'application/json'});
        navigator.sendBeacon(pageRelative(this.path), body);
        this.lose();
    }

    close() {
        this.isClosed = true;
    }

    /** @param {unknown} [error] */
    lose(error) {
        if (this.isClosed)
            return;
        this.close();
        this.onLoss(error);
    }
}
