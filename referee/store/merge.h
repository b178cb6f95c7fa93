/* Joins results files of one competition. */
#pragma once

#include "referee/store/store.h"

/* Refuses two stores whose terms or current entries differ. One that is still empty fits any. */
bool store_check_same_competition(struct store *store, struct store *other, struct error *err);
/* Copies in all that the file at `path` has and `store` lacks. Adds the matches to *duplicates. */
bool store_merge_from(struct store *store, const char *path, int64_t *duplicates,
                      struct error *err);

/* The notes whose names begin with `prefix`, as name and value in turn. */
bool store_list_notes(struct store *store, const char *prefix, struct string_list *notes,
                      struct error *err);
bool store_count_matches(struct store *store, int64_t *counted, struct error *err);
