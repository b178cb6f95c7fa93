/* `referee check` on each student, as jobs. A student's results are stored together or not at all.
 */
#include "referee/grading/grade.h"

#include "referee/grading/findings.h"
#include "referee/store/check_results.h"

#include <stdlib.h>

struct checking {
    struct grading *grading;
    struct budget_flags budgets;
    unsigned *pending;
    unsigned pending_count;
    unsigned wanted_count; /* those, and the ones of this shard that are stored already */
    unsigned next;
    TAILQ_HEAD(, student_check) open; /* the newest first */
};

struct student_check {
    TAILQ_ENTRY(student_check) link;
    struct checking *checking;
    unsigned student;
    struct check *check;
    struct findings findings;
};

static void close_check(struct student_check *own)
{
    TAILQ_REMOVE(&own->checking->open, own, link);
    check_free(own->check);
    findings_free(&own->findings);
    free(own);
}

static void on_check_result(void *owner, const struct check_result *result)
{
    struct student_check *own = owner;
    findings_add(&own->findings, result);
}

static void on_done(void *owner, const char *void_detail)
{
    struct student_check *own = owner;
    struct grading *grading = own->checking->grading;
    struct tournament_run *run = &grading->run;
    struct entrant *entrant = &run->entrants.items[own->student];
    if (!void_detail) {
        char key[DIGEST_TEXT_SIZE];
        grade_checks_key(grading, own->student, own->findings.has_failure, key);
        const char *findings = findings_finish(&own->findings);
        store_writer_add(run->writer, store_job_for_check_results(key, entrant->name, findings));
        run->progress.done++;
    } else if (!run->queue.is_broken_off) {
        run_hold(run, entrant, void_detail);
    }
    close_check(own);
}

static struct student_check *open_check(struct checking *checking, unsigned student)
{
    struct tournament_run *run = &checking->grading->run;
    struct student_check *own = alloc_zeroed(1, sizeof *own);
    struct check_request request = {
        .host = &run->host,
        .game = run->game,
        .entry = run->entrants.items[student].entry,
        .budgets = &checking->budgets,
        .on_check_result = on_check_result,
        .on_done = on_done,
        .owner = own,
    };
    struct error unreached;
    *own = (struct student_check){
        .checking = checking, .student = student, .check = check_open(&request, &unreached)};
    TAILQ_INSERT_HEAD(&checking->open, own, link);
    return own;
}

static enum job_supply next_job(void *owner, struct job **job)
{
    struct checking *checking = owner;
    if (store_writer_has_failed(checking->grading->run.writer))
        return JOB_BREAK_OFF;
    struct student_check *own = TAILQ_FIRST(&checking->open);
    if (!own || !check_has_job(own->check)) {
        if (checking->next == checking->pending_count)
            return JOB_NO_MORE;
        own = open_check(checking, checking->pending[checking->next++]);
    }
    *job = check_next_job(own->check);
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
    for (struct student_check *own = TAILQ_FIRST(&checking->open), *next; own; own = next) {
        next = TAILQ_NEXT(own, link);
        close_check(own);
    }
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
        .open = TAILQ_HEAD_INITIALIZER(checking.open),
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
