/*
 * A bot that is hosted for one match: started, held to its CPU and memory budgets, and ended.
 *
 * No function here calls back; events come from the loop. After on_incident or on_failure nothing
 * is reported but output and on_gone.
 */
#pragma once

#include "common/sandbox/bot_log.h"
#include "common/sandbox/host.h"
#include "common/sandbox/incident.h"
#include "common/sandbox/prepared_entry.h"

#include <uv.h>

struct hosted_bot;

struct hosted_bot_events {
    /* It was within its budgets when this line was read. */
    void (*on_line)(void *owner, struct span line);
    void (*on_long_line)(void *owner);
    /* The bot's doing. It has been stopped. */
    void (*on_incident)(void *owner, const struct incident *incident);
    /* Ours or the machine's, which must cost the bot nothing. */
    void (*on_failure)(void *owner, const char *detail);
    /* Optional: what it prints, as it comes. */
    void (*on_output)(void *owner, struct span output);
    /* After hosted_bot_release, once nothing of it is left. The bot is freed on return. */
    void (*on_gone)(void *owner, const struct bot_log *log);
};

struct hosted_bot_request {
    uv_loop_t *loop;
    struct host *host;
    const struct entry *entry;         /* must outlive the bot */
    const struct entry *const *rivals; /* hidden from it; ends with NULL; may be NULL */
    struct budget budget;
    const struct hosted_bot_events *events;
    void *owner;
};

struct hosted_bot *hosted_bot_start(const struct hosted_bot_request *request, struct error *err);
/* Whole lines. They are held back until the bot's interpreter has loaded. */
void hosted_bot_send(struct hosted_bot *bot, struct span lines);
/* The same for a line that only answers one of the bot's own, such as a pong. */
void hosted_bot_reply(struct hosted_bot *bot, struct span lines);

/* As of the last reading, which is at most a few milliseconds old. */
struct usage hosted_bot_usage(const struct hosted_bot *bot);
/* Reads the meter now. If it is over a budget, it is stopped, and on_incident does not follow. */
bool hosted_bot_is_over_budget(struct hosted_bot *bot, struct incident *incident);
/* The time so far in which it could not work. Set `is_thinking` if it has not yet answered. */
int64_t hosted_bot_hindered_ns(struct hosted_bot *bot, bool is_thinking);

/* Whether the machine has failed it in a way that could have led to this. `cause` says how. */
bool hosted_bot_was_let_down(const struct hosted_bot *bot, enum incident_kind kind,
                             const char *detail, struct error *cause);
/* Appends what may have led to this incident, and how to mend it; or nothing. */
void hosted_bot_explain(struct hosted_bot *bot, enum incident_kind kind, const char *detail,
                        struct buffer *out);
/* What a record says of its run: JSON fields. */
void hosted_bot_write_fields(const struct hosted_bot *bot, struct buffer *out);

/* It has forfeited: it gets a moment to read why, and is then stopped. */
void hosted_bot_dismiss(struct hosted_bot *bot);
/* The match is over: it gets a moment to read the end and exit. on_gone follows. */
void hosted_bot_release(struct hosted_bot *bot);
