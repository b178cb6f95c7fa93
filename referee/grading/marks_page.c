#include "referee/grading/marks_page.h"

#include "common/base/markup.h"

#include <inttypes.h>
#include <math.h>

enum {
    HASH_SHOWN = 12,
};

static const char style[] =
    ":root { color-scheme: light dark; }\n"
    "th, td { padding: .3em .8em .3em 0; text-align: left; }\n"
    "pre { background: #8882; padding: .6em; white-space: pre-wrap; overflow-wrap: anywhere; }\n"
    "pre.game { white-space: pre; overflow-x: auto; line-height: 1.25; }\n"
    "ol li { margin-bottom: 1em; }\n"
    "summary { cursor: pointer; }\n";

static size_t measure_path(const char *path, char before)
{
    char quote[] = {before, '\n', '\0'};
    return strcspn(path, before == '"' || before == '\'' ? quote : " \t\n,;:)\"'");
}

void page_write_message(struct buffer *out, const char *before, const char *text, const char *after)
{
    AUTO(buffer) shown = {0};
    for (const char *at = text; *at;) {
        char previous = *(at > text ? at - 1 : " ");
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

static bool has_played(const struct mark_sheet *sheet)
{
    return !sheet->problem && !sheet->hold_reason;
}

static void list_adjustments(const struct student_mark *student, struct buffer *out)
{
    if (student->is_overridden)
        buffer_append_text(out, "<li>Staff set this mark, in place of the sum of its parts.\n");
    else if (student->is_held && !student->sheet->hold_reason)
        buffer_append_text(out, "<li>Staff have still to settle this mark.\n");
    if (student->penalty > 0) {
        buffer_printf(out, "<li>It counts as %" PRId64 " day%s late, which took ",
                      student->late_days, student->late_days == 1 ? "" : "s");
        buffer_append_decimal(out, student->penalty, MARK_DECIMALS);
        buffer_append_text(out, " off the sum of the parts.\n");
    }
}

static void list_causes(const struct page *page)
{
    const struct mark_sheet *sheet = page->student->sheet;
    const unsigned *fates = sheet->tally.fates;
    struct buffer *out = page->out;
    if (sheet->tally.games > 0)
        buffer_printf(out, "<li>Your bot won %u of its %u games, drew %u and lost %u in play.\n",
                      fates[FATE_WON], sheet->tally.games, fates[FATE_DRAWN], fates[FATE_LOST]);
    page_list_faults(page);
    if (fates[FATE_OPPONENT_FORFEIT] > 0)
        buffer_printf(out, "<li>An opponent forfeited in %u, which is no fault of yours.\n",
                      fates[FATE_OPPONENT_FORFEIT]);
    for (size_t i = 0; i < sheet->check_result_count; i++) {
        if (!sheet->check_results[i].passed) {
            markup_between(
                out, "<li>The first check that it failed: ", sheet->check_results[i].title, "\n");
            break;
        }
    }
}

void page_write_summary(const struct page *page)
{
    const struct student_mark *student = page->student;
    const struct mark_sheet *sheet = student->sheet;
    struct buffer *out = page->out;
    buffer_append_text(out, "<p><strong>Mark: ");
    write_mark(out, student->mark, student->is_held, scheme_total(page->scheme));
    buffer_append_text(out, "</strong></p>\n<ul>\n");
    if (sheet->hold_reason)
        page_write_message(
            out,
            student->is_overridden
                ? "<li>Your entry was not played:<pre>"
                : "<li>Your entry has not been played. Staff need to look at this:<pre>",
            sheet->hold_reason, "</pre>\n");
    else if (sheet->problem)
        page_write_message(out, "<li>Your entry could not be loaded, so it could not play:<pre>",
                           sheet->problem, "</pre>\n");
    else
        list_causes(page);
    list_adjustments(student, out);
    if (sheet->bot) {
        markup_between(out, "<li>The bot that was marked is <code>", sheet->bot, "</code>");
        markup_between(out, sheet->how_chosen ? ", " : "",
                       sheet->how_chosen ? sheet->how_chosen : "", ".\n");
    }
    if (sheet->hash)
        buffer_printf(out, "<li>Your files have the hash <code>%.*s</code>.\n", HASH_SHOWN,
                      sheet->hash);
    buffer_append_text(out, "</ul>\n");
}

void page_write_basis(const struct page *page, size_t part)
{
    static const char *const counted_things[] = {
        [BASIS_WINS] = "games won",
        [BASIS_FINISHING] = "games finished with no fault",
        [BASIS_CHECK] = "checks passed; all are needed",
        [BASIS_CHECK_SHARE] = "checks passed",
    };
    enum basis basis = page->scheme->parts[part].basis;
    const struct part_mark *mark = &page->student->parts[part];
    struct buffer *out = page->out;
    if (basis == BASIS_MANUAL || !has_played(page->student->sheet)) {
        buffer_append_text(out, basis == BASIS_MANUAL ? "marked by staff" : "not played");
        return;
    }
    buffer_append_decimal(out, llround(mark->earned * MARK_UNIT), MARK_DECIMALS);
    buffer_printf(out, " of %u %s", mark->counted, counted_things[basis]);
    if (basis == BASIS_WINS && mark->tally.fates[FATE_DRAWN] > 0)
        buffer_append_text(out, ", with draws at their worth");
}

static void write_parts(const struct page *page)
{
    struct buffer *out = page->out;
    buffer_append_text(out, "<h2>Parts</h2>\n<table>\n<tr><th>Part<th>Mark<th>From\n");
    for (size_t i = 0; i < page->scheme->part_count; i++) {
        const struct part_mark *part = &page->student->parts[i];
        markup_between(out, "<tr><td>", page->scheme->parts[i].name, "<td>");
        if (part->is_held && page->student->is_overridden)
            buffer_append_text(out, "not marked");
        else
            write_mark(out, part->mark, part->is_held, page->scheme->parts[i].marks);
        buffer_append_text(out, "<td>");
        page_write_basis(page, i);
        buffer_append_char(out, '\n');
    }
    buffer_append_text(out, "</table>\n");
}

static void write_budget_flag(struct buffer *flags, const char *name, int64_t limit, double value)
{
    if (limit == NO_LIMIT)
        buffer_printf(flags, " --%s none", name);
    else if (limit != 0)
        buffer_printf(flags, " --%s %.10g", name, value);
}

static void write_check_flags(const struct page *page, struct buffer *flags)
{
    struct budget budget = page->scheme->check_budget;
    write_budget_flag(flags, "cpu", budget.cpu_ms, budget_seconds(budget.cpu_ms));
    write_budget_flag(flags, "wall", budget.wall_ms, budget_seconds(budget.wall_ms));
    write_budget_flag(flags, "memory", budget.memory_kb, budget_megabytes(budget.memory_kb));
    library_rule_write_flags(&page->student->sheet->upload->libraries, flags);
    buffer_append_text(flags, page->host->allow_threads ? " --allow-threads" : "");
    buffer_append_text(flags, page->host->allow_globals ? " --allow-globals" : "");
}

void page_write_checks(const struct page *page)
{
    const struct mark_sheet *sheet = page->student->sheet;
    struct buffer *out = page->out;
    if (sheet->check_result_count == 0)
        return;
    AUTO(buffer) flags = {0};
    write_check_flags(page, &flags);
    buffer_append_text(out, "<h2>Checks</h2>\n<table>\n");
    for (size_t i = 0; i < sheet->check_result_count; i++) {
        const struct marked_check_result *check = &sheet->check_results[i];
        buffer_printf(out, "<tr><td>%s", check->passed ? "pass" : "<strong>FAIL</strong>");
        markup_between(out, "<td>", check->title, "\n");
        if (check->passed)
            continue;
        size_t first = 0;
        while (strcmp(sheet->check_results[first].cause, check->cause) != 0)
            first++;
        if (first < i)
            markup_between(out, "<p>The same cause as in: ", sheet->check_results[first].title,
                           "</p>\n");
        else
            page_write_message(out, "<pre>", check->cause, "</pre>\n");
        buffer_printf(out, "<code>referee check %s YOUR-BOT --freeze", page->scheme->game->name);
        markup_between(out, "", buffer_text(&flags), " --case ");
        markup_between(out, "", check->match, "</code>\n");
    }
    buffer_append_text(out, "</table>\n");
}

bool page_write(const struct page *page, struct error *err)
{
    markup_begin_page(page->out, page->student->name, style);
    markup_between(page->out, "<h1>", page->scheme->game->title, ": ");
    markup_between(page->out, "", page->student->name, "</h1>\n");
    page_write_summary(page);
    write_parts(page);
    if (!page_write_games(page, PAGE_ALL_PARTS, err))
        return false;
    page_write_checks(page);
    buffer_append_text(page->out, "</html>\n");
    return true;
}
