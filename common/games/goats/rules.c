#include "common/games/goats/internal.h"

enum {
    PLAYERS_FOR_FULL_PILES = 4,
};

const uint8_t goats_heights[GOATS_MOUNTAINS] = {4, 4, 3, 3, 2, 2};
const uint8_t goats_bonus_values[GOATS_BONUSES] = {15, 12, 9, 6};

void goats_start(void *opaque, const struct settings *settings)
{
    static const uint8_t full_piles[GOATS_MOUNTAINS] = {12, 11, 10, 9, 8, 7};
    struct goats_state *state = opaque;
    state->max_rounds = (uint32_t)settings->values[GOATS_SETTING_MAX_ROUNDS];
    state->rules = (uint8_t)settings->values[GOATS_SETTING_RULES];
    state->bonuses_left = GOATS_BONUSES;

    unsigned removed = 0;
    if (state->rules == GOATS_PUBLISHED && state->progress.players < PLAYERS_FOR_FULL_PILES)
        removed = PLAYERS_FOR_FULL_PILES - state->progress.players;
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++)
        state->piles[mountain] = (uint8_t)(full_piles[mountain] - removed);
}

void goats_roll(void *opaque, struct chance *chance)
{
    struct goats_state *state = opaque;
    for (unsigned die = 0; die < GOATS_DICE; die++) {
        unsigned face = chance_roll(chance, CHANCE_TURN, state->progress.seat, GOATS_DIE_SIDES);
        unsigned place = die;
        for (; place > 0 && state->dice[place - 1] > face; place--)
            state->dice[place] = state->dice[place - 1];
        state->dice[place] = (uint8_t)face;
    }
}

size_t goats_legal_moves(const void *opaque, game_move moves[static GAME_MAX_MOVES])
{
    const struct goats_state *state = opaque;
    return goats_list_claims(state->dice, moves);
}

static void clear_top(struct goats_state *state, unsigned mountain)
{
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (state->players[seat].steps[mountain] == goats_heights[mountain])
            state->players[seat].steps[mountain] = 0;
    }
}

static void take_step(struct goats_state *state, struct goats_player *player, unsigned mountain)
{
    uint8_t top = goats_heights[mountain];
    if (player->steps[mountain] + 1 < top) {
        player->steps[mountain]++;
        return;
    }
    clear_top(state, mountain);
    player->steps[mountain] = top;
    if (state->piles[mountain] > 0) {
        state->piles[mountain]--;
        player->tokens[mountain]++;
    }
}

unsigned goats_complete_sets(const struct goats_player *player)
{
    unsigned sets = player->tokens[0];
    for (unsigned mountain = 1; mountain < GOATS_MOUNTAINS; mountain++) {
        if (player->tokens[mountain] < sets)
            sets = player->tokens[mountain];
    }
    return sets;
}

static void award_bonuses(struct goats_state *state, struct goats_player *player)
{
    unsigned earned = goats_complete_sets(player);
    if (state->rules == GOATS_COURSE && earned > 1)
        earned = 1;
    while (player->bonus_count < earned && state->bonuses_left > 0) {
        unsigned best = GOATS_BONUSES - state->bonuses_left;
        player->bonuses[player->bonus_count++] = goats_bonus_values[best];
        state->bonuses_left--;
    }
}

void goats_apply(struct goats_state *state, game_move claim)
{
    struct goats_player *player = &state->players[state->progress.seat];
    for (unsigned i = 0; goats_claim_sum(claim, i); i++)
        take_step(state, player, goats_claim_sum(claim, i) - GOATS_LOWEST_SUM);
    award_bonuses(state, player);
}

void goats_play(void *opaque, game_move move, struct chance *chance, struct buffer *event)
{
    (void)chance;
    goats_apply(opaque, move);
    if (event)
        goats_write_dice(opaque, event);
}

unsigned goats_empty_piles(const struct goats_state *state)
{
    unsigned count = 0;
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++)
        count += state->piles[mountain] == 0;
    return count;
}

uint8_t goats_due_ending(const struct goats_state *state)
{
    if (state->bonuses_left == 0)
        return GOATS_BONUSES_GONE;
    if (goats_empty_piles(state) >= GOATS_EMPTY_PILES_TO_END)
        return GOATS_MOUNTAINS_EMPTY;
    if (state->progress.round >= state->max_rounds)
        return GOATS_ROUND_LIMIT;
    return GAME_GOES_ON;
}

void goats_end_round(void *opaque)
{
    struct goats_state *state = opaque;
    state->progress.ending = goats_due_ending(state);
}

void goats_withdraw(void *opaque, unsigned seat)
{
    struct goats_state *state = opaque;
    memset(state->players[seat].steps, 0, sizeof state->players[seat].steps);
}

unsigned goats_points(const struct goats_player *player)
{
    unsigned points = 0;
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++)
        points += player->tokens[mountain] * (GOATS_LOWEST_SUM + mountain);
    for (unsigned i = 0; i < player->bonus_count; i++)
        points += player->bonuses[i];
    return points;
}

int64_t goats_score(const void *opaque, unsigned seat)
{
    const struct goats_state *state = opaque;
    return (int64_t)goats_points(&state->players[seat]) * GAME_SCORE_UNIT;
}

int64_t goats_tie_break(const void *opaque, unsigned seat)
{
    const struct goats_state *state = opaque;
    if (state->rules == GOATS_COURSE)
        return 0;
    int64_t tops = 0;
    int64_t highest_top = 0;
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++) {
        if (state->players[seat].steps[mountain] == goats_heights[mountain]) {
            tops++;
            highest_top = mountain;
        }
    }
    return tops * GOATS_MOUNTAINS + highest_top;
}
