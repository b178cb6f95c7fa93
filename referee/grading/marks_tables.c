/* The whole class's marks, as text, CSV and JSON. */
#include "referee/grading/marks_write.h"

#include "common/base/csv_write.h"
#include "common/base/text.h"
#include "common/base/text_table.h"
#include "common/base/writer.h"
#include "referee/grading/page_names.h"

#include <inttypes.h>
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

static bool shows_lateness(const struct class_marks *marks)
{
    return marks->scheme->late_penalty > 0 || marks->scheme->deadline.due != 0;
}

static const struct mark_sheet *sheet_of(const struct student_mark *student)
{
    static const struct mark_sheet nothing_handed_in;
    return student->sheet ? student->sheet : &nothing_handed_in;
}

static char *page_of(const struct student_mark *student)
{
    const struct mark_sheet *sheet = student->sheet;
    return sheet ? page_name(sheet->name, sheet->upload, student->name, student->id)
                 : alloc_text("");
}

static char *heading_of(const char *name, int64_t marks)
{
    struct buffer heading = {0};
    buffer_printf(&heading, "%s /", name);
    buffer_append_decimal(&heading, marks, MARK_DECIMALS);
    return buffer_take(&heading);
}

static void add_heading(struct text_table *table, const char *name, int64_t marks)
{
    AUTO_FREE char *heading = heading_of(name, marks);
    text_table_add(table, TEXT_RIGHT, "%s", heading);
}

static void add_mark(struct text_table *table, int64_t mark, bool is_held)
{
    if (is_held)
        text_table_add(table, TEXT_RIGHT, "held");
    else
        text_table_add(table, TEXT_RIGHT, "%.*f", MARK_DECIMALS, (double)mark / MARK_UNIT);
}

static void add_row(struct text_table *table, const struct class_marks *marks,
                    const struct student_mark *student)
{
    const struct mark_sheet *sheet = sheet_of(student);
    text_table_end_row(table);
    text_table_add(table, TEXT_LEFT, "%s", student->name);
    add_mark(table, student->mark, student->is_held);
    for (size_t i = 0; i < marks->scheme->part_count; i++) {
        if (student->parts[i].is_held && student->is_overridden)
            text_table_add(table, TEXT_RIGHT, "-");
        else
            add_mark(table, student->parts[i].mark, student->parts[i].is_held);
    }
    if (shows_lateness(marks)) {
        if (student->late_days == LATE_DAYS_UNKNOWN)
            text_table_add(table, TEXT_RIGHT, "?");
        else
            text_table_add(table, TEXT_RIGHT, "%" PRId64, student->late_days);
        add_mark(table, student->penalty, student->is_held);
    }
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (shows_draw(marks, ending))
            text_table_add(table, TEXT_RIGHT, "%u", sheet->tally.draws[ending]);
    }
    char shown[NOTE_SHOWN_BYTES];
    text_copy(shown, sizeof shown, student->note);
    text_table_add(table, TEXT_LEFT, "%s%s", shown, student->note[strlen(shown)] ? "..." : "");
}

void marks_write_text(const struct class_marks *marks, struct buffer *out)
{
    const struct scheme *scheme = marks->scheme;
    struct text_table table = {0};
    text_table_add(&table, TEXT_LEFT, "name");
    add_heading(&table, "mark", scheme_total(scheme));
    for (size_t i = 0; i < scheme->part_count; i++)
        add_heading(&table, scheme->parts[i].name, scheme->parts[i].marks);
    if (shows_lateness(marks)) {
        text_table_add(&table, TEXT_RIGHT, "days late");
        text_table_add(&table, TEXT_RIGHT, "penalty");
    }
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (shows_draw(marks, ending))
            text_table_add(&table, TEXT_RIGHT, "%s draws", scheme->game->endings[ending]);
    }
    for (size_t i = 0; i < marks->student_count; i++)
        add_row(&table, marks, &marks->students[i]);
    buffer_printf(out, "%s: marks\n\n", scheme->game->title);
    text_table_write(&table, &(struct text_style){.out = out});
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
    csv_write_text(csv, "id");
    csv_write_text(csv, "late_days");
    csv_write_text(csv, "penalty");
    csv_write_text(csv, "same_as");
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

static void write_csv_row(const struct class_marks *marks, const struct student_mark *student,
                          struct csv_writer *csv)
{
    const struct mark_sheet *sheet = sheet_of(student);
    csv_write_text(csv, student->name);
    write_csv_mark(csv, student->mark, student->is_held);
    write_csv_mark(csv, scheme_total(marks->scheme), false);
    for (size_t i = 0; i < marks->scheme->part_count; i++)
        write_csv_mark(csv, student->parts[i].mark, student->parts[i].is_held);
    csv_write_integer(csv, sheet->tally.games);
    for (size_t fate = 0; fate < FATE_COUNT; fate++)
        csv_write_integer(csv, sheet->tally.fates[fate]);
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (shows_draw(marks, ending))
            csv_write_integer(csv, sheet->tally.draws[ending]);
    }
    write_csv_taken(csv, page_of(student));
    csv_write_text(csv, student->note);
    csv_write_text(csv, sheet->bot ? sheet->bot : "");
    csv_write_text(csv, student->id);
    write_csv_mark(csv, student->late_days * MARK_UNIT, student->late_days == LATE_DAYS_UNKNOWN);
    write_csv_mark(csv, student->penalty, student->is_held);
    csv_write_text(csv, sheet->same_as ? sheet->same_as : "");
    csv_end_row(csv);
}

void marks_write_csv(const struct class_marks *marks, struct buffer *out)
{
    struct csv_writer csv = csv_begin(out);
    write_csv_headings(marks, &csv);
    for (size_t i = 0; i < marks->student_count; i++)
        write_csv_row(marks, &marks->students[i], &csv);
}

static void write_json_mark(struct buffer *out, const char *key, int64_t mark, bool is_held)
{
    writer_key(out, key);
    if (is_held)
        writer_null(out);
    else
        writer_decimal(out, mark, MARK_DECIMALS);
}

static void write_json_parts(const struct scheme *scheme, const struct student_mark *student,
                             struct buffer *out)
{
    writer_key(out, "parts");
    writer_begin_array(out);
    for (size_t i = 0; i < scheme->part_count; i++) {
        const struct part_mark *part = &student->parts[i];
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

static void write_json_sheet(const struct class_marks *marks, const struct student_mark *student,
                             struct buffer *out)
{
    const struct mark_sheet *sheet = sheet_of(student);
    writer_begin_object(out);
    writer_string_field(out, "name", student->name);
    writer_string_field(out, "id", *student->id ? student->id : NULL);
    writer_string_field(out, "hash", sheet->hash);
    writer_string_field(out, "bot", sheet->bot);
    write_json_mark(out, "mark", student->mark, student->is_held);
    write_json_parts(marks->scheme, student, out);
    write_json_mark(out, "late_days", student->late_days * MARK_UNIT,
                    student->late_days == LATE_DAYS_UNKNOWN);
    write_json_mark(out, "penalty", student->penalty, student->is_held);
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
    AUTO_FREE char *page = page_of(student);
    writer_string_field(out, "page", *page ? page : NULL);
    writer_string_field(out, "note", student->note);
    writer_string_field(out, "same_as", sheet->same_as);
    writer_end_object(out);
}

void marks_write_json(const struct class_marks *marks, struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "game", marks->scheme->game->name);
    write_json_mark(out, "out_of", scheme_total(marks->scheme), false);
    writer_key(out, "marks");
    writer_begin_array(out);
    for (size_t i = 0; i < marks->student_count; i++)
        write_json_sheet(marks, &marks->students[i], out);
    writer_end_array(out);
    writer_end_object(out);
    buffer_append_char(out, '\n');
}
