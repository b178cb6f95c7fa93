/* What a campaign would play, and how long that could take. */
#include "referee/cli/campaign.h"

#include "common/base/text.h"

enum {
    MS_PER_HOUR = 3600 * MS_PER_SECOND,
    HASH_SHOWN = 12,
    NAME_WIDTH = 24,
};

static void describe(const struct contestant *contestant, struct buffer *text)
{
    struct buffer said = {0};
    if (contestant->hold_reason)
        buffer_printf(&said, "held: %s", contestant->hold_reason);
    else if (contestant->problem)
        buffer_append_text(&said, contestant->problem);
    else if (contestant->entry && contestant->entry->source)
        buffer_printf(&said, "%s in %s", contestant->choice, contestant->entry->source);
    else
        buffer_append_text(&said, contestant->bot);
    text_append_printable(text, said.bytes, strcspn(buffer_text(&said), "\n"), TEXT_ONE_LINE);
    buffer_free(&said);
}

static void print_entries(const struct field *field)
{
    struct buffer text = {0};
    buffer_printf(&text, "%u entries:\n", field->count);
    for (unsigned i = 0; i < field->count; i++) {
        const struct contestant *contestant = &field->contestants[i];
        size_t width = text_count_characters(contestant->name);
        buffer_printf(&text, "  %s", contestant->name);
        buffer_repeat(&text, ' ', width < NAME_WIDTH ? NAME_WIDTH - width : 0);
        buffer_printf(&text, " %-10s %-*.*s  ",
                      contestant->entry ? contestant->entry->language : "-", HASH_SHOWN, HASH_SHOWN,
                      contestant->hash);
        describe(contestant, &text);
        buffer_append_char(&text, '\n');
    }
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

void campaign_print_dry_run(const struct campaign *campaign)
{
    double cpu_hours = 0;
    double wall_hours = 0;
    bool is_bounded = true;
    for (size_t i = 0; i < campaign->pending_count; i++) {
        struct fixture fixture;
        campaign->fixtures->get(campaign->fixtures, campaign->pending[i], &fixture);
        for (unsigned seat = 0; seat < fixture_players(&fixture); seat++) {
            const struct budget *budget = &fixture.budgets[seat];
            is_bounded = is_bounded && budget->cpu_ms != NO_LIMIT && budget->wall_ms != NO_LIMIT;
            cpu_hours += (double)budget->cpu_ms / MS_PER_HOUR;
            wall_hours += (double)budget->wall_ms / MS_PER_HOUR;
        }
    }
    print_entries(&campaign->field);
    printf("\n%zu games", campaign->wanted_count);
    if (campaign->pending_count < campaign->wanted_count)
        printf(", of which %zu are still to be played", campaign->pending_count);
    if (!is_bounded) {
        puts(".\nWithout budgets, there is no limit to the hours that they may take.");
        return;
    }
    printf(".\nAt worst %.2f CPU-hours, which is %.2f hours with %u at once.\n"
           "If every bot slept out its wall budget instead: %.2f hours.\n",
           cpu_hours, cpu_hours / campaign->jobs, campaign->jobs, wall_hours / campaign->jobs);
}
