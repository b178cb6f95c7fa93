/* A seat is a line stream and a meter. A table does not know what is behind it. */
#pragma once

#include "common/base/budget.h"
#include "common/base/lines.h"
#include "referee/match/match.h"

struct seat;
struct table;

/* None of these may call back into the table. Those marked optional are NULL without a meter. */
struct seat_kind {
    void (*send)(struct seat *seat, enum match_message_type type, struct span line);
    /* Optional: the last reading. */
    struct usage (*usage)(struct seat *seat);
    /* Optional: a reading now. True if that shows a fault. */
    bool (*inspect)(struct seat *seat, struct fault *fault);
    /* Optional: all the time so far in which it could not work. See hosted_bot_hindered_ns. */
    int64_t (*hindered_ns)(struct seat *seat, bool is_thinking);
    /* Optional: appends what may have led to its fault. */
    void (*explain)(struct seat *seat, enum verdict verdict, const char *detail,
                    struct buffer *out);
    /* What the record says of it, as JSON fields. */
    void (*describe)(struct seat *seat, struct buffer *out);
    /* The match is over. True if the seat is gone now; if not, it will call table_seat_left. */
    bool (*release)(struct seat *seat);
};

/* Embedded in whatever fills the seat. The table sets `table` and `index`. */
struct seat {
    const struct seat_kind *kind;
    struct table *table;
    unsigned index;
};
