#include "protocol/result_text.h"

#include "common/base/text.h"

static void append_safely(struct buffer *out, const char *text, enum text_layout layout)
{
    text_append_printable(out, text, strlen(text), layout);
}

void result_summarise(const struct result *result, struct buffer *out)
{
    if (result_is_void(result)) {
        buffer_append_text(out, "void: ");
        append_safely(out, result->detail ? result->detail : "no cause given", TEXT_ONE_LINE);
        return;
    }
    struct buffer names = {0};
    unsigned winners = 0;
    for (unsigned seat = 0; seat < result->players; seat++) {
        if (result_is_winner(result, seat)) {
            text_list_add(&names, result->seats[seat].name);
            winners++;
        }
    }
    if (winners > 1)
        buffer_append_text(out, "a tie between ");
    append_safely(out, winners ? buffer_text(&names) : "nobody", TEXT_ONE_LINE);
    buffer_append_text(out, winners > 1 ? " (" : " wins (");
    append_safely(out, result->reason, TEXT_ONE_LINE);
    buffer_append_char(out, ')');
    buffer_free(&names);
}

static void draw_figure(struct buffer *out, int64_t raw, double shown, const char *unit)
{
    if (raw == UNMEASURED)
        buffer_printf(out, " %8s %-2s", "-", "");
    else
        buffer_printf(out, " %8.2f %-2s", shown, unit);
}

static void draw_row(const struct result *result, unsigned index, size_t name_width,
                     const struct text_style *style)
{
    const struct seat_result *seat = &result->seats[index];
    struct buffer *out = style->out;
    struct buffer cell = {0};
    buffer_printf(out, "%4u  ", seat->rank);
    append_safely(&cell, seat->name, TEXT_ONE_LINE);
    style_paint(style, seat_colour(index), "%s", buffer_text(&cell));
    size_t width = text_count_characters(buffer_text(&cell));
    buffer_repeat(out, ' ', name_width > width ? name_width - width : 0);

    cell.length = 0;
    buffer_append_decimal(&cell, seat->score, GAME_SCORE_DECIMALS);
    buffer_printf(out, " %9s", buffer_text(&cell));
    draw_figure(out, seat->usage.cpu_ms, budget_seconds(seat->usage.cpu_ms), "s");
    draw_figure(out, seat->wall_ms, budget_seconds(seat->wall_ms), "s");
    draw_figure(out, seat->usage.memory_kb, budget_megabytes(seat->usage.memory_kb), "MB");
    buffer_printf(out, "  %s\n", verdict_name(seat->verdict));
    buffer_free(&cell);
}

static void draw_table(const struct result *result, const struct text_style *style)
{
    size_t name_width = strlen("name");
    for (unsigned seat = 0; seat < result->players; seat++) {
        size_t width = text_count_characters(result->seats[seat].name);
        name_width = width > name_width ? width : name_width;
    }
    style_paint(style, COLOUR_FAINT, "rank  %-*s %9s %10s  %10s  %11s  verdict", (int)name_width,
                "name", "score", "CPU", "wall", "memory");
    buffer_append_char(style->out, '\n');
    for (unsigned rank = 1; rank <= result->players; rank++) {
        for (unsigned seat = 0; seat < result->players; seat++) {
            if (result->seats[seat].rank == rank)
                draw_row(result, seat, name_width, style);
        }
    }
}

void result_draw(const struct result *result, const struct text_style *style)
{
    struct buffer *out = style->out;
    for (unsigned index = 0; index < result->players; index++) {
        const struct seat_result *seat = &result->seats[index];
        if (!seat->detail)
            continue;
        append_safely(out, seat->name, TEXT_ONE_LINE);
        buffer_printf(out, " forfeited (%s), ", verdict_name(seat->verdict));
        append_safely(out, seat->detail, TEXT_MANY_LINES);
        buffer_append_text(out, "\n\n");
    }
    draw_table(result, style);
    buffer_append_char(out, '\n');
    style_paint(style, COLOUR_BOLD, "Result: ");
    result_summarise(result, out);
    buffer_append_char(out, '\n');
}
