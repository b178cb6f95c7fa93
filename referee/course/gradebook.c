#include "referee/course/gradebook.h"

#include "common/base/encoding.h"
#include "common/base/number.h"
#include "common/base/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>

const struct cli_option gradebook_options[] = {
    {.name = "gradebook",
     .value_name = "CSV",
     .help = "Canvas's gradebook or Moodle's grading worksheet, which serves as a class list too",
     .parse = cli_text,
     .offset = offsetof(struct gradebook_config, path)},
    {.name = "gradebook-out",
     .value_name = "FILE",
     .help = "save a copy of it with the marks filled in, ready to import",
     .parse = cli_text,
     .offset = offsetof(struct gradebook_config, out_path)},
    {.name = "column",
     .value_name = "NAME",
     .help = "the column to fill in (default: Moodle's Grade, or Canvas's only assignment)",
     .parse = cli_text,
     .offset = offsetof(struct gradebook_config, column)},
    {.name = "rescale",
     .help = "convert the marks to that column's maximum",
     .parse = cli_switch,
     .offset = offsetof(struct gradebook_config, rescales)},
    {0},
};

struct target {
    size_t place;
    const char *title;
    int64_t maximum; /* 0 if the file gives none */
    bool has_decimal_comma;
    struct class_table earlier; /* what is at the out_path now */
};

static void target_free(struct target *target)
{
    class_table_free(&target->earlier);
}

bool gradebook_plan(const struct gradebook_config *config, struct output_plan *plan,
                    struct error *err)
{
    if (config->out_path && !config->path)
        return error_set(err, ERROR_INPUT, "--gradebook-out needs the --gradebook to fill in");
    if (!config->out_path && (config->column || config->rescales))
        return error_set(err, ERROR_INPUT, "add --gradebook-out FILE, for the filled-in copy");
    output_plan_input(plan, config->path);
    output_plan_file(plan, "--gradebook-out", config->out_path, OUTPUT_GRADEBOOK);
    return true;
}

/* Without a name, any assignment. Its number in brackets may be left out. */
static bool is_wanted(const char *title, const char *name)
{
    if (!name || !class_table_is_assignment(title))
        return !name && class_table_is_assignment(title);
    AUTO_FREE char *bare = alloc_text_part(title, (size_t)(strrchr(title, ' ') - title));
    return text_equal_ignoring_case(bare, name);
}

static bool find_column(const struct class_table *book, const char *name, struct target *target,
                        struct error *err)
{
    const struct string_list *header = &book->csv.header;
    name = !name && book->layout == CLASS_MOODLE_WORKSHEET ? "Grade" : name;
    AUTO(buffer) choices = {0};
    size_t found = 0;
    for (size_t i = 0; i < header->count; i++) {
        const char *title = header->items[i];
        if (is_wanted(title, name) || (name && text_equal_ignoring_case(title, name))) {
            target->place = i;
            found++;
        }
        if (book->layout != CLASS_CANVAS || class_table_is_assignment(title))
            text_list_add(&choices, title);
    }
    target->title = header->items[target->place];
    if (found != 1 && name)
        error_set(err, ERROR_INPUT, "%s \"%.80s\"; give --column one of: %s",
                  found ? "several columns are called" : "there is no column", name,
                  buffer_text(&choices));
    else if (found != 1)
        error_set(err, ERROR_INPUT, "give --column one of: %s", buffer_text(&choices));
    return found == 1;
}

static bool read_maximum(const struct class_table *book, struct target *target, struct error *err)
{
    const char *cell = book->maxima ? book->maxima->all.items[target->place] : NULL;
    if (book->layout == CLASS_MOODLE_WORKSHEET && book->count > 0) {
        if (class_table_cell(book, book->students, "scale"))
            return error_set(err, ERROR_INPUT, "it is graded on a scale, which takes no numbers");
        cell = class_table_cell(book, book->students, "maximum grade");
    }
    if (!cell || !*cell)
        return true;
    target->has_decimal_comma = strchr(cell, ',') != NULL;
    return number_parse(cell, MARK_DECIMALS, &target->maximum) <= NUMBER_ROUNDED ||
           error_set(err, ERROR_INPUT, "\"%.80s\" takes no marks: its maximum is \"%.40s\"",
                     target->title, cell);
}

/* Either guess could halve or double the marks of a whole class. */
static bool check_maximum(const struct gradebook_config *config, const struct target *target,
                          int64_t out_of, struct error *err)
{
    if (config->rescales && (target->maximum <= 0 || out_of == 0))
        return error_set(err, ERROR_INPUT,
                         "--rescale needs a maximum, of the column and the marks");
    return config->rescales || target->maximum <= 0 || out_of == 0 || target->maximum == out_of ||
           error_set(err, ERROR_INPUT,
                     "\"%.80s\" is out of %.10g, but the scheme is out of %.10g; make them equal, "
                     "or give --rescale to convert the marks",
                     target->title, (double)target->maximum / MARK_UNIT,
                     (double)out_of / MARK_UNIT);
}

/* Only an earlier copy may be replaced, and that is known by its column. */
static bool read_earlier(const char *path, struct target *target, struct error *err)
{
    struct stat status;
    if (output_is_standard(path) || stat(path, &status) != 0 || status.st_size == 0)
        return true;
    return (class_table_read(path, &target->earlier, err) &&
            string_list_has(&target->earlier.csv.header, target->title)) ||
           error_set(err, ERROR_INPUT,
                     "--gradebook-out: %s exists, and is no copy of this gradebook; name another",
                     path);
}

static bool find_target(const struct gradebook_config *config, const struct class_table *book,
                        int64_t out_of, struct target *target, struct error *err)
{
    if (!find_column(book, config->column, target, err) || !read_maximum(book, target, err) ||
        !check_maximum(config, target, out_of, err))
        return error_prefix(err, "%s", book->path);
    return read_earlier(config->out_path, target, err);
}

bool gradebook_check(const struct gradebook_config *config, const struct class_list *list,
                     int64_t out_of, struct error *err)
{
    if (!config->out_path)
        return true;
    bool has_anybody = false;
    for (size_t i = 0; i < list->gradebook.count; i++)
        has_anybody |= list->rows[i].is_claimed;
    AUTO(target) target = {0};
    return find_target(config, &list->gradebook, out_of, &target, err) &&
           (has_anybody || error_set(err, ERROR_INPUT,
                                     "no entry is of a student in %s; if it is this class's "
                                     "gradebook, give each `file` its `id` in a --class-list",
                                     config->path));
}

static char *spell_mark(const struct gradebook_config *config, const struct target *target,
                        int64_t mark, int64_t out_of)
{
    if (config->rescales)
        mark = (int64_t)(((__int128_t)mark * target->maximum + out_of / 2) / out_of);
    struct buffer text = {0};
    buffer_append_decimal(&text, mark, MARK_DECIMALS);
    char *point = strchr(buffer_text(&text), '.');
    if (point && target->has_decimal_comma)
        *point = ',';
    return buffer_take(&text);
}

/* The numbers in the earlier copy, by the students' ids. */
static json_t *index_earlier(const struct target *target)
{
    const struct class_table *earlier = &target->earlier;
    json_t *cells = json_object();
    for (size_t i = 0; i < earlier->count; i++) {
        const struct csv_row *row = &earlier->students[i];
        const char *cell = class_table_cell(earlier, row, target->title);
        if (cell && *row->cells[CLASS_ID] &&
            number_parse(cell, MARK_DECIMALS, &(int64_t){0}) == NUMBER_OK)
            json_object_set_new_nocheck(cells, row->cells[CLASS_ID], json_string_nocheck(cell));
    }
    return cells;
}

/* Gives the new text of each student's cell, or NULL to leave it. */
static char **choose_cells(const struct gradebook_config *config, const struct class_list *list,
                           const struct gradebook_marks *marks, const struct target *target)
{
    const struct class_table *book = &list->gradebook;
    char **cells = alloc_zeroed(book->count, sizeof *cells);
    for (size_t i = 0; i < marks->count; i++) {
        const struct gradebook_mark *mark = &marks->items[i];
        const struct csv_row *row = mark->row ? mark->row->in_gradebook : NULL;
        if (!row)
            error_warn("%s is not in %s", mark->name, book->path);
        else if (text_equal_ignoring_case(row->all.items[target->place], "EX"))
            error_warn("%s is excused in %s, and stays so", mark->name, book->path);
        else if (!mark->is_held && !cells[row - book->students])
            cells[row - book->students] = spell_mark(config, target, mark->mark, marks->out_of);
    }
    json_auto_t *earlier = index_earlier(target);
    for (size_t i = 0; marks->is_partial && i < book->count; i++) {
        const struct csv_row *row = &book->students[i];
        const char *kept = json_string_value(json_object_get(earlier, row->cells[CLASS_ID]));
        bool is_other = !list->rows[i].is_claimed && !list->rows[i].is_excluded;
        if (kept && is_other && !cells[i] && !*row->all.items[target->place])
            cells[i] = alloc_text(kept);
    }
    return cells;
}

static struct text_edit edit_cell(const struct class_table *book, const struct csv_row *row,
                                  size_t place, const char *value)
{
    struct csv_span span = csv_find_cell(book->text, &book->csv, row, place);
    bool is_quoted = book->text[span.start] == '"' || strchr(value, book->csv.separator);
    struct buffer text = {0};
    buffer_repeat(&text, book->csv.separator, span.missing_separators);
    buffer_printf(&text, is_quoted ? "\"%s\"" : "%s", value);
    return (struct text_edit){span.start, span.end, buffer_take(&text)};
}

bool gradebook_write(const struct gradebook_config *config, const struct class_list *list,
                     const struct gradebook_marks *marks, struct error *err)
{
    const struct class_table *book = &list->gradebook;
    AUTO(target) target = {0};
    if (!config->out_path || !find_target(config, book, marks->out_of, &target, err))
        return !config->out_path;
    AUTO_FREE char **cells = choose_cells(config, list, marks, &target);
    AUTO_FREE struct text_edit *edits = alloc_zeroed(book->count, sizeof *edits);
    size_t count = 0;
    for (size_t i = 0; i < book->count; i++) {
        if (cells[i])
            edits[count++] = edit_cell(book, &book->students[i], target.place, cells[i]);
        free(cells[i]);
    }
    AUTO(buffer) out = {0};
    encoding_edit(&book->bytes, book->text, edits, count, &out);
    bool is_written = output_write(config->out_path, OUTPUT_GRADEBOOK, &out, err);
    if (is_written)
        fprintf(stderr, "%s has the marks of %zu of its %zu students\n", config->out_path, count,
                book->count);
    for (size_t i = 0; i < count; i++)
        free(edits[i].text);
    return is_written;
}
