/* Round robins and gauntlets, and the seeds and ids on which every stored file depends. */
#include "common/games/registry.h"
#include "referee/tournament/schedule.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdlib.h>

static struct entrant entrants[] = {
    {.name = "ada", .hash = "a1"}, {.name = "bob", .hash = "b1"}, {.name = "cy", .hash = "c1"},
    {.name = "di", .hash = "d1"},  {.name = "ed", .hash = "e1"},  {.name = "flo", .hash = "f1"},
    {.name = "gus", .hash = "g1"},
};
static struct settings settings;
static struct error err;

static struct budget one_budget(const void *context, const struct entrant *entrant,
                                const struct settings *variant)
{
    (void)context;
    (void)entrant;
    (void)variant;
    return (struct budget){.cpu_ms = 1000, .wall_ms = 12000, .memory_kb = 102400};
}

static struct schedule goats_schedule(unsigned entries, unsigned players)
{
    const struct game *game = game_find("goats", &err);
    json_t *given = json_pack("{si}", "players", players);
    cr_assert(settings_from_json(game, given, &settings, &err), "%s", err.text);
    json_decref(given);
    return (struct schedule){
        .plan = {game, "test", entrants, entries, FIXTURE_NOBODY, .budget_of = one_budget},
    };
}

static struct fixture fixture_at(const struct schedule *schedule, size_t index)
{
    struct fixture fixture;
    schedule->list.get(&schedule->list, index, &fixture);
    return fixture;
}

static unsigned members_of(const struct fixture *fixture)
{
    unsigned members = 0;
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++)
        members |= 1U << fixture->seats[seat];
    return members;
}

static size_t count_with_id(const struct schedule *schedule, uint64_t id)
{
    size_t count = 0;
    for (size_t i = 0; i < schedule->list.count; i++) {
        struct fixture fixture = fixture_at(schedule, i);
        count += fixture_id(&fixture, entrants) == id;
    }
    return count;
}

/* Each member of each wanted group has each seat once, and no other group plays. */
static void check_round(unsigned entries, unsigned players, uint32_t challenger)
{
    struct schedule schedule = goats_schedule(entries, players);
    schedule.plan.challenger = challenger;
    cr_assert(schedule_add_round(&schedule, &settings, 1, &err));
    unsigned seated[1U << COUNT_OF(entrants)][COUNT_OF(entrants)] = {0};
    for (size_t i = 0; i < schedule.list.count; i++) {
        struct fixture fixture = fixture_at(&schedule, i);
        for (unsigned seat = 0; seat < players; seat++)
            seated[members_of(&fixture)][seat] += 1U << fixture.seats[seat];
    }
    for (unsigned group = 0; group < 1U << entries; group++) {
        bool is_wanted = (unsigned)__builtin_popcount(group) == players &&
                         (challenger == FIXTURE_NOBODY || group >> challenger & 1);
        for (unsigned seat = 0; seat < players; seat++)
            cr_assert_eq(seated[group][seat], is_wanted ? group : 0, "%u entries, %u seats",
                         entries, players);
    }
    schedule_free(&schedule);
}

Test(schedule, a_round_is_every_group_in_every_rotation)
{
    for (unsigned players = 2; players <= 4; players++) {
        for (unsigned entries = players; entries <= COUNT_OF(entrants); entries++) {
            check_round(entries, players, FIXTURE_NOBODY);
            for (uint32_t challenger = 0; challenger < entries; challenger++)
                check_round(entries, players, challenger);
        }
    }
}

Test(schedule, only_the_rotations_of_a_group_share_a_seed)
{
    struct schedule schedule = goats_schedule(5, 3);
    cr_assert(schedule_add_round(&schedule, &settings, 1, &err));
    cr_assert(schedule_add_round(&schedule, &settings, 2, &err));
    for (size_t i = 0; i < schedule.list.count; i++) {
        struct fixture one = fixture_at(&schedule, i);
        cr_assert_eq(count_with_id(&schedule, fixture_id(&one, entrants)), 1);
        for (size_t j = 0; j < i; j++) {
            struct fixture other = fixture_at(&schedule, j);
            cr_assert_eq(strcmp(one.seed, other.seed) == 0, i / 3 == j / 3);
        }
    }
    schedule_free(&schedule);
}

Test(schedule, a_group_that_is_drawn_again_gets_new_dice)
{
    struct schedule schedule = goats_schedule(2, 2);
    struct draw draw = {.tables = {.seats = 2}, .singles = {.seats = 2}};
    group_list_add(&draw.tables, (uint32_t[]){0, 1});
    group_list_add(&draw.tables, (uint32_t[]){1, 0});
    group_list_add(&draw.singles, (uint32_t[]){1, 0});
    cr_assert(schedule_add_draw(&schedule, &settings, 1, &draw, &err));
    cr_assert_eq(schedule.list.count, 5);
    for (size_t i = 0; i < schedule.list.count; i++) {
        struct fixture fixture = fixture_at(&schedule, i);
        cr_assert_eq(count_with_id(&schedule, fixture_id(&fixture, entrants)), 1);
    }
    cr_assert_eq(fixture_at(&schedule, 4).seats[0], 1, "a single game is seated as listed");
    group_list_free(&draw.tables);
    group_list_free(&draw.singles);
    schedule_free(&schedule);
}

Test(schedule, a_new_entry_changes_no_other_match)
{
    struct schedule before = goats_schedule(5, 3);
    struct schedule after = goats_schedule(6, 3);
    before.plan.entrants = entrants + 1;
    cr_assert(schedule_add_round(&before, &settings, 1, &err));
    cr_assert(schedule_add_round(&after, &settings, 1, &err));
    for (size_t i = 0; i < before.list.count; i++) {
        struct fixture fixture = fixture_at(&before, i);
        cr_assert_eq(count_with_id(&after, fixture_id(&fixture, entrants + 1)), 1);
    }
    schedule_free(&before);
    schedule_free(&after);
}

Test(schedule, a_resubmission_changes_the_id_but_not_the_seed_or_the_shard)
{
    struct schedule schedule = goats_schedule(2, 2);
    cr_assert(schedule_add_round(&schedule, &settings, 1, &err));
    struct fixture before = fixture_at(&schedule, 0);
    struct entrant resubmitted[] = {entrants[0], {.name = "bob", .hash = "b2"}};
    schedule.plan.entrants = resubmitted;
    struct fixture after = fixture_at(&schedule, 0);
    cr_assert_str_eq(before.seed, after.seed);
    cr_assert_eq(fixture_slot(&before, entrants), fixture_slot(&after, resubmitted));
    cr_assert_neq(fixture_id(&before, entrants), fixture_id(&after, resubmitted));
    schedule_free(&schedule);
}

/* If this fails, every results file that exists would set its games aside. Never repin it. */
Test(schedule, seeds_seats_and_ids_are_pinned)
{
    struct schedule schedule = goats_schedule(4, 4);
    cr_assert(schedule_add_round(&schedule, &settings, 3, &err));
    struct fixture fixture = fixture_at(&schedule, 1);
    char text[256];
    snprintf(text, sizeof text, "%s %u%u%u%u %016" PRIx64 " %016" PRIx64 " %" PRId64, fixture.seed,
             fixture.seats[0], fixture.seats[1], fixture.seats[2], fixture.seats[3],
             fixture_slot(&fixture, entrants), fixture_id(&fixture, entrants),
             seed_dice_group(fixture.seed));
    cr_assert_str_eq(text,
                     "91261a2cf8befc11c27af3b78f953c4583d381e0d37b5562cf844054e9fa57eb "
                     "3120 0376a35e69e1ac16 6becf5e50a2e639f 733655033958901224",
                     "%s", text);

    fixture.opening_moves = 3;
    struct timeline *timeline = fixture_timeline(&fixture);
    cr_assert_eq(timeline_turn(timeline), 4);
    timeline_free(timeline);
    schedule_free(&schedule);
}

Test(schedule, too_many_groups_are_refused_with_a_way_out)
{
    struct schedule schedule = goats_schedule(200, 4);
    cr_assert_not(schedule_add_round(&schedule, &settings, 1, &err));
    cr_assert_not_null(strstr(err.text, "--games-each"));
    schedule_free(&schedule);
}
