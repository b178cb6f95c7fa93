/* What `referee check` found in an entry that is being marked, as JSON, under a key. */
#pragma once

#include "referee/store/store_writer.h"

/* Copies all three. Results that are stored already are left as they are. */
struct store_job *store_job_for_check_results(const char *key, const char *name,
                                              const char *check_results);
/* Sets *results to a string that the caller frees, or to NULL if there are none. */
bool store_get_check_results(struct store *store, const char *key, char **check_results,
                             struct error *err);
