/* Any program that speaks the protocol on its standard input and output. */
#include "common/entry/languages/language.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/entry_limits.h"

#include <unistd.h>

enum {
    FIRST_LINE_SIZE = 256,
};

static bool claims(const char *path)
{
    char beginning[FIRST_LINE_SIZE];
    contents_peek(path, beginning, sizeof beginning);
    bool is_library = text_ends_with(path, ".so") || text_ends_with(path, ".o");
    return contents_is_program(beginning) && !is_library && !text_ends_with(path, ".py");
}

static bool is_called_bot(const char *path)
{
    return text_ends_with(path, "/bot");
}

static bool speaks_protocol(const char *path)
{
    static const char *const signs[] = {"\"ready\"", "\"ready\\\"", "'ready'", "referee_run"};
    AUTO(buffer) bytes = {0};
    struct error ignored;
    bool speaks = false;
    file_read(path, (size_t)ENTRY_MAX_MB << 20, &bytes, &ignored);
    for (size_t i = 0; i < COUNT_OF(signs) && !speaks; i++)
        speaks = memmem(buffer_text(&bytes), bytes.length, signs[i], strlen(signs[i])) != NULL;
    return speaks;
}

static bool is_source(const char *path)
{
    return text_ends_with(path, ".py") || text_ends_with(path, ".r") || c_language.claims(path) ||
           java_language.claims(path);
}

static bool find(const struct submission *submission, struct candidates *found, struct error *err)
{
    (void)err;
    /* A Python script that is the whole entry goes to Python's adapter, whatever its name. */
    if (!path_is_folder(submission->path) && python_language.claims(submission->path))
        return true;
    AUTO(string_list) programs = submission_list(submission, claims);
    AUTO(string_list) sources = submission_list(submission, is_source);
    for (size_t i = 0; i < programs.count; i++) {
        const char *path = programs.items[i];
        /* Beside source files, programs are most likely helpers, such as run.sh. */
        enum candidate_rank rank = sources.count > 0 ? CANDIDATE_FILE : CANDIDATE_GUESS;
        if (is_called_bot(path) || speaks_protocol(path))
            rank = CANDIDATE_BOT;
        candidates_add(found, rank, submission_file_of(submission, path), "");
    }
    return true;
}

/* Whether `source` lies in or below the program's folder, or the one that holds its bin or build.
 */
static bool may_be_made_from(const struct candidate *program, const struct candidate *source)
{
    AUTO_FREE char *folder = path_parent(program->path);
    if (text_ends_with(folder, "/bin") || text_ends_with(folder, "/build"))
        *strrchr(folder, '/') = '\0';
    return program->part == source->part && path_is_within(source->path, folder);
}

static bool is_sure_program(const struct candidate *candidate)
{
    return candidate->language == &executable_language && candidate->rank == CANDIDATE_BOT;
}

/* A program called `bot` plays in its sources' place. One of another name is an old build of C. */
void executable_settle_ranks(struct candidates *found)
{
    for (size_t i = 0; i < found->count; i++) {
        struct candidate *program = &found->items[i];
        for (size_t j = 0; j < found->count && is_sure_program(program); j++) {
            struct candidate *other = &found->items[j];
            bool is_part =
                other->is_program || (is_sure_program(other) && !is_called_bot(other->path));
            if (!is_part || other->rank != CANDIDATE_BOT || !may_be_made_from(program, other))
                continue;
            if (is_called_bot(program->path))
                other->rank = CANDIDATE_FILE;
            else if (other->language == &c_language)
                program->rank = CANDIDATE_FILE;
        }
    }
}

/* The kernel would only say "No such file or directory", and of the script itself. */
static bool check_script(const char *path, struct error *err)
{
    char line[FIRST_LINE_SIZE];
    contents_peek(path, line, sizeof line);
    if (!text_starts_with(line, "#!"))
        return true;
    line[strcspn(line, "\n")] = '\0';
    if (strchr(line, '\r'))
        return error_set(err, ERROR_INPUT,
                         "its #! line has a Windows line end; save it with Unix (LF) line ends");
    char *interpreter = line + 2 + strspn(line + 2, " \t");
    interpreter[strcspn(interpreter, " \t")] = '\0';
    if (access(interpreter, X_OK) != 0)
        return error_set(err, ERROR_INPUT, "its #! line names %s, which is not installed here",
                         interpreter);
    return true;
}

static enum preparation prepare(const struct submission *submission, const struct candidate *bot,
                                struct entry *entry, struct error *err)
{
    entry->code = contents_path(submission->path, bot->file);
    if (access(entry->code, X_OK) != 0) {
        error_set(err, ERROR_INPUT, "%s may not be run; allow it with chmod +x", submission->shown);
        return PREPARATION_FAILED;
    }
    if (!check_script(entry->code, err)) {
        error_prefix(err, "%s", submission->shown);
        return PREPARATION_FAILED;
    }
    c_warn_of_stale_build(submission, entry);
    entry->folder = path_parent(entry->code);
    entry->speaks_protocol = true;
    string_list_add(&entry->command, entry->code);
    string_list_add(&entry->readable, submission->path);
    return PREPARATION_DONE;
}

const struct language executable_language = {
    .name = "executable",
    .sought = "a program that speaks the protocol",
    .claims = claims,
    .find = find,
    .prepare = prepare,
};
