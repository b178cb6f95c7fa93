/* What a run would play, and how long that could take. */
#include "referee/tournament/run.h"

#include "common/base/text_table.h"

enum {
    MS_PER_HOUR = 3600 * MS_PER_SECOND,
    HASH_SHOWN = 12,
};

static void add_description(struct text_table *table, const struct entrant *entrant)
{
    AUTO(buffer) said = {0};
    if (entrant->hold_reason)
        buffer_printf(&said, "held: %s", entrant->hold_reason);
    else if (entrant->problem)
        buffer_append_text(&said, entrant->problem);
    else if (entrant->entry && entrant->entry->source)
        buffer_printf(&said, "%s in %s", entrant->choice, entrant->upload->place);
    else
        buffer_append_text(&said, entrant->bot);
    const char *text = buffer_text(&said);
    text_table_add(table, TEXT_LEFT, "%.*s", (int)strcspn(text, "\n"), text);
}

static void print_entries(const struct entrants *entrants)
{
    struct text_table table = {0};
    for (unsigned i = 0; i < entrants->count; i++) {
        const struct entrant *entrant = &entrants->items[i];
        text_table_add(&table, TEXT_LEFT, "  %s", entrant->name);
        text_table_add(&table, TEXT_LEFT, "%s", entrant->entry ? entrant->entry->language : "-");
        text_table_add(&table, TEXT_LEFT, "%.*s", HASH_SHOWN, entrant->hash);
        add_description(&table, entrant);
        text_table_end_row(&table);
    }
    AUTO(buffer) text = {0};
    text_table_write(&table, &(struct text_style){.out = &text});
    printf("%u entries:\n%s", entrants->count, buffer_text(&text));
}

void run_print_dry_run(const struct tournament_run *run)
{
    double cpu_hours = 0;
    double wall_hours = 0;
    bool is_bounded = true;
    for (size_t i = 0; i < run->pending_count; i++) {
        struct fixture fixture;
        run->fixtures->get(run->fixtures, run->pending[i], &fixture);
        for (unsigned seat = 0; seat < fixture_players(&fixture); seat++) {
            const struct budget *budget = &fixture.budgets[seat];
            is_bounded = is_bounded && budget->cpu_ms != NO_LIMIT && budget->wall_ms != NO_LIMIT;
            cpu_hours += (double)budget->cpu_ms / MS_PER_HOUR;
            wall_hours += (double)budget->wall_ms / MS_PER_HOUR;
        }
    }
    size_t unplayed = run->pending_count + run->unpaired_count;
    if (run->unpaired_count > 0) {
        cpu_hours *= (double)unplayed / (double)run->pending_count;
        wall_hours *= (double)unplayed / (double)run->pending_count;
    }
    print_entries(&run->entrants);
    printf("\n%zu games", run->wanted_count + run->unpaired_count);
    if (run->pending_count < run->wanted_count)
        printf(", of which %zu are still to be played", unplayed);
    if (!is_bounded) {
        puts(".\nWithout budgets, there is no limit to the hours that they may take.");
        return;
    }
    printf(".\nAt worst %.2f CPU-hours, which is %.2f hours with %u at once.\n"
           "If every bot slept out its wall budget instead: %.2f hours.\n",
           cpu_hours, cpu_hours / run->jobs, run->jobs, wall_hours / run->jobs);
}
