/*
 * Gradescope's metadata: for each submission's folder, its :submitters and its :created_at. It also
 * holds every result of every attempt, so it is read as a stream.
 */
#include "referee/course/download_layout.h"

#include "common/base/buffer.h"
#include "common/base/name.h"
#include "referee/course/date.h"

#include <stdlib.h>
#include <yaml.h>

enum {
    TAG_DIGITS = 4,
};

struct reader {
    yaml_parser_t parser;
    yaml_event_t event; /* of no type after an error, and at the end */
};

static void advance(struct reader *reader)
{
    yaml_event_delete(&reader->event);
    yaml_parser_parse(&reader->parser, &reader->event);
}

static bool is_at(const struct reader *reader, yaml_event_type_t type)
{
    return reader->event.type == type;
}

static void skip_value(struct reader *reader)
{
    size_t depth = 0;
    do {
        depth +=
            is_at(reader, YAML_MAPPING_START_EVENT) || is_at(reader, YAML_SEQUENCE_START_EVENT);
        depth -= is_at(reader, YAML_MAPPING_END_EVENT) || is_at(reader, YAML_SEQUENCE_END_EVENT);
        advance(reader);
    } while (depth > 0 && !is_at(reader, YAML_NO_EVENT));
}

/* Empty if the value is no text. The caller frees it. */
static char *take_text(struct reader *reader)
{
    bool is_text = is_at(reader, YAML_SCALAR_EVENT);
    char *text = alloc_text(is_text ? (const char *)reader->event.data.scalar.value : "");
    skip_value(reader);
    return text;
}

/* Goes into a mapping or a sequence, or else past the value. */
static bool enter(struct reader *reader, yaml_event_type_t start)
{
    bool is_there = is_at(reader, start);
    if (is_there)
        advance(reader);
    else
        skip_value(reader);
    return is_there;
}

/* Whether the mapping or the sequence goes on. If not, this leaves it. */
static bool has_more(struct reader *reader)
{
    if (!is_at(reader, YAML_MAPPING_END_EVENT) && !is_at(reader, YAML_SEQUENCE_END_EVENT))
        return !is_at(reader, YAML_NO_EVENT);
    advance(reader);
    return false;
}

/* Ruby writes its symbols with a colon before them. */
static bool is_key(const char *key, const char *name)
{
    return strcmp(key + (key[0] == ':'), name) == 0;
}

static void read_submitter(struct reader *reader, struct upload *upload)
{
    static const char *const keys[] = {"name", "sid", "email"};
    char values[COUNT_OF(keys)][NAME_SIZE] = {0};
    for (bool is_in = enter(reader, YAML_MAPPING_START_EVENT); is_in && has_more(reader);) {
        char *key = take_text(reader);
        char *value = take_text(reader);
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            if (is_key(key, keys[i]))
                snprintf(values[i], sizeof values[i], "%s", value);
        }
        free(key);
        free(value);
    }
    const char *id = *values[1] ? values[1] : values[2];
    if (*values[0] || *id)
        upload_add_student(upload, *values[0] ? values[0] : id, id, values[2]);
}

/* 0 if it is none. YAML's times are in UTC unless they say otherwise. */
static int64_t parse_time(const char *text)
{
    struct local_time time;
    struct error unused;
    return date_parse_time(text, &time, &unused) ? date_in_zone(time.clock, &time.zone) : 0;
}

static void read_submission(struct reader *reader, struct upload *upload)
{
    for (bool is_in = enter(reader, YAML_MAPPING_START_EVENT); is_in && has_more(reader);) {
        char *key = take_text(reader);
        if (is_key(key, "created_at")) {
            char *time = take_text(reader);
            upload->submitted = parse_time(time);
            free(time);
        } else if (!is_key(key, "submitters")) {
            skip_value(reader);
        } else if (enter(reader, YAML_SEQUENCE_START_EVENT)) {
            while (has_more(reader))
                read_submitter(reader, upload);
        }
        free(key);
    }
}

static int compare_ids(const void *left, const void *right)
{
    return strcmp(((const struct student *)left)->id, ((const struct student *)right)->id);
}

/* Whoever of them handed it in. Names are public, so the tag is too short to give the id away. */
static void name_after_students(struct upload *upload)
{
    qsort(upload->students, upload->student_count, sizeof *upload->students, compare_ids);
    struct buffer names = {0};
    for (size_t i = 0; i < upload->student_count; i++)
        buffer_printf(&names, "%s%s", i > 0 ? " & " : "", upload->students[i].name);
    free(upload->name);
    upload->name = name_from_text(buffer_text(&names));
    buffer_free(&names);

    char hash[DIGEST_TEXT_SIZE];
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, upload->students[0].id);
    digest_end(&digest, hash);
    upload->tag = alloc_text_part(hash, TAG_DIGITS);
}

static void read_submissions(struct reader *reader, struct uploads *uploads)
{
    while (has_more(reader)) {
        char *folder = take_text(reader);
        struct upload *upload = uploads_add(uploads, folder);
        read_submission(reader, upload);
        if (upload->student_count == 0)
            upload_add_student(upload, folder, "", "");
        if (!*upload->students[0].id) {
            free(upload->students[0].id);
            upload->students[0].id = alloc_text(folder);
        }
        name_after_students(upload);
        string_list_adopt(&upload->names, folder);
    }
}

bool gradescope_read(const char *metadata, struct uploads *uploads, struct error *err)
{
    FILE *file = fopen(metadata, "re");
    if (!file)
        return error_from_errno(err, ERROR_INPUT, "cannot read " GRADESCOPE_METADATA);
    struct reader reader = {0};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_file(&reader.parser, file);
    do
        advance(&reader);
    while (is_at(&reader, YAML_STREAM_START_EVENT) || is_at(&reader, YAML_DOCUMENT_START_EVENT));
    bool is_read = enter(&reader, YAML_MAPPING_START_EVENT);
    if (is_read)
        read_submissions(&reader, uploads);
    if (!is_read || reader.parser.error)
        is_read = error_set(
            err, ERROR_INPUT, GRADESCOPE_METADATA " is damaged at line %zu (%s); export it again",
            reader.parser.problem_mark.line + 1,
            reader.parser.error ? reader.parser.problem : "it lists no submissions");
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    fclose(file);
    return is_read;
}
