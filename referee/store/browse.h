/*
 * Short queries, for a reader that shares the file with a running writer. Matches are numbered from
 * 1 in the order in which they were stored, and none is ever removed.
 */
#pragma once

#include "referee/store/store.h"

/* The note in which a tournament keeps what its sequential test found, in words. */
#define STORE_DECISION_NOTE "decision"

enum stored_status {
    STORED_NOWHERE,
    STORED_COUNTING,
    STORED_UNCOUNTED,
    STORED_VOIDED, /* by the host, after it had finished */
};

/* How long a query waits for the writer before it fails. */
void store_set_patience(struct store *store, int ms);
/* A number that changes whenever somebody else has changed the file. */
bool store_get_revision(struct store *store, int64_t *revision, struct error *err);
/* 0 if there is no match. */
bool store_get_last_number(struct store *store, int64_t *last, struct error *err);
/* Raises *number to that of the next match of the game that counts, or else to last + 1. */
bool store_find_counting(struct store *store, const char *game, int64_t *number, int64_t last,
                         struct error *err);
/* Appends its record. */
bool store_get_numbered(struct store *store, int64_t number, struct buffer *record,
                        struct error *err);
/* Number 0 is stored nowhere. */
bool store_get_status(struct store *store, int64_t number, enum stored_status *status,
                      struct error *err);
/* Sets *number to 0 if there is no such match. */
bool store_get_number(struct store *store, const char *match, int64_t *number, struct error *err);
