/* The entries of a tournament or a marking: gathered, named, frozen and loaded. */
#pragma once

#include "common/host/entry.h"
#include "referee/daemon/roster.h"
#include "referee/tournament/fixture.h"

struct field_config {
    struct string_list folders;
    const char *class_list;
};

/* For a struct field_config. */
extern const struct cli_option field_options[];

/* A zeroed field is empty. */
struct field {
    struct contestant *contestants;
    unsigned count;
};

struct field_request {
    struct host *host;
    const struct game *game;
    const struct field_config *config;
    char *const *words; /* BOTs */
    size_t word_count;
    const struct roster *roster; /* its members are remote entries */
    /* Files of this run, which are no entries even if they lie among them. Any may be NULL. */
    const char *own_files[6];
};

/*
 * Gives them sorted by name. An entry that is at fault gets a `problem`, and stops nothing; a slip
 * in the command, or something that this machine lacks, is an error. Free the field either way.
 */
bool field_load(struct field *field, const struct field_request *request, struct error *err);
/* Adds one more at the end, which must load. Its name must not be taken. */
bool field_add(struct field *field, struct host *host, const struct game *game, const char *name,
               const char *bot, struct error *err);
void field_free(struct field *field);
