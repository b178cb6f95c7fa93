/* A finished table's match, as a job for a store's writer. */
#pragma once

#include "referee/runner/table.h"
#include "referee/store/store_writer.h"

/* For each seat, either set the entry's id in the outcome, or add its name and its hash. */
struct save_job {
    struct store_job job;
    struct stored_match match;
    bool counts;
    bool is_voided; /* by the host, after its end */
    struct string_list names;
    struct string_list hashes;
    char *id;
    struct buffer bytes; /* the record, and then the logs */
};

enum kept_logs {
    LOGS_OF_NONE,
    LOGS_OF_FORFEITS,
    LOGS_OF_ALL,
};

/* Call it from on_done. */
struct save_job *save_match(const struct table *table, const struct host *host,
                            enum kept_logs logs);
/* A job that leaves a match in the file, but as void. */
struct save_job *save_voiding(const char *id);
