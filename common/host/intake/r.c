/* R bots. The adapter's describe.R finds the bot's function and the real interpreter. */
#include "common/host/intake/language.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/host/command.h"
#include "common/host/installation.h"
#include "common/host/intake/contents.h"
#include "common/host/intake/description.h"

#include <regex.h>
#include <stdlib.h>

enum {
    TEXT_SOURCE_MAX_BYTES = 4 << 20,
};

static bool claims(const char *path)
{
    return text_ends_with(path, ".r");
}

static bool defines_function(const char *path)
{
    static const char definition[] =
        "^[ \t]*[[:alpha:].][[:alnum:]._]*[ \t]*(<-|=)[[:space:]]*function[ \t]*\\(";
    struct error ignored;
    regex_t pattern;
    char *text = file_read_text(path, TEXT_SOURCE_MAX_BYTES, &ignored);
    bool defines = false;
    if (text && regcomp(&pattern, definition, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) == 0) {
        defines = regexec(&pattern, text, 0, NULL, 0) == 0;
        regfree(&pattern);
    }
    free(text);
    return defines;
}

static struct string_list find_sources(const struct submission *submission)
{
    struct string_list sources = {0};
    for (size_t i = 0; i < submission->files->count; i++) {
        const char *file = submission->files->items[i];
        char *path = contents_path(submission->path, file);
        bool is_whole_entry = *file == '\0';
        if (claims(path) ||
            (text_ends_with(path, ".txt") && (is_whole_entry || defines_function(path))))
            string_list_add(&sources, path);
        free(path);
    }
    return sources;
}

bool r_has_source(const struct submission *submission)
{
    struct string_list sources = find_sources(submission);
    bool found = sources.count > 0;
    string_list_free(&sources);
    return found;
}

static void add_setting(struct string_list *command, const char *key, const char *value)
{
    if (value)
        string_list_adopt(command, alloc_printf("%s=%s", key, value));
}

static void add_request(struct string_list *command, const struct submission *submission)
{
    add_setting(command, "game", submission->game->name);
    add_setting(command, "path", submission->path);
    add_setting(command, "shown", submission->shown);
    add_setting(command, "select", submission->select);
    add_setting(command, "globals", submission->host->config.allow_globals ? "allowed" : "judged");
    struct string_list sources = find_sources(submission);
    for (size_t i = 0; i < sources.count; i++)
        add_setting(command, "file", sources.items[i]);
    string_list_free(&sources);
}

static bool check_interpreter(struct error *err)
{
    char *found = command_find("Rscript");
    bool is_installed = found != NULL;
    free(found);
    return is_installed || error_set(err, ERROR_SYSTEM,
                                     "R bots need R: install it (apt install r-base-core), so that "
                                     "Rscript is on the PATH");
}

static bool prepare(const struct submission *submission, struct entry *entry, struct error *err)
{
    char *home = check_interpreter(err) ? installation_data("r", err) : NULL;
    if (!home)
        return false;
    struct string_list command = {0};
    string_list_add(&command, "Rscript");
    string_list_add(&command, "--vanilla");
    string_list_add(&command, "--default-packages=NULL");
    string_list_adopt(&command, path_join(home, "describe.R"));
    add_setting(&command, "home", home);
    add_request(&command, submission);
    bool described = description_fetch(&command, submission, entry, err);
    string_list_free(&command);
    free(home);
    return described;
}

const struct language r_language = {
    .name = "r",
    .sought = "an .R file",
    .claims = claims,
    .prepare = prepare,
};
