// One connection to the line protocol: lines come as Server-Sent Events, and go as POSTs.
'use strict';

class Connection {
    /**
     * @param {(message: Message) => void} onMessage
     * @param {(error?: unknown) => void} onLoss called once, unless `close` came first
     */
    constructor(onMessage, onLoss) {
        this.onLoss = onLoss;
        this.isClosed = false;
        this.path = '';
        /** @type {EventSource | null} */
        this.stream = null;
        /** Each POST waits for the one before, since requests may overtake each other. */
        this.queue = this.open(onMessage).catch(error => this.lose(error));
    }

    /** @param {(message: Message) => void} onMessage */
    async open(onMessage) {
        const {channel} = await post('/api/channels', {});
        if (this.isClosed)
            return;
        this.path = `/api/channels/${channel}`;
        this.stream = new EventSource(this.path);
        this.stream.onmessage = event => onMessage(JSON.parse(event.data));
        this.stream.onerror = () => this.lose();
    }

    /** @param {Message} message */
    send(message) {
        this.queue = this.queue
            .then(() => this.isClosed ? null : post(this.path, message))
            .catch(error => this.lose(error));
        return this.queue;
    }

    close() {
        this.isClosed = true;
        if (this.stream)
            this.stream.close();
    }

    /** @param {unknown} [error] */
    lose(error) {
        if (this.isClosed)
            return;
        this.close();
        this.onLoss(error);
    }
}
