#include "referee/grading/student_marks.h"

#include "common/base/text.h"
#include "referee/grading/scheme_lines.h"

#include <stdlib.h>

enum {
    NO_MARK = -1,
};

static bool read_mark(const char *cell, int64_t most, int64_t *mark, struct error *err)
{
    *mark = NO_MARK;
    return !*cell || strcmp(cell, "-") == 0 || strcmp(cell, "N/A") == 0 ||
           scheme_number(cell, MARK_DECIMALS, 0, most, mark, err);
}

static bool check_row(const struct scheme *scheme, const struct class_list *list,
                      const struct class_row *row, struct error *err)
{
    int64_t mark;
    for (size_t i = 0; i < scheme->part_count; i++) {
        const struct scheme_part *part = &scheme->parts[i];
        if (part->basis == BASIS_MANUAL &&
            !read_mark(class_list_cell(list, row, part->name), part->marks, &mark, err))
            return error_prefix(err, "%s", part->name);
    }
    return read_mark(row->override, scheme_total(scheme), &mark, err) ||
           error_prefix(err, "override");
}

bool student_marks_check(const struct scheme *scheme, const struct class_list *list,
                         struct error *err)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct class_row *row = &list->rows[i];
        if (!row->is_excluded && !check_row(scheme, list, row, err))
            return error_prefix(err, "%s: line %u", row->path, row->line);
    }
    return true;
}

static int64_t checked_mark(const char *cell)
{
    int64_t mark;
    struct error unused;
    return read_mark(cell, INT64_MAX, &mark, &unused) ? mark : NO_MARK;
}

static void hold(struct student_mark *mark, char *reason)
{
    mark->is_held = true;
    if (mark->hold_reason)
        free(reason);
    else
        mark->hold_reason = reason;
}

static void add_parts(const struct scheme *scheme, const struct class_list *list,
                      struct student_mark *mark)
{
    mark->parts = alloc_zeroed(scheme->part_count, sizeof *mark->parts);
    for (size_t i = 0; i < scheme->part_count; i++) {
        const struct scheme_part *wanted = &scheme->parts[i];
        struct part_mark *part = &mark->parts[i];
        *part = mark->sheet ? mark->sheet->parts[i] : (struct part_mark){.is_held = true};
        if (wanted->basis == BASIS_MANUAL) {
            int64_t given =
                checked_mark(mark->row ? class_list_cell(list, mark->row, wanted->name) : "");
            part->is_held = given == NO_MARK;
            part->mark = part->is_held ? 0 : given;
            if (part->is_held && wanted->marks > 0)
                hold(mark,
                     alloc_printf("the class list has no mark in the column `%s`", wanted->name));
        }
        mark->mark += part->mark;
    }
}

/* Partners handed it in together, so one's cell stands for an empty one. */
static int64_t listed_late_days(const struct student_mark *mark)
{
    if (mark->row && mark->row->late_days != CLASS_NOT_GIVEN)
        return mark->row->late_days;
    const struct upload *upload = mark->sheet->upload;
    int64_t days = CLASS_NOT_GIVEN;
    for (size_t i = 0; i < upload->student_count; i++) {
        const struct class_row *row = upload->students[i].row;
        if (row && row->late_days > days)
            days = row->late_days;
    }
    return days;
}

static int64_t count_late_days(const struct deadline *deadline, const struct class_list *list,
                               const struct student_mark *mark)
{
    const struct upload *upload = mark->sheet->upload;
    int64_t days = listed_late_days(mark);
    if (days == CLASS_NOT_GIVEN && upload->submitted && deadline->due)
        days = deadline_days_late(deadline, mark->row ? mark->row->extended_until : 0,
                                  upload->submitted);
    if (days != CLASS_NOT_GIVEN) {
        days -= mark->row ? mark->row->extension_days : 0;
        return days > 0 ? days : 0;
    }
    /* Canvas, which numbers its files, says who is late. Moodle's download says nothing. */
    bool is_told = upload->sequence || !upload->tag || list->has_late_days;
    return is_told && !upload->is_late ? 0 : LATE_DAYS_UNKNOWN;
}

static void take_penalty(const struct scheme *scheme, struct student_mark *mark)
{
    const struct upload *upload = mark->sheet->upload;
    if (mark->late_days != LATE_DAYS_UNKNOWN) {
        int64_t penalty = scheme_penalty(scheme, mark->late_days);
        mark->penalty = penalty < mark->mark ? penalty : mark->mark;
        mark->mark -= mark->penalty;
    } else if (scheme->late_penalty > 0) {
        hold(mark, alloc_printf("%s; give `late-days` in the class list, or %s",
                                upload->is_late ? "it is late, but Canvas does not say how late"
                                                : "nothing says whether it is late",
                                upload->submitted ? "`due` in the scheme"
                                : upload->is_late ? "`submitted`"
                                                  : "the worksheet as --gradebook"));
    }
}

static char *write_note(const struct student_mark *mark)
{
    struct buffer note = {0};
    if (mark->is_overridden)
        buffer_append_text(&note, "overridden in the class list");
    else if (mark->hold_reason)
        buffer_printf(&note, MARKS_HELD_NOTE "%s", mark->hold_reason);
    const char *rest = mark->sheet ? mark->sheet->note : "nothing was handed in";
    if (mark->is_overridden && text_starts_with(rest, MARKS_HELD_NOTE))
        rest += strlen(MARKS_HELD_NOTE);
    buffer_printf(&note, "%s%s", note.length > 0 && *rest ? "; " : "", rest);
    return buffer_take(&note);
}

static void add_student(struct class_marks *marks, const struct class_list *list,
                        struct student_mark mark)
{
    int64_t override = checked_mark(mark.row ? mark.row->override : "");
    mark.late_days =
        mark.sheet ? count_late_days(&marks->scheme->deadline, list, &mark) : LATE_DAYS_UNKNOWN;
    add_parts(marks->scheme, list, &mark);
    if (override != NO_MARK) {
        mark.mark = override;
        mark.is_overridden = true;
        mark.is_held = false;
        free(mark.hold_reason);
        mark.hold_reason = NULL;
    } else if (mark.sheet) {
        mark.is_held |= mark.sheet->is_held;
        take_penalty(marks->scheme, &mark);
    }
    mark.note = write_note(&mark);
    marks->students[marks->student_count++] = mark;
}

/* Plain files carry no time. */
static void warn_if_no_times(const struct class_marks *marks, const struct class_list *list)
{
    bool has_times = list->has_late_days;
    for (size_t i = 0; i < marks->count; i++)
        has_times |= marks->sheets[i].upload->submitted || marks->sheets[i].upload->tag;
    if (marks->scheme->late_penalty > 0 && !has_times)
        error_warn("all count as on time; give `submitted` or `late-days` in the class list");
}

void student_marks_settle(struct class_marks *marks, const struct class_list *list)
{
    warn_if_no_times(marks, list);
    size_t most = list->count;
    for (size_t i = 0; i < marks->count; i++)
        most += marks->sheets[i].upload->student_count;
    marks->students = alloc_zeroed(most, sizeof *marks->students);
    for (size_t i = 0; i < marks->count; i++) {
        const struct mark_sheet *sheet = &marks->sheets[i];
        for (size_t j = 0; j < sheet->upload->student_count; j++) {
            const struct student *student = &sheet->upload->students[j];
            add_student(
                marks, list,
                (struct student_mark){student->name, student->id, student->row, .sheet = sheet});
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        const struct class_row *row = &list->rows[i];
        if (!row->is_claimed && !row->is_excluded && checked_mark(row->override) != NO_MARK)
            add_student(marks, list,
                        (struct student_mark){class_row_label(row), row->id, .row = row});
    }
}

void student_marks_free(struct class_marks *marks)
{
    for (size_t i = 0; i < marks->student_count; i++) {
        free(marks->students[i].parts);
        free(marks->students[i].hold_reason);
        free(marks->students[i].note);
    }
    free(marks->students);
}
