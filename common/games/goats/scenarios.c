#include "common/games/goats/internal.h"

enum {
    FEWEST_PLAYERS = 2,
    SORTED_ROLLS = 126,
    LAST_PREPARING_ROUND = 100,
};

/* A sorted roll's place among all of them, by the combinatorial number system. */
static int roll_number(const void *opaque)
{
    const struct goats_state *state = opaque;
    int number = 0;
    for (int die = 0; die < GOATS_DICE; die++) {
        int combinations = 1;
        for (int chosen = 1; chosen <= die + 1; chosen++)
            combinations = combinations * (state->dice[die] + die - chosen) / chosen;
        number += combinations;
    }
    return number;
}

static bool is_top_taken(const struct goats_state *state, unsigned mountain)
{
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (state->players[seat].steps[mountain] == goats_heights[mountain])
            return true;
    }
    return false;
}

/* One pile is to be emptied, or two; a third would end the game. */
static bool needs_steps(const struct goats_state *state, unsigned variant, unsigned mountain)
{
    bool is_doomed = mountain == variant % GOATS_MOUNTAINS ||
                     (variant % 2 == 1 && mountain == (variant + 3) % GOATS_MOUNTAINS);
    return is_doomed ? state->piles[mountain] > 0 : !is_top_taken(state, mountain);
}

/* How many steps a claim makes, or 0 if any of them is not needed. */
static unsigned needed_steps(const struct goats_state *state, unsigned variant, game_move claim)
{
    unsigned count = 0;
    for (unsigned sum; (sum = goats_claim_sum(claim, count)); count++) {
        if (!needs_steps(state, variant, sum - GOATS_LOWEST_SUM))
            return 0;
    }
    return count;
}

/* The bot passes, while the others take every top and empty some piles. */
static bool empty_piles_and_take_tops(const void *opaque, unsigned bot_seat, unsigned variant,
                                      game_move *move)
{
    const struct goats_state *state = opaque;
    bool is_ready = true;
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++)
        is_ready = is_ready && !needs_steps(state, variant, mountain);
    if (is_ready || state->progress.round > LAST_PREPARING_ROUND)
        return false;

    game_move claims[GOATS_MAX_CLAIMS];
    size_t count = state->progress.seat == bot_seat ? 0 : goats_list_claims(state->dice, claims);
    *move = GOATS_PASS;
    for (size_t i = 0; i < count; i++) {
        if (needed_steps(state, variant, claims[i]) > needed_steps(state, variant, *move))
            *move = claims[i];
    }
    return true;
}

static void describe_seat(unsigned players, unsigned seat, struct scenario *scenario)
{
    snprintf(scenario->name, sizeof scenario->name, "players-%u-seat-%u", players, seat);
    snprintf(scenario->title, sizeof scenario->title, "%u players, in seat %u", players, seat);
    scenario->seat = seat;
    scenario->opponent = "greedy";
}

static void describe_rolls(unsigned players, struct scenario *scenario)
{
    snprintf(scenario->name, sizeof scenario->name, "players-%u-rolls", players);
    snprintf(scenario->title, sizeof scenario->title,
             "%u players, all %d rolls, with empty piles and taken tops", players, SORTED_ROLLS);
    scenario->seat = SCENARIO_EACH_SEAT_IN_TURN;
    scenario->opponent = "random";
    scenario->situations = SORTED_ROLLS;
    scenario->classify = roll_number;
    scenario->prepare = empty_piles_and_take_tops;
}

static bool describe(unsigned index, struct scenario *scenario)
{
    unsigned players = FEWEST_PLAYERS;
    for (; index > players; players++)
        index -= players + 1;
    scenario->settings.values[GOATS_SETTING_PLAYERS] = players;
    if (index < players)
        describe_seat(players, index, scenario);
    else
        describe_rolls(players, scenario);
    return players <= GOATS_MAX_PLAYERS;
}

/* The least and the most that each group can still be made to fall short by. */
struct groups {
    size_t count;
    json_int_t least[GOATS_DICE];
    json_int_t most[GOATS_DICE];
};

static bool dice_can_fill(const uint8_t *dice, unsigned die, struct groups groups)
{
    bool filled = true;
    for (size_t i = 0; i < groups.count; i++)
        filled = filled && groups.least[i] <= 0 && groups.most[i] >= 0;
    if (filled || die == GOATS_DICE)
        return filled;

    bool may_be_turned = die > 0 && dice[die] == 1;
    for (size_t i = 0; i < groups.count; i++) {
        struct groups with_die = groups;
        with_die.least[i] -= may_be_turned ? GOATS_DIE_SIDES : dice[die];
        with_die.most[i] -= dice[die];
        if (dice_can_fill(dice, die + 1, with_die))
            return true;
    }
    return dice_can_fill(dice, die + 1, groups);
}

/* `action` is legal, so it has at most four sums that are not 0. */
static bool check_useless_sums(const void *opaque, const json_t *action, struct error *err)
{
    const struct goats_state *state = opaque;
    struct groups groups = {0};
    for (size_t i = 0; i < json_array_size(action) && groups.count < GOATS_DICE; i++) {
        json_int_t sum = json_integer_value(json_array_get(action, i));
        groups.least[groups.count] = sum;
        groups.most[groups.count] = sum;
        groups.count += sum != 0;
    }
    if (dice_can_fill(state->dice, 0, groups))
        return true;
    return error_set(
        err, ERROR_INPUT,
        "the dice %u %u %u %u cannot make all of these sums. In a match the referee "
        "drops a sum below 5 or above 10 unchecked, but it must come from the dice too",
        state->dice[0], state->dice[1], state->dice[2], state->dice[3]);
}

const struct game_scenarios goats_scenarios = {
    .describe = describe,
    .course_rule_title = "no useless sum that the dice cannot make",
    .course_rule = check_useless_sums,
};
