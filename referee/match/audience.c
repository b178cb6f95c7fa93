#include "referee/match/audience.h"

#include "common/base/writer.h"
#include "protocol/fields.h"

#define HIDDEN_FORFEIT "only that seat is told why"
#define HIDDEN_FAILURE "the referee failed; only staff are told why"

static const char *const public_failures[] = {"the referee was stopped", VOIDED_BY_HOST};

/* Each ends with NULL. */
static const char *const public_terms[] = {"format",   "version", "match",         "game", "rules",
                                           "settings", "budgets", "opening_turns", NULL};
static const char *const public_entry[] = {"name", "language", NULL};
static const char *const public_play[] = {"setup", "events", "state", NULL};
static const char *const public_measured[] = {"date", "turn_ms", NULL};
/* The digest is made from the seed, so it would confirm a guess at one. */
static const char *const public_with_seed[] = {"digest", NULL};

static bool sees_private(struct audience audience, size_t seat)
{
    return audience.is_staff || (audience.own_seats >> seat & 1);
}

const char *audience_seed(struct audience audience, const char *seed)
{
    return audience.is_staff || audience.are_seeds_public ? seed : NULL;
}

const char *audience_failure(struct audience audience, const char *cause)
{
    bool passes = audience.is_staff;
    for (size_t i = 0; i < COUNT_OF(public_failures); i++)
        passes = passes || strcmp(cause, public_failures[i]) == 0;
    return passes ? cause : HIDDEN_FAILURE;
}

void audience_result(struct audience audience, const struct result *result, struct result *shown)
{
    *shown = (struct result){
        .reason = result->reason,
        .detail = result->detail ? audience_failure(audience, result->detail) : NULL,
        .players = result->players,
    };
    for (unsigned i = 0; i < result->players; i++) {
        const struct seat_result *seat = &result->seats[i];
        shown->seats[i] = (struct seat_result){
            .name = seat->name,
            .rank = seat->rank,
            .score = seat->score,
            .verdict = seat->verdict,
            .detail = !seat->detail || sees_private(audience, i) ? seat->detail : HIDDEN_FORFEIT,
            .metered = seat->metered,
            .usage = seat->usage,
            .wall_ms = seat->wall_ms,
        };
    }
}

static void copy_fields(const json_t *object, const char *const *keys, struct buffer *out)
{
    for (; *keys; keys++) {
        const json_t *value = json_object_get(object, *keys);
        if (!value)
            continue;
        writer_key(out, *keys);
        writer_json(out, value);
    }
}

static void copy_object(const json_t *object, const char *const *keys, struct buffer *out)
{
    writer_begin_object(out);
    copy_fields(object, keys, out);
    writer_end_object(out);
}

static void write_entries(struct audience audience, const json_t *entries, unsigned players,
                          struct buffer *out)
{
    writer_begin_array(out);
    for (unsigned seat = 0; seat < players; seat++) {
        if (sees_private(audience, seat))
            writer_json(out, json_array_get(entries, seat));
        else
            copy_object(json_array_get(entries, seat), public_entry, out);
    }
    writer_end_array(out);
}

bool audience_write_record(struct audience audience, const json_t *record, struct buffer *out,
                           struct error *err)
{
    struct result result;
    if (!result_read(json_object_get(record, "result"), &result, err))
        return false;
    if (audience.is_staff) {
        writer_json(out, record);
        return true;
    }
    struct result shown;
    audience_result(audience, &result, &shown);
    const char *seed = audience_seed(audience, fields_text(record, "seed"));

    writer_begin_object(out);
    copy_fields(record, public_terms, out);
    writer_string_field(out, "seed", seed);
    writer_key(out, "entries");
    write_entries(audience, json_object_get(record, "entries"), result.players, out);
    copy_fields(record, public_play, out);
    writer_key(out, "result");
    result_write(&shown, out);
    if (seed)
        copy_fields(record, public_with_seed, out);
    writer_key(out, "measured");
    copy_object(json_object_get(record, "measured"), public_measured, out);
    writer_end_object(out);
    return true;
}
