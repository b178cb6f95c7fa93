/* Playing a campaign's pending fixtures into its store. */
#include "referee/cli/campaign.h"

#include "common/host/progress.h"
#include "referee/daemon/runner.h"
#include "referee/daemon/table_record.h"
#include "referee/store/store_writer.h"

#include <stdlib.h>

enum {
    /* An entry may forfeit hundreds of games, each with a full log. */
    KEPT_LOG_BYTES = 16 * 1024,
};

/* Each entry is started once at a table of its own, so that staff hear early of a broken one. */
struct roll_call {
    const struct campaign *campaign;
    size_t next;
    bool *is_called;
};

static enum runner_supply next_to_call(void *owner, struct fixture *fixture)
{
    struct roll_call *call = owner;
    const struct campaign *campaign = call->campaign;
    for (; call->next < campaign->pending_count; call->next++) {
        campaign->fixtures->get(campaign->fixtures, campaign->pending[call->next], fixture);
        for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
            uint32_t index = fixture->seats[seat];
            const struct entry *entry = campaign->field.contestants[index].entry;
            if (call->is_called[index] || !entry || entry->house_version > 0)
                continue;
            call->is_called[index] = true;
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

static bool call_roll(struct campaign *campaign, struct error *err)
{
    const struct field *field = &campaign->field;
    for (unsigned i = 0; i < field->count; i++) {
        if (field->contestants[i].problem)
            report_problem(field->contestants[i].name, field->contestants[i].problem);
    }
    struct roll_call call = {campaign, .is_called = alloc_zeroed(field->count, sizeof(bool))};
    struct runner_plan plan = {
        .host = &campaign->host,
        .contestants = field->contestants,
        .jobs = campaign->jobs,
        .next = next_to_call,
        .on_result = on_called,
        .owner = &call,
    };
    bool called = runner_run(&plan, err);
    free(call.is_called);
    return called;
}

struct playing {
    struct campaign *campaign;
    struct store_writer *writer;
    struct progress_meter progress;
    size_t next;
    bool has_enough;
    struct buffer record;
};

static enum runner_supply next_to_play(void *owner, struct fixture *fixture)
{
    struct playing *playing = owner;
    const struct campaign *campaign = playing->campaign;
    if (playing->has_enough || store_writer_has_failed(playing->writer))
        return RUNNER_BREAK_OFF;
    if (playing->next == campaign->pending_count)
        return RUNNER_NO_MORE;
    if (store_writer_is_behind(playing->writer))
        return RUNNER_NOT_YET;
    campaign->fixtures->get(campaign->fixtures, campaign->pending[playing->next++], fixture);
    return RUNNER_GIVEN;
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
    struct campaign *campaign = playing->campaign;
    struct result result;
    match_result(table->match, &result);
    playing->record.length = 0;
    table_write_record(table, &campaign->host, &playing->record);

    struct stored_match match = {
        .outcome = {table->match->id, result.reason, fixture_dice_group(fixture), result.players},
        .game = fixture->game->name,
        .record = {playing->record.bytes, playing->record.length - 1},
    };
    for (unsigned i = 0; i < result.players; i++) {
        const struct seat_result *seat = &result.seats[i];
        uint32_t entry = campaign->field.contestants[fixture->seats[i]].stored_id;
        match.outcome.seats[i] = (struct placing){entry, seat->rank, seat->verdict, seat->score};
        if (seat->verdict != VERDICT_OK)
            match.logs[i] = log_ending(&table->places[i].log);
    }
    store_writer_add_match(playing->writer, &match);
    playing->progress.done++;
    if (campaign->on_outcome && !campaign->on_outcome(campaign, &match.outcome))
        playing->has_enough = true;
}

static void on_tick(void *owner)
{
    struct playing *playing = owner;
    progress_show(&playing->progress);
}

static bool play_pending(struct campaign *campaign, struct error *err)
{
    struct playing playing = {
        .campaign = campaign,
        .writer = store_writer_open(campaign->store, err),
        .progress = progress_begin("games", campaign->wanted_count,
                                   campaign->wanted_count - campaign->pending_count),
    };
    if (!playing.writer)
        return false;
    struct runner_plan plan = {
        .host = &campaign->host,
        .contestants = campaign->field.contestants,
        .jobs = campaign->jobs,
        .next = next_to_play,
        .on_result = on_played,
        .on_tick = on_tick,
        .owner = &playing,
    };
    bool played = runner_run(&plan, err);
    if (!played && campaign->config->db)
        error_set(err, ERROR_SYSTEM, "%s; the same command carries on from here", err->text);
    buffer_free(&playing.record);
    bool is_stored = store_writer_close(playing.writer, err);
    if (is_stored)
        progress_end(&playing.progress);
    return is_stored && played;
}

bool campaign_play(struct campaign *campaign, struct error *err)
{
    if (campaign->pending_count == 0) {
        fprintf(stderr, "%zu/%zu games: all have been played\n", campaign->wanted_count,
                campaign->wanted_count);
        return true;
    }
    return call_roll(campaign, err) && play_pending(campaign, err) &&
           campaign_note_shard(campaign, true, err);
}
