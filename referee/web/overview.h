/* What is going on: the overview's fields, but for those that come from the results file. */
#pragma once

#include "common/io/progress.h"
#include "referee/runner/fixture.h"
#include "referee/runner/table.h"
#include "referee/server/server.h"

struct tournament_view {
    const struct game *game;
    const struct progress_meter *progress;
    const struct entrant *entrants;
    unsigned entrant_count;
};

enum phase {
    PHASE_PLAYING,
    PHASE_FINISHED, /* a tournament has come to its end */
    PHASE_STOPPED,
    PHASE_FILE, /* a results file is shown, of whose games in progress nothing is known */
};

/* For a page on disk, all but the title and the phase are NULL. */
struct overview_sources {
    const char *title; /* may be NULL */
    struct loop *loop;
    struct server *server; /* NULL if nobody can join */
    const struct tournament_view *tournament;
    enum phase phase;
};

void overview_write(const struct overview_sources *sources, struct buffer *out);
