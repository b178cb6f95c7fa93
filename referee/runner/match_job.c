#include "referee/runner/match_job.h"

#include "common/base/writer.h"

#include <inttypes.h>
#include <stdlib.h>

static struct match_job *match_in(struct job *job)
{
    return CONTAINER_OF(job, struct match_job, job);
}

static void on_done(struct table *table)
{
    struct match_job *job = table->owner;
    const char *void_detail = table->match->void_detail;
    bool has_crash = false;
    if (!void_detail && job->owner->writer)
        job->save = save_match(table, job->owner->host,
                               job->owner->keeps_all_logs ? LOGS_OF_ALL : LOGS_OF_FORFEITS);
    for (unsigned seat = 0; job->save && seat < job->save->match.outcome.players; seat++) {
        struct placing *placing = &job->save->match.outcome.seats[seat];
        placing->entry = job->entrants[seat]->stored_id;
        has_crash |= job->entrants[seat]->entry && placing->verdict == VERDICT_CRASH;
    }
    if (job->owner->on_played)
        job->owner->on_played(job, table);
    if (void_detail)
        job_void(&job->job, void_detail);
    else
        job_finish(&job->job, has_crash);
}

/* `texts` takes what it points to. */
static struct occupant empty_seat(const struct entrant *entrant, struct string_list *texts)
{
    struct buffer fields = {0};
    if (entrant)
        writer_string_field(&fields, "bot", entrant->bot);
    char *description = buffer_take(&fields);
    char *detail = alloc_printf("it cannot be loaded: %s", entrant ? entrant->problem : "");
    string_list_adopt(texts, description);
    string_list_adopt(texts, detail);
    return (struct occupant){
        .verdict = VERDICT_CRASH, .detail = detail, .description = description};
}

static bool begin(struct job *base)
{
    static const struct table_events events = {.on_done = on_done};
    struct match_job *job = match_in(base);
    struct table_plan plan = {
        .match = {.id = job->id, .anonymous = true},
        .host = job->owner->host,
        .events = &events,
        .owner = job,
    };
    struct fixture fixture = job->fixture;
    struct string_list texts = {0};
    for (unsigned seat = 0; seat < fixture_players(&fixture); seat++) {
        const struct entrant *entrant = job->entrants[seat];
        plan.match.seats[seat].name = entrant ? entrant->name : "nobody";
        plan.match.seats[seat].budget = fixture.budgets[seat];
        /* A remote bot can remember dice, from another rotation or a match that was cut short. */
        if (entrant && entrant->is_remote)
            dice_random_seed(fixture.seed);
        else if (entrant && entrant->entry)
            plan.occupants[seat].entry = entrant->entry;
        else
            plan.occupants[seat] = empty_seat(entrant, &texts);
    }
    plan.match.timeline = fixture_timeline(&fixture);
    bool can_begin = !job->owner->seat_remote || job->owner->seat_remote(job, &plan);
    if (can_begin)
        job->table = table_start(base->queue->loop, &plan);
    else
        timeline_free(plan.match.timeline);
    string_list_free(&texts);
    return can_begin;
}

static void stop(struct job *job)
{
    table_void(match_in(job)->table, LOOP_STOPPED);
}

static void on_void(struct job *job, const char *detail, bool was_last_try)
{
    match_in(job)->owner->on_void(match_in(job), detail, was_last_try);
}

static void end(struct job *base, bool counts)
{
    struct match_job *job = match_in(base);
    if (job->save && counts) {
        if (job->owner->on_counted)
            job->owner->on_counted(job, &job->save->match.outcome);
        store_writer_add(job->owner->writer, &job->save->job);
    } else if (job->save) {
        job->save->job.release(&job->save->job);
    }
    if (job->owner->on_end)
        job->owner->on_end(job);
    free(job);
}

struct match_job *match_job_new(struct match_owner *owner, const struct fixture *fixture)
{
    static const struct job_type kind = {begin, stop, on_void, end};
    struct match_job *job = alloc_zeroed(1, sizeof *job);
    job->job.kind = &kind;
    job->owner = owner;
    job->fixture = *fixture;
    snprintf(job->id, sizeof job->id, "%016" PRIx64, fixture->id);
    return job;
}
