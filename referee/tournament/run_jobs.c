/* A run's loop, its queue and its writer, which its stages use in turn. */
#include "referee/tournament/run.h"

static void on_stop(struct loop *loop)
{
    struct tournament_run *run = CONTAINER_OF(loop, struct tournament_run, loop);
    run->is_stopped = true;
    if (run->queue.loop)
        queue_stop(&run->queue);
    if (run->is_only_page_left)
        web_stop(run->web);
}

struct loop *run_loop(struct tournament_run *run)
{
    if (!run->loop.uv)
        loop_open(&run->loop, on_stop);
    return &run->loop;
}

void run_finish_loop(struct tournament_run *run)
{
    if (run->loop.uv)
        loop_finish(&run->loop);
    run->loop.uv = NULL;
}

static void show_progress(struct queue *queue)
{
    progress_show(&CONTAINER_OF(queue, struct tournament_run, queue)->progress);
}

bool run_jobs(struct tournament_run *run, unsigned slots,
              enum job_supply (*next)(void *owner, struct job **job), void *owner,
              struct error *err)
{
    run->queue = (struct queue){
        .loop = run_loop(run),
        .slots = slots,
        .next = next,
        .on_tick = run->writer ? show_progress : NULL,
        .owner = owner,
    };
    queue_open(&run->queue);
    /* The signal came as the last stage was closing. */
    if (run->is_stopped)
        queue_stop(&run->queue);
    while (!run->queue.is_closed)
        uv_run(run->loop.uv, UV_RUN_ONCE);
    return !run->queue.is_stopped || error_set(err, ERROR_SYSTEM, "stopped");
}

bool run_begin_saving(struct tournament_run *run, struct progress_meter progress, struct error *err)
{
    run->progress = progress;
    run->writer = store_writer_open(run->store, err);
    return run->writer != NULL;
}

bool run_end_saving(struct tournament_run *run, bool succeeded, struct error *err)
{
    if (!succeeded && run->config->db)
        error_set(err, ERROR_SYSTEM, "%s; the same command carries on from here", err->text);
    bool is_stored = store_writer_close(run->writer, err);
    run->writer = NULL;
    if (is_stored)
        progress_end(&run->progress);
    return is_stored && succeeded;
}

struct job *run_new_match(struct tournament_run *run, struct match_owner *owner,
                          const struct fixture *fixture)
{
    struct match_job *job = match_job_new(owner, fixture);
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        if (fixture->seats[seat] != FIXTURE_NOBODY)
            job->entrants[seat] = &run->entrants.items[fixture->seats[seat]];
    }
    return &job->job;
}

void run_hold(struct tournament_run *run, struct entrant *entrant, const char *void_detail)
{
    error_set(&run->last_void, ERROR_SYSTEM, "%s", void_detail);
    if (strstr(void_detail, RULES_FAILED)) {
        /* The student reads why an entry is held, and the traceback is for staff. */
        error_attach_rest(&run->last_void);
        error_warn_of(&run->last_void);
        error_set(&run->last_void, ERROR_SYSTEM, RULES_FAILED " in one of its matches");
    }
    entrant_hold(entrant, run->last_void.text);
}
