/*
 * Stored matches that are to be played again. They stay in the file but never count again, and the
 * new match has another id: see fixture_next_id.
 */
#pragma once

#include "referee/store/store.h"

/* Every match of every version of this entry. What `check` found in it is forgotten too. */
bool store_replace_entry(struct store *store, const char *name, struct error *err);
/*
 * The same for the matches in which a bot that is not ours ran without all of `layers`: a part of
 * the JSON array that a record has as its confinement.
 */
bool store_replace_unconfined(struct store *store, const char *layers, int64_t *count,
                              struct error *err);
/*
 * The matches in which an entry crashed under another version of its interpreter. `versions` is a
 * JSON array of [HASH, VERSION].
 */
bool store_replace_crashes(struct store *store, const char *versions, struct error *err);
/* Every match that does not count. */
bool store_replace_uncounted(struct store *store, struct error *err);
/* The host's ruling on a served match, which is not played again. It may still be unsaved. */
bool store_void_match(struct store *store, const char *match, struct error *err);
/* Their ids, sorted. */
bool store_list_replaced(struct store *store, struct string_list *ids, struct error *err);
