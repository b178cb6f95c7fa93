#include "client/study/report.h"

#include "client/study/chart.h"
#include "client/study/wording.h"
#include "common/base/markup.h"

/* A chart keeps its size, because its text would shrink with it. */
static const char style[] =
    "body { max-width: 70em }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: .3rem 1rem }\n"
    "dt { font-weight: bold } dd { margin: 0; overflow-wrap: anywhere }\n"
    ".charts { display: flex; flex-wrap: wrap; gap: 1rem; overflow-x: auto }\n"
    ".charts svg { flex: none; border: 1px solid #ddd; border-radius: 4px }\n"
    ".scroll { overflow-x: auto }\n"
    "table { width: 100%; font-size: 14px }\n"
    "th, td { padding: .25rem .5rem; text-align: right; vertical-align: top }\n"
    "th:first-child { text-align: left } thead th { vertical-align: bottom }\n"
    "th[colspan] { background: #f0f3f6 }\n"
    "small { display: block; color: #555; white-space: nowrap }\n";

static void write_term(const char *term, const char *meaning, struct buffer *out)
{
    markup_between(out, "<dt>", term, "</dt>");
    markup_between(out, "<dd>", meaning, "</dd>\n");
}

static void write_opening(const struct study *study, const char *command, struct buffer *out)
{
    AUTO_FREE char *headline = wording_headline(study);
    AUTO_FREE char *bots = wording_bots(study);
    AUTO_FREE char *settings = wording_settings(study);
    markup_begin_page(out, headline, style);
    markup_between(out, "<h1>", headline, "</h1>\n<dl>\n");
    write_term("Bots", bots, out);
    write_term("Settings", settings, out);
    markup_between(out, "<dt>Command</dt><dd><code>", command, "</code>");
    buffer_append_text(
        out, "</dd>\n</dl>\n<p>Each figure is a mean for one seat in one game, with its 95% "
             "interval. Every seed is played with each bot in each seat, and those "
             "games count as one sample.</p>\n");
}

/* Where a measure has several charts, they get a block of their own, to be read side by side. */
static void write_charts(const struct study *study, struct buffer *out)
{
    buffer_append_text(out, "<h2>Charts</h2>\n<div class=\"charts\">\n");
    for (size_t measure = 0; measure < study->measures.count; measure++) {
        size_t count = chart_count(study, measure);
        if (count > 1 && measure > 0)
            buffer_append_text(out, "</div>\n<br>\n<div class=\"charts\">\n");
        for (size_t number = 0; number < count; number++)
            chart_write(study, measure, number, out);
    }
    buffer_append_text(out, "</div>\n");
}

static void write_point(const struct study *study, size_t point, const int *decimals,
                        struct buffer *out)
{
    AUTO_FREE char *heading = wording_point(study, point);
    buffer_printf(out, "<tbody>\n<tr><th colspan=\"%zu\" scope=\"rowgroup\">",
                  study->measures.count + 2);
    markup_between(out, "", heading, "</th></tr>\n");
    const struct lineup *lineup = &study->lineup;
    for (unsigned contender = 0; contender < lineup->count; contender++) {
        markup_between(out, "<tr><th>", lineup->contenders[contender].name, "</th>");
        buffer_printf(out, "<td>%u</td>",
                      lineup_count_seats(lineup, contender, study->points[point].players));
        for (size_t i = 0; i < study->measures.count; i++) {
            bool is_shared = study->measures.items[i]->is_of_game;
            if (is_shared && contender > 0)
                continue;
            struct estimate estimate = study_estimate(study, point, contender, i);
            if (is_shared)
                buffer_printf(out, "<td rowspan=\"%u\">", lineup->count);
            else
                buffer_append_text(out, "<td>");
            buffer_printf(out, "%.*f <small>%.*f to %.*f</small></td>", decimals[i], estimate.mean,
                          decimals[i], estimate.low, decimals[i], estimate.high);
        }
        buffer_append_text(out, "</tr>\n");
    }
    buffer_append_text(out, "</tbody>\n");
}

static void write_table(const struct study *study, struct buffer *out)
{
    int decimals[MEASURES_MAX] = {0};
    buffer_append_text(out, "<h2>Figures</h2>\n<div class=\"scroll\"><table>\n"
                            "<thead><tr><th>Bot</th><th>Seats</th>");
    for (size_t i = 0; i < study->measures.count; i++) {
        markup_between(out, "<th>", study->measures.items[i]->title, "</th>");
        decimals[i] = wording_decimals(study, i);
    }
    buffer_append_text(out, "</tr></thead>\n");
    for (size_t point = 0; point < study->point_count; point++)
        write_point(study, point, decimals, out);
    buffer_append_text(out, "</table></div>\n");
}

void report_html(const struct study *study, const char *command, struct buffer *out)
{
    write_opening(study, command, out);
    write_charts(study, out);
    write_table(study, out);
    buffer_append_text(out, "<h2>What is measured</h2>\n<dl>\n");
    for (size_t i = 0; i < study->measures.count; i++)
        write_term(study->measures.items[i]->title, study->measures.items[i]->help, out);
    buffer_append_text(out, "</dl>\n</html>\n");
}
