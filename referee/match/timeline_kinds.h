/* The two ways in which a timeline reaches its game's rules. Private to this folder. */
#pragma once

#include "referee/match/timeline.h"

/* Each function but the first two is behind the one of that name in timeline.h. */
struct timeline_kind {
    size_t size; /* of the struct that begins with the timeline */
    void (*begin)(struct timeline *timeline);
    void (*release)(struct timeline *timeline); /* optional */
    void (*open_at_random)(struct timeline *timeline, unsigned turns, uint64_t seed);
    bool (*open_turn)(struct timeline *timeline);
    bool (*read_action)(const struct timeline *timeline, const json_t *action, game_move *move,
                        struct error *err);
    void (*play)(struct timeline *timeline, game_move move);
    /* The seats' forfeits are noted already. With `is_a_turn` it is the seat to move alone. */
    void (*drop)(struct timeline *timeline, uint32_t seats, bool is_a_turn);
    /* Optional: narrows a view that has all the events. */
    void (*narrow)(const struct timeline *timeline, unsigned seat,
                   struct server_message_view *view);
};

extern const struct timeline_kind built_in_timeline;
extern const struct timeline_kind asked_timeline;

/* Each leaves the event's object open. */
void timeline_begin_event(struct buffer *events, uint32_t turn, unsigned seat);
void timeline_begin_forfeit(const struct timeline *timeline, unsigned seat, struct buffer *events);

/* Has a new asked timeline begin with a record's first `count` events. It keeps references. */
void asked_timeline_repeat(struct timeline *timeline, const json_t *events, size_t count,
                           const json_t *hidden_actions);
/* The number of legal actions in the open turn. */
size_t asked_timeline_count_legal(const struct timeline *timeline);
