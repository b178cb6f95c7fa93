/* Sets a stored match up again, on its own terms, for an appeal. */
#pragma once

#include "referee/match/replay.h"
#include "referee/runner/local_match.h"
#include "referee/store/store.h"

/* Set `more_libraries`, and zero the rest. */
struct rematch {
    struct store *store;
    struct buffer text;
    struct recorded record;
    struct result stored;
    struct string_list bots;
    bool is_remote[GAME_MAX_PLAYERS]; /* until a bot is given for that seat */
    const char *names[GAME_MAX_PLAYERS];
    const char *hashes[GAME_MAX_PLAYERS];
    const char *interpreter_versions[GAME_MAX_PLAYERS];
    struct library_rule rules[GAME_MAX_PLAYERS];
    const struct library_rule *libraries[GAME_MAX_PLAYERS];
    const struct string_list *more_libraries;
};

/*
 * `words` are the results file, the match's id and any NAME=BOT. Fills in `config` and the bots,
 * and returns the timeline to play on from, or NULL. Close it either way.
 */
struct timeline *rematch_open(struct rematch *rematch, struct local_match_config *config,
                              const struct string_list *words, struct error *err);
bool rematch_went_the_same(const struct rematch *rematch, const struct timeline *timeline,
                           const struct result *result);
void rematch_close(struct rematch *rematch);
