#include "referee/tournament/schedule.h"

#include "common/base/index.h"

#include <inttypes.h>
#include <stdlib.h>

struct scheduled {
    const struct settings *settings;
    uint32_t members; /* where its group begins in schedule.members */
    uint32_t round;
    uint32_t meeting; /* how often this group has met before in the round */
    uint8_t rotation;
    bool is_single;
};

static int compare_entries(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void derive_seed(const struct schedule_plan *plan, const struct scheduled *match,
                        const uint32_t *sorted, struct fixture *fixture)
{
    AUTO(buffer) purpose = {0};
    buffer_printf(&purpose, "%s\n%" PRIu32 ".%" PRIu32 "\n", plan->game->name, match->round,
                  match->meeting);
    settings_write(plan->game, match->settings, &purpose);
    for (unsigned i = 0; i < fixture_players(fixture); i++) {
        buffer_append_char(&purpose, '\n');
        buffer_append_text(&purpose, plan->entrants[sorted[i]].name);
    }
    dice_derive_seed(plan->seed, buffer_text(&purpose), fixture->seed);
}

/* Who follows whom around the table is by lot, or the alphabet would decide it in every round. */
static void shuffle(uint32_t *group, unsigned count, const char *seed)
{
    struct prng prng = prng_seeded(count > 2 ? seed_derive_number(seed, "order") : 0);
    for (unsigned left = count; left > 2; left--) {
        uint32_t *chosen = &group[1 + prng_below(&prng, left - 1)];
        uint32_t last = group[left - 1];
        group[left - 1] = *chosen;
        *chosen = last;
    }
}

static void get_fixture(const struct fixture_list *list, size_t index, struct fixture *fixture)
{
    const struct schedule *schedule = CONTAINER_OF(list, struct schedule, list);
    const struct schedule_plan *plan = &schedule->plan;
    struct scheduled match;
    memcpy(&match, schedule->matches.bytes + index * sizeof match, sizeof match);
    fixture->game = plan->game;
    fixture->settings = match.settings;
    fixture->opening_moves = plan->opening_moves;

    unsigned players = fixture_players(fixture);
    uint32_t group[GAME_MAX_PLAYERS];
    memcpy(group, schedule->members.bytes + match.members * sizeof *group, players * sizeof *group);
    memcpy(fixture->seats, group, players * sizeof *group);
    qsort(group, players, sizeof *group, compare_entries);
    derive_seed(plan, &match, group, fixture);
    shuffle(group, players, fixture->seed);
    for (unsigned seat = 0; seat < players; seat++) {
        if (!match.is_single)
            fixture->seats[seat] = group[(seat + match.rotation) % players];
        fixture->budgets[seat] =
            plan->budget_of(plan->context, &plan->entrants[fixture->seats[seat]], match.settings);
    }
}

static bool refuse_size(struct error *err)
{
    return error_set(err, ERROR_INPUT,
                     "that is over the limit of %d matches; ask for fewer --rounds, or draw "
                     "balanced tables with --games-each N",
                     SCHEDULE_MAX_MATCHES);
}

static bool add_group(struct schedule *schedule, struct scheduled match, const uint32_t *group,
                      struct error *err)
{
    unsigned players = schedule->plan.game->players(match.settings);
    unsigned rotations = match.is_single ? 1 : players;
    if (schedule->list.count + rotations > SCHEDULE_MAX_MATCHES)
        return refuse_size(err);
    match.members = (uint32_t)(schedule->members.length / sizeof *group);
    buffer_append(&schedule->members, group, players * sizeof *group);
    for (; match.rotation < rotations; match.rotation++)
        buffer_append(&schedule->matches, &match, sizeof match);
    schedule->list.count += rotations;
    schedule->list.get = get_fixture;
    return true;
}

bool schedule_add_table(struct schedule *schedule, const struct settings *settings, uint32_t round,
                        uint32_t meeting, const uint32_t *group, struct error *err)
{
    struct scheduled match = {.settings = settings, .round = round, .meeting = meeting};
    return add_group(schedule, match, group, err);
}

/* The next `count` of `total` in ascending order. False after the last. */
static bool next_combination(uint32_t *chosen, unsigned count, unsigned total)
{
    unsigned place = count;
    while (place > 0 && chosen[place - 1] == total - count + place - 1)
        place--;
    if (place == 0)
        return false;
    chosen[place - 1]++;
    for (; place < count; place++)
        chosen[place] = chosen[place - 1] + 1;
    return true;
}

static bool list_groups(const struct schedule_plan *plan, struct group_list *groups,
                        struct error *err)
{
    unsigned fixed = plan->challenger != FIXTURE_NOBODY;
    unsigned count = groups->seats - fixed;
    uint32_t chosen[GAME_MAX_PLAYERS] = {0};
    for (unsigned i = 0; i < count; i++)
        chosen[i] = i;
    do {
        uint32_t group[GAME_MAX_PLAYERS] = {plan->challenger};
        for (unsigned i = 0; i < count; i++)
            group[fixed + i] = chosen[i] + (chosen[i] >= plan->challenger);
        group_list_add(groups, group);
        if (groups->count * groups->seats > SCHEDULE_MAX_MATCHES)
            return refuse_size(err);
    } while (next_combination(chosen, count, plan->entrant_count - fixed));
    return true;
}

bool schedule_add_round(struct schedule *schedule, const struct settings *settings, uint32_t round,
                        struct error *err)
{
    AUTO(group_list) groups = {.seats = schedule->plan.game->players(settings)};
    bool added = list_groups(&schedule->plan, &groups, err);

    /* In a mixed order, so that the standings of an unfinished round mean something. */
    struct prng prng = prng_seeded(round);
    for (size_t left = groups.count; added && left > 0; left--) {
        uint32_t *group = group_list_at(&groups, prng_below(&prng, (uint32_t)left));
        added = schedule_add_table(schedule, settings, round, 0, group, err);
        memmove(group, group_list_at(&groups, left - 1), groups.seats * sizeof *group);
    }
    return added;
}

struct met_group {
    uint32_t meetings;
    unsigned seats;
    uint32_t sorted[];
};

static int compare_groups(const void *left, const void *right)
{
    const struct met_group *a = left;
    const struct met_group *b = right;
    return memcmp(a->sorted, b->sorted, a->seats * sizeof a->sorted[0]);
}

/* A group that is drawn twice must not get the same dice twice. */
static uint32_t count_meeting(void **met, const uint32_t *group, unsigned seats)
{
    struct met_group *key = alloc_zeroed(1, sizeof *key + seats * sizeof *group);
    key->seats = seats;
    memcpy(key->sorted, group, seats * sizeof *group);
    qsort(key->sorted, seats, sizeof *group, compare_entries);
    struct met_group *found = index_find(met, key, compare_groups);
    if (!found) {
        index_add(met, key, compare_groups);
        return 0;
    }
    free(key);
    return ++found->meetings;
}

bool schedule_add_draw(struct schedule *schedule, const struct settings *settings, uint32_t round,
                       const struct draw *draw, struct error *err)
{
    void *met = NULL;
    bool added = true;
    for (size_t i = 0; added && i < draw->tables.count + draw->singles.count; i++) {
        bool is_single = i >= draw->tables.count;
        const uint32_t *group = is_single ? group_list_at(&draw->singles, i - draw->tables.count)
                                          : group_list_at(&draw->tables, i);
        struct scheduled match = {
            .settings = settings,
            .round = round,
            .meeting = count_meeting(&met, group, draw->tables.seats),
            .is_single = is_single,
        };
        added = add_group(schedule, match, group, err);
    }
    index_free(&met, free);
    return added;
}

void schedule_free(struct schedule *schedule)
{
    buffer_free(&schedule->matches);
    buffer_free(&schedule->members);
}
