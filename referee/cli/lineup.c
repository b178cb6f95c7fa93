#include "referee/cli/lineup.h"

#include "common/base/name.h"
#include "common/host/descriptors.h"
#include "common/host/stop_signals.h"
#include "referee/daemon/hosted_seat.h"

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

struct sitting {
    struct hall hall;
    struct stop_signals signals;
    struct table *table;
};

static void on_stop_signal(struct stop_signals *signals)
{
    struct sitting *sitting = CONTAINER_OF(signals, struct sitting, signals);
    bool table_remains = !LIST_EMPTY(&sitting->hall.alarms);
    if (table_remains)
        table_void(sitting->table, "the referee was stopped");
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

    descriptors_raise_limit();
    uv_loop_t *loop = uv_default_loop();
    struct sitting sitting;
    hall_open(&sitting.hall, loop);
    stop_signals_open(&sitting.signals, loop, on_stop_signal);
    sitting.table = table_new(&sitting.hall, &plan, events, owner);
    hosted_seats_fill(sitting.table, lineup->host, (const struct entry *const *)lineup->entries);
    table_begin(sitting.table);
    uv_run(loop, UV_RUN_DEFAULT);

    stop_signals_close(&sitting.signals);
    hall_close(&sitting.hall);
    uv_run(loop, UV_RUN_DEFAULT);
}
