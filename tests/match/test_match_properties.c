/*
 * Seeded random matches of every game, in which bots fail at random. A bot's script says after how
 * many actions it fails. The fault is noticed at once, or only when the match next needs the bot.
 */
#include "common/games/registry.h"
#include "tests/support/rig.h"

#include <stdio.h>

TestSuite(match_properties, .fini = rig_close);

enum {
    SEEDS = 150,
    FAILS_TO_START = -1,
    NEVER_FAILS = INT32_MAX,
};

enum noticing {
    AT_ONCE,
    AT_THE_LAST_MOMENT,
    AT_RANDOM, /* and connections drop and come back */
};

struct script {
    int32_t actions_left;
    enum verdict verdict;
    struct prng choices;
};

static struct match_plan plan_at_random(const struct game *game, uint64_t seed)
{
    struct prng prng = prng_seeded(seed);
    json_t *settings = json_object();
    if (settings_find(game, "players"))
        json_object_set_new(settings, "players", json_integer(2 + prng_below(&prng, 4)));
    if (settings_find(game, "max_rounds"))
        json_object_set_new(settings, "max_rounds", json_integer(1 + prng_below(&prng, 25)));
    if (settings_find(game, "size"))
        json_object_set_new(settings, "size", json_integer(3 + prng_below(&prng, 3)));
    /* Few tokens on a small board, so that many turns are skipped. */
    if (settings_find(game, "tokens")) {
        json_object_set_new(settings, "tokens", json_integer(1 + prng_below(&prng, 2)));
        json_object_set_new(settings, "board", json_of("[4,4,2]"));
    }
    char text[32];
    snprintf(text, sizeof text, "%u", (unsigned)seed);
    struct match_plan plan = rig_plan(game->name, spelled(settings), text);
    json_decref(settings);
    return plan;
}

static struct script script_at_random(struct prng *prng)
{
    bool fails = prng_below(prng, 2);
    return (struct script){
        .actions_left = fails ? (int32_t)prng_below(prng, 10) + FAILS_TO_START : NEVER_FAILS,
        .verdict = (enum verdict)(1 + prng_below(prng, VERDICT_RULE)),
        .choices = prng_seeded(prng_next(prng)),
    };
}

static void server_message_fault(const struct script *scripts, unsigned seat)
{
    if (scripts[seat].actions_left <= 0)
        rig_fault(seat, scripts[seat].verdict);
}

static void server_message_all_faults(const struct script *scripts)
{
    for (unsigned seat = 0; seat < rig.match->timeline->players; seat++)
        server_message_fault(scripts, seat);
}

static void meddle(const struct script *scripts, struct prng *scheduler)
{
    unsigned seat = prng_below(scheduler, rig.match->timeline->players);
    if (prng_below(scheduler, 4) == 0) {
        rig_input(MATCH_AWAY, seat);
        rig_input(MATCH_RESUME, seat);
        rig_ready(seat);
    }
    server_message_fault(scripts, seat);
}

static void answer_start(const struct script *scripts, enum noticing noticing)
{
    unsigned players = rig.match->timeline->players;
    for (unsigned i = 0; i < players; i++) {
        unsigned seat = noticing == AT_ONCE ? i : players - 1 - i;
        if (scripts[seat].actions_left != FAILS_TO_START)
            rig_ready(seat);
        if (scripts[seat].actions_left == FAILS_TO_START || noticing == AT_ONCE)
            server_message_fault(scripts, seat);
    }
}

static json_t *play(const struct game *game, uint64_t seed, enum noticing noticing)
{
    struct prng prng = prng_seeded(~seed);
    struct script scripts[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++)
        scripts[seat] = script_at_random(&prng);

    rig_open(plan_at_random(game, seed));
    answer_start(scripts, noticing);
    while (rig.match->phase == MATCH_PLAYING) {
        unsigned seat = rig_seat_to_move();
        if (scripts[seat].actions_left > 0) {
            rig_act_at_random(&scripts[seat].choices);
            scripts[seat].actions_left--;
        } else {
            server_message_fault(scripts, seat);
        }
        if (noticing == AT_ONCE)
            server_message_all_faults(scripts);
        else if (noticing == AT_RANDOM)
            meddle(scripts, &prng);
    }
    server_message_all_faults(scripts);
    return rig_finish();
}

Test(match_properties, records_replay_and_do_not_depend_on_when_a_fault_was_noticed)
{
    for (const struct game *const *game = all_games; *game; game++) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            json_t *prompt = json_incref(play(*game, seed, AT_ONCE));
            for (enum noticing noticing = AT_THE_LAST_MOMENT; noticing <= AT_RANDOM; noticing++) {
                const json_t *late = play(*game, seed, noticing);
                cr_assert(json_equal(at(prompt, "events"), at(late, "events")) &&
                              json_equal(at(prompt, "state"), at(late, "state")),
                          "%s with the seed %u", (*game)->name, (unsigned)seed);
            }
            json_decref(prompt);
        }
    }
}

/* All the events that a seat was told since its latest `start`. */
static json_t *events_told(unsigned seat)
{
    json_t *told = json_array();
    size_t index;
    json_t *message;
    json_array_foreach (rig.inbox[seat], index, message) {
        if (at(message, "resumed"))
            json_array_clear(told);
        json_array_extend(told, at(message, "events"));
    }
    return told;
}

Test(match_properties, every_seat_is_told_every_event_exactly_once)
{
    for (const struct game *const *game = all_games; *game; game++) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            const json_t *record = play(*game, seed, AT_RANDOM);
            for (unsigned seat = 0; seat < rig.match->timeline->players; seat++) {
                json_t *told = events_told(seat);
                cr_assert(json_equal(told, at(record, "events")), "%s with the seed %u, seat %u",
                          (*game)->name, (unsigned)seed, seat);
                json_decref(told);
            }
        }
    }
}

/* What decides a seat's place, worked out from the record alone. Higher is better. */
static double merit(const json_t *record, size_t seat)
{
    size_t index;
    json_t *event;
    const json_t *events = at(record, "events");
    json_array_foreach (events, index, event) {
        if (at(event, "forfeit") && (size_t)json_integer_value(at(event, "seat")) == seat)
            return json_number_value(at(event, "turn")) - 1e9;
    }
    return json_number_value(at(json_array_get(at(record, "result.seats"), seat), "score"));
}

static bool ranks_follow_merit(const json_t *record)
{
    const json_t *seats = at(record, "result.seats");
    json_t *winners = json_array();
    bool holds = true;
    for (size_t seat = 0; seat < json_array_size(seats); seat++) {
        json_int_t rank = 1;
        for (size_t other = 0; other < json_array_size(seats); other++)
            rank += merit(record, other) > merit(record, seat);
        holds = holds && rank == json_integer_value(at(json_array_get(seats, seat), "rank"));
        if (rank == 1 && merit(record, seat) >= 0)
            json_array_append_new(winners, json_integer((json_int_t)seat));
    }
    holds = holds && json_equal(winners, at(record, "result.winners"));
    json_decref(winners);
    return holds;
}

Test(match_properties, ranks_and_winners_follow_from_the_events_and_the_scores)
{
    for (const struct game *const *game = all_games; *game; game++) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++)
            cr_assert(ranks_follow_merit(play(*game, seed, AT_ONCE)), "%s with the seed %u",
                      (*game)->name, (unsigned)seed);
    }
}
