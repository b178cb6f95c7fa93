/* Bots on bad connections play through the lobby, while the referee itself stalls now and then. */
#include "protocol/fields.h"
#include "tests/server/simulation/bot.h"
#include "tests/server/simulation/daemon.h"

#include <stdlib.h>

enum {
    SEEDS = 8,
    BOTS = 12,
    MATCHES = 40,
    MOST_TICKS = 100000,
    TICKS_FOR_EACH_STALL = 50,
    STALL_MS = 10 * WALL_MS,
};

struct audit {
    struct bot bots[BOTS];
    uint64_t records;
    unsigned verdicts[VERDICT_RULE + 1];
};

static bool is_anybody_playing(const struct audit *audit)
{
    for (unsigned i = 0; i < BOTS; i++) {
        if (audit->bots[i].match)
            return true;
    }
    return table_first(simulation.lobby.server.loop) != NULL;
}

static void play(struct audit *audit)
{
    struct prng stalls = prng_seeded(simulation.seed);
    while (simulation.lobby.matches_begun < MATCHES || is_anybody_playing(audit)) {
        CHECK(simulation.tick < MOST_TICKS);
        for (unsigned i = 0; i < BOTS; i++)
            bot_tick(&audit->bots[i], simulation.lobby.matches_begun < MATCHES);
        simulation_tick(prng_below(&stalls, TICKS_FOR_EACH_STALL) == 0 ? STALL_MS : 0);
    }
}

static void check_against_scripts(const char *match, const struct recorded *record,
                                  const struct result *result)
{
    struct timeline *foretold = script_foretell(simulation.seed, match, record);
    char *text = alloc_printf("[%s]", buffer_text(&foretold->events));
    json_t *events = json_loads(text, 0, NULL);
    CHECK(!result_is_void(result) && json_equal(events, record->events));
    for (unsigned seat = 0; seat < result->players; seat++)
        CHECK(result->seats[seat].verdict == foretold->forfeits[seat].verdict);
    json_decref(events);
    free(text);
    timeline_free(foretold);
}

static void check_ended_once(const char *match)
{
    char *line = alloc_printf("match %s ended", match);
    const char *first = strstr(buffer_text(&simulation.log), line);
    CHECK(first && !strstr(first + 1, line));
    free(line);
}

/* It is the record's, but for the causes of the others' forfeits. */
static void check_result_told(const json_t *told, const json_t *recorded, unsigned own_seat)
{
    json_t *expected = json_deep_copy(recorded);
    size_t seat;
    json_t *placed;
    json_array_foreach (json_object_get(expected, "seats"), seat, placed) {
        if (seat != own_seat && json_object_get(placed, "detail"))
            json_object_set_new(placed, "detail", json_string("only that seat is told why"));
    }
    CHECK(json_equal(told, expected));
    json_decref(expected);
}

static void check_record(void *context, struct span text)
{
    struct audit *audit = context;
    struct recorded record;
    struct result result;
    struct error err;
    CHECK(recorded_parse(text, &record, &err) && replay_verify(&record, &result, &err));
    const char *match = fields_text(record.root, "match");
    check_ended_once(match);
    check_against_scripts(match, &record, &result);
    for (unsigned seat = 0; seat < result.players; seat++) {
        const struct bot *bot = &audit->bots[strtoul(result.seats[seat].name, NULL, 10)];
        const json_t *end = json_object_get(bot->ends, match);
        const json_t *told = json_object_get(end, "events");
        check_result_told(json_object_get(end, "result"), json_object_get(record.root, "result"),
                          seat);
        CHECK(!told || json_equal(told, record.events));
        audit->verdicts[result.seats[seat].verdict]++;
    }
    audit->records++;
    recorded_free(&record);
}

static void simulate(uint64_t seed, struct audit *audit)
{
    struct error err;
    simulation_open(seed);
    for (unsigned i = 0; i < BOTS; i++)
        bot_open(&audit->bots[i], i);
    play(audit);
    for (unsigned i = 0; i < BOTS; i++)
        bot_connection_free(&audit->bots[i].connection);
    simulation_stop();

    audit->records = 0;
    CHECK(store_each_record(simulation.store, check_record, audit, &err));
    CHECK(audit->records == simulation.lobby.matches_begun);
    for (unsigned i = 0; i < BOTS; i++)
        bot_close(&audit->bots[i]);
    simulation_close();
}

Test(simulation, each_match_ends_once_as_its_scripts_foretell_and_replays)
{
    const char *asked = getenv("REFEREE_SIMULATION_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : SEEDS;
    struct audit audit = {0};
    for (uint64_t seed = 1; seed <= seeds; seed++)
        simulate(seed, &audit);

    const unsigned *seen = audit.verdicts;
    cr_assert(seen[VERDICT_OK] && seen[VERDICT_ILLEGAL_ACTION] && seen[VERDICT_BAD_MESSAGE] &&
                  seen[VERDICT_TIME] && seen[VERDICT_DISCONNECT] && seen[VERDICT_RESIGNED],
              "the scripts no longer lead to every verdict");
}
