/*
 * C sources, compiled once with the client library into a folder of the workspace.
 *
 * A compiler can fail for lack of headers or of an assembler, which must not count against the
 * entry. So after a failure it is tried on a bot that is known to be right.
 */
#include "common/entry/languages/language.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/languages/c_program.h"
#include "common/entry/languages/compiler.h"
#include "common/sandbox/command.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SAME_TIME_SECONDS = 2, /* files that were copied together */
};

#define INCLUDES_OWN_HEADER "#include *\"[^/\"]*\""
#define MENDING_ADVICE "apt install gcc libc6-dev libjansson-dev, or name a compiler in CC"

struct build {
    char *compiler;
    char *headers;
    char *library;
    char *folder;
    char *program;
};

static bool is_header(const char *path)
{
    return text_ends_with(path, ".h");
}

static char *find_compiler(struct error *err)
{
    const char *named = getenv("CC");
    const char *name = named && *named ? named : "cc";
    char *found = command_find(name);
    if (!found)
        error_set(err, ERROR_SYSTEM,
                  "C bots need a compiler, and there is no program \"%s\" (" MENDING_ADVICE ")",
                  name);
    return found;
}

static bool open_build(struct host *host, struct build *build, struct error *err)
{
    build->compiler = find_compiler(err);
    build->headers = build->compiler ? installation_c_headers(err) : NULL;
    build->library = build->headers ? installation_c_library(err) : NULL;
    build->folder = build->library ? workspace_new_folder(&host->workspace, "built", err) : NULL;
    build->program = build->folder ? path_join(build->folder, "bot") : NULL;
    return build->program != NULL;
}

static void build_free(struct build *build)
{
    free(build->compiler);
    free(build->headers);
    free(build->library);
    free(build->folder);
    free(build->program);
}

static struct string_list tool_paths(const struct build *build)
{
    /* For a compiler outside /usr. Its whole prefix might be a home folder, with rivals in it. */
    static const char *const parts[] = {"bin", "include", "lib", "lib64", "libexec"};
    struct string_list paths = {0};
    AUTO_FREE char *bin = path_parent(build->compiler);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        string_list_adopt(&paths, alloc_printf("%s/../%s", bin, parts[i]));
    string_list_adopt(&paths, path_join(build->headers, "referee"));
    string_list_add(&paths, build->library);
    return paths;
}

static bool compile(const struct submission *submission, const struct build *build,
                    const struct string_list *inputs, struct error *err)
{
    AUTO(string_list) command = {0};
    string_list_add(&command, build->compiler);
    /* Newer compilers refuse these three, and a verdict must not depend on the version. */
    string_list_add_words(
        &command, "-Werror=implicit-function-declaration -Werror=incompatible-pointer-types "
                  "-Werror=int-conversion -std=gnu17 -O2 -g -x c");
    string_list_adopt(&command, alloc_printf("-I%s", build->headers));
    string_list_add_all(&command, inputs);
    string_list_add_words(&command, "-x none -o bot");
    string_list_add(&command, build->library);
    string_list_add_words(&command, BOT_LINK_FLAGS);

    AUTO(string_list) readable = tool_paths(build);
    return compiler_run(submission, &(struct compilation){&command, &readable, build->folder}, err);
}

static bool check_compiler(const struct submission *submission, const struct build *build,
                           struct error *err)
{
    static const char text[] = "#include <referee/client.h>\n#include <stdio.h>\n"
                               "int main(void) { return referee_run(NULL); }\n";
    struct submission trial = *submission;
    trial.shown = "even a correct bot";
    AUTO(string_list) inputs = {0};
    string_list_adopt(&inputs, path_join(build->folder, "trial.c"));
    struct error failure;
    if (file_write(inputs.items[0], text, sizeof text - 1, &failure) &&
        compile(&trial, build, &inputs, &failure))
        return true;
    *err = failure;
    err->code = ERROR_SYSTEM;
    return error_prefix(err, "%s lacks something (" MENDING_ADVICE ")", build->compiler);
}

static enum preparation blame(const struct submission *submission, const struct build *build,
                              struct error *err)
{
    if (!check_compiler(submission, build, err))
        return PREPARATION_FAILED;
    /* The compiler works, but on this entry it was stopped before it could judge. */
    if (err->code != ERROR_INPUT || err->attached_length == 0) {
        err->code = ERROR_INPUT;
        return PREPARATION_FAILED;
    }
    if (!path_is_folder(submission->path) && contents_match(submission->path, INCLUDES_OWN_HEADER))
        error_prefix(err, "a file is compiled alone, so give the folder of a bot that has several");
    return PREPARATION_BROKEN;
}

static void add_header_folders(const struct submission *submission, struct string_list *inputs)
{
    AUTO(string_list) headers = submission_list(submission, is_header);
    for (size_t i = 0; i < headers.count; i++) {
        AUTO_FREE char *folder = path_parent(headers.items[i]);
        if (!string_list_has(inputs, folder)) {
            /* Not -I, by which the bot's "time.h" would hide the system's <time.h>. */
            string_list_add(inputs, "-iquote");
            string_list_add(inputs, folder);
            string_list_add(inputs, "-idirafter");
            string_list_add(inputs, folder);
        }
    }
}

/*
 * Helper code that does not compile or link must not cost the bot its marks, so other sets of files
 * are tried after a failure. The messages are those of the first.
 */
static bool compile_program(const struct submission *submission, const struct build *build,
                            const char *program, struct entry *entry, struct error *err)
{
    bool compiled = false;
    size_t first_count = 0;
    for (int extent = 0; extent < C_EXTENT_COUNT && !compiled; extent++) {
        AUTO(string_list) sources = c_program_sources(submission, program, extent);
        AUTO(string_list) inputs = {0};
        add_header_folders(submission, &inputs);
        if (extent == C_WITH_FOLDER)
            string_list_add(&inputs, "-Wl,--allow-multiple-definition");
        string_list_add_all(&inputs, &sources);
        struct error later;
        if (extent == 0) {
            first_count = sources.count;
            compiled = compile(submission, build, &inputs, err);
        } else if (sources.count != first_count && err->attached_length > 0) {
            compiled = compile(submission, build, &inputs, &later);
        }
        entry->speaks_protocol = !c_uses_library(&sources);
    }
    return compiled;
}

/* The deepest folder that holds every file: the same for a folder, its copy and its archive. */
static char *find_home(const struct submission *submission)
{
    const struct string_list *files = submission->files;
    AUTO_FREE char *first = contents_path(submission->path, files->items[0]);
    char *home = path_parent(first);
    for (size_t i = 1; i < files->count; i++) {
        AUTO_FREE char *path = contents_path(submission->path, files->items[i]);
        while (!path_is_within(path, home)) {
            char *parent = path_parent(home);
            free(home);
            home = parent;
        }
    }
    return home;
}

static bool fill_entry(const struct submission *submission, const struct build *build,
                       struct entry *entry, struct error *err)
{
    if (access(build->program, X_OK) != 0)
        return error_set(err, ERROR_SYSTEM,
                         "programs cannot run from %s; set TMPDIR to a folder where they can",
                         build->folder);
    entry->code = alloc_text(submission->path);
    /* What lies beside a lone file is not part of it. */
    entry->folder =
        path_is_folder(submission->path) ? find_home(submission) : alloc_text(build->folder);
    string_list_add(&entry->command, build->program);
    string_list_add(&entry->readable, build->program);
    return true;
}

static enum preparation prepare(const struct submission *submission, const struct candidate *bot,
                                struct entry *entry, struct error *err)
{
    AUTO_FREE char *program = contents_path(submission->path, bot->file);
    AUTO(build) build = {0};
    if (!open_build(submission->host, &build, err))
        return PREPARATION_FAILED;
    if (!compile_program(submission, &build, program, entry, err))
        return blame(submission, &build, err);
    return fill_entry(submission, &build, entry, err) ? PREPARATION_DONE : PREPARATION_FAILED;
}

static time_t changed_at(const char *folder, const char *file)
{
    AUTO_FREE char *path = path_join(folder, file);
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

void c_warn_of_stale_build(const struct submission *submission, const struct entry *entry)
{
    AUTO(string_list) files = {0};
    struct error ignored;
    if (submission->is_archive || !path_is_folder(entry->source) ||
        !contents_list(entry->source, &files, &ignored))
        return;
    /* The times are the originals': a frozen copy, which lies one folder deeper, has none. */
    const char *program = entry->code + strlen(submission->path) + 1;
    if (submission->is_frozen)
        program = strchr(program, '/') + 1;
    char beginning[sizeof "#!"];
    contents_peek(entry->code, beginning, sizeof beginning);
    time_t built_at = changed_at(entry->source, program);
    for (size_t i = 0; i < files.count && strcmp(beginning, "#!") != 0; i++) {
        const char *file = files.items[i];
        if ((c_is_source(file) || is_header(file)) &&
            changed_at(entry->source, file) > built_at + SAME_TIME_SECONDS) {
            error_warn("in %s the program %s will play, but it is older than %s; build it again, "
                       "or delete it to have the sources compiled",
                       submission->shown, program, file);
            break;
        }
    }
}

const struct language c_language = {
    .name = "c",
    .sought = "a .c file",
    .claims = c_is_source,
    .find = c_find_programs,
    .prepare = prepare,
};
