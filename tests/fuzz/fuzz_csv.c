/* A CSV file, read as a plain table, as a roster and as a class list. */
#include "common/base/files.h"
#include "common/base/name.h"
#include "referee/course/class_list.h"
#include "referee/server/roster.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const struct csv_column columns[] = {
    {"name", CSV_REQUIRED}, {"password|file", CSV_OPTIONAL}, {0}};

static void write_quoted(struct buffer *out, const char *cell, char end)
{
    buffer_append_char(out, '"');
    for (; *cell; cell++)
        buffer_repeat(out, *cell, *cell == '"' ? 2 : 1);
    buffer_printf(out, "\"%c", end);
}

static void require_same_when_resaved(const struct csv_table *table)
{
    struct buffer text = {0};
    buffer_append_text(&text, "Class of 2024\nother;PASSWORD;Name\n");
    for (size_t i = 0; i < table->count; i++) {
        buffer_append_text(&text, "x;");
        write_quoted(&text, table->rows[i].cells[1], ';');
        write_quoted(&text, table->rows[i].cells[0], '\n');
    }
    struct csv_table again;
    struct error err;
    REQUIRE(csv_parse(buffer_text(&text), columns, &again, &err) && again.count == table->count);
    for (size_t i = 0; i < table->count; i++) {
        REQUIRE(i == 0 || table->rows[i].line > table->rows[i - 1].line);
        REQUIRE(strcmp(table->rows[i].cells[0], again.rows[i].cells[0]) == 0);
        REQUIRE(strcmp(table->rows[i].cells[1], again.rows[i].cells[1]) == 0);
    }
    csv_table_free(&again);
    buffer_free(&text);
}

static void check_table(const char *path)
{
    struct csv_table table;
    struct error err = {0};
    if (csv_read_file(path, columns, &table, &err))
        require_same_when_resaved(&table);
    else
        require_refusal(&err);
    csv_table_free(&table);
}

static void check_roster(const char *path)
{
    struct roster roster = {0};
    struct error err = {0};
    if (roster_read(path, &roster, &err))
        REQUIRE(roster.count > 0); /* an empty one would let anybody in */
    else
        require_refusal(&err);
    for (size_t i = 0; i < roster.count; i++) {
        const struct roster_member *member = &roster.members[i];
        REQUIRE(name_check(member->name, &err));
        REQUIRE(roster_find(&roster, member->name) == member);
        REQUIRE(!roster_is_password(member, NULL));
    }
    roster_free(&roster);
}

static void check_class_list(const char *path)
{
    struct class_list list = {0};
    struct error err = {0};
    bool is_read = class_list_read(path, NULL, &(struct deadline){0}, &list, &err);
    if (!is_read)
        require_refusal(&err);
    for (size_t i = 0; is_read && i < list.count; i++) {
        const struct class_row *row = &list.rows[i];
        REQUIRE(!*row->name || name_check(row->name, &err));
        for (size_t earlier = 0; *row->file && earlier < i; earlier++)
            REQUIRE(strcmp(list.rows[earlier].file, row->file) != 0);
    }
    class_list_free(&list);
}

void fuzz_csv(struct span input)
{
    int file = memfd_create("csv", 0);
    REQUIRE(file >= 0 && file_write_all(file, input.bytes, input.length));
    char *path = alloc_printf("/proc/self/fd/%d", file);
    check_table(path);
    check_roster(path);
    check_class_list(path);
    free(path);
    close(file);
}
