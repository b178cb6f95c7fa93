#include "protocol/result.h"

#include "common/base/writer.h"
#include "protocol/fields.h"

#include <math.h>

static const char *const metering_names[] = {
    [METERED_NONE] = "none",
    [METERED_SELF] = "self",
    [METERED_REFEREE] = "referee",
};

bool result_is_void(const struct result *result)
{
    return strcmp(result->reason, RESULT_VOID) == 0;
}

bool result_is_winner(const struct result *result, unsigned seat)
{
    const struct seat_result *placed = &result->seats[seat];
    return placed->rank == 1 && placed->verdict == VERDICT_OK && !result_is_void(result);
}

static void write_seat(const struct seat_result *seat, struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "name", seat->name);
    writer_integer_field(out, "rank", seat->rank);
    writer_key(out, "score");
    writer_decimal(out, seat->score, GAME_SCORE_DECIMALS);
    writer_string_field(out, "verdict", verdict_name(seat->verdict));
    if (seat->detail)
        writer_string_field(out, "detail", seat->detail);
    writer_string_field(out, "metered", metering_names[seat->metered]);
    budget_write_ms(out, "cpu_ms", seat->usage.cpu_ms);
    budget_write_ms(out, "wall_ms", seat->wall_ms);
    budget_write_megabytes(out, "memory_mb", seat->usage.memory_kb);
    writer_end_object(out);
}

void result_write(const struct result *result, struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "reason", result->reason);
    if (result->detail)
        writer_string_field(out, "detail", result->detail);
    writer_key(out, "winners");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result->players; seat++) {
        if (result_is_winner(result, seat))
            writer_integer(out, seat);
    }
    writer_end_array(out);
    writer_key(out, "seats");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result->players; seat++)
        write_seat(&result->seats[seat], out);
    writer_end_array(out);
    writer_end_object(out);
}

static enum metering metering_named(const char *name)
{
    for (size_t i = 0; name && i < COUNT_OF(metering_names); i++) {
        if (strcmp(name, metering_names[i]) == 0)
            return (enum metering)i;
    }
    return METERED_NONE;
}

static bool read_seat(const json_t *json, struct seat_result *seat, struct error *err)
{
    const json_t *score = json_object_get(json, "score");
    double thousandths = json_number_value(score) * GAME_SCORE_UNIT;
    json_int_t rank = json_integer_value(json_object_get(json, "rank"));
    *seat = (struct seat_result){
        .name = fields_text(json, "name"),
        .rank = (unsigned)rank,
        .detail = fields_text(json, "detail"),
        .metered = metering_named(fields_text(json, "metered")),
        .usage = {UNMEASURED, UNMEASURED},
        .wall_ms = UNMEASURED,
    };
    bool has_score = json_is_number(score) && fabs(thousandths) < 0x1p62;
    bool has_rank = rank >= 1 && rank <= GAME_MAX_PLAYERS;
    if (!seat->name || !has_score || !has_rank ||
        !verdict_parse(fields_text(json, "verdict"), &seat->verdict))
        return error_set(err, ERROR_INPUT, "each seat needs a name, a rank, a score and a verdict");
    seat->score = llround(thousandths);
    return fields_read_usage(json, &seat->usage, err) &&
           fields_read_count(json, "wall_ms", &seat->wall_ms, err);
}

bool result_read(const json_t *json, struct result *result, struct error *err)
{
    const json_t *seats = json_object_get(json, "seats");
    size_t count = json_array_size(seats);
    result->reason = fields_text(json, "reason");
    result->detail = fields_text(json, "detail");
    if (!result->reason || count == 0 || count > GAME_MAX_PLAYERS)
        return error_set(err, ERROR_INPUT, "the result needs a reason and its seats");
    result->players = (unsigned)count;
    for (size_t seat = 0; seat < count; seat++) {
        if (!read_seat(json_array_get(seats, seat), &result->seats[seat], err))
            return error_prefix(err, "in the result");
    }
    return true;
}
