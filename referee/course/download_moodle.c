/*
 * Moodle's names: a folder NAME_ID_assignsubmission_PLUGIN, which ends in "_" before version 4.1,
 * or files that begin so. The id is the participant's, or from 4.1 on a group's.
 */
#include "referee/course/download_layout.h"

#include "common/base/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MARK "_assignsubmission_"

void moodle_parse_name(struct download_item *item)
{
    const char *mark = strstr(item->name, MARK);
    if (!mark || mark == item->name)
        return;
    const char *id = mark;
    while (id > item->name && isdigit((unsigned char)id[-1]))
        id--;
    /* The group of those who are in no group has no id. */
    bool has_id = id < mark && id > item->name + 1 && id[-1] == '_';
    item->owner = alloc_text_part(item->name, (size_t)((has_id ? id - 1 : mark) - item->name));
    item->id = has_id ? alloc_text_part(id, (size_t)(mark - id)) : alloc_text(item->owner);

    const char *plugin = mark + strlen(MARK);
    const char *rest = plugin + strcspn(plugin, "_");
    bool is_flat = rest[0] && rest[1] && !path_is_folder(item->path);
    item->original = is_flat ? alloc_text(rest + 1) : path_last_part(item->path);
    item->is_ignored = strncmp(plugin, "file", strlen("file")) != 0;
}

void moodle_settle_files(struct download_item *items, size_t count)
{
    bool has_files = false;
    for (size_t i = 0; i < count; i++)
        has_files |= !items[i].is_ignored;
    items[0].is_ignored &= has_files;
}

struct member {
    struct upload *upload;
    char hash[DIGEST_TEXT_SIZE];
};

static int compare_hashes(const void *left, const void *right)
{
    return strcmp(((const struct member *)left)->hash, ((const struct member *)right)->hash);
}

/* The group's name is what their names share, up to a dash. */
static void name_group(const struct member *members, size_t count)
{
    const char *first = members[0].upload->name;
    size_t length = strlen(first);
    for (size_t i = 1; i < count; i++) {
        while (length > 0 &&
               (first[length] != '-' || strncmp(first, members[i].upload->name, length + 1) != 0))
            length--;
    }
    for (size_t i = 0; count > 1 && length > 0 && i < count; i++) {
        struct upload *upload = members[i].upload;
        upload->team = alloc_text_part(first, length);
        char *name = upload->students[0].name;
        memmove(name, name + length + 1, strlen(name + length));
    }
}

/* All are then called GROUP-NAME. Either part may hold dashes too, so the files must agree. */
void moodle_find_groups(struct upload **uploads, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!strchr(uploads[i]->name, '-'))
            return;
    }
    struct member *members = alloc_zeroed(count, sizeof *members);
    size_t readable = 0;
    for (size_t i = 0; i < count; i++) {
        members[readable].upload = uploads[i];
        readable += upload_hash(uploads[i], members[readable].hash);
    }
    qsort(members, readable, sizeof *members, compare_hashes);
    for (size_t first = 0, end = 0; first < readable; first = end) {
        while (end < readable && compare_hashes(&members[first], &members[end]) == 0)
            end++;
        name_group(members + first, end - first);
    }
    free(members);
}
