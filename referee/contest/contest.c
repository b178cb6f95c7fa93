/* A contest's start and end, and its source of jobs. */
#include "referee/contest/internal.h"

#include "common/base/files.h"
#include "common/entry/house.h"
#include "common/games/registry.h"
#include "referee/web/results_api.h"

#include <time.h>

enum {
    TICK_MS = 50,
    KEPT_FAILURES = 50,
    /* The page's queues, the standings and the removal of folders, beside the entries that load. */
    OTHER_THREADS = 8,
};

int64_t contest_now(void)
{
    return time(NULL);
}

struct hourly *hourly_now(struct hourly *hourly)
{
    if (contest_now() - hourly->since >= SECONDS_PER_HOUR)
        *hourly = (struct hourly){.since = contest_now()};
    return hourly;
}

void contest_note_failure(struct contest *contest, const char *who, const char *cause)
{
    AUTO_FREE char *text = alloc_printf("%s: %s", who, cause);
    error_warn("%s", text);
    json_array_insert_new(
        contest->failures, 0,
        json_pack("{sI so}", "time", (json_int_t)contest_now(), "text", json_string_nocheck(text)));
    json_array_remove(contest->failures, KEPT_FAILURES);
}

static enum job_supply next_job(void *owner, struct job **job)
{
    struct contest *contest = owner;
    struct error ignored;
    if (store_writer_is_blocked(contest->run.writer, &ignored) ||
        store_writer_is_behind(contest->run.writer))
        return JOB_NOT_YET;
    /* Checks come first, but they can go on for hours, so games keep a quarter of the slots. */
    bool are_games_due = games_count_running(contest) < (contest->run.queue.slots + 2) / 4;
    *job = are_games_due && !contest->is_paused ? games_next(contest) : NULL;
    if (!*job)
        *job = checks_next(contest);
    if (!*job && !are_games_due && !contest->is_paused)
        *job = games_next(contest);
    return *job ? JOB_GIVEN : JOB_NOT_YET;
}

static void on_tick(uv_timer_t *ticker)
{
    struct contest *contest = CONTAINER_OF(ticker, struct contest, ticker);
    bool is_awaited = changes_settle(contest);
    is_awaited |= accounts_tick(contest->accounts);
    ranking_tick(contest->ranking);
    if (contest->run.is_stopped && !is_awaited)
        uv_close((uv_handle_t *)ticker, NULL);
}

static void on_stop(struct loop *loop)
{
    struct contest *contest = CONTAINER_OF(loop, struct contest, run.loop);
    if (contest->run.is_stopped)
        return;
    contest->run.is_stopped = true;
    queue_stop(&contest->run.queue);
    work_queue_stop(&contest->view_queue);
    web_stop(contest->run.web);
}

static bool serve_contest(struct contest *contest, struct error *err)
{
    struct tournament_run *run = &contest->run;
    const struct contest_config *config = contest->config;
    struct budget budget =
        budget_flags_resolve(&config->budgets, 0, run->game, contest->variants.items);
    unsigned slots = queue_fit_slots((unsigned)config->run.jobs, contest->seats, budget.memory_kb);
    AUTO_FREE char *threads = alloc_printf("%u", slots + OTHER_THREADS);
    setenv("UV_THREADPOOL_SIZE", threads, false);

    loop_open(&run->loop, on_stop);
    run->queue =
        (struct queue){.loop = &run->loop, .slots = slots, .next = next_job, .owner = contest};
    queue_open(&run->queue);
    work_queue_open(&contest->view_queue, run->loop.uv, contest, 1);
    uv_timer_init(run->loop.uv, &contest->ticker);
    uv_timer_start(&contest->ticker, on_tick, 0, TICK_MS);
    struct web_plan plan = {
        .config = &config->run.web,
        .network = &config->network,
        .store_path = config->run.db,
        .loop = &run->loop,
        .contest = &contest->routes,
    };
    run->web = web_open(&plan, err);
    web_announce(run->web, stdout);
    if (!run->web)
        on_stop(&run->loop);
    run_finish_loop(run);
    return run->web != NULL;
}

/* A failure that has passed is no reason to fail now. */
static bool serve_and_save(struct contest *contest, struct error *err)
{
    contest->run.writer = store_writer_open(contest->run.store, err);
    if (!contest->run.writer)
        return false;
    contest->ranking = ranking_new(contest);
    contest->view_results = results_api_new(contest->path);
    bool is_served = serve_contest(contest, err);
    struct store_jobs held = STAILQ_HEAD_INITIALIZER(held);
    struct error failure;
    store_writer_close_holding(contest->run.writer, &held, &failure);
    bool is_saved = store_jobs_release(&held) == 0;
    changes_settle(contest);
    if (is_served && !is_saved)
        *err = failure;
    return is_served && is_saved;
}

static bool count_seats(struct contest *contest, struct error *err)
{
    const struct game *game = contest->run.game;
    contest->seats = game->players(contest->variants.items);
    for (size_t i = 0; i < contest->variants.count; i++) {
        if (contest->seats < 2 || game->players(&contest->variants.items[i]) != contest->seats)
            return error_set(err, ERROR_INPUT, "a ladder needs one number of players, from 2");
    }
    contest->ladder =
        ladder_new(contest->seats, contest->seats * (unsigned)contest->variants.count);
    return true;
}

static bool gather(struct contest *contest, const struct string_list *words, struct error *err)
{
    struct tournament_run *run = &contest->run;
    run_add_input(run, contest->config->network.roster_path);
    run_add_input(run, contest->config->network.tls_key_path);
    run_add_input(run, contest->config->settings.config_path);
    bool is_gathered = run_gather(run, words->items + 1, words->count - 1, err) &&
                       host_check_confinement(&run->host, err);
    const struct house_bot *bot;
    for (size_t i = 0; is_gathered && (bot = house_bot_at(run->game, i)); i++) {
        AUTO_FREE char *name = alloc_printf(HOUSE_PREFIX "%s", bot->name);
        is_gathered = entrants_add_opponent(&run->entrants, &run->host, run->game, name, name, err);
    }
    /* Other threads will share the workspace, so it has to be there. */
    AUTO_FREE char *folder =
        is_gathered ? workspace_new_folder(&run->host.workspace, "contest", err) : NULL;
    return folder != NULL;
}

static bool require_terms(struct contest *contest, struct error *err)
{
    struct tournament_run *run = &contest->run;
    AUTO(buffer) settings = {0};
    AUTO(buffer) budgets = {0};
    setting_variants_write(&contest->variants, run->game, &settings);
    for (size_t i = 0; i < contest->variants.count; i++) {
        struct budget budget = budget_flags_resolve(&contest->config->budgets, 0, run->game,
                                                    &contest->variants.items[i]);
        budget_write(&budget, &budgets);
    }
    return run_require(run, "settings", buffer_text(&settings), err) &&
           run_require(run, "budgets", buffer_text(&budgets), err);
}

/* It is stored, so that a restart without the flag does not open the contest again. */
static bool settle_close(struct contest *contest, struct error *err)
{
    contest->closes = contest->config->closes;
    if (contest->closes == CONTEST_CLOSES_AS_STORED)
        return store_get_count(contest->run.store, "closes", &contest->closes, err);
    return store_set_count(contest->run.store, "closes", contest->closes, err);
}

static bool open_file(struct contest *contest, struct error *err)
{
    struct tournament_run *run = &contest->run;
    int64_t paused;
    if (!run_open(run, STORE_CONTEST_KIND, err) || !require_terms(contest, err) ||
        !store_get_count(run->store, "paused", &paused, err))
        return false;
    contest->path = path_destination(contest->config->run.db);
    contest->is_paused = paused != 0;
    bool is_open = settle_close(contest, err) && store_index_seats(run->store, err) &&
                   teams_open(contest, err);
    return store_end(run->store, is_open, err);
}

bool contest_hold(const struct contest_config *config, const struct string_list *words,
                  struct error *err)
{
    const struct game *game = game_find(words->items[0], err);
    if (!game || !budget_flags_check(&config->budgets, 1, err))
        return false;
    struct contest contest = {
        .config = config,
        .run = {.config = &config->run, .game = game, .libraries = &config->libraries},
        .failures = json_array(),
        .slots = json_object(),
        .changes = TAILQ_HEAD_INITIALIZER(contest.changes),
        .waiting = TAILQ_HEAD_INITIALIZER(contest.waiting),
        .sets = TAILQ_HEAD_INITIALIZER(contest.sets),
        .accounts = accounts_new(),
        .routes.take = routes_take,
    };
    bool is_held = setting_variants_expand(&config->settings, game, &contest.variants, err) &&
                   count_seats(&contest, err) &&
                   roster_read(config->network.roster_path, &contest.roster, err) &&
                   gather(&contest, words, err) && open_file(&contest, err) &&
                   serve_and_save(&contest, err);
    games_free(&contest);
    checks_free(&contest);
    teams_free(&contest);
    results_api_free(contest.view_results);
    ranking_free(contest.ranking);
    accounts_free(contest.accounts);
    ladder_free(contest.ladder);
    json_decref(contest.failures);
    setting_variants_free(&contest.variants);
    free(contest.path);
    run_close(&contest.run);
    return is_held;
}
