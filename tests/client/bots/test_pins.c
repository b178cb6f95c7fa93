/*
 * Marks must stay comparable, so these bots never change. Each is pinned by a fingerprint of its
 * moves in seeded games. If one fails, restore the play: a better bot takes a new name.
 */
#include "client/bots/registry.h"
#include "common/games/registry.h"
#include "tests/client/bots/fingerprint.h"
#include "tests/support/playout.h"

#include <inttypes.h>

struct pin {
    const char *name;
    uint64_t fingerprint;
};

/* Games in turn against itself, and against `random` from the first seat and from the last. */
static uint64_t fingerprint_of(const struct strategy *strategy, unsigned games)
{
    unsigned players = playout.game->players(&playout.settings);
    uint64_t fingerprint = 0;
    for (unsigned number = 0; number < games; number++) {
        char seed[32];
        snprintf(seed, sizeof seed, "pin-%u", number);
        struct local_game *local = local_game_new(playout.game, &playout.settings, seed);
        for (unsigned seat = 0; seat < players; seat++) {
            bool is_own = number % 3 == 0 || seat == (number % 3 == 1 ? 0 : players - 1);
            local_game_seat(local, seat, is_own ? strategy : strategy_find(playout.game, "random"),
                            NULL);
        }
        fingerprint = fingerprint * 31 + fingerprint_game(local);
    }
    return fingerprint;
}

/* `pins` ends with a NULL name. */
static void check_pins(const char *game, const char *settings, unsigned games,
                       const struct pin *pins)
{
    struct error err;
    playout_start(game_find(game, &err), settings);
    for (const struct pin *pin = pins; pin->name; pin++) {
        uint64_t actual = fingerprint_of(strategy_find(playout.game, pin->name), games);
        cr_expect_eq(actual, pin->fingerprint, "%s %s: %s now plays 0x%016" PRIX64, game, settings,
                     pin->name, actual);
    }
}

Test(pins, cachex_at_size_3)
{
    static const struct pin pins[] = {
        {"random", 0x98A61C38BDA292EC},  {"greedy", 0xD68F7EE4E9835B4F},
        {"thief", 0x81130659968FE8CE},   {"greedy-stones", 0x33FB11C588B0F518},
        {"search2", 0x7816983608E7E891}, {"search3", 0x42DDE28F192B5838},
        {"search4", 0xFFEE35CB8B9C5B75}, {0},
    };
    check_pins("cachex", "{'size':3}", 12, pins);
}

Test(pins, cachex_at_size_8)
{
    static const struct pin pins[] = {
        {"random", 0xFCAC44B40895515C},  {"greedy", 0x91FFC794FFBC4585},
        {"thief", 0x29FC5AB67E098823},   {"greedy-stones", 0x1713B959682ABC02},
        {"search2", 0x2226AF19C6E690CD}, {"search3", 0x1CC55DEF7FE7CAFA},
        {"search4", 0x51743EFE0D7BDB1E}, {0},
    };
    check_pins("cachex", "{'size':8}", 6, pins);
}

Test(pins, cachex_at_size_9)
{
    static const struct pin pins[] = {
        {"random", 0xCD38CCD6FA6F0EDA},  {"greedy", 0x1F89491B2ECCB9EA},
        {"thief", 0xCE14B126AC2F3EC1},   {"greedy-stones", 0xBA88D0F955F40236},
        {"search2", 0x6341B0E5E712EE46}, {"search3", 0x86A8AFFEB3E25620},
        {"search4", 0xAC6ADED5070E8ED1}, {0},
    };
    check_pins("cachex", "{'size':9}", 3, pins);
}

Test(pins, cachex_at_size_15)
{
    static const struct pin pins[] = {
        {"random", 0x5F3FF30601527334},  {"greedy", 0x0120F00D09951106},
        {"thief", 0x1FB63E1C564D40CA},   {"greedy-stones", 0xCE1A4260D955AD5E},
        {"search2", 0x546E457ADA15AE74}, {"search3", 0xB8B8F6348443753D},
        {"search4", 0x97D71E2AC9B90616}, {0},
    };
    check_pins("cachex", "{'size':15}", 1, pins);
}

Test(pins, goats)
{
    static const struct pin pins[] = {
        {"random", 0x3253E2FBA6DD6A5C},
        {"greedy", 0x86A4C7EDD6781C10},
        {0},
    };
    check_pins("goats", "{'players':3}", 12, pins);
}

Test(pins, chutes_by_default)
{
    static const struct pin pins[] = {
        {"random", 0x478AAE46D161CAEF},
        {"greedy", 0x6743CDF66931283C},
        {"sprinter", 0xFB970D1244DDA57D},
        {"treasure", 0xB20C140A9B7BB116},
        {"cautious", 0xFF61A212E78BE1F5},
        {"blocker", 0x334B326FD000FFED},
        {0},
    };
    check_pins("chutes", "{'players':4}", 30, pins);
}

Test(pins, chutes_with_a_large_die_and_many_queues)
{
    static const struct pin pins[] = {
        {"random", 0x3E762FFAEA72B08F},
        {"greedy", 0x2456F8F3E59F24FD},
        {"sprinter", 0x7A28FF3B26BA2489},
        {"treasure", 0x3F118C220D1D842E},
        {"cautious", 0xA6D0C29CF83C7C61},
        {"blocker", 0xF7EE20E4A3A11567},
        {0},
    };
    check_pins("chutes", "{'die':20,'HoldQ':[30,1,3],'PriorityHold':[30,-2,2]}", 6, pins);
}
