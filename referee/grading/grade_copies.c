/* Entries that may be copies: of each other, or of a starter. */
#include "referee/grading/grade.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/text.h"
#include "common/entry/contents.h"

#include <stdlib.h>

enum {
    /* Strangers agree on an opening, and on a few moves more. */
    OPENING_MOVES = 2,
    LEAST_TELLING_MOVES = 20,
    MOST_NAMED = 5,
};

static const char *const starter_languages[] = {"python", "r", "java", "c"};

/* An empty digest agrees with none. */
struct suspect {
    struct mark_sheet *sheet;
    char source[DIGEST_TEXT_SIZE];
    char moves[DIGEST_TEXT_SIZE];
    const char *starter; /* the language of the starter that it is, or NULL */
};

static int add_to_digest(const char *bytes, size_t length, void *digest)
{
    digest_add_bytes(digest, bytes, length);
    return 0;
}

void grade_note_moves(const json_t *record, unsigned seat, struct marked_game *game)
{
    const json_t *events = json_object_get(record, "events");
    struct digest digest;
    digest_begin(&digest);
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const json_t *action = json_object_get(event, "action");
        if (json_integer_value(json_object_get(event, "seat")) != seat || !action ||
            json_is_null(action))
            continue;
        json_dump_callback(action, add_to_digest, &digest, JSON_ENCODE_ANY);
        digest_add_text(&digest, "");
        game->move_count++;
    }
    digest_end(&digest, game->moves);
}

static void digest_moves(const struct scheme *scheme, struct suspect *suspect)
{
    size_t telling = 0;
    struct digest digest;
    digest_begin(&digest);
    for (size_t i = 0; i < scheme->game_count; i++) {
        const struct marked_game *game = &suspect->sheet->games[i];
        digest_add_text(&digest, game->moves);
        telling += game->move_count > OPENING_MOVES ? game->move_count - OPENING_MOVES : 0;
    }
    if (telling >= LEAST_TELLING_MOVES)
        digest_end(&digest, suspect->moves);
}

static bool is_source(const char *path)
{
    static const char *const endings[] = {".py", ".r", ".java", ".c", ".h"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        found |= text_ends_with(path, endings[i]);
    return found;
}

static void add_source_file(const char *path, struct string_list *digests)
{
    struct error ignored;
    AUTO_FREE char *text =
        is_source(path) ? file_read_text(path, CONTENTS_SOURCE_MAX_BYTES, &ignored) : NULL;
    if (text && *text) {
        char hash[DIGEST_TEXT_SIZE];
        struct digest digest;
        digest_begin(&digest);
        digest_add_text(&digest, text);
        digest_end(&digest, hash);
        string_list_add(digests, hash);
    }
}

/* Of the source files' texts alone, so that neither a new name nor a report hides a copy. */
static void digest_source(const char *root, char hash[static DIGEST_TEXT_SIZE])
{
    AUTO(string_list) files = {0};
    AUTO(string_list) digests = {0};
    struct error ignored;
    bool is_listed = root && contents_list(root, &files, &ignored);
    for (size_t i = 0; is_listed && i < files.count; i++) {
        AUTO_FREE char *path = contents_path(root, files.items[i]);
        add_source_file(path, &digests);
    }
    string_list_sort(&digests);
    struct digest digest;
    digest_begin(&digest);
    for (size_t i = 0; i < digests.count; i++)
        digest_add_text(&digest, digests.items[i]);
    *hash = '\0';
    if (digests.count > 0)
        digest_end(&digest, hash);
}

static void digest_starter(const struct game *game, const char *language,
                           char hash[static DIGEST_TEXT_SIZE])
{
    struct error ignored; /* a game need not have starters */
    AUTO_FREE char *name = alloc_printf("%s/starters/%s", language, game->name);
    AUTO_FREE char *folder = installation_data(name, &ignored);
    digest_source(folder, hash);
}

static void digest_files(const struct entry *entry, char (*starters)[DIGEST_TEXT_SIZE],
                         struct suspect *suspect)
{
    char code[DIGEST_TEXT_SIZE];
    digest_source(entry->code, code);
    for (size_t i = 0; *code && i < COUNT_OF(starter_languages); i++) {
        if (strcmp(code, starters[i]) == 0)
            suspect->starter = starter_languages[i];
    }
    /* A bot may be a few lines that call the modules beside it. */
    if (*code && entry->folder && path_is_within(entry->code, entry->folder))
        digest_source(entry->folder, suspect->source);
    else
        text_copy(suspect->source, sizeof suspect->source, *code ? code : entry->hash);
}

static int compare_sources(const void *left, const void *right)
{
    const struct suspect *one = left;
    const struct suspect *other = right;
    int order = strcmp(one->source, other->source);
    return order ? order : strcmp(one->sheet->name, other->sheet->name);
}

static int compare_moves(const void *left, const void *right)
{
    int order =
        strcmp(((const struct suspect *)left)->moves, ((const struct suspect *)right)->moves);
    return order ? order : compare_sources(left, right);
}

static bool has_same_source(const struct suspect *one, const struct suspect *other)
{
    return *one->source && strcmp(one->source, other->source) == 0;
}

static bool has_same_moves(const struct suspect *one, const struct suspect *other)
{
    return *one->moves && strcmp(one->moves, other->moves) == 0;
}

static void add_remark(struct mark_sheet *sheet, const char *lead, const char *text)
{
    AUTO_FREE char *earlier = sheet->same_as;
    sheet->same_as =
        alloc_printf("%s%s%s%s", earlier ? earlier : "", earlier ? "; " : "", lead, text);
}

/* Names the `count` of a group but for the `skipped` from `skip` on: few, so as to stay linear. */
static void name_others(struct mark_sheet *sheet, const char *lead, const struct suspect *group,
                        size_t count, size_t skip, size_t skipped)
{
    AUTO(buffer) names = {0};
    size_t others = count - skipped;
    for (size_t i = 0; i < others && i < MOST_NAMED; i++)
        text_list_add(&names, group[i < skip ? i : i + skipped].sheet->name);
    if (others > MOST_NAMED)
        buffer_printf(&names, " and %zu more", others - MOST_NAMED);
    if (others > 0)
        add_remark(sheet, lead, buffer_text(&names));
}

/* How many at the front of a sorted list agree with the first. */
static size_t count_alike(const struct suspect *list, size_t count,
                          bool (*agree)(const struct suspect *, const struct suspect *))
{
    size_t alike = 1;
    while (alike < count && agree(list, &list[alike]))
        alike++;
    return alike;
}

static void remark_on_sources(const struct suspect *group, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (group[i].starter)
            add_remark(group[i].sheet, "unchanged starter: ", group[i].starter);
        else
            name_others(group[i].sheet, "same files: ", group, count, i, 1);
    }
}

/* Two that play like a starter need not have seen each other. */
static void remark_on_moves(const struct suspect *group, size_t count)
{
    const char *starter = NULL;
    for (size_t i = 0; i < count && !starter; i++)
        starter = group[i].starter;
    for (size_t first = 0, alike; first < count; first += alike) {
        alike = count_alike(group + first, count - first, has_same_source);
        for (size_t i = first; i < first + alike; i++) {
            if (!starter)
                name_others(group[i].sheet, "same moves: ", group, count, first, alike);
            else if (!group[i].starter)
                add_remark(group[i].sheet, "same moves as the starter: ", starter);
        }
    }
}

void grade_find_copies(const struct grading *grading, struct class_marks *marks)
{
    char starters[COUNT_OF(starter_languages)][DIGEST_TEXT_SIZE];
    for (size_t i = 0; i < COUNT_OF(starter_languages); i++)
        digest_starter(marks->scheme->game, starter_languages[i], starters[i]);
    AUTO_FREE struct suspect *suspects = alloc_zeroed(marks->count, sizeof *suspects);
    size_t count = 0;
    for (size_t i = 0; i < marks->count; i++) {
        struct mark_sheet *sheet = &marks->sheets[i];
        const struct entry *entry = grading->run.entrants.items[sheet->entrant].entry;
        if (!entry || !entry->source)
            continue;
        struct suspect *suspect = &suspects[count++];
        suspect->sheet = sheet;
        digest_files(entry, starters, suspect);
        if (!sheet->hold_reason)
            digest_moves(marks->scheme, suspect);
    }
    qsort(suspects, count, sizeof *suspects, compare_sources);
    for (size_t first = 0, alike; first < count; first += alike) {
        alike = count_alike(suspects + first, count - first, has_same_source);
        remark_on_sources(suspects + first, alike);
    }
    qsort(suspects, count, sizeof *suspects, compare_moves);
    for (size_t first = 0, alike; first < count; first += alike) {
        alike = count_alike(suspects + first, count - first, has_same_moves);
        remark_on_moves(suspects + first, alike);
    }
}
