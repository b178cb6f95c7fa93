#include "client/lib/include/referee/goats.h"

#include "client/lib/misuse.h"
#include "common/games/goats/goats.h"

static const struct goats_state *state_of(const char *function, const referee_position *position)
{
    return check_game(function, position, &goats_game);
}

static const struct goats_player *player_of(const char *function, const referee_position *position,
                                            int seat)
{
    check_seat(function, position, seat);
    return &state_of(function, position)->players[seat];
}

static int index_of(const char *function, int mountain)
{
    check_range(function, "the mountain", mountain, GOATS_LOWEST_SUM, GOATS_HIGHEST_SUM);
    return mountain - GOATS_LOWEST_SUM;
}

/* Adds a number to `count` that are in order already. */
static void insert_sorted(uint8_t *numbers, int count, int number)
{
    for (; count > 0 && numbers[count - 1] > number; count--)
        numbers[count] = numbers[count - 1];
    numbers[count] = (uint8_t)number;
}

bool referee_goats_has_published_rules(const referee_position *position)
{
    return state_of(__func__, position)->rules == GOATS_PUBLISHED;
}

int referee_goats_height(int mountain)
{
    return goats_heights[index_of(__func__, mountain)];
}

int referee_goats_step(const referee_position *position, int seat, int mountain)
{
    return player_of(__func__, position, seat)->steps[index_of(__func__, mountain)];
}

int referee_goats_tokens(const referee_position *position, int seat, int mountain)
{
    return player_of(__func__, position, seat)->tokens[index_of(__func__, mountain)];
}

int referee_goats_tokens_left(const referee_position *position, int mountain)
{
    return state_of(__func__, position)->piles[index_of(__func__, mountain)];
}

int referee_goats_bonus_points(const referee_position *position, int seat)
{
    const struct goats_player *player = player_of(__func__, position, seat);
    int points = 0;
    for (unsigned i = 0; i < player->bonus_count; i++)
        points += player->bonuses[i];
    return points;
}

int referee_goats_bonuses_left(const referee_position *position)
{
    return state_of(__func__, position)->bonuses_left;
}

void referee_goats_dice(const referee_position *position, int dice[REFEREE_GOATS_DICE])
{
    const struct goats_state *state = state_of(__func__, position);
    check_given(__func__, "array of dice", dice);
    for (int die = 0; die < GOATS_DICE; die++)
        dice[die] = state->progress.rolled ? state->dice[die] : 0;
}

void referee_goats_set_dice(referee_position *copy, const int dice[REFEREE_GOATS_DICE])
{
    check_copy(__func__, copy);
    check_game(__func__, copy, &goats_game);
    check_given(__func__, "array of dice", dice);
    struct goats_state *state = copy->state;
    for (int die = 0; die < GOATS_DICE; die++) {
        check_range(__func__, "a die", dice[die], 1, GOATS_DIE_SIDES);
        insert_sorted(state->dice, die, dice[die]);
    }
}

referee_move referee_goats_claim(const int *sums, int count)
{
    check_range(__func__, "the count of sums", count, 0, GOATS_DICE);
    uint8_t sorted[GOATS_DICE] = {0};
    for (int i = 0; i < count; i++) {
        check_given(__func__, "array of sums", sums);
        check_range(__func__, "a sum", sums[i], GOATS_LOWEST_SUM, GOATS_HIGHEST_SUM);
        insert_sorted(sorted, i, sums[i]);
    }
    game_move claim = GOATS_PASS;
    for (unsigned i = 0; i < GOATS_DICE; i++)
        claim |= (game_move)sorted[i] << goats_claim_shift(i);
    return move_marked(claim);
}

int referee_goats_move_sums(referee_move move, int sums[REFEREE_GOATS_DICE])
{
    game_move claim = check_move(__func__, move);
    check_given(__func__, "array of sums", sums);
    unsigned count = 0;
    for (; goats_claim_sum(claim, count); count++)
        sums[count] = (int)goats_claim_sum(claim, count);
    return (int)count;
}
