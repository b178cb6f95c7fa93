/* Python bots. The adapter's describe.py finds the bot and the real interpreter. */
#include "common/host/intake/language.h"

#include "common/base/text.h"
#include "common/host/command.h"
#include "common/host/installation.h"
#include "common/host/intake/contents.h"
#include "common/host/intake/description.h"

#include <stdlib.h>

static bool claims(const char *path)
{
    if (text_ends_with(path, ".py"))
        return true;
    char line[128];
    contents_peek(path, line, sizeof line);
    line[strcspn(line, "\n")] = '\0';
    return text_starts_with(line, "#!") && strstr(line, "python");
}

static bool check_interpreter(const char *python, struct error *err)
{
    char *found = command_find(python);
    free(found);
    if (found)
        return true;
    if (strcmp(python, "python3") != 0)
        return error_set(err, ERROR_INPUT,
                         "--python: there is no program %s; give a Python 3's path", python);
    return error_set(err, ERROR_SYSTEM,
                     "Python bots need python3: install it (apt install python3), or name one "
                     "with --python PATH");
}

static bool describe(const struct submission *submission, const char *target_flag,
                     struct entry *entry, struct error *err)
{
    const char *python = submission->host->config.python;
    char *script =
        check_interpreter(python, err) ? installation_data("python/describe.py", err) : NULL;
    if (!script)
        return false;
    struct string_list command = {0};
    string_list_add(&command, python);
    string_list_adopt(&command, script);
    string_list_adopt(&command, alloc_printf("--game=%s", submission->game->name));
    string_list_adopt(&command, alloc_printf("%s=%s", target_flag, submission->path));
    string_list_adopt(&command, alloc_printf("--shown=%s", submission->shown));
    if (submission->select)
        string_list_adopt(&command, alloc_printf("--select=%s", submission->select));
    if (submission->is_frozen)
        string_list_add(&command, "--sealed");
    bool described = description_fetch(&command, submission, entry, err);
    string_list_free(&command);
    return described;
}

static bool prepare(const struct submission *submission, struct entry *entry, struct error *err)
{
    return describe(submission, "--path", entry, err);
}

bool python_prepare_module(const struct submission *submission, struct entry *entry,
                           struct error *err)
{
    entry->language = python_language.name;
    return describe(submission, "--module", entry, err);
}

const struct language python_language = {
    .name = "python",
    .sought = "a .py file",
    .claims = claims,
    .prepare = prepare,
};
