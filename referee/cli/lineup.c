#include "referee/cli/lineup.h"

#include "common/base/name.h"
#include "referee/daemon/hosted_seat.h"
#include "referee/daemon/sitting.h"

bool lineup_load(struct lineup *lineup, struct host *host, const struct game *game,
                 char *const *words, unsigned count, bool freeze, struct error *err)
{
    *lineup = (struct lineup){.host = host, .count = count};
    for (unsigned seat = 0; seat < count; seat++) {
        struct entry_request request = {.game = game, .word = words[seat], .freeze = freeze};
        lineup->entries[seat] = entry_load(host, &request, err);
        if (!lineup->entries[seat])
            return false;
        lineup->names[seat] = name_claim(&lineup->claimed_names, lineup->entries[seat]->name);
    }
    return true;
}

void lineup_free(struct lineup *lineup)
{
    for (unsigned seat = 0; seat < lineup->count; seat++)
        entry_free(lineup->entries[seat]);
    string_list_free(&lineup->claimed_names);
    *lineup = (struct lineup){0};
}

static void void_table(void *table)
{
    table_void(*(struct table **)table, SITTING_STOPPED);
}

void lineup_play(const struct lineup *lineup, struct timeline *timeline,
                 const struct budget_flags *budgets, const struct table_events *events, void *owner)
{
    struct match_plan plan = {.id = "1", .timeline = timeline};
    for (unsigned seat = 0; seat < lineup->count; seat++)
        plan.seats[seat] = (struct seat_plan){
            .name = lineup->names[seat],
            .budget = budget_flags_resolve(budgets, seat, timeline->game, &timeline->settings),
            .is_metered = true,
        };

    struct sitting sitting;
    struct table *table;
    sitting_open(&sitting, void_table, &table);
    table = table_new(&sitting.hall, &plan, events, owner);
    hosted_seats_fill(table, lineup->host, (const struct entry *const *)lineup->entries);
    table_begin(table);
    sitting_run(&sitting);
}
