#include "referee/runner/runner.h"

#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/io/descriptors.h"
#include "referee/runner/hosted_seat.h"
#include "referee/runner/main_loop.h"
#include "referee/tournament/remote_entrants.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    TICK_MS = 100,
    TRIES = 3,
    SPARE_DESCRIPTORS = 32,
    INTERPRETER_MB = 100,
};

struct runner;

struct job {
    struct runner *runner;
    struct fixture fixture;
    struct table *table;
    unsigned tries; /* 0 while it is idle; without a table, it waits to be played again */
};

struct runner {
    const struct runner_plan *plan;
    struct main_loop main_loop;
    uv_timer_t ticker;
    struct job *jobs;
    bool is_supplied;
    bool is_breaking_off;
    bool was_interrupted;
};

static void start_jobs(struct runner *runner);

static void break_off(struct runner *runner)
{
    runner->is_supplied = false;
    runner->is_breaking_off = true;
    for (unsigned i = 0; i < runner->plan->jobs; i++) {
        if (runner->jobs[i].table)
            table_void(runner->jobs[i].table, LOOP_STOPPED);
        else
            runner->jobs[i].tries = 0;
    }
}

static void on_done(struct table *table)
{
    struct job *job = table->owner;
    struct runner *runner = job->runner;
    job->table = NULL;
    if (runner->plan->remote_entrants)
        remote_entrants_rise(runner->plan->remote_entrants, &job->fixture, table);
    const char *void_detail = table->match->void_detail;
    bool is_wanted = void_detail && !runner->is_breaking_off;
    if (!void_detail)
        runner->plan->on_result(runner->plan->owner, &job->fixture, table);
    else if (is_wanted)
        runner->plan->on_void(runner->plan->owner, &job->fixture, table, job->tries == TRIES);
    if (!is_wanted || job->tries == TRIES)
        job->tries = 0;
    start_jobs(runner);
}

static void excuse_seat(struct table *table, unsigned seat, const struct entrant *entrant)
{
    struct fault fault;
    struct buffer description = {0};
    fault_set(&fault, VERDICT_CRASH, "it cannot be loaded: %s", entrant ? entrant->problem : "");
    if (entrant)
        writer_string_field(&description, "bot", entrant->bot);
    table_leave_empty(table, seat, &fault, buffer_text(&description));
    buffer_free(&description);
}

/* A remote bot can remember dice, from another rotation or from a match that was cut short. */
static struct timeline *make_timeline(const struct runner_plan *plan, struct fixture fixture)
{
    if (plan->remote_entrants && remote_entrants_are_in(plan->remote_entrants, &fixture))
        dice_random_seed(fixture.seed);
    return fixture_timeline(&fixture);
}

static void begin_match(struct job *job)
{
    static const struct table_events events = {.on_done = on_done};
    const struct runner_plan *plan = job->runner->plan;
    const struct fixture *fixture = &job->fixture;
    const struct entrant *seated[GAME_MAX_PLAYERS] = {0};
    const struct entry *entries[GAME_MAX_PLAYERS] = {0};
    char id[24];
    snprintf(id, sizeof id, "%016" PRIx64, fixture->id);
    struct match_plan match = {
        .id = id, .timeline = make_timeline(plan, *fixture), .anonymous = true};
    const struct server_config *network =
        plan->remote_entrants ? plan->remote_entrants->server.config : NULL;
    match.grace_ms = network ? network->grace_ms : 0;
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        if (fixture->seats[seat] != FIXTURE_NOBODY)
            seated[seat] = &plan->entrants[fixture->seats[seat]];
        entries[seat] = seated[seat] ? seated[seat]->entry : NULL;
        match.seats[seat] = (struct seat_plan){
            .name = seated[seat] ? seated[seat]->name : "nobody",
            .budget = fixture->budgets[seat],
            .lag_ms = network && !entries[seat] ? network->lag_ms : 0,
            .is_metered = entries[seat] != NULL,
        };
    }

    job->tries++;
    job->table = table_new(&job->runner->main_loop.loop, &match, &events, job);
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        if (!entries[seat] && !(seated[seat] && seated[seat]->is_remote))
            excuse_seat(job->table, seat, seated[seat]);
    }
    if (plan->remote_entrants)
        remote_entrants_seat(plan->remote_entrants, fixture, job->table);
    hosted_seats_fill(job->table, plan->host, entries);
    table_begin(job->table);
}

static void start_jobs(struct runner *runner)
{
    const struct runner_plan *plan = runner->plan;
    bool is_busy = false;
    enum runner_supply supply = RUNNER_GIVEN;
    for (unsigned i = 0; i < plan->jobs && supply == RUNNER_GIVEN && runner->is_supplied; i++) {
        struct job *job = &runner->jobs[i];
        if (job->tries > 0)
            continue;
        supply = plan->next(plan->owner, &job->fixture);
        if (supply == RUNNER_GIVEN)
            begin_match(job);
        else if (supply == RUNNER_NO_MORE)
            runner->is_supplied = false;
        else if (supply == RUNNER_BREAK_OFF)
            break_off(runner);
    }
    for (unsigned i = 0; i < plan->jobs; i++)
        is_busy = is_busy || runner->jobs[i].tries > 0;
    if (!is_busy && !runner->is_supplied && !uv_is_closing((uv_handle_t *)&runner->ticker)) {
        if (plan->remote_entrants)
            remote_entrants_dismiss(plan->remote_entrants, !runner->is_breaking_off);
        if (plan->on_close)
            plan->on_close(plan->owner, !runner->is_breaking_off);
        uv_close((uv_handle_t *)&runner->ticker, NULL);
    }
}

static bool can_try_again(const struct runner_plan *plan, const struct job *job)
{
    if (job->tries == 0 || job->table || !plan->remote_entrants)
        return job->tries > 0 && !job->table;
    remote_entrants_look_around(plan->remote_entrants);
    return remote_entrants_readiness(plan->remote_entrants, job->fixture.seats,
                                     fixture_players(&job->fixture)) != NOT_READY;
}

static void on_tick(uv_timer_t *ticker)
{
    struct runner *runner = CONTAINER_OF(ticker, struct runner, ticker);
    const struct runner_plan *plan = runner->plan;
    if (plan->on_tick)
        plan->on_tick(plan->owner);
    for (unsigned i = 0; i < plan->jobs; i++) {
        if (can_try_again(plan, &runner->jobs[i]))
            begin_match(&runner->jobs[i]);
    }
    start_jobs(runner);
}

static void on_remote_ready(void *owner)
{
    struct runner *runner = owner;
    if (!uv_is_closing((uv_handle_t *)&runner->ticker))
        uv_timer_start(&runner->ticker, on_tick, 0, TICK_MS);
}

static bool open_doors(struct runner *runner, struct error *err)
{
    struct remote_entrants *remote_entrants = runner->plan->remote_entrants;
    if (!remote_entrants)
        return true;
    remote_entrants->server.on_ready = on_remote_ready;
    remote_entrants->server.owner = runner;
    return remote_entrants_open(remote_entrants, &runner->main_loop.loop, err);
}

static void on_stop(void *owner)
{
    struct runner *runner = owner;
    /* Every match has been played, and only farewells are left. */
    if (uv_is_closing((uv_handle_t *)&runner->ticker))
        return;
    runner->was_interrupted = true;
    break_off(runner);
}

bool runner_run(const struct runner_plan *plan, struct error *err)
{
    struct runner runner = {
        .plan = plan,
        .jobs = alloc_zeroed(plan->jobs, sizeof *runner.jobs),
        .is_supplied = true,
    };
    for (unsigned i = 0; i < plan->jobs; i++)
        runner.jobs[i].runner = &runner;
    main_loop_open(&runner.main_loop, on_stop, &runner);
    uv_timer_init(runner.main_loop.loop.uv, &runner.ticker);
    uv_timer_start(&runner.ticker, on_tick, 0, TICK_MS);
    bool is_open = open_doors(&runner, err) &&
                   (!plan->on_open || plan->on_open(plan->owner, &runner.main_loop.loop, err));
    if (!is_open)
        break_off(&runner);
    main_loop_run(&runner.main_loop);
    free(runner.jobs);
    if (plan->remote_entrants)
        remote_entrants_close(plan->remote_entrants);

    if (!is_open)
        return false;
    return !runner.was_interrupted || error_set(err, ERROR_SYSTEM, "stopped");
}

/* What can be had without swapping, page cache included; and a container's own limit. */
static uint64_t available_memory_kb(void)
{
    unsigned long long available = UINT64_MAX;
    char line[128];
    FILE *file = fopen("/proc/meminfo", "re");
    while (file && fgets(line, sizeof line, file)) {
        if (text_starts_with(line, "MemAvailable:"))
            available = strtoull(strchr(line, ':') + 1, NULL, 10);
    }
    if (file)
        fclose(file);
    uint64_t allowed = uv_get_constrained_memory() / 1024;
    return allowed > 0 && allowed < available ? allowed : available;
}

static unsigned lower_to(unsigned jobs, uint64_t affordable, const char *resource)
{
    unsigned lowered = affordable > 0 ? (unsigned)affordable : 1;
    if (affordable >= jobs || lowered == jobs)
        return jobs;
    error_warn("playing %u at once, not %u, to stay within %s", lowered, jobs, resource);
    return lowered;
}

unsigned runner_fit_jobs(unsigned wanted, unsigned players, int64_t memory_kb)
{
    unsigned jobs = wanted ? wanted : uv_available_parallelism();
    size_t descriptors = descriptors_raise_limit();
    size_t usable = descriptors > SPARE_DESCRIPTORS ? descriptors - SPARE_DESCRIPTORS : 0;
    jobs = lower_to(jobs, usable / DESCRIPTORS_PER_BOT / players, "the limit on open files");
    uint64_t bot_kb =
        (uint64_t)(memory_kb > 0 ? memory_kb : 0) + (uint64_t)INTERPRETER_MB * KB_PER_MB;
    return lower_to(jobs, available_memory_kb() / bot_kb / players, "the free memory");
}
