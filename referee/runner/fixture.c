#include "referee/runner/fixture.h"

#include "common/base/prng.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    HEXADECIMAL_DIGITS = 16,
};

uint64_t seed_derive_number(const char *seed, const char *purpose)
{
    char derived[DICE_SEED_SIZE];
    dice_derive_seed(seed, purpose, derived);
    derived[HEXADECIMAL_DIGITS] = '\0';
    return strtoull(derived, NULL, 16);
}

unsigned fixture_players(const struct fixture *fixture)
{
    return fixture->game->players(fixture->settings);
}

int64_t seed_dice_group(const char *seed)
{
    return (int64_t)(seed_derive_number(seed, "group") >> 1);
}

static uint64_t identify(const struct fixture *fixture, const struct entrant *entrants,
                         bool with_contents)
{
    struct buffer purpose = {0};
    buffer_append_text(&purpose, with_contents ? "id" : "slot");
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        const struct entrant *entrant = &entrants[fixture->seats[seat]];
        buffer_append_char(&purpose, '\n');
        buffer_append_text(&purpose, entrant->name);
        if (!with_contents)
            continue;
        buffer_append_char(&purpose, '\n');
        buffer_append_text(&purpose, entrant->hash);
        buffer_append_char(&purpose, '\n');
        budget_write(&fixture->budgets[seat], &purpose);
    }
    uint64_t number = seed_derive_number(fixture->seed, buffer_text(&purpose));
    buffer_free(&purpose);
    return number;
}

uint64_t fixture_slot(const struct fixture *fixture, const struct entrant *entrants)
{
    return identify(fixture, entrants, false);
}

uint64_t fixture_id(const struct fixture *fixture, const struct entrant *entrants)
{
    return identify(fixture, entrants, true);
}

uint64_t fixture_next_id(const struct fixture *fixture, uint64_t id)
{
    char purpose[32];
    snprintf(purpose, sizeof purpose, "again\n%016" PRIx64, id);
    return seed_derive_number(fixture->seed, purpose);
}

const struct entrant *fixture_find_held(const struct fixture *fixture,
                                        const struct entrant *entrants)
{
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        if (entrants[fixture->seats[seat]].hold_reason)
            return &entrants[fixture->seats[seat]];
    }
    return NULL;
}

/* A random move, and if there is any choice, not one that ends the game. */
static game_move choose_opening_move(const struct timeline *timeline, struct prng *prng)
{
    const struct game *game = timeline->game;
    size_t size = game->state_size(&timeline->settings);
    void *after = alloc_resize(NULL, 1, size);
    game_move moves[GAME_MAX_MOVES];
    size_t count = game->legal_moves(timeline->state, moves);
    game_move move;
    do {
        uint32_t index = prng_below(prng, (uint32_t)count);
        move = moves[index];
        moves[index] = moves[--count];
        game_play(game, memcpy(after, timeline->state, size), move, &prng->chance, NULL);
    } while (game_is_over(after) && count > 0);
    free(after);
    return move;
}

struct timeline *fixture_timeline(const struct fixture *fixture)
{
    struct timeline *timeline = timeline_new(fixture->game, fixture->settings, fixture->seed);
    if (fixture->opening_moves == 0)
        return timeline;
    struct prng prng = prng_seeded(seed_derive_number(fixture->seed, "opening"));
    while (timeline_turn(timeline) <= fixture->opening_moves && !game_is_over(timeline->state)) {
        if (timeline_open_turn(timeline))
            timeline_play(timeline, choose_opening_move(timeline, &prng));
    }
    return timeline;
}
