#include "referee/store/findings.h"

#include "referee/store/sql.h"

#include <stdlib.h>

struct findings_job {
    struct store_job job;
    struct string_list row;
};

static bool write_findings(struct store_job *job, struct store *store, struct error *err)
{
    const struct string_list *row = &CONTAINER_OF(job, struct findings_job, job)->row;
    struct query query = query_begin(store, "INSERT OR IGNORE INTO findings VALUES (?, ?, ?)");
    for (size_t i = 0; i < row->count; i++)
        query_bind_text(&query, row->items[i]);
    return query_run(&query, err);
}

static void free_findings(struct store_job *job)
{
    struct findings_job *own = CONTAINER_OF(job, struct findings_job, job);
    string_list_free(&own->row);
    free(own);
}

struct store_job *store_job_for_findings(const char *key, const char *name, const char *findings)
{
    struct findings_job *own = alloc_zeroed(1, sizeof *own);
    own->job = (struct store_job){.write = write_findings, .release = free_findings};
    string_list_add(&own->row, key);
    string_list_add(&own->row, name);
    string_list_add(&own->row, findings);
    return &own->job;
}

bool store_get_findings(struct store *store, const char *key, char **findings, struct error *err)
{
    struct query query = query_begin(store, "SELECT findings FROM findings WHERE key = ?");
    query_bind_text(&query, key);
    *findings = query_next(&query) ? alloc_text(query_text(&query, 0)) : NULL;
    return query_end(&query, err);
}
