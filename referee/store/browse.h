/*
 * Short queries, for a reader that shares the file with a running writer. Matches are numbered from
 * 1 in the order in which they were stored, and none is ever removed.
 */
#pragma once

#include "referee/store/store.h"

/* How long a query waits for the writer before it fails. */
void store_set_patience(struct store *store, int ms);
/* A number that changes whenever somebody else has changed the file. */
bool store_get_revision(struct store *store, int64_t *revision, struct error *err);
/* 0 if there is no match. */
bool store_get_last_number(struct store *store, int64_t *last, struct error *err);
/* Raises *number to that of the next match of the game that counts, or else to last + 1. */
bool store_find_counting(struct store *store, const char *game, int64_t *number, int64_t last,
                         struct error *err);
/* Appends its record, unless `record` is NULL. */
bool store_get_numbered(struct store *store, int64_t number, bool *counts, struct buffer *record,
                        struct error *err);
/* Sets *number to 0 if there is no such match. */
bool store_get_number(struct store *store, const char *match, int64_t *number, struct error *err);
