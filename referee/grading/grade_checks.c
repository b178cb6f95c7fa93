/* `referee check` on each student, as jobs. A student's results are stored together or not at all.
 */
#include "referee/grading/grade.h"

#include "referee/grading/check_job.h"
#include "referee/store/check_results.h"

#include <stdlib.h>

struct checking {
    struct grading *grading;
    struct budget_flags budgets;
    unsigned *pending;
    unsigned pending_count;
    unsigned wanted_count; /* those, and the ones of this shard that are stored already */
    unsigned next;
};

struct student_check {
    struct check_job check;
    struct grading *grading;
    unsigned student;
};

static void on_given_up(struct check_job *job, const char *detail)
{
    const struct student_check *own = CONTAINER_OF(job, struct student_check, check);
    struct tournament_run *run = &own->grading->run;
    run_hold(run, &run->entrants.items[own->student], detail);
}

static void on_end(struct check_job *job, bool counts)
{
    struct student_check *own = CONTAINER_OF(job, struct student_check, check);
    struct tournament_run *run = &own->grading->run;
    if (counts) {
        char key[DIGEST_TEXT_SIZE];
        grade_checks_key(own->grading, own->student, job->has_failure, key);
        store_writer_add(run->writer,
                         store_job_for_check_results(key, run->entrants.items[own->student].name,
                                                     buffer_text(&job->results)));
        run->progress.done++;
    }
    buffer_free(&job->results);
    free(own);
}

static enum job_supply next_job(void *owner, struct job **given)
{
    struct checking *checking = owner;
    struct tournament_run *run = &checking->grading->run;
    if (store_writer_has_failed(run->writer))
        return JOB_BREAK_OFF;
    if (checking->next == checking->pending_count)
        return JOB_NO_MORE;
    struct student_check *own = alloc_zeroed(1, sizeof *own);
    own->grading = checking->grading;
    own->student = checking->pending[checking->next++];
    own->check = (struct check_job){
        .request = {.host = &run->host,
                    .game = run->game,
                    .entry = run->entrants.items[own->student].entry,
                    .budgets = &checking->budgets},
        .on_given_up = on_given_up,
        .on_end = on_end,
    };
    *given = check_job_ready(&own->check);
    return JOB_GIVEN;
}

static bool check_pending(struct checking *checking, struct error *err)
{
    struct tournament_run *run = &checking->grading->run;
    unsigned stored = checking->wanted_count - checking->pending_count;
    if (!run_begin_saving(run, progress_begin("checks", checking->wanted_count, stored), err))
        return false;
    unsigned slots = check_fit_slots(run->jobs, run->game, &checking->budgets);
    bool checked = run_jobs(run, slots, next_job, checking, err);
    return run_end_saving(run, checked, err);
}

/* By name, so that a resubmission stays in its shard. */
static bool is_in_shard(const struct tournament_run *run, const char *name)
{
    struct shard shard = run->config->shard;
    char *purpose = alloc_printf("check\n%s", name);
    uint64_t slot = seed_derive_number(run->seed, purpose);
    free(purpose);
    return shard.count == 0 || slot % (uint64_t)shard.count == (uint64_t)shard.index - 1;
}

static bool list_pending(struct checking *checking, struct error *err)
{
    const struct grading *grading = checking->grading;
    for (unsigned student = 0; student < grading->students; student++) {
        const struct entrant *entrant = &grading->run.entrants.items[student];
        if (!entrant->entry || !is_in_shard(&grading->run, entrant->name))
            continue;
        struct mark_sheet sheet = {0};
        if (!grade_checks_load(grading, student, &sheet, err))
            return false;
        checking->wanted_count++;
        if (sheet.check_result_count == 0)
            checking->pending[checking->pending_count++] = student;
        mark_sheet_free(&grading->scheme, &sheet);
    }
    return true;
}

bool grade_run_checks(struct grading *grading, struct error *err)
{
    if (!scheme_has_check(&grading->scheme))
        return true;
    struct checking checking = {
        .grading = grading,
        .budgets = grade_budget_flags(grading->scheme.check_budget),
        .pending = alloc_zeroed(grading->students, sizeof *checking.pending),
    };
    bool done = list_pending(&checking, err);
    if (done && grading->config->run.dry_run)
        printf("Besides those, `referee check` is still to be run on %u of the entries.\n",
               checking.pending_count);
    else if (done && checking.pending_count > 0)
        done = check_pending(&checking, err);
    free(checking.pending);
    return done;
}
