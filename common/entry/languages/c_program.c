#include "common/entry/languages/c_program.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/contents.h"

enum {
    MOST_FILES_TRACED = 200,
};

#define DEFINES_MAIN "(^|[;}])[ \t]*((int|void|signed)[ \t]+)?main[ \t]*\\("
#define CALLS_LIBRARY "referee_run(_json)?[ \t]*\\("
#define SAYS_READY "\\\\\"ready\\\\\""
#define READS_INPUT "stdin|STDIN|[^[:alpha:]](scanf|getchar) *\\(|read *\\( *0"

bool c_is_source(const char *path)
{
    return text_ends_with(path, ".c");
}

static bool is_program(const char *path)
{
    return c_is_source(path) && contents_match(path, DEFINES_MAIN);
}

static bool any_matches(const struct string_list *paths, const char *pattern)
{
    bool found = false;
    for (size_t i = 0; i < paths->count && !found; i++)
        found = contents_match(paths->items[i], pattern);
    return found;
}

bool c_uses_library(const struct string_list *sources)
{
    return any_matches(sources, CALLS_LIBRARY);
}

static bool is_beside_or_below(const char *path, const char *file)
{
    AUTO_FREE char *folder = path_parent(file);
    return path_is_within(path, folder);
}

/* A trainer or an older version in a folder of its own keeps its helpers to itself. */
static bool is_another_programs(const char *path, const char *program,
                                const struct string_list *programs)
{
    for (size_t i = 0; i < programs->count; i++) {
        const char *other = programs->items[i];
        if (strcmp(path, other) == 0)
            return true;
        bool shares_ours = is_beside_or_below(path, program) && is_beside_or_below(program, other);
        if (is_beside_or_below(path, other) && !shares_ours)
            return true;
    }
    return false;
}

static bool includes_header_of(const char *path, const char *source)
{
    AUTO_FREE char *stem = entry_stem(source);
    AUTO_FREE char *header = alloc_printf("%s.h\"", stem);
    struct error ignored;
    AUTO_FREE char *text = file_read_text(path, CONTENTS_SOURCE_MAX_BYTES, &ignored);
    return text && strstr(text, header);
}

static void add_included(const struct string_list *all, struct string_list *sources)
{
    for (size_t i = 0; i < sources->count && all->count <= MOST_FILES_TRACED; i++) {
        for (size_t j = 0; j < all->count; j++) {
            if (!string_list_has(sources, all->items[j]) &&
                includes_header_of(sources->items[i], all->items[j]) && !is_program(all->items[j]))
                string_list_add(sources, all->items[j]);
        }
    }
}

struct string_list c_program_sources(const struct submission *submission, const char *program,
                                     enum c_extent extent)
{
    AUTO(string_list) all = submission_list(submission, c_is_source);
    AUTO(string_list) programs = submission_list(submission, is_program);
    struct string_list sources = {0};
    string_list_add(&sources, program);
    if (extent == C_WITH_INCLUDED)
        add_included(&all, &sources);
    for (size_t i = 0; i < all.count && extent != C_WITH_INCLUDED; i++) {
        const char *path = all.items[i];
        bool belongs = extent == C_WITH_FOLDER ? is_beside_or_below(path, program)
                                               : !is_another_programs(path, program, &programs);
        if (belongs && strcmp(path, program) != 0)
            string_list_add(&sources, path);
    }
    return sources;
}

static bool plays(const char *path)
{
    return c_is_source(path) && contents_match(path, CALLS_LIBRARY "|" SAYS_READY);
}

static void add_program(const struct submission *submission, const char *path,
                        enum candidate_rank rank, struct candidates *found)
{
    candidates_add(found, rank, submission_file_of(submission, path), "")->is_program = true;
}

/* A file that plays and has no main: the bots are the programs that may call it, or else itself. */
static void add_callers(const char *player, const struct string_list *programs,
                        struct string_list *bots)
{
    for (int by_header = 1; by_header >= 0; by_header--) {
        bool has_caller = false;
        for (size_t i = 0; i < programs->count; i++) {
            const char *program = programs->items[i];
            bool calls = by_header ? includes_header_of(program, player)
                                   : !is_another_programs(player, program, programs);
            if (calls)
                string_list_add(bots, program);
            has_caller = has_caller || calls;
        }
        if (has_caller)
            return;
    }
    string_list_add(bots, player);
}

bool c_find_programs(const struct submission *submission, struct candidates *found,
                     struct error *err)
{
    (void)err;
    AUTO(string_list) all = submission_list(submission, c_is_source);
    AUTO(string_list) programs = submission_list(submission, is_program);
    AUTO(string_list) players = submission_list(submission, plays);
    AUTO(string_list) bots = {0};
    for (size_t i = 0; i < players.count; i++) {
        if (string_list_has(&programs, players.items[i]))
            string_list_add(&bots, players.items[i]);
        else
            add_callers(players.items[i], &programs, &bots);
    }
    bool may_speak = !path_is_folder(submission->path) || any_matches(&all, READS_INPUT);
    for (size_t i = 0; i < all.count; i++) {
        const char *path = all.items[i];
        if (string_list_has(&bots, path))
            add_program(submission, path, CANDIDATE_BOT, found);
        else if (string_list_has(&programs, path))
            add_program(submission, path, may_speak ? CANDIDATE_GUESS : CANDIDATE_FILE, found);
    }
    return true;
}
