#include "common/base/writer.h"
#include "common/games/goats/internal.h"

enum {
    LARGEST_SUM = GOATS_DICE * GOATS_DIE_SIDES,
};

/* Counts how often the action names each sum. */
static bool tally_sums(const json_t *action, size_t tally[static LARGEST_SUM + 1],
                       struct error *err)
{
    if (!json_is_array(action))
        return error_set(err, ERROR_INPUT,
                         "an action must be a list of sums, such as [5,9], or [] to pass");
    for (size_t i = 0; i < json_array_size(action); i++) {
        const json_t *entry = json_array_get(action, i);
        if (!json_is_integer(entry))
            return error_set(err, ERROR_INPUT, "every sum must be an integer");
        json_int_t sum = json_integer_value(entry);
        if (sum < 0 || sum > LARGEST_SUM)
            return error_set(err, ERROR_INPUT, "a sum must be from 0 to %d, not %lld", LARGEST_SUM,
                             sum);
        tally[sum]++;
    }
    size_t groups = json_array_size(action) - tally[0];
    if (groups > GOATS_DICE)
        return error_set(err, ERROR_INPUT,
                         "four dice make at most four sums other than 0, and this has %zu", groups);
    return true;
}

static game_move claim_of_useful_sums(const size_t tally[static LARGEST_SUM + 1])
{
    game_move claim = GOATS_PASS;
    unsigned length = 0;
    for (unsigned sum = GOATS_LOWEST_SUM; sum <= GOATS_HIGHEST_SUM; sum++) {
        for (size_t i = 0; i < tally[sum]; i++)
            claim |= sum << goats_claim_shift(length++);
    }
    return claim;
}

static bool refuse_claim(const uint8_t *dice, game_move claim, struct error *err)
{
    AUTO(buffer) sums = {0};
    goats_write_action(claim, &sums);
    return error_set(err, ERROR_INPUT,
                     "each sum needs a group of dice of its own, and %d %d %d %d cannot make %s%s",
                     dice[0], dice[1], dice[2], dice[3], buffer_text(&sums),
                     dice[1] == 1 ? ", even with all but one of the ones turned" : "");
}

bool goats_read_action(const void *opaque, const json_t *action, game_move *move, struct error *err)
{
    const struct goats_state *state = opaque;
    size_t tally[LARGEST_SUM + 1] = {0};
    if (!tally_sums(action, tally, err))
        return false;
    *move = claim_of_useful_sums(tally);

    game_move legal[GOATS_MAX_CLAIMS];
    size_t count = goats_list_claims(state->dice, legal);
    for (size_t i = 0; i < count; i++) {
        if (legal[i] == *move)
            return true;
    }
    return refuse_claim(state->dice, *move, err);
}

void goats_write_action(game_move move, struct buffer *out)
{
    writer_begin_array(out);
    for (unsigned i = 0; goats_claim_sum(move, i); i++)
        writer_integer(out, goats_claim_sum(move, i));
    writer_end_array(out);
}

static void write_numbers(const uint8_t *numbers, size_t count, struct buffer *out)
{
    writer_begin_array(out);
    for (size_t i = 0; i < count; i++)
        writer_integer(out, numbers[i]);
    writer_end_array(out);
}

void goats_write_dice(const struct goats_state *state, struct buffer *out)
{
    writer_key(out, "dice");
    write_numbers(state->dice, GOATS_DICE, out);
}

static void write_steps(const struct goats_player *player, struct buffer *out)
{
    write_numbers(player->steps, GOATS_MOUNTAINS, out);
}

static void write_tokens(const struct goats_player *player, struct buffer *out)
{
    write_numbers(player->tokens, GOATS_MOUNTAINS, out);
}

static void write_bonuses(const struct goats_player *player, struct buffer *out)
{
    write_numbers(player->bonuses, player->bonus_count, out);
}

static void write_points(const struct goats_player *player, struct buffer *out)
{
    writer_integer(out, goats_points(player));
}

static void write_each_seat(const struct goats_state *state, const char *key,
                            void (*write)(const struct goats_player *player, struct buffer *out),
                            struct buffer *out)
{
    writer_key(out, key);
    writer_begin_array(out);
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        write(&state->players[seat], out);
    writer_end_array(out);
}

static void write_left(const struct goats_state *state, struct buffer *out)
{
    writer_key(out, "left");
    writer_begin_array(out);
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++)
        writer_integer(out, state->piles[mountain]);
    writer_integer(out, state->bonuses_left);
    writer_end_array(out);
}

void goats_write_state(const void *opaque, struct buffer *out)
{
    const struct goats_state *state = opaque;
    writer_integer_field(out, "round", state->progress.round);
    if (state->progress.rolled)
        goats_write_dice(state, out);
    write_each_seat(state, "goats", write_steps, out);
    write_each_seat(state, "tokens", write_tokens, out);
    write_each_seat(state, "bonuses", write_bonuses, out);
    write_left(state, out);
    write_each_seat(state, "scores", write_points, out);
}
