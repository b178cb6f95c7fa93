#include "referee/ratings/standings_write.h"

#include "common/base/text.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    NAME_COLUMN = 1, /* the only one that is set flush left */
    GAP = 2,
};

/* Cells, row after row, to be set in columns. */
struct grid {
    struct string_list cells;
    size_t columns;
};

static void add_text(struct grid *grid, const char *text)
{
    struct buffer cell = {0};
    text_append_printable(&cell, text, strlen(text), TEXT_ONE_LINE);
    string_list_adopt(&grid->cells, buffer_take(&cell));
}

#define ADD_PRINTED(grid, ...) string_list_adopt(&(grid)->cells, alloc_printf(__VA_ARGS__))

/* A Chinese character takes two columns of a terminal, and a combining accent none. */
static size_t measure(const char *text)
{
    size_t width = 0;
    for (const char *end = text + strlen(text); text < end;) {
        int columns = wcwidth((wchar_t)text_next_code_point(&text, end));
        width += columns < 0 ? 1 : (size_t)columns;
    }
    return width;
}

/* Of each cell. The caller frees them. */
static size_t *measure_cells(const struct string_list *cells)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    size_t *widths = alloc_zeroed(cells->count, sizeof *widths);
    for (size_t i = 0; i < cells->count; i++)
        widths[i] = measure(cells->items[i]);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return widths;
}

static void write_and_free(struct grid *grid, struct buffer *out)
{
    size_t *widths = measure_cells(&grid->cells);
    size_t *widest = alloc_zeroed(grid->columns, sizeof *widest);
    for (size_t i = 0; i < grid->cells.count; i++) {
        if (widths[i] > widest[i % grid->columns])
            widest[i % grid->columns] = widths[i];
    }
    for (size_t i = 0; i < grid->cells.count; i++) {
        size_t column = i % grid->columns;
        size_t padding = widest[column] - widths[i];
        buffer_repeat(out, ' ', (column > 0 ? GAP : 0) + (column == NAME_COLUMN ? 0 : padding));
        buffer_append_text(out, grid->cells.items[i]);
        buffer_repeat(out, ' ', column == NAME_COLUMN ? padding : 0);
        if (column + 1 == grid->columns)
            buffer_append_char(out, '\n');
    }
    free(widest);
    free(widths);
    string_list_free(&grid->cells);
}

static void add_rating(struct grid *grid, const struct standing *row)
{
    if (row->games == 0) {
        add_text(grid, "-");
        add_text(grid, "-");
        return;
    }
    ADD_PRINTED(grid, "%ld", lround(row->elo));
    ADD_PRINTED(grid, "%ld to %ld", lround(floor(row->elo_low)), lround(ceil(row->elo_high)));
}

static void write_table(const struct standings *standings, double prize, struct buffer *out)
{
    static const char *const titles[] = {"#",     "Name", "Elo",    "95% interval",
                                         "Games", "Wins", "Points", "Forfeits"};
    struct grid grid = {.columns = COUNT_OF(titles) + (prize > 0)};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        add_text(&grid, titles[i]);
    if (prize > 0)
        add_text(&grid, "Share");
    for (size_t i = 0; i < standings->count; i++) {
        const struct standing *row = &standings->rows[i];
        ADD_PRINTED(&grid, "%zu", row->place);
        add_text(&grid, row->name);
        add_rating(&grid, row);
        ADD_PRINTED(&grid, "%" PRIu64, row->games);
        ADD_PRINTED(&grid, "%.2f", row->wins);
        ADD_PRINTED(&grid, "%.2f", row->points);
        ADD_PRINTED(&grid, "%" PRIu64, row->forfeits);
        if (prize > 0)
            ADD_PRINTED(&grid, "%.2f", standings_share(standings, i, prize));
    }
    write_and_free(&grid, out);
}

static void write_cross(const struct standings *standings, struct buffer *out)
{
    buffer_append_text(out, "\nGames in which each row finished ahead of, level with and behind "
                            "each column:\n");
    struct grid grid = {.columns = NAME_COLUMN + 1 + standings->count};
    add_text(&grid, "");
    add_text(&grid, "");
    for (size_t opponent = 0; opponent < standings->count; opponent++)
        ADD_PRINTED(&grid, "%zu", opponent + 1);
    for (size_t row = 0; row < standings->count; row++) {
        ADD_PRINTED(&grid, "%zu", row + 1);
        add_text(&grid, standings->rows[row].name);
        for (size_t opponent = 0; opponent < standings->count; opponent++) {
            struct meetings met = standings_meetings(standings, row, opponent);
            if (meetings_count(met) > 0)
                ADD_PRINTED(&grid, "%u-%u-%u", met.ahead, met.level, met.behind);
            else
                add_text(&grid, ".");
        }
    }
    write_and_free(&grid, out);
}

void standings_write_text(const struct standings *standings, const struct standings_extras *extras,
                          struct buffer *out)
{
    write_table(standings, extras->prize, out);
    if (extras->cross && standings->count > 0)
        write_cross(standings, out);
    for (size_t i = 0; i < standings->notes.count; i++) {
        const char *note = standings->notes.items[i];
        buffer_append_text(out, i == 0 ? "\nNote: " : "Note: ");
        text_append_printable(out, note, strlen(note), TEXT_ONE_LINE);
        buffer_append_char(out, '\n');
    }
}
