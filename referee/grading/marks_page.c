/* One entry's feedback page: a single HTML file that runs no script and loads nothing. */
#include "referee/grading/marks_write.h"

#include "common/base/digest.h"
#include "common/base/markup.h"
#include "common/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum {
    FILE_STEM_MAX_BYTES = 120,
    FILE_TAG_DIGITS = 12,
    HASH_SHOWN = 12,
};

static const char style[] =
    ":root { color-scheme: light dark; }\n"
    "th, td { padding: .3em .8em .3em 0; text-align: left; }\n"
    "pre { background: #8882; padding: .6em; white-space: pre-wrap; overflow-wrap: anywhere; }\n"
    "li { margin-bottom: 1em; }\n";

struct page {
    const struct scheme *scheme;
    const struct mark_sheet *sheet;
    const struct page_commands *commands;
    struct buffer *out;
};

static size_t measure_path(const char *path, char before)
{
    char quote[] = {before, '\n', '\0'};
    return strcspn(path, before == '"' || before == '\'' ? quote : " \t\n,;:)\"'");
}

/* Messages name files by where they lie on staff's machine. Only a file's own name is kept. */
static void write_message(struct buffer *out, const char *before, const char *text,
                          const char *after)
{
    struct buffer shown = {0};
    for (const char *at = text; *at;) {
        char previous = at > text ? at[-1] : ' ';
        size_t length =
            *at == '/' && strchr(" \t\n\"'(=", previous) ? measure_path(at, previous) : 0;
        const char *last_slash = memrchr(at, '/', length);
        if (last_slash && last_slash > at) {
            buffer_append_text(&shown, "...");
            buffer_append(&shown, last_slash, length - (size_t)(last_slash - at));
            at += length;
        } else {
            buffer_append_char(&shown, *at++);
        }
    }
    markup_between(out, before, buffer_text(&shown), after);
    buffer_free(&shown);
}

static void write_mark(struct buffer *out, int64_t mark, bool is_held, int64_t out_of)
{
    if (is_held) {
        buffer_append_text(out, "not yet given");
        return;
    }
    buffer_append_decimal(out, mark, MARK_DECIMALS);
    buffer_append_text(out, " out of ");
    buffer_append_decimal(out, out_of, MARK_DECIMALS);
}

static void write_summary(const struct page *page)
{
    const struct mark_sheet *sheet = page->sheet;
    struct buffer *out = page->out;
    buffer_printf(out, "<h1>%s: ", page->scheme->game->title);
    markup_between(out, "", sheet->name, "</h1>\n<p><strong>Mark: ");
    write_mark(out, sheet->mark, sheet->is_held, scheme_total(page->scheme));
    buffer_append_text(out, "</strong></p>\n");
    if (sheet->bot)
        markup_between(out, "<p>Your bot: <code>", sheet->bot, "</code></p>\n");
    if (sheet->hold_reason) {
        write_message(out,
                      "<p>Your entry has not been played. Staff need to look at this:</p>\n<pre>",
                      sheet->hold_reason, "</pre>\n");
        return;
    }
    if (sheet->problem) {
        write_message(out, "<p>Your entry could not be loaded, so it could not play:</p>\n<pre>",
                      sheet->problem, "</pre>\n");
        return;
    }
    if (*sheet->note)
        write_message(out, "<p>In short: ", sheet->note, "</p>\n");
    buffer_printf(out, "<p>The files that were marked have the hash <code>%.*s</code>.</p>\n",
                  HASH_SHOWN, sheet->hash);
}

static void write_parts(const struct page *page)
{
    static const char *const counted_things[] = {
        [BASIS_WINS] = "games won",
        [BASIS_FINISHING] = "games finished with no fault",
        [BASIS_CHECK] = "checks passed; all are needed",
        [BASIS_CHECK_SHARE] = "checks passed",
        [BASIS_MANUAL] = "(a person marks it)",
    };
    struct buffer *out = page->out;
    buffer_append_text(out, "<h2>Parts</h2>\n<table>\n<tr><th>Part<th>Mark<th>From\n");
    for (size_t i = 0; i < page->scheme->part_count; i++) {
        const struct scheme_part *wanted = &page->scheme->parts[i];
        const struct part_mark *part = &page->sheet->parts[i];
        markup_between(out, "<tr><td>", wanted->name, "<td>");
        write_mark(out, part->mark, part->is_held, wanted->marks);
        buffer_append_text(out, "<td>");
        buffer_append_decimal(out, llround(part->earned * MARK_UNIT), MARK_DECIMALS);
        buffer_printf(out, " of %u %s", part->counted, counted_things[wanted->basis]);
        bool has_draws = wanted->basis == BASIS_WINS && part->tally.fates[FATE_DRAWN] > 0;
        buffer_append_text(out, has_draws ? ", with draws at their worth\n" : "\n");
    }
    buffer_append_text(out, "</table>\n");
}

static void write_tally(const struct page *page)
{
    const struct scheme *scheme = page->scheme;
    const struct fate_counts *tally = &page->sheet->tally;
    struct buffer *out = page->out;
    buffer_printf(out, "<h2>Games</h2>\n<table>\n<tr><td>Won<td>%u\n", tally->fates[FATE_WON]);
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (!scheme->names_draw[ending] && tally->draws[ending] == 0)
            continue;
        buffer_printf(out, "<tr><td>Drawn (%s), worth ", scheme->game->endings[ending]);
        if (scheme->draw_worth[ending] == SCHEME_DRAW_SPLIT)
            buffer_append_text(out, "an equal share");
        else
            buffer_append_decimal(out, scheme->draw_worth[ending], MARK_DECIMALS);
        buffer_printf(out, " of a win<td>%u\n", tally->draws[ending]);
    }
    buffer_printf(out, "<tr><td>Lost in play<td>%u\n<tr><td>Lost by a fault<td>%u\n",
                  tally->fates[FATE_LOST], tally->fates[FATE_FAULT]);
    if (tally->fates[FATE_OPPONENT_FORFEIT] > 0)
        buffer_printf(out, "<tr><td>Forfeited by an opponent<td>%u\n",
                      tally->fates[FATE_OPPONENT_FORFEIT]);
    buffer_printf(out, "</table>\n<p>Seats count from 0, which moves first. %s</p>\n",
                  page->commands->results
                      ? "The commands below need the results file, which staff hold."
                      : "No results file was kept, so these games cannot be shown again.");
}

static void describe_table(const struct scheme *scheme, const struct scheme_game *game,
                           struct buffer *text)
{
    struct settings usual = settings_default(scheme->game);
    buffer_printf(text, "Against %s, in seat %u", scheme->opponents[game->opponent].name,
                  game->seat);
    for (const struct setting *setting = scheme->game->settings; setting->name; setting++) {
        bool is_usual =
            memcmp(&usual.values[setting->index], &game->settings.values[setting->index],
                   setting_part_count(setting) * sizeof usual.values[0]) == 0;
        if (is_usual && setting != scheme->game->settings)
            continue;
        buffer_printf(text, ", %s ", setting->name);
        settings_describe(setting, &game->settings, text);
    }
}

static void write_game(const struct page *page, size_t index, const char *previous_cause)
{
    const struct marked_game *game = &page->sheet->games[index];
    struct buffer *out = page->out;
    struct buffer table = {0};
    describe_table(page->scheme, &page->scheme->games[index], &table);
    markup_between(out, "<li>", buffer_text(&table), "");
    buffer_free(&table);
    markup_between(out, " (match <code>", game->id, "</code>): ");
    if (game->fate != FATE_FAULT)
        markup_between(out, "", game->cause, ".<br>\n");
    else if (strcmp(game->cause, previous_cause) == 0)
        buffer_append_text(out, "the same cause.<br>\n");
    else
        write_message(out, "\n<pre>", game->cause, "</pre>\n");
    if (page->commands->results) {
        markup_between(out, "<code>referee export", page->commands->results, " --match ");
        markup_between(out, "", game->id, " | referee replay -</code>\n");
    }
}

/* `ending` picks one kind of draw, and is 0 for the other fates. */
static void write_games(const struct page *page, const char *title, enum fate fate, unsigned ending)
{
    const char *previous_cause = NULL;
    for (size_t i = 0; i < page->scheme->game_count; i++) {
        const struct marked_game *game = &page->sheet->games[i];
        if (game->fate != fate || (fate == FATE_DRAWN && game->ending != ending))
            continue;
        if (!previous_cause)
            buffer_printf(page->out, "<h3>%s</h3>\n<ol>\n", title);
        write_game(page, i, previous_cause ? previous_cause : "");
        previous_cause = game->cause;
    }
    if (previous_cause)
        buffer_append_text(page->out, "</ol>\n");
}

static void write_all_games(const struct page *page)
{
    write_tally(page);
    write_games(page, "Lost by a fault", FATE_FAULT, 0);
    write_games(page, "Lost in play", FATE_LOST, 0);
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (page->sheet->tally.draws[ending] == 0)
            continue;
        char *title = alloc_printf("Drawn (%s)", page->scheme->game->endings[ending]);
        write_games(page, title, FATE_DRAWN, ending);
        free(title);
    }
    write_games(page, "Forfeited by an opponent", FATE_OPPONENT_FORFEIT, 0);
}

static void write_check_results(const struct page *page)
{
    struct buffer *out = page->out;
    buffer_append_text(out, "<h2>Checks</h2>\n<table>\n");
    for (size_t i = 0; i < page->sheet->check_result_count; i++) {
        const struct marked_check_result *check_result = &page->sheet->check_results[i];
        buffer_printf(out, "<tr><td>%s", check_result->passed ? "pass" : "<strong>FAIL</strong>");
        markup_between(out, "<td>", check_result->title, "\n");
        if (check_result->passed)
            continue;
        write_message(out, "<pre>", check_result->cause, "</pre>\n");
        buffer_printf(out, "<code>referee check %s YOUR-BOT --freeze", page->scheme->game->name);
        markup_between(out, "", page->commands->check_flags, " --case ");
        markup_between(out, "", check_result->match, "</code>\n");
    }
    buffer_append_text(out, "</table>\n");
}

void marks_write_page(const struct scheme *scheme, const struct mark_sheet *sheet,
                      const struct page_commands *commands, struct buffer *out)
{
    const struct page page = {scheme, sheet, commands, out};
    markup_begin_page(out, sheet->name, style);
    write_summary(&page);
    bool has_played = !sheet->problem && !sheet->hold_reason;
    if (has_played)
        write_parts(&page);
    if (has_played && scheme->game_count > 0)
        write_all_games(&page);
    if (has_played && sheet->check_result_count > 0)
        write_check_results(&page);
    buffer_append_text(out, "</html>\n");
}

/* Windows takes these for devices, whatever follows a dot. */
static bool is_device_name(const char *name)
{
    static const char *const devices[] = {"aux", "con", "nul", "prn", "com", "lpt"};
    size_t length = strcspn(name, ".");
    bool has_length = length == 3 || (length == 4 && isdigit((unsigned char)name[3]));
    for (size_t i = 0; has_length && i < COUNT_OF(devices); i++) {
        if (strncasecmp(name, devices[i], 3) == 0)
            return true;
    }
    return false;
}

/* A name that had to change gets "~" and a tag, which no unchanged name can hold. */
char *marks_page_name(const char *name)
{
    char stem[FILE_STEM_MAX_BYTES];
    text_copy(stem, sizeof stem, name);
    bool is_device = is_device_name(name);
    for (char *at = stem; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool may_be_dot = at > stem && !is_device;
        if (!isalnum(byte) && byte < 0x80 && !(may_be_dot && strchr(".-", byte)))
            *at = '_';
    }
    if (strcmp(stem, name) == 0 && !is_device)
        return alloc_printf("%s.html", stem);
    char tag[DIGEST_TEXT_SIZE];
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, name);
    digest_end(&digest, tag);
    return alloc_printf("%s~%.*s.html", stem, FILE_TAG_DIGITS, tag);
}
