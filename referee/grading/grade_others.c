/* The students who are in the results file or the CSV, but not in this run. */
#include "referee/grading/grade.h"

#include "common/base/csv_read.h"
#include "common/base/csv_write.h"
#include "common/base/encoding.h"
#include "common/base/files.h"
#include "referee/course/download.h"

#include <stdlib.h>
#include <sys/stat.h>

/* `bot` is a canonical path, perhaps with a choice after a colon. */
static bool lay_in_folder(const char *bot, const char *folder)
{
    AUTO_FREE char *resolved = realpath(folder, NULL);
    bool is_within = resolved && path_is_within(bot, resolved) && bot[strlen(resolved)];
    const char *rest = is_within ? bot + strlen(resolved) + 1 : "/";
    return rest[strcspn(rest, "/:")] != '/';
}

/* The student's id, if it came from a learning system's download; else empty. */
static char *id_in(const char *bot)
{
    const char *mark = strrchr(bot, DOWNLOAD_KEY_MARK);
    return mark ? alloc_text_part(mark + 1, strcspn(mark + 1, ":")) : alloc_text("");
}

static bool is_covered(const struct entrants *entrants, const struct stored_entry *entry)
{
    AUTO_FREE char *id = id_in(entry->bot);
    return entrants_cover(entrants, entry->name, "") || entrants_cover(entrants, entry->name, id);
}

static void consider_entry(void *context, const struct stored_entry *entry)
{
    struct tournament_run *run = context;
    const struct string_list *folders = &run->config->entrants.folders;
    if (!entry->is_current || entrant_is_opponent(entry->name) || is_covered(&run->entrants, entry))
        return;
    for (size_t i = 0; i < folders->count; i++) {
        if (lay_in_folder(entry->bot, folders->items[i])) {
            entrants_cover_name(&run->entrants, entry->name);
            return;
        }
    }
    run->kept = alloc_resize(run->kept, run->kept_count + 1, sizeof(uint32_t));
    run->kept[run->kept_count++] = entry->id;
}

bool grade_keep_others(struct grading *grading, struct error *err)
{
    return store_each_entry(grading->run.store, consider_entry, &grading->run, err);
}

static const struct csv_column name_column[] = {{"name", CSV_REQUIRED}, {0}};

struct source_row {
    const struct csv_table *table;
    const struct csv_row *row;
};

static int compare_names(const void *left, const void *right)
{
    return strcmp(csv_without_guard(((const struct source_row *)left)->row->cells[0]),
                  csv_without_guard(((const struct source_row *)right)->row->cells[0]));
}

static const char *cell_under(struct source_row source, const char *heading)
{
    for (size_t i = 0; i < source.table->header.count; i++) {
        if (strcmp(source.table->header.items[i], heading) == 0)
            return csv_without_guard(source.row->all.items[i]);
    }
    return "";
}

/* Under the headings of both, since the earlier rows may be of another scheme. */
static void write_rows(const struct source_row *rows, size_t count, const struct csv_table *fresh,
                       const struct csv_table *earlier, struct buffer *out)
{
    AUTO(string_list) headings = {0};
    string_list_add_all(&headings, &fresh->header);
    for (size_t i = 0; i < earlier->header.count; i++) {
        if (!string_list_has(&headings, earlier->header.items[i]))
            string_list_add(&headings, earlier->header.items[i]);
    }
    out->length = 0;
    struct csv_writer csv = csv_begin(out);
    for (size_t i = 0; i < headings.count; i++)
        csv_write_text(&csv, csv_without_guard(headings.items[i]));
    csv_end_row(&csv);
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < headings.count; i++)
            csv_write_text(&csv, cell_under(rows[row], headings.items[i]));
        csv_end_row(&csv);
    }
}

static void join_tables(const struct grading *grading, const struct csv_table *fresh,
                        const struct csv_table *earlier, struct buffer *out)
{
    AUTO_FREE struct source_row *rows = alloc_zeroed(fresh->count + earlier->count, sizeof *rows);
    size_t count = 0;
    for (size_t i = 0; i < earlier->count; i++) {
        const char *name = csv_without_guard(earlier->rows[i].cells[0]);
        if (!entrants_cover(&grading->run.entrants, name,
                            cell_under((struct source_row){earlier, &earlier->rows[i]}, "id")))
            rows[count++] = (struct source_row){earlier, &earlier->rows[i]};
    }
    if (count > 0) {
        fprintf(stderr, "%s keeps its %zu row%s of entries that were not in this run\n",
                grading->config->csv_path, count, count == 1 ? "" : "s");
        for (size_t i = 0; i < fresh->count; i++)
            rows[count++] = (struct source_row){fresh, &fresh->rows[i]};
        qsort(rows, count, sizeof *rows, compare_names);
        write_rows(rows, count, fresh, earlier, out);
    }
}

bool grade_keep_other_rows(const struct grading *grading, struct buffer *csv, struct error *err)
{
    const char *path = grading->config->csv_path;
    struct stat status;
    if (output_is_standard(path) || stat(path, &status) != 0 || status.st_size == 0)
        return true;
    AUTO(csv_table) fresh = {0};
    AUTO(csv_table) earlier = {0};
    AUTO_FREE char *text = encoding_decode(csv->bytes, csv->length, err);
    bool is_read = text && csv_parse(text, name_column, &fresh, err) &&
                   csv_read_file(path, name_column, &earlier, err);
    if (is_read)
        join_tables(grading, &fresh, &earlier, csv);
    return is_read;
}
