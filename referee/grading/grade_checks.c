/*
 * The scenarios of `referee check`, for several students at once. A student's findings are stored
 * together or not at all, and an examination that comes out void is begun again.
 */
#include "referee/grading/grade.h"

#include "common/base/writer.h"
#include "common/io/progress.h"
#include "referee/grading/check.h"
#include "referee/runner/main_loop.h"
#include "referee/runner/runner.h"
#include "referee/store/check_results.h"

#include <stdlib.h>

enum {
    TICK_MS = 20,
    TRIES = 3,
    /* A shutdown may fell the bot before the referee, so a failure must be outlived to count. */
    FAILURE_HELD_MS = 500,
};

struct checking;

struct desk {
    struct checking *checking;
    unsigned student;
    unsigned tries;      /* 0 while it is free */
    struct check *check; /* NULL between tries, and once it has ended */
    struct buffer check_results;
    bool has_failure;
    uint64_t store_at_ns; /* 0 until the findings are whole */
};

struct checking {
    struct grading *grading;
    struct budget_flags budgets;
    unsigned *pending;
    unsigned pending_count;
    unsigned next;
    struct desk *desks;
    unsigned desk_count;

    struct main_loop main_loop;
    uv_timer_t ticker;
    struct store_writer *writer;
    struct progress_meter progress;
    bool is_stopping;
    struct error failure;
};

static void on_check_result(void *owner, const struct check_result *check_result)
{
    struct desk *desk = owner;
    desk->has_failure |= !check_result->passed;
    grade_checks_write(check_result, &desk->check_results);
}

static struct entrant *student_at(const struct desk *desk)
{
    return &desk->checking->grading->run.entrants.items[desk->student];
}

static void on_examined(void *owner, const char *void_detail)
{
    struct desk *desk = owner;
    struct checking *checking = desk->checking;
    desk->check = NULL;
    if (!void_detail) {
        writer_end_array(&desk->check_results);
        desk->store_at_ns = uv_hrtime() + (desk->has_failure ? FAILURE_HELD_MS * NS_PER_MS : 0);
    } else if (!checking->is_stopping && desk->tries == TRIES) {
        entrant_hold(student_at(desk), void_detail);
        desk->tries = 0;
    }
}

static void examine(struct desk *desk)
{
    struct checking *checking = desk->checking;
    struct grading *grading = checking->grading;
    struct check_request request = {
        .loop = &checking->main_loop.loop,
        .host = &grading->run.host,
        .game = grading->run.game,
        .entry = student_at(desk)->entry,
        .budgets = &checking->budgets,
        .on_check_result = on_check_result,
        .on_done = on_examined,
        .owner = desk,
    };
    desk->tries++;
    desk->has_failure = false;
    desk->check_results.length = 0;
    writer_begin_array(&desk->check_results);
    desk->check = check_begin(&request, &checking->failure);
}

static void hand_in(struct desk *desk)
{
    struct checking *checking = desk->checking;
    char key[DIGEST_TEXT_SIZE];
    grade_checks_key(checking->grading, desk->student, key);
    store_writer_add(checking->writer,
                     store_job_for_check_results(key, student_at(desk)->name,
                                                 buffer_text(&desk->check_results)));
    checking->progress.done++;
    desk->store_at_ns = 0;
    desk->tries = 0;
}

/* Returns whether the desk is still in use. */
static bool attend(struct desk *desk)
{
    struct checking *checking = desk->checking;
    if (desk->check || checking->is_stopping)
        return desk->check != NULL;
    if (desk->store_at_ns > uv_hrtime())
        return true;
    if (desk->store_at_ns > 0)
        hand_in(desk);
    if (desk->tries == 0 && checking->next == checking->pending_count)
        return false;
    if (desk->tries == 0)
        desk->student = checking->pending[checking->next++];
    examine(desk);
    return true;
}

static void on_stop(void *owner)
{
    struct checking *checking = owner;
    checking->is_stopping = true;
    error_set(&checking->failure, ERROR_SYSTEM, "stopped");
    for (unsigned i = 0; i < checking->desk_count; i++) {
        if (checking->desks[i].check)
            check_stop(checking->desks[i].check, LOOP_STOPPED);
    }
}

static void on_tick(uv_timer_t *ticker)
{
    struct checking *checking = CONTAINER_OF(ticker, struct checking, ticker);
    if (!checking->is_stopping && store_writer_has_failed(checking->writer))
        on_stop(checking);
    bool is_busy = false;
    for (unsigned i = 0; i < checking->desk_count; i++)
        is_busy |= attend(&checking->desks[i]);
    if (is_busy) {
        progress_show(&checking->progress);
        return;
    }
    uv_close((uv_handle_t *)ticker, NULL);
}

static unsigned count_desks(const struct checking *checking)
{
    const struct tournament_run *run = &checking->grading->run;
    unsigned most_players = 1;
    int64_t memory_kb = 0;
    struct scenario scenario;
    for (unsigned i = 0; scenario_at(run->game, i, &scenario); i++) {
        unsigned players = run->game->players(&scenario.settings);
        most_players = players > most_players ? players : most_players;
        memory_kb =
            budget_flags_resolve(&checking->budgets, 0, run->game, &scenario.settings).memory_kb;
    }
    return runner_fit_jobs(run->jobs, most_players, memory_kb);
}

static bool examine_pending(struct checking *checking, struct error *err)
{
    struct tournament_run *run = &checking->grading->run;
    checking->writer = store_writer_open(run->store, err);
    if (!checking->writer)
        return false;
    checking->desk_count = count_desks(checking);
    checking->desks = alloc_zeroed(checking->desk_count, sizeof *checking->desks);
    for (unsigned i = 0; i < checking->desk_count; i++)
        checking->desks[i].checking = checking;

    main_loop_open(&checking->main_loop, on_stop, checking);
    uv_timer_init(checking->main_loop.loop.uv, &checking->ticker);
    uv_timer_start(&checking->ticker, on_tick, 0, TICK_MS);
    main_loop_run(&checking->main_loop);

    for (unsigned i = 0; i < checking->desk_count; i++)
        buffer_free(&checking->desks[i].check_results);
    free(checking->desks);
    if (!store_writer_close(checking->writer, err))
        return false;
    progress_end(&checking->progress);
    return checking->failure.code == ERROR_NONE ||
           error_set(err, ERROR_SYSTEM, "%s%s", checking->failure.text,
                     run->config->db ? "; the same command carries on from here" : "");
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
    unsigned wanted = 0;
    for (unsigned student = 0; student < grading->students; student++) {
        const struct entrant *entrant = &grading->run.entrants.items[student];
        if (!entrant->entry || !is_in_shard(&grading->run, entrant->name))
            continue;
        struct mark_sheet sheet = {0};
        if (!grade_checks_load(grading, student, &sheet, err))
            return false;
        wanted++;
        if (sheet.check_result_count == 0)
            checking->pending[checking->pending_count++] = student;
        mark_sheet_free(&grading->scheme, &sheet);
    }
    checking->progress = progress_begin("checks", wanted, wanted - checking->pending_count);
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
        done = examine_pending(&checking, err);
    free(checking.pending);
    return done;
}
