/* Each entry is started once at a table of its own, so that staff hear early of a broken one. */
#include "referee/tournament/run.h"

#include <stdlib.h>

struct preflight {
    struct match_owner owner;
    struct tournament_run *run;
    size_t next;
    bool *is_awaited;
    unsigned awaited;
};

static enum job_supply next_job(void *owner, struct job **job)
{
    struct preflight *preflight = owner;
    struct tournament_run *run = preflight->run;
    for (; preflight->awaited > 0 && preflight->next < run->pending_count; preflight->next++) {
        struct fixture fixture;
        run->fixtures->get(run->fixtures, run->pending[preflight->next], &fixture);
        for (unsigned seat = 0; seat < fixture_players(&fixture); seat++) {
            uint32_t index = fixture.seats[seat];
            if (!preflight->is_awaited[index])
                continue;
            preflight->is_awaited[index] = false;
            preflight->awaited--;
            for (unsigned other = 0; other < fixture_players(&fixture); other++)
                fixture.seats[other] = other == seat ? index : FIXTURE_NOBODY;
            /* Not the real seed, which would show it its board before the match. */
            dice_random_seed(fixture.seed);
            fixture.opening_moves = 0;
            *job = run_new_match(run, &preflight->owner, &fixture);
            return JOB_GIVEN;
        }
    }
    return JOB_NO_MORE;
}

static void report_problem(const char *name, const char *problem)
{
    error_warn("%s cannot load, and loses its games: %.*s", name, (int)strcspn(problem, "\n"),
               problem);
}

static void on_played(struct match_job *job, const struct table *table)
{
    const struct preflight *preflight = CONTAINER_OF(job->owner, struct preflight, owner);
    for (unsigned index = 0; index < fixture_players(&job->fixture); index++) {
        const struct match_seat *seat = &table->match->seats[index];
        struct entrant *entrant = job->entrants[index];
        if (!entrant || seat->has_started || table->match->void_detail)
            continue;
        if (preflight->run->is_marking && entrant->entry->is_guess && !entrant->hold_reason)
            entrant->hold_reason = alloc_printf(
                "%s may be no bot, since it does not start as one; to mark it anyway, name it in "
                "the column `package` of a --class-list",
                entrant->choice);
        else
            report_problem(seat->name, seat->detail);
    }
}

static void on_void(struct match_job *job, const char *detail, bool was_last_try)
{
    struct preflight *preflight = CONTAINER_OF(job->owner, struct preflight, owner);
    for (unsigned seat = 0; was_last_try && seat < fixture_players(&job->fixture); seat++) {
        if (job->entrants[seat])
            run_hold(preflight->run, job->entrants[seat], detail);
    }
}

bool run_preflight(struct tournament_run *run, struct error *err)
{
    struct preflight preflight = {
        .owner = {.host = &run->host, .on_played = on_played, .on_void = on_void},
        .run = run,
        .is_awaited = alloc_zeroed(run->entrants.count, sizeof(bool)),
    };
    for (unsigned i = 0; i < run->entrants.count; i++) {
        const struct entrant *entrant = &run->entrants.items[i];
        if (entrant->problem)
            report_problem(entrant->name, entrant->problem);
        preflight.is_awaited[i] =
            entrant->entry && entrant->entry->house_version == 0 && !entrant->hold_reason;
        preflight.awaited += preflight.is_awaited[i];
    }
    bool is_done = run_jobs(run, run->jobs, next_job, &preflight, err);
    free(preflight.is_awaited);
    return is_done;
}
