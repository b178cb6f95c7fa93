/* Playing a run's pending fixtures into its store. */
#include "referee/tournament/run.h"

#include "referee/tournament/remote_entrants.h"

enum {
    /* So many in a row show that the machine is at fault, and not one entry. */
    MOST_ABANDONED_IN_A_ROW = 20,
};

struct playing {
    struct match_owner owner;
    struct tournament_run *run;
    size_t next;
    bool has_enough;
    unsigned abandoned_in_a_row;
};

static struct playing *playing_of(const struct match_job *job)
{
    return CONTAINER_OF(job->owner, struct playing, owner);
}

static enum job_supply next_job(void *owner, struct job **job)
{
    struct playing *playing = owner;
    struct tournament_run *run = playing->run;
    if (playing->has_enough || playing->abandoned_in_a_row >= MOST_ABANDONED_IN_A_ROW ||
        store_writer_has_failed(run->writer))
        return JOB_BREAK_OFF;
    while (playing->next < run->pending_count) {
        if (store_writer_is_behind(run->writer) ||
            (run->remote && !remote_entrants_choose(run->remote, playing->next)))
            return JOB_NOT_YET;
        struct fixture fixture;
        run_get_fixture(run, run->pending[playing->next++], &fixture);
        if (!fixture_find_held(&fixture, run->entrants.items)) {
            *job = run_new_match(run, &playing->owner, &fixture);
            return JOB_GIVEN;
        }
        run->unplayed_count++;
    }
    enum job_supply more = run->on_exhausted ? run->on_exhausted(run) : JOB_NO_MORE;
    return more == JOB_GIVEN ? next_job(owner, job) : more;
}

static bool seat_remote(struct match_job *job, struct table_plan *plan)
{
    struct remote_entrants *remote = playing_of(job)->run->remote;
    return !remote || remote_entrants_seat(remote, job, plan);
}

static void on_played(struct match_job *job, const struct table *table)
{
    struct playing *playing = playing_of(job);
    struct tournament_run *run = playing->run;
    if (run->remote)
        remote_entrants_unseat(run->remote, &job->fixture, table);
    if (!job->save)
        return;
    run->progress.done++;
    playing->abandoned_in_a_row = 0;
}

static void on_counted(struct match_job *job, const struct outcome *outcome)
{
    struct playing *playing = playing_of(job);
    if (playing->run->on_outcome && !playing->run->on_outcome(playing->run, outcome))
        playing->has_enough = true;
}

static void on_void(struct match_job *job, const char *detail, bool was_last_try)
{
    struct tournament_run *run = playing_of(job)->run;
    struct error warning;
    error_set(&warning, ERROR_SYSTEM, "match %s is void, and %s: %s", job->id,
              was_last_try ? "is left for the next run" : "will be played again", detail);
    error_attach_rest(&warning);
    error_warn_of(&warning);
    if (!was_last_try)
        return;
    error_set(&run->last_void, ERROR_SYSTEM, "%.*s", (int)strcspn(detail, "\n"), detail);
    run->unplayed_count++;
    playing_of(job)->abandoned_in_a_row++;
    /* Its mark cannot be given now, so its other games need not be tried. */
    for (unsigned seat = 0; run->is_marking && seat < fixture_players(&job->fixture); seat++) {
        if (!job->entrants[seat]->is_opponent)
            run_hold(run, job->entrants[seat], detail);
    }
}

static bool play_pending(struct tournament_run *run, struct error *err)
{
    size_t stored = run->wanted_count - run->pending_count;
    if (!run_begin_saving(
            run, progress_begin("games", run->wanted_count + run->unpaired_count, stored), err))
        return false;
    if (run->roster.count > 0)
        run->remote = alloc_zeroed(1, sizeof *run->remote);
    struct playing playing = {
        .owner = {&run->host, run->writer, seat_remote, on_played, on_void, on_counted},
        .run = run,
    };
    bool played = (!run->remote || remote_entrants_open(run->remote, run, err)) &&
                  (!web_is_wanted(&run->config->web) || run_open_page(run, err)) &&
                  run_jobs(run, run->jobs + (unsigned)run->roster.count, next_job, &playing, err);
    if (run->remote)
        remote_entrants_stop(run->remote, played && !run->queue.is_broken_off);
    if (!run->web)
        run_finish_loop(run);
    if (played && playing.abandoned_in_a_row >= MOST_ABANDONED_IN_A_ROW)
        played = error_set(err, ERROR_SYSTEM, "%d matches in a row could not be played (%s)",
                           MOST_ABANDONED_IN_A_ROW, run->last_void.text);
    return run_end_saving(run, played, err);
}

bool run_play(struct tournament_run *run, struct error *err)
{
    if (run->pending_count == 0) {
        fprintf(stderr, "%zu/%zu games: all have been played\n", run->wanted_count,
                run->wanted_count);
        return true;
    }
    return run_preflight(run, err) && play_pending(run, err) &&
           run_note_shard(run, run->unplayed_count == 0, err);
}

bool run_check_all_played(const struct tournament_run *run, struct error *err)
{
    size_t count = run->unplayed_count;
    return count == 0 ||
           error_set(err, ERROR_SYSTEM, "%zu match%s could not be played (%s)%s", count,
                     count == 1 ? "" : "es", run->last_void.text,
                     run->config->db ? "; the same command carries on from here" : "");
}
