#include "referee/runner/lineup.h"

#include "common/base/name.h"
#include "referee/runner/hosted_seat.h"
#include "referee/runner/main_loop.h"

static bool restore(struct lineup *lineup, const struct stored_seating *seating, struct error *err)
{
    lineup->stored_match = seating->match;
    for (unsigned seat = 0; seating->match && seat < lineup->count; seat++) {
        const struct entry *entry = lineup->entries[seat];
        lineup->names[seat] = seating->names[seat];
        if (seating->hashes[seat] && strcmp(seating->hashes[seat], entry->hash) != 0)
            return error_set(err, ERROR_INPUT,
                             "%s has changed since that match; name the version to play, as %s=BOT",
                             entry->spelled, seating->names[seat]);
        const char *version = seating->interpreter_versions[seat];
        if (version && entry->interpreter_version &&
            strcmp(version, entry->interpreter_version) != 0)
            error_warn("%s played the stored match under version %.40s, and %s is version %s",
                       seating->names[seat], version, entry->interpreter,
                       entry->interpreter_version);
    }
    return true;
}

bool lineup_load(struct lineup *lineup, struct host *host, const struct game *game,
                 char *const *words, unsigned count, bool freeze,
                 const struct stored_seating *seating, struct error *err)
{
    *lineup = (struct lineup){.host = host, .count = count};
    for (unsigned seat = 0; seat < count; seat++) {
        struct entry_request request = {
            .game = game,
            .word = words[seat],
            .may_be_person = true,
            .freeze = freeze,
            .libraries = seating->match ? seating->libraries[seat] : NULL,
        };
        lineup->entries[seat] = entry_load(host, &request, err);
        if (!lineup->entries[seat])
            return false;
        lineup->names[seat] = name_claim(&lineup->claimed_names, lineup->entries[seat]->name);
    }
    return restore(lineup, seating, err);
}

void lineup_free(struct lineup *lineup)
{
    for (unsigned seat = 0; seat < lineup->count; seat++)
        entry_free(lineup->entries[seat]);
    string_list_free(&lineup->claimed_names);
    *lineup = (struct lineup){0};
}

static void void_table(void *main_loop)
{
    struct table *table = table_first(&((struct main_loop *)main_loop)->loop);
    if (table)
        table_void(table, LOOP_STOPPED);
}

static struct budget budget_of(const struct lineup *lineup, const struct budget_flags *budgets,
                               unsigned seat, const struct timeline *timeline)
{
    if (lineup->entries[seat]->is_person)
        return (struct budget){NO_LIMIT, budget_list_value(&budgets->wall_ms, seat, NO_LIMIT),
                               NO_LIMIT};
    return budget_flags_resolve(budgets, seat, timeline->game, &timeline->settings);
}

void lineup_play(const struct lineup *lineup, struct timeline *timeline,
                 const struct budget_flags *budgets, const struct table_events *events, void *owner)
{
    struct match_plan plan = {
        .id = lineup->stored_match ? lineup->stored_match : "1",
        .timeline = timeline,
        .anonymous = lineup->stored_match != NULL,
    };
    for (unsigned seat = 0; seat < lineup->count; seat++)
        plan.seats[seat] = (struct seat_plan){
            .name = lineup->names[seat],
            .budget = budget_of(lineup, budgets, seat, timeline),
            .is_metered = true,
        };

    struct main_loop main_loop;
    main_loop_open(&main_loop, void_table, &main_loop);
    struct table *table = table_new(&main_loop.loop, &plan, events, owner);
    hosted_seats_fill(table, lineup->host, (const struct entry *const *)lineup->entries);
    table_begin(table);
    main_loop_run(&main_loop);
}
