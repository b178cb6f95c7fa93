/* Any program that speaks the protocol on its standard input and output. */
#include "common/host/intake/language.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/host/intake/contents.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    FIRST_LINE_SIZE = 256,
};

static bool claims(const char *path)
{
    char beginning[FIRST_LINE_SIZE];
    contents_peek(path, beginning, sizeof beginning);
    bool is_library = text_ends_with(path, ".so") || text_ends_with(path, ".o");
    return contents_is_program(beginning) && !is_library;
}

static bool has_tail(const char *file, const char *tail)
{
    size_t spare = strlen(file) - strlen(tail);
    return strlen(file) >= strlen(tail) && strcmp(file + spare, tail) == 0 &&
           (spare == 0 || file[spare - 1] == '/');
}

/* The programs whose path ends in `tail`; all of them for NULL. */
static struct string_list find_programs(const struct submission *submission, const char *tail)
{
    struct string_list programs = {0};
    for (size_t i = 0; i < submission->files->count; i++) {
        const char *file = submission->files->items[i];
        char *path = contents_path(submission->path, file);
        /* In a folder, Python's adapter finds only the files that end in .py. */
        bool is_python = *file ? text_ends_with(file, ".py") : python_language.claims(path);
        if ((!tail || has_tail(file, tail)) && claims(path) && !is_python)
            string_list_add(&programs, file);
        free(path);
    }
    return programs;
}

static struct string_list find_chosen(const struct submission *submission)
{
    return find_programs(submission, submission->select ? submission->select : "bot");
}

bool executable_is_chosen(const struct submission *submission)
{
    struct string_list chosen = find_chosen(submission);
    bool found = chosen.count > 0;
    string_list_free(&chosen);
    return found;
}

static char *choose_program(const struct submission *submission, struct error *err)
{
    struct string_list programs = find_chosen(submission);
    if (programs.count == 0 && !submission->select)
        programs = find_programs(submission, NULL);
    char *path = programs.count == 1 ? contents_path(submission->path, programs.items[0]) : NULL;
    if (programs.count == 0) {
        error_set(err, ERROR_INPUT, "%s holds no program called %s", submission->shown,
                  submission->select);
    } else if (!path) {
        struct buffer list = {0};
        for (size_t i = 0; i < programs.count; i++)
            text_list_add(&list, programs.items[i]);
        error_set(err, ERROR_INPUT, "%s holds several programs; choose one as in %s:%s, from %s",
                  submission->shown, submission->shown, programs.items[0], buffer_text(&list));
        buffer_free(&list);
    }
    string_list_free(&programs);
    return path;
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

static bool prepare(const struct submission *submission, struct entry *entry, struct error *err)
{
    entry->code = choose_program(submission, err);
    if (!entry->code)
        return false;
    if (access(entry->code, X_OK) != 0)
        return error_set(err, ERROR_INPUT, "%s may not be run; allow it with chmod +x",
                         submission->shown);
    if (!check_script(entry->code, err))
        return error_prefix(err, "%s", submission->shown);
    c_warn_of_stale_build(submission, entry);
    entry->folder = path_parent(entry->code);
    entry->speaks_protocol = true;
    string_list_add(&entry->command, entry->code);
    string_list_add(&entry->readable, submission->path);
    return true;
}

const struct language executable_language = {
    .name = "executable",
    .sought = "a program that speaks the protocol",
    .claims = claims,
    .prepare = prepare,
};
