#include "referee/runner/fixture.h"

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
    AUTO(buffer) purpose = {0};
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

struct timeline *fixture_timeline(const struct fixture *fixture)
{
    struct timeline *timeline = timeline_new(fixture->game, fixture->settings, fixture->seed);
    if (fixture->opening_moves > 0)
        timeline_open_at_random(timeline, fixture->opening_moves,
                                seed_derive_number(fixture->seed, "opening"));
    return timeline;
}
