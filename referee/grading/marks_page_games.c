/* The games on a student's page. */
#include "referee/grading/marks_page.h"

#include "common/base/markup.h"
#include "common/base/text.h"
#include "protocol/result_text.h"
#include "referee/match/viewer.h"
#include "referee/store/browse.h"

#include <assert.h>
#include <ctype.h>

enum {
    /* A bot chooses its own error messages, and could fill a page with them. */
    MOST_FAULTS_QUOTED = 10,
    MOST_FAULTS_SUMMARISED = 3,
    SUMMARY_LINE_BYTES = 300,
};

/* The games that are listed under one heading. */
struct game_group {
    size_t part;
    enum fate fate;
    unsigned ending;   /* of a draw */
    const char *fault; /* the cause of the first such, or NULL for those that are not quoted */
};

struct faults {
    struct fault_kind {
        const char *cause;
        unsigned games;
    } kinds[MOST_FAULTS_QUOTED];
    size_t count;
};

/* One bug comes up on different turns, with different numbers in its message. */
static bool is_same_fault(const char *one, const char *other)
{
    assert(one && other);
    for (;; one++, other++) {
        while (isdigit((unsigned char)*one) || *one == '-')
            one++;
        while (isdigit((unsigned char)*other) || *other == '-')
            other++;
        if (*one != *other || !*one)
            return *one == *other;
    }
}

/* faults->count if it is none of them. */
static size_t find_fault(const struct faults *faults, const char *cause)
{
    size_t kind = 0;
    while (kind < faults->count && !is_same_fault(faults->kinds[kind].cause, cause))
        kind++;
    return kind;
}

static bool is_in_part(const struct scheme *scheme, size_t game, size_t part)
{
    return part == PAGE_ALL_PARTS || scheme->games[game].part == part ||
           scheme->parts[part].basis == BASIS_FINISHING;
}

/* The commonest first. */
static struct faults count_faults(const struct page *page, size_t part)
{
    struct faults faults = {0};
    for (size_t i = 0; i < page->scheme->game_count; i++) {
        const struct marked_game *game = &page->student->sheet->games[i];
        if (game->fate != FATE_FAULT || !is_in_part(page->scheme, i, part))
            continue;
        size_t kind = find_fault(&faults, game->cause);
        if (kind == MOST_FAULTS_QUOTED)
            continue;
        if (kind == faults.count)
            faults.kinds[faults.count++].cause = game->cause;
        struct fault_kind counted = {faults.kinds[kind].cause, faults.kinds[kind].games + 1};
        for (; kind > 0 && faults.kinds[kind - 1].games < counted.games; kind--)
            faults.kinds[kind] = faults.kinds[kind - 1];
        faults.kinds[kind] = counted;
    }
    return faults;
}

void page_list_faults(const struct page *page)
{
    struct faults faults = count_faults(page, PAGE_ALL_PARTS);
    unsigned rest = page->student->sheet->tally.fates[FATE_FAULT];
    for (size_t i = 0; i < faults.count && i < MOST_FAULTS_SUMMARISED; i++) {
        char line[SUMMARY_LINE_BYTES];
        text_copy(line, sizeof line, faults.kinds[i].cause);
        line[strcspn(line, "\n")] = '\0';
        unsigned games = faults.kinds[i].games;
        buffer_printf(page->out,
                      games == 1 ? "<li><strong>It forfeited %u game</strong>: "
                                 : "<li><strong>It forfeited %u games</strong> like this: ",
                      games);
        page_write_message(page->out, "", line, "\n");
        rest -= games;
    }
    if (rest > 0)
        buffer_printf(page->out, "<li>It forfeited %u more by other faults.\n", rest);
}

static void write_table(const struct page *page, const struct scheme_game *game)
{
    const struct game *rules = page->scheme->game;
    AUTO(buffer) text = {0};
    if (rules->seat_names)
        buffer_printf(&text, "You played %s", rules->seat_names[game->seat]);
    else
        buffer_printf(&text, "You were player %u of %u", game->seat + 1,
                      rules->players(&game->settings));
    buffer_printf(&text, " against %s", page->scheme->opponents[game->opponent].name);
    struct settings usual = settings_default(rules);
    for (const struct setting *setting = rules->settings; setting->name; setting++) {
        bool is_usual =
            memcmp(&usual.values[setting->index], &game->settings.values[setting->index],
                   setting_part_count(setting) * sizeof usual.values[0]) == 0;
        if (strcmp(setting->name, "players") == 0 || (is_usual && setting != rules->settings))
            continue;
        buffer_printf(&text, ", with %s ", setting->name);
        settings_describe(setting, &game->settings, &text);
    }
    markup_between(page->out, "", buffer_text(&text), ".\n");
}

static void name_seats(const struct page *page, const struct scheme_game *game,
                       struct result *result, struct string_list *names)
{
    const char *opponent = page->scheme->opponents[game->opponent].name;
    for (unsigned seat = 0; seat < result->players; seat++) {
        if (seat == game->seat)
            string_list_add(names, "your bot");
        else if (result->players == 2)
            string_list_add(names, opponent);
        else
            string_list_adopt(names, alloc_printf("%s %u", opponent, seat + 1));
        result->seats[seat].name = names->items[seat];
    }
}

static void write_ending(const struct recorded *record, const struct result *result,
                         struct buffer *out)
{
    const json_t *last = json_array_get(record->events, json_array_size(record->events) - 1);
    long long turn = json_integer_value(json_object_get(last, "turn"));
    AUTO(buffer) text = {0};
    if (turn > 0)
        buffer_printf(&text, "It ended on turn %lld: ", turn);
    else
        buffer_append_text(&text, "It ended before the first turn: ");
    result_summarise(result, record->game, &text);
    markup_between(out, "", buffer_text(&text), ".\n");
}

static void write_play(const struct page *page, const struct recorded *record,
                       const struct result *result, bool shows_position)
{
    const struct viewer_config config = {.quiet = !page->has_replays, .keeps_text = true};
    struct viewer viewer;
    viewer_open_record(&viewer, &config, record, result);
    for (size_t i = 0; i < json_array_size(record->events); i++)
        viewer_show_event(&viewer, json_array_get(record->events, i));
    AUTO_FREE char *turns = buffer_take(&viewer.text);
    viewer_show_position(&viewer);
    if (shows_position)
        markup_between(page->out, "<pre class=\"game\">", buffer_text(&viewer.text), "</pre>\n");
    if (page->has_replays) {
        markup_between(page->out, "<details><summary>The whole game</summary><pre class=\"game\">",
                       turns, "");
        markup_between(page->out, "", shows_position ? "\n" : buffer_text(&viewer.text), "Seed: ");
        markup_between(page->out, "", record->seed, "</pre></details>\n");
    }
    viewer_close(&viewer);
}

/* It shows no seat's `detail`: an opponent's may quote private code. */
static bool write_game(const struct page *page, size_t index, struct error *err)
{
    const struct marked_game *marked = &page->student->sheet->games[index];
    const struct scheme_game *game = &page->scheme->games[index];
    AUTO(buffer) text = {0};
    AUTO(recorded) record = {0};
    struct result result;
    bool is_read = store_get_record(page->store, marked->id, &text, err) &&
                   recorded_parse((struct span){text.bytes, text.length}, &record, err) &&
                   result_read(json_object_get(record.root, "result"), &result, err);
    if (is_read) {
        AUTO(string_list) names = {0};
        name_seats(page, game, &result, &names);
        buffer_append_text(page->out, "<li>");
        write_table(page, game);
        write_ending(&record, &result, page->out);
        markup_between(page->out, "<small>Match ", marked->id, "</small>\n");
        bool has_moves = json_array_size(record.events) > 1;
        write_play(page, &record, &result, has_moves && marked->fate != FATE_WON);
    }
    return is_read || error_prefix(err, "match %s", marked->id);
}

static bool is_in_group(const struct marked_game *game, const struct game_group *group,
                        const struct faults *faults)
{
    if (game->fate != group->fate)
        return false;
    if (game->fate != FATE_FAULT)
        return game->fate != FATE_DRAWN || game->ending == group->ending;
    return group->fault ? is_same_fault(group->fault, game->cause)
                        : find_fault(faults, game->cause) == faults->count;
}

static void write_heading(const struct page *page, const struct game_group *group, size_t count)
{
    static const char *const titles[FATE_COUNT] = {
        [FATE_WON] = "won",
        [FATE_DRAWN] = "drawn",
        [FATE_LOST] = "lost in play",
        [FATE_FAULT] = "lost by other faults",
        [FATE_OPPONENT_FORFEIT] = "forfeited by an opponent",
    };
    struct buffer *out = page->out;
    buffer_printf(out, "<h2>%zu game%s %s", count, count == 1 ? "" : "s",
                  group->fault ? "lost by this fault" : titles[group->fate]);
    int64_t worth = page->scheme->draw_worth[group->ending];
    if (group->fate == FATE_DRAWN) {
        const char *const *phrases = page->scheme->game->ending_phrases;
        markup_between(out, "", phrases ? phrases[group->ending] : "", ", worth ");
        if (worth == SCHEME_DRAW_SPLIT)
            buffer_append_text(out, "an equal share");
        else
            buffer_append_decimal(out, worth, MARK_DECIMALS);
        buffer_append_text(out, " of a win");
    }
    buffer_append_text(out, "</h2>\n");
    if (group->fault)
        page_write_message(out, "<pre>", group->fault, "</pre>\n");
}

static bool write_group(const struct page *page, const struct faults *faults,
                        struct game_group group, struct error *err)
{
    AUTO(buffer) list = {0};
    struct page listing = *page;
    listing.out = &list;
    size_t count = 0;
    bool written = true;
    for (size_t i = 0; written && i < page->scheme->game_count; i++) {
        if (is_in_part(page->scheme, i, group.part) &&
            is_in_group(&page->student->sheet->games[i], &group, faults)) {
            count++;
            written = write_game(&listing, i, err);
        }
    }
    if (count > 0) {
        write_heading(page, &group, count);
        buffer_printf(page->out, "<ol>\n%s</ol>\n", buffer_text(&list));
    }
    return written;
}

bool page_write_games(const struct page *page, size_t part, struct error *err)
{
    if (page->student->sheet->problem || page->student->sheet->hold_reason)
        return true;
    struct faults faults = count_faults(page, part);
    bool written = true;
    for (size_t i = 0; written && i <= faults.count; i++) {
        const char *cause = i < faults.count ? faults.kinds[i].cause : NULL;
        written = write_group(page, &faults, (struct game_group){part, FATE_FAULT, 0, cause}, err);
    }
    if (part != PAGE_ALL_PARTS && page->scheme->parts[part].basis == BASIS_FINISHING)
        return written;
    written =
        written && write_group(page, &faults, (struct game_group){part, .fate = FATE_LOST}, err);
    for (unsigned ending = 1; written && ending < SCHEME_MAX_ENDINGS; ending++)
        written =
            write_group(page, &faults, (struct game_group){part, FATE_DRAWN, ending, NULL}, err);
    return written &&
           write_group(page, &faults, (struct game_group){part, .fate = FATE_OPPONENT_FORFEIT},
                       err) &&
           (!page->has_replays ||
            write_group(page, &faults, (struct game_group){part, .fate = FATE_WON}, err));
}
