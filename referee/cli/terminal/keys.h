/* Waiting for the person at the keyboard. */
#pragma once

enum {
    KEYS_ENDED = -1,
};

/* The next byte of standard input, at once on a terminal. KEYS_ENDED at its end, or on a signal. */
int keys_read(void);
