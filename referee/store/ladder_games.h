/* A contest's rated games. One counts while all its entries are current, unless it is a repeat. */
#pragma once

#include "referee/store/store.h"

struct ladder_game {
    bool is_repeat;
    uint32_t entries[GAME_MAX_PLAYERS];
    unsigned ranks[GAME_MAX_PLAYERS];
};

/* Only a contest looks up an entry's games, so no other file pays for the index. */
bool store_index_seats(struct store *store, struct error *err);
/* Of a set of games, from a hash of who sat where, and one of how the games went. */
int64_t ladder_set_digest(uint64_t seating, uint64_t play);
/*
 * A set is a repeat if every earlier one at its table went just the same. Once a table has shown
 * luck, all its sets count: to drop only the likelier games, such as early crashes, would be a
 * bias.
 */
bool store_is_repeated_set(struct store *store, int64_t digest, bool *is_repeat, struct error *err);
/* Makes a stored match one of the rated games, with its set's digest. */
bool store_rate_match(struct store *store, const char *match, int64_t digest, bool is_repeat,
                      struct error *err);
/* Makes this entry the one current entry of that name, or none for 0, and recounts the games. */
bool store_set_version(struct store *store, const char *name, uint32_t entry, struct error *err);
/* Those of one entry, or all for 0, in the order in which they were stored. */
bool store_each_ladder_game(struct store *store, uint32_t entry,
                            void (*visit)(void *, const struct ladder_game *), void *context,
                            struct error *err);

/* `standings` is a JSON object, with an object for each team's name. */
bool store_add_ratings(struct store *store, int64_t time, const char *standings, struct error *err);
/* Appends the team's latest ones, each with its time, as the values of a JSON array. */
bool store_write_ratings(struct store *store, const char *team, struct buffer *out,
                         struct error *err);
