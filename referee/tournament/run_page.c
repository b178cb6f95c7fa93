/* A run's page, which outlasts its games. */
#include "referee/tournament/run.h"

#include "referee/tournament/remote_entrants.h"

#include <unistd.h>

bool run_open_page(struct tournament_run *run, struct error *err)
{
    run->view = (struct tournament_view){run->game, &run->progress, run->entrants.items,
                                         run->entrants.count};
    struct web_plan plan = {
        .config = &run->config->web,
        .network = &run->config->server,
        .store_path = store_path(run->store),
        .is_store_temporary = !run->config->db,
        .loop = run_loop(run),
        .server = run->remote ? &run->remote->server : NULL,
        .tournament = &run->view,
    };
    run->web = web_open(&plan, err);
    web_announce(run->web, stderr);
    return run->web != NULL;
}

bool run_end_page(struct tournament_run *run, bool is_finished, struct error *err)
{
    bool stays = is_finished && !run->is_stopped && web_is_wanted(&run->config->web) &&
                 isatty(STDERR_FILENO);
    fflush(stdout);
    if (stays && !run->web) {
        size_t stored = run->wanted_count - run->pending_count;
        run->progress = progress_begin("games", run->wanted_count, stored);
        if (!run_open_page(run, err))
            return false;
    }
    /* Another run may have the file now. The page has connections of its own. */
    store_close(run->store);
    run->store = NULL;
    run->is_only_page_left = true;
    web_set_phase(run->web, is_finished ? PHASE_FINISHED : PHASE_STOPPED);
    if (stays)
        fputs("the page stays open until you press Ctrl-C\n", stderr);
    else
        web_finish(run->web);
    run_finish_loop(run);
    return is_finished;
}
