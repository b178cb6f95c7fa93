#include "referee/store/check_results.h"

#include "referee/store/sql.h"

#include <stdlib.h>

struct check_results_job {
    struct store_job job;
    struct string_list row;
};

static bool write_check_results(struct store_job *job, struct store *store, struct error *err)
{
    const struct string_list *row = &CONTAINER_OF(job, struct check_results_job, job)->row;
    struct query query = query_begin(store, "INSERT OR IGNORE INTO findings VALUES (?, ?, ?)");
    for (size_t i = 0; i < row->count; i++)
        query_bind_text(&query, row->items[i]);
    return query_run(&query, err);
}

static void free_check_results(struct store_job *job)
{
    struct check_results_job *own = CONTAINER_OF(job, struct check_results_job, job);
    string_list_free(&own->row);
    free(own);
}

struct store_job *store_job_for_check_results(const char *key, const char *name,
                                              const char *check_results)
{
    struct check_results_job *own = alloc_zeroed(1, sizeof *own);
    own->job = (struct store_job){.write = write_check_results, .release = free_check_results};
    string_list_add(&own->row, key);
    string_list_add(&own->row, name);
    string_list_add(&own->row, check_results);
    return &own->job;
}

bool store_get_check_results(struct store *store, const char *key, char **check_results,
                             struct error *err)
{
    struct query query = query_begin(store, "SELECT findings FROM findings WHERE key = ?");
    query_bind_text(&query, key);
    *check_results = query_next(&query) ? alloc_text(query_text(&query, 0)) : NULL;
    return query_end(&query, err);
}
