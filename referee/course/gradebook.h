/* Staff's own gradebook, written back with one column filled in. */
#pragma once

#include "common/base/cli.h"
#include "common/base/output.h"
#include "referee/course/class_list.h"

struct gradebook_config {
    const char *path;
    const char *out_path;
    const char *column;
    bool rescales;
};

/* For a struct gradebook_config. */
extern const struct cli_option gradebook_options[];

struct gradebook_mark {
    const char *name;
    const struct class_row *row; /* or NULL */
    int64_t mark;
    bool is_held;
};

struct gradebook_marks {
    struct gradebook_mark *items;
    size_t count;
    int64_t out_of;  /* 0 if they have no maximum */
    bool is_partial; /* so other students keep what an earlier run wrote for them */
};

bool gradebook_plan(const struct gradebook_config *config, struct output_plan *plan,
                    struct error *err);
/* Before any play: whether marks out of so many can be written. Both pass without an out_path. */
bool gradebook_check(const struct gradebook_config *config, const struct class_list *list,
                     int64_t out_of, struct error *err);
/* Lists whoever gets no mark there. */
bool gradebook_write(const struct gradebook_config *config, const struct class_list *list,
                     const struct gradebook_marks *marks, struct error *err);
