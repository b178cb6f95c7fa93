/* Shows a match to a person as text, event by event, live or from a record. */
#pragma once

#include "common/base/cli.h"
#include "referee/match/replay.h"

struct viewer_config {
    bool quiet;
    bool boards;
    bool unicode;
    int64_t delay_ms;
    bool keeps_text; /* nothing is printed: the caller takes it from `text` */
};

/* For a struct viewer_config. */
extern const struct cli_option viewer_options[];

/* It follows the events with a state of its own, so it can draw the position after any of them. */
struct viewer {
    struct viewer_config config;
    const struct game *game;
    void *state;
    struct string_list names; /* safe to print */
    struct buffer text;
    struct text_style style;
    size_t offset; /* into a live timeline's events */
};

/* It must not move afterwards. `setup` is as for timeline_first_state. */
void viewer_open(struct viewer *viewer, const struct viewer_config *config, const struct game *game,
                 const struct settings *settings, const char *seed, const json_t *setup,
                 const char *const *names);
/* For a record that holds, with the names that `result` gives. */
void viewer_open_record(struct viewer *viewer, const struct viewer_config *config,
                        const struct recorded *record, const struct result *result);
void viewer_close(struct viewer *viewer);

/* The game, its settings and who sits where. */
void viewer_show_heading(struct viewer *viewer, const struct settings *settings);
/* Follows the event without showing it. */
void viewer_follow(struct viewer *viewer, const json_t *event);
void viewer_show_event(struct viewer *viewer, const json_t *event);
void viewer_show_position(struct viewer *viewer);
/* The final position and the result. */
void viewer_show_result(struct viewer *viewer, const struct result *result, const char *seed);

/* The next event of a live timeline that this viewer has not had: a new reference, or NULL. */
json_t *viewer_next_event(struct viewer *viewer, const struct timeline *timeline);
