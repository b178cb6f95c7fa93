/* The settings of Chutes and Ladders, their checks, and the opening state that they give. */
#include "common/games/chutes/internal.h"

#include <assert.h>

#define POINTS(count) (GAME_SCORE_UNIT * INT64_C(count))
#define PERCENT(count) (SETTING_ONE_PERCENT * (count))

#define PERCENT_PART(usual)                                                     \
    {                                                                           \
        "percent", SETTING_PERCENT, 0, PERCENT(100), .fallback = PERCENT(usual) \
    }
#define FACTOR_PART(name, usual)                                                        \
    {                                                                                   \
        name, SETTING_WHOLE, -CHUTES_MAX_FACTOR, CHUTES_MAX_FACTOR, .fallback = (usual) \
    }

#define MAX_FINISH_VALUE POINTS(1000000000)
#define MAX_PIECE_VALUE POINTS(100000)

enum {
    MAX_ROUNDS = 1000000,
    MAX_DIE = 1000,
    MAX_PIECES_PER_REMOVAL = 10000,
    MAX_STOCK = 1000000000,
};

/* A seat lands once in a round, and no pot gives more at once than the largest removal. */
static_assert(MAX_DIE <= MAX_PIECES_PER_REMOVAL &&
                  (INT64_MAX - MAX_FINISH_VALUE) / MAX_PIECE_VALUE / MAX_PIECES_PER_REMOVAL >=
                      MAX_ROUNDS,
              "no score may overflow");

static const unsigned tile_lines[CHUTES_TILE_KINDS] = {
    [CHUTES_POT_A] = CHUTES_SETTING_POT_A,
    [CHUTES_POT_B] = CHUTES_SETTING_POT_B,
    [CHUTES_HOLD] = CHUTES_SETTING_HOLD,
    [CHUTES_HOLD_Q] = CHUTES_SETTING_HOLD_Q,
    [CHUTES_PRIORITY_HOLD] = CHUTES_SETTING_PRIORITY_HOLD,
    [CHUTES_JSTACK] = CHUTES_SETTING_JSTACK,
};

static int64_t count_cells(const int64_t *board)
{
    return board[0] * board[1] * board[2];
}

static bool check_board(const int64_t *parts, struct error *err)
{
    int64_t cells = count_cells(parts);
    if (cells < 2 || cells > CHUTES_MAX_CELLS)
        return error_set(err, ERROR_INPUT, "it must have from 2 to %d cells, not %lld",
                         CHUTES_MAX_CELLS, (long long)cells);
    return true;
}

static bool check_hold(const int64_t *parts, struct error *err)
{
    int64_t percent = parts[0];
    long long least = parts[1];
    long long greatest = parts[2];
    if (least > greatest)
        return error_set(err, ERROR_INPUT,
                         "the least factor, %lld, is above the greatest, %lld; swap them", least,
                         greatest);
    if (percent > 0 && least == 0 && greatest == 0)
        return error_set(err, ERROR_INPUT,
                         "a factor is never 0, so 0 to 0 leaves none to draw; widen the factors, "
                         "or make the percent 0");
    return true;
}

const struct setting chutes_settings[] = {
    {
        .name = "players",
        .help = "seats at the table",
        .kind = SETTING_NUMBER,
        .index = CHUTES_SETTING_PLAYERS,
        .parts = {{"players", SETTING_WHOLE, 2, GAME_MAX_PLAYERS, .fallback = 2}},
    },
    {
        .name = "die",
        .help = "sides of the die",
        .kind = SETTING_NUMBER,
        .index = CHUTES_SETTING_DIE,
        .parts = {{"die", SETTING_WHOLE, 2, MAX_DIE, .fallback = 6}},
    },
    {
        .name = "tokens",
        .help = "tokens for each player",
        .kind = SETTING_NUMBER,
        .index = CHUTES_SETTING_TOKENS,
        .parts = {{"tokens", SETTING_WHOLE, 1, CHUTES_MAX_TOKENS, .fallback = 3}},
    },
    {
        .name = "max_rounds",
        .help = "rounds after which the game ends in any case",
        .kind = SETTING_NUMBER,
        .index = CHUTES_SETTING_MAX_ROUNDS,
        .parts = {{"max_rounds", SETTING_WHOLE, 1, MAX_ROUNDS, .fallback = 10000}},
    },
    {
        .name = "board",
        .help = "cells in a row, rows on a floor, and floors",
        .kind = SETTING_LINE,
        .index = CHUTES_SETTING_BOARD,
        .parts = {{"x", SETTING_WHOLE, 1, CHUTES_MAX_CELLS, .fallback = 10},
                  {"y", SETTING_WHOLE, 1, CHUTES_MAX_CELLS, .fallback = 10},
                  {"z", SETTING_WHOLE, 1, CHUTES_MAX_CELLS, .fallback = 5, .optional = true}},
        .check = check_board,
    },
    {
        .name = "values",
        .help = "points for finishing, and for each piece of treasure",
        .kind = SETTING_LINE,
        .index = CHUTES_SETTING_VALUES,
        .parts = {{"finish", SETTING_AMOUNT, 0, MAX_FINISH_VALUE, .fallback = POINTS(33)},
                  {"piece", SETTING_AMOUNT, 0, MAX_PIECE_VALUE, .fallback = POINTS(3) / 2}},
    },
    {
        .name = "treasurePotA",
        .help = "pots that give a fixed number of pieces, a limited number of times",
        .kind = SETTING_LINE,
        .index = CHUTES_SETTING_POT_A,
        .parts = {PERCENT_PART(15),
                  {"pieces", SETTING_WHOLE, 0, MAX_PIECES_PER_REMOVAL, .fallback = 5},
                  {"removals", SETTING_WHOLE, 0, MAX_STOCK, .fallback = 50}},
        .zero_if_missing = true,
    },
    {
        .name = "treasurePotB",
        .help = "pots that give as many pieces as the roll, while they last",
        .kind = SETTING_LINE,
        .index = CHUTES_SETTING_POT_B,
        .parts = {PERCENT_PART(5), {"pieces", SETTING_WHOLE, 0, MAX_STOCK, .fallback = 60}},
        .zero_if_missing = true,
    },
    {
        .name = "Hold",
        .help = "holds that any token may leave on its key, and the range of their factors",
        .kind = SETTING_LINE,
        .index = CHUTES_SETTING_HOLD,
        .parts = {PERCENT_PART(10), FACTOR_PART("least", -3), FACTOR_PART("greatest", -1)},
        .zero_if_missing = true,
        .check = check_hold,
    },
    {
        .name = "HoldQ",
        .help = "holds that tokens leave in order of arrival, and the range of their factors",
        .kind = SETTING_LINE,
        .index = CHUTES_SETTING_HOLD_Q,
        .parts = {PERCENT_PART(5), FACTOR_PART("least", 2), FACTOR_PART("greatest", 5)},
        .zero_if_missing = true,
        .check = check_hold,
    },
    {
        .name = "PriorityHold",
        .help = "holds that the highest key leaves first, and the range of their factors",
        .kind = SETTING_LINE,
        .index = CHUTES_SETTING_PRIORITY_HOLD,
        .parts = {PERCENT_PART(5), FACTOR_PART("least", -2), FACTOR_PART("greatest", 2)},
        .zero_if_missing = true,
        .check = check_hold,
    },
    {
        .name = "JStack",
        .help = "tiles that send a token to another floor",
        .kind = SETTING_LINE,
        .index = CHUTES_SETTING_JSTACK,
        .parts = {PERCENT_PART(10)},
        .zero_if_missing = true,
    },
    {0},
};

bool chutes_check_settings(const struct settings *settings, struct error *err)
{
    int64_t total = 0;
    for (unsigned tile = CHUTES_POT_A; tile < CHUTES_TILE_KINDS; tile++)
        total += settings->values[tile_lines[tile]];
    if (total <= PERCENT(100))
        return true;

    AUTO(buffer) spelled = {0};
    buffer_append_decimal(&spelled, total, SETTING_PERCENT_DECIMALS);
    return error_set(err, ERROR_INPUT, "the tiles add up to %s%%; their total may be at most 100%%",
                     buffer_text(&spelled));
}

size_t chutes_state_size(const struct settings *settings)
{
    const int64_t *values = settings->values;
    size_t tokens = (size_t)(values[CHUTES_SETTING_PLAYERS] * values[CHUTES_SETTING_TOKENS]);
    size_t cells = (size_t)count_cells(&values[CHUTES_SETTING_BOARD]);
    return sizeof(struct chutes_state) + tokens * sizeof(struct chutes_token) +
           cells * sizeof(struct chutes_cell);
}

static struct chutes_tile_rule read_tile_rule(enum chutes_tile tile, const int64_t *line)
{
    struct chutes_tile_rule rule = {.percent = (uint32_t)line[0]};
    if (tile == CHUTES_POT_A) {
        rule.stock = (int32_t)line[2];
    } else if (tile == CHUTES_POT_B) {
        rule.stock = (int32_t)line[1];
    } else if (tile == CHUTES_JSTACK) {
        rule.least_factor = -1;
        rule.greatest_factor = 1;
    } else {
        rule.least_factor = (int32_t)line[1];
        rule.greatest_factor = (int32_t)line[2];
    }
    return rule;
}

void chutes_start(void *opaque, const struct settings *settings)
{
    struct chutes_state *state = opaque;
    const int64_t *values = settings->values;
    const int64_t *board = &values[CHUTES_SETTING_BOARD];
    state->max_rounds = (uint32_t)values[CHUTES_SETTING_MAX_ROUNDS];
    state->die = (uint32_t)values[CHUTES_SETTING_DIE];
    state->tokens_each = (uint32_t)values[CHUTES_SETTING_TOKENS];
    state->width = (uint32_t)board[0];
    state->depth = (uint32_t)board[1];
    state->floors = (uint32_t)board[2];
    state->last_cell = (uint32_t)count_cells(board) - 1;
    state->pieces_per_removal = (uint32_t)values[CHUTES_SETTING_POT_A + 1];
    state->finish_value = values[CHUTES_SETTING_VALUES];
    state->piece_value = values[CHUTES_SETTING_VALUES + 1];
    for (unsigned tile = CHUTES_POT_A; tile < CHUTES_TILE_KINDS; tile++)
        state->tile_rules[tile] = read_tile_rule(tile, &values[tile_lines[tile]]);
}
