/* The lobby's results file, and what becomes of its matches when the disk is full. */
#pragma once

#include "referee/runner/save.h"
#include "referee/server/roster.h"

/* Its owner may read it all, but changes nothing. */
struct lobby_store {
    struct store *store;
    struct store_writer *writer;
    struct store *reader;            /* the loop's own connection */
    struct string_list roster_names; /* of every roster that the file has been served with */
};

/* It blocks. Close it whatever it returns. */
bool lobby_store_open(struct lobby_store *file, const char *path, const struct roster *roster,
                      struct error *err);
/*
 * False if something could not be stored. It is then saved in another file, which the error names,
 * unless the results were temporary anyway.
 */
bool lobby_store_close(struct lobby_store *file, bool is_temporary, struct error *err);

/* Whether matches are held because they cannot be stored. If so, it sets *cause. */
bool lobby_store_is_blocked(struct lobby_store *file, struct error *cause);
