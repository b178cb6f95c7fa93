/* Feeds a two-bot tournament's results to the sequential test, a pair of games at a time. */
#pragma once

#include "common/base/error.h"
#include "referee/ratings/sprt.h"
#include "referee/store/outcome.h"

struct sprt_watch {
    struct sprt test;
    bool is_wanted;
    uint32_t candidate; /* the stored id of the bot under test */
    void *half_pairs;   /* see index.h */
    enum sprt_decision decision;
};

/* For cli_option.parse, with a struct sprt_watch. */
bool sprt_watch_parse(const char *text, void *watch, struct error *err);
/* `context` is the watch. It does nothing once the test is decided. */
void sprt_watch_add(void *context, const struct outcome *outcome);
void sprt_watch_describe(const struct sprt_watch *watch, const char *candidate, struct buffer *out);
void sprt_watch_free(struct sprt_watch *watch);
