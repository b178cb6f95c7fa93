/* What a student is told, as HTML that runs no script and loads nothing. */
#pragma once

#include "common/sandbox/host.h"
#include "referee/grading/student_marks.h"
#include "referee/store/store.h"

#define PAGE_ALL_PARTS SIZE_MAX

struct page {
    const struct scheme *scheme;
    const struct student_mark *student; /* who has a sheet */
    struct store *store;
    const struct host_config *host;
    bool has_replays; /* without it, no seed and no move is shown */
    struct buffer *out;
};

/* Those that return a bool fail only if a record cannot be read. */
bool page_write(const struct page *page, struct error *err);

/* Its sections, which Gradescope's results hold too. */
void page_write_summary(const struct page *page);
/* What a part's mark came from. */
void page_write_basis(const struct page *page, size_t part);
/* Those that cost this part marks. */
bool page_write_games(const struct page *page, size_t part, struct error *err);
void page_write_checks(const struct page *page);

/* Like markup_between, but a path on staff's machine is cut to the file's own name. */
void page_write_message(struct buffer *out, const char *before, const char *text,
                        const char *after);
/* A line of the summary for each of the commonest faults. */
void page_list_faults(const struct page *page);
