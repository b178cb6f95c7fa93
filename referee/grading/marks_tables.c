/* The whole class's marks, as text, CSV and JSON. */
#include "referee/grading/marks_write.h"

#include "common/base/csv_write.h"
#include "common/base/text.h"
#include "common/base/writer.h"

#include <math.h>
#include <stdlib.h>

enum {
    NOTE_SHOWN_BYTES = 100,
};

static const char *const fate_names[FATE_COUNT] = {
    [FATE_WON] = "won",
    [FATE_DRAWN] = "drawn",
    [FATE_LOST] = "lost",
    [FATE_FAULT] = "faults",
    [FATE_OPPONENT_FORFEIT] = "opponent_forfeits",
};

/* The kinds of draw that the scheme names, and any other that came up. */
static bool shows_draw(const struct class_marks *marks, unsigned ending)
{
    bool shows = marks->scheme->names_draw[ending];
    for (size_t i = 0; i < marks->count && !shows; i++)
        shows = marks->sheets[i].tally.draws[ending] > 0;
    return shows;
}

static char *heading_of(const char *name, int64_t marks)
{
    struct buffer heading = {0};
    buffer_printf(&heading, "%s /", name);
    buffer_append_decimal(&heading, marks, MARK_DECIMALS);
    return buffer_take(&heading);
}

static void list_text_headings(const struct class_marks *marks, struct string_list *cells)
{
    const struct scheme *scheme = marks->scheme;
    string_list_add(cells, "name");
    string_list_adopt(cells, heading_of("mark", scheme_total(scheme)));
    for (size_t i = 0; i < scheme->part_count; i++)
        string_list_adopt(cells, heading_of(scheme->parts[i].name, scheme->parts[i].marks));
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (shows_draw(marks, ending))
            string_list_adopt(cells, alloc_printf("%s draws", scheme->game->endings[ending]));
    }
}

static char *mark_as_text(int64_t mark, bool is_held)
{
    return is_held ? alloc_text("held")
                   : alloc_printf("%.*f", MARK_DECIMALS, (double)mark / MARK_UNIT);
}

static void list_text_cells(const struct class_marks *marks, const struct mark_sheet *sheet,
                            struct string_list *cells)
{
    struct buffer name = {0};
    text_append_printable(&name, sheet->name, strlen(sheet->name), TEXT_ONE_LINE);
    string_list_adopt(cells, buffer_take(&name));
    string_list_adopt(cells, mark_as_text(sheet->mark, sheet->is_held));
    for (size_t i = 0; i < marks->scheme->part_count; i++)
        string_list_adopt(cells, mark_as_text(sheet->parts[i].mark, sheet->parts[i].is_held));
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (shows_draw(marks, ending))
            string_list_adopt(cells, alloc_printf("%u", sheet->tally.draws[ending]));
    }
}

static void write_text_row(char *const *cells, const size_t *widths, size_t columns,
                           const char *note, struct buffer *out)
{
    buffer_append_text(out, cells[0]);
    buffer_repeat(out, ' ', widths[0] - text_count_characters(cells[0]));
    for (size_t i = 1; i < columns; i++) {
        buffer_repeat(out, ' ', 2 + widths[i] - text_count_characters(cells[i]));
        buffer_append_text(out, cells[i]);
    }
    char shown[NOTE_SHOWN_BYTES];
    text_copy(shown, sizeof shown, note);
    buffer_printf(out, "%s%s%s\n", *note ? "  " : "", shown, note[strlen(shown)] ? "..." : "");
}

void marks_write_text(const struct class_marks *marks, struct buffer *out)
{
    struct string_list cells = {0};
    list_text_headings(marks, &cells);
    size_t columns = cells.count;
    for (size_t i = 0; i < marks->count; i++)
        list_text_cells(marks, &marks->sheets[i], &cells);
    size_t *widths = alloc_zeroed(columns, sizeof *widths);
    for (size_t i = 0; i < cells.count; i++) {
        size_t width = text_count_characters(cells.items[i]);
        if (width > widths[i % columns])
            widths[i % columns] = width;
    }
    buffer_printf(out, "%s: marks\n\n", marks->scheme->game->title);
    for (size_t row = 0; row <= marks->count; row++)
        write_text_row(cells.items + row * columns, widths, columns,
                       row == 0 ? "" : marks->sheets[row - 1].note, out);
    free(widths);
    string_list_free(&cells);
}

static void write_csv_taken(struct csv_writer *csv, char *text)
{
    csv_write_text(csv, text);
    free(text);
}

static void write_csv_headings(const struct class_marks *marks, struct csv_writer *csv)
{
    const struct scheme *scheme = marks->scheme;
    csv_write_text(csv, "name");
    csv_write_text(csv, "mark");
    csv_write_text(csv, "out_of");
    for (size_t i = 0; i < scheme->part_count; i++)
        write_csv_taken(csv, heading_of(scheme->parts[i].name, scheme->parts[i].marks));
    csv_write_text(csv, "games");
    for (size_t fate = 0; fate < FATE_COUNT; fate++)
        csv_write_text(csv, fate_names[fate]);
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (shows_draw(marks, ending))
            write_csv_taken(csv, alloc_printf("drawn_%s", scheme->game->endings[ending]));
    }
    csv_write_text(csv, "page");
    csv_write_text(csv, "note");
    csv_write_text(csv, "bot");
    csv_end_row(csv);
}

/* An empty cell, so that a mark that is held is never read as 0. */
static void write_csv_mark(struct csv_writer *csv, int64_t mark, bool is_held)
{
    if (is_held)
        csv_write_text(csv, "");
    else
        csv_write_number(csv, (double)mark / MARK_UNIT, MARK_DECIMALS);
}

static void write_csv_row(const struct class_marks *marks, const struct mark_sheet *sheet,
                          struct csv_writer *csv)
{
    csv_write_text(csv, sheet->name);
    write_csv_mark(csv, sheet->mark, sheet->is_held);
    write_csv_mark(csv, scheme_total(marks->scheme), false);
    for (size_t i = 0; i < marks->scheme->part_count; i++)
        write_csv_mark(csv, sheet->parts[i].mark, sheet->parts[i].is_held);
    csv_write_integer(csv, sheet->tally.games);
    for (size_t fate = 0; fate < FATE_COUNT; fate++)
        csv_write_integer(csv, sheet->tally.fates[fate]);
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (shows_draw(marks, ending))
            csv_write_integer(csv, sheet->tally.draws[ending]);
    }
    write_csv_taken(csv, marks_page_name(sheet->name));
    csv_write_text(csv, sheet->note);
    csv_write_text(csv, sheet->bot ? sheet->bot : "");
    csv_end_row(csv);
}

void marks_write_csv(const struct class_marks *marks, struct buffer *out)
{
    struct csv_writer csv = csv_begin(out);
    write_csv_headings(marks, &csv);
    for (size_t i = 0; i < marks->count; i++)
        write_csv_row(marks, &marks->sheets[i], &csv);
}

static void write_json_mark(struct buffer *out, const char *key, int64_t mark, bool is_held)
{
    writer_key(out, key);
    if (is_held)
        writer_null(out);
    else
        writer_decimal(out, mark, MARK_DECIMALS);
}

static void write_json_parts(const struct scheme *scheme, const struct mark_sheet *sheet,
                             struct buffer *out)
{
    writer_key(out, "parts");
    writer_begin_array(out);
    for (size_t i = 0; i < scheme->part_count; i++) {
        const struct part_mark *part = &sheet->parts[i];
        writer_begin_object(out);
        writer_string_field(out, "name", scheme->parts[i].name);
        write_json_mark(out, "mark", part->mark, part->is_held);
        write_json_mark(out, "out_of", scheme->parts[i].marks, false);
        write_json_mark(out, "earned", llround(part->earned * MARK_UNIT), false);
        writer_integer_field(out, "counted", part->counted);
        writer_end_object(out);
    }
    writer_end_array(out);
}

static void write_json_sheet(const struct class_marks *marks, const struct mark_sheet *sheet,
                             struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "name", sheet->name);
    writer_string_field(out, "hash", sheet->hash);
    writer_string_field(out, "bot", sheet->bot);
    write_json_mark(out, "mark", sheet->mark, sheet->is_held);
    write_json_parts(marks->scheme, sheet, out);
    writer_integer_field(out, "games", sheet->tally.games);
    for (size_t fate = 0; fate < FATE_COUNT; fate++)
        writer_integer_field(out, fate_names[fate], sheet->tally.fates[fate]);
    writer_key(out, "draws");
    writer_begin_object(out);
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (shows_draw(marks, ending))
            writer_integer_field(out, marks->scheme->game->endings[ending],
                                 sheet->tally.draws[ending]);
    }
    writer_end_object(out);
    char *page = marks_page_name(sheet->name);
    writer_string_field(out, "page", page);
    free(page);
    writer_string_field(out, "note", sheet->note);
    writer_end_object(out);
}

void marks_write_json(const struct class_marks *marks, struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "game", marks->scheme->game->name);
    write_json_mark(out, "out_of", scheme_total(marks->scheme), false);
    writer_key(out, "marks");
    writer_begin_array(out);
    for (size_t i = 0; i < marks->count; i++)
        write_json_sheet(marks, &marks->sheets[i], out);
    writer_end_array(out);
    writer_end_object(out);
    buffer_append_char(out, '\n');
}
