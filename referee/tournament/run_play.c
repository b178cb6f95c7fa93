/* Playing a campaign's pending fixtures into its store. */
#include "referee/tournament/run.h"

#include "common/io/progress.h"
#include "referee/runner/runner.h"
#include "referee/runner/table_record.h"
#include "referee/store/store_writer.h"
#include "referee/tournament/run_remote.h"

#include <stdlib.h>

enum {
    /* An entry may forfeit hundreds of games, each with a full log. */
    KEPT_LOG_BYTES = 16 * 1024,
    CRASH_HELD_MS = 500,
    /* So many in a row show that the machine is at fault, and not one entry. */
    MOST_ABANDONED_IN_A_ROW = 20,
};

/* Each entry is started once at a table of its own, so that staff hear early of a broken one. */
struct roll_call {
    struct tournament_run *run;
    size_t next;
    bool *is_awaited;
    unsigned awaited;
};

static enum runner_supply next_to_call(void *owner, struct fixture *fixture)
{
    struct roll_call *call = owner;
    const struct tournament_run *run = call->run;
    for (; call->awaited > 0 && call->next < run->pending_count; call->next++) {
        run->fixtures->get(run->fixtures, run->pending[call->next], fixture);
        for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
            uint32_t index = fixture->seats[seat];
            if (!call->is_awaited[index])
                continue;
            call->is_awaited[index] = false;
            call->awaited--;
            for (unsigned other = 0; other < fixture_players(fixture); other++)
                fixture->seats[other] = other == seat ? index : FIXTURE_NOBODY;
            /* Not the real seed, which would show it its board before the match. */
            dice_random_seed(fixture->seed);
            fixture->opening_moves = 0;
            return RUNNER_GIVEN;
        }
    }
    return RUNNER_NO_MORE;
}

static void report_problem(const char *name, const char *problem)
{
    error_warn("%s cannot load, and loses its games: %.*s", name, (int)strcspn(problem, "\n"),
               problem);
}

static void on_called(void *owner, const struct fixture *fixture, const struct table *table)
{
    (void)owner;
    for (unsigned index = 0; index < fixture_players(fixture); index++) {
        const struct match_seat *seat = &table->match->seats[index];
        if (fixture->seats[index] != FIXTURE_NOBODY && !seat->has_started)
            report_problem(seat->name, seat->detail);
    }
}

static void hold(struct tournament_run *run, uint32_t index, const char *void_detail)
{
    error_set(&run->last_void, ERROR_SYSTEM, "%s", void_detail);
    entrant_hold(&run->entrants.items[index], void_detail);
}

static void on_call_void(void *owner, const struct fixture *fixture, const struct table *table,
                         bool was_last_try)
{
    struct roll_call *call = owner;
    for (unsigned seat = 0; was_last_try && seat < fixture_players(fixture); seat++) {
        if (fixture->seats[seat] != FIXTURE_NOBODY)
            hold(call->run, fixture->seats[seat], table->match->void_detail);
    }
}

static bool call_roll(struct tournament_run *run, struct error *err)
{
    const struct entrants *entrants = &run->entrants;
    struct roll_call call = {run, .is_awaited = alloc_zeroed(entrants->count, sizeof(bool))};
    for (unsigned i = 0; i < entrants->count; i++) {
        const struct entrant *entrant = &entrants->items[i];
        if (entrant->problem)
            report_problem(entrant->name, entrant->problem);
        call.is_awaited[i] =
            entrant->entry && entrant->entry->house_version == 0 && !entrant->hold_reason;
        call.awaited += call.is_awaited[i];
    }
    struct runner_plan plan = {
        .host = &run->host,
        .entrants = entrants->items,
        .jobs = run->jobs,
        .next = next_to_call,
        .on_result = on_called,
        .on_void = on_call_void,
        .owner = &call,
    };
    bool called = runner_run(&plan, err);
    free(call.is_awaited);
    return called;
}

/*
 * A shutdown, or a batch system at its time limit, signals the bots as well as the referee, and the
 * bots may fall first. So a crash is stored only once the referee has outlived it for a moment.
 */
struct held_crash {
    STAILQ_ENTRY(held_crash) link;
    struct store_job *job;
    uint64_t until_ns;
};

struct playing {
    struct tournament_run *run;
    struct store_writer *writer;
    struct progress_meter progress;
    size_t next;
    bool has_enough;
    unsigned abandoned_in_a_row;
    struct buffer record;
    struct remote_order remote;
    STAILQ_HEAD(, held_crash) crashes;
    struct tournament_view view;
    struct web *web;
};

static void hold_crash(struct playing *playing, const struct stored_match *match)
{
    struct held_crash *crash = alloc_zeroed(1, sizeof *crash);
    crash->job = store_job_for_match(match);
    crash->until_ns = uv_hrtime() + (uint64_t)CRASH_HELD_MS * NS_PER_MS;
    STAILQ_INSERT_TAIL(&playing->crashes, crash, link);
}

static void settle_crashes(struct playing *playing, uint64_t now_ns, bool are_kept)
{
    for (struct held_crash *crash;
         (crash = STAILQ_FIRST(&playing->crashes)) && crash->until_ns <= now_ns;) {
        STAILQ_REMOVE_HEAD(&playing->crashes, link);
        if (are_kept)
            store_writer_add(playing->writer, crash->job);
        else
            crash->job->release(crash->job);
        free(crash);
    }
}

static enum runner_supply next_to_play(void *owner, struct fixture *fixture)
{
    struct playing *playing = owner;
    struct tournament_run *run = playing->run;
    if (playing->has_enough || playing->abandoned_in_a_row >= MOST_ABANDONED_IN_A_ROW ||
        store_writer_has_failed(playing->writer))
        return RUNNER_BREAK_OFF;
    while (playing->next < run->pending_count) {
        if (store_writer_is_behind(playing->writer) ||
            (playing->remote.pending && !remote_order_choose(&playing->remote, run, playing->next)))
            return RUNNER_NOT_YET;
        run_get_fixture(run, run->pending[playing->next++], fixture);
        if (!fixture_find_held(fixture, run->entrants.items))
            return RUNNER_GIVEN;
        run->unplayed_count++;
    }
    return STAILQ_EMPTY(&playing->crashes) ? RUNNER_NO_MORE : RUNNER_NOT_YET;
}

static void on_void(void *owner, const struct fixture *fixture, const struct table *table,
                    bool was_last_try)
{
    struct playing *playing = owner;
    struct tournament_run *run = playing->run;
    const struct match *match = table->match;
    error_warn("match %s is void, and %s: %s", match->id,
               was_last_try ? "is left for the next run" : "will be played again",
               match->void_detail);
    if (!was_last_try)
        return;
    error_set(&run->last_void, ERROR_SYSTEM, "%s", match->void_detail);
    run->unplayed_count++;
    playing->abandoned_in_a_row++;
    /* Its mark cannot be given now, so its other games need not be tried. */
    for (unsigned seat = 0; run->is_marking && seat < fixture_players(fixture); seat++) {
        if (!run->entrants.items[fixture->seats[seat]].is_opponent)
            hold(run, fixture->seats[seat], match->void_detail);
    }
}

static struct span log_ending(const struct buffer *log)
{
    if (log->length <= KEPT_LOG_BYTES)
        return (struct span){log->bytes, log->length};
    return (struct span){log->bytes + log->length - KEPT_LOG_BYTES, KEPT_LOG_BYTES};
}

static void on_played(void *owner, const struct fixture *fixture, const struct table *table)
{
    struct playing *playing = owner;
    struct tournament_run *run = playing->run;
    struct result result;
    match_result(table->match, &result);
    playing->record.length = 0;
    table_write_record(table, &run->host, &playing->record);

    struct stored_match match = {
        .outcome = {table->match->id, result.reason, seed_dice_group(table->match->timeline->seed),
                    result.players},
        .game = fixture->game->name,
        .record = {playing->record.bytes, playing->record.length - 1},
    };
    bool has_crash = false;
    for (unsigned i = 0; i < result.players; i++) {
        const struct seat_result *seat = &result.seats[i];
        const struct entrant *entrant = &run->entrants.items[fixture->seats[i]];
        has_crash = has_crash || (entrant->entry && seat->verdict == VERDICT_CRASH);
        match.outcome.seats[i] =
            (struct placing){entrant->stored_id, seat->rank, seat->verdict, seat->score};
        if (seat->verdict != VERDICT_OK)
            match.logs[i] = log_ending(&table->places[i].log);
    }
    if (has_crash)
        hold_crash(playing, &match);
    else
        store_writer_add_match(playing->writer, &match);
    playing->progress.done++;
    playing->abandoned_in_a_row = 0;
    if (run->on_outcome && !run->on_outcome(run, &match.outcome))
        playing->has_enough = true;
}

static void on_tick(void *owner)
{
    struct playing *playing = owner;
    settle_crashes(playing, uv_hrtime(), true);
    progress_show(&playing->progress);
}

static bool open_web(void *owner, struct loop *loop, struct error *err)
{
    struct playing *playing = owner;
    const struct tournament_run *run = playing->run;
    struct remote_entrants *remote_entrants =
        run->roster.count > 0 ? &playing->remote.remote_entrants : NULL;
    playing->view = (struct tournament_view){run->game, &playing->progress, remote_entrants};
    struct web_plan plan = {
        .config = &run->config->web,
        .lan = run->config->server.lan,
        .store_path = store_path(run->store),
        .is_store_temporary = !run->config->db,
        .loop = loop,
        .server = remote_entrants ? &remote_entrants->server : NULL,
        .tournament = &playing->view,
    };
    playing->web = web_open(&plan, err);
    web_announce(playing->web, stderr);
    return playing->web != NULL;
}

static void close_web(void *owner, bool is_finished)
{
    struct playing *playing = owner;
    if (is_finished)
        web_finish(playing->web);
    else
        web_stop(playing->web);
}

static bool play_pending(struct tournament_run *run, struct error *err)
{
    struct playing playing = {
        .run = run,
        .writer = store_writer_open(run->store, err),
        .progress =
            progress_begin("games", run->wanted_count, run->wanted_count - run->pending_count),
    };
    if (!playing.writer)
        return false;
    STAILQ_INIT(&playing.crashes);
    struct runner_plan plan = {
        .host = &run->host,
        .entrants = run->entrants.items,
        .jobs = run->jobs,
        .next = next_to_play,
        .on_result = on_played,
        .on_void = on_void,
        .on_tick = on_tick,
        .owner = &playing,
    };
    if (run->roster.count > 0) {
        remote_order_init(&playing.remote, run);
        plan.remote_entrants = &playing.remote.remote_entrants;
        plan.jobs += playing.remote.remote_count;
    }
    if (web_is_wanted(&run->config->web)) {
        plan.on_open = open_web;
        plan.on_close = close_web;
    }
    bool played = runner_run(&plan, err);
    if (played && playing.abandoned_in_a_row >= MOST_ABANDONED_IN_A_ROW)
        played = error_set(err, ERROR_SYSTEM, "%d matches in a row could not be played (%s)",
                           MOST_ABANDONED_IN_A_ROW, run->last_void.text);
    web_close(playing.web);
    remote_order_free(&playing.remote);
    settle_crashes(&playing, UINT64_MAX, played);
    if (!played && run->config->db)
        error_set(err, ERROR_SYSTEM, "%s; the same command carries on from here", err->text);
    buffer_free(&playing.record);
    bool is_stored = store_writer_close(playing.writer, err);
    if (is_stored)
        progress_end(&playing.progress);
    return is_stored && played;
}

bool run_play(struct tournament_run *run, struct error *err)
{
    if (run->pending_count == 0) {
        fprintf(stderr, "%zu/%zu games: all have been played\n", run->wanted_count,
                run->wanted_count);
        return true;
    }
    return call_roll(run, err) && play_pending(run, err) &&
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
