/* Python bots. The adapter's describe.py lists the bots and finds the real interpreter. */
#include "common/entry/languages/language.h"

#include "common/base/installation.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/languages/description.h"
#include "common/entry/selection.h"
#include "common/sandbox/command.h"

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

static bool may_be_bot(const char *path)
{
    return contents_match(path, "Player|Bot|ready");
}

static bool check_interpreter(const char *python, struct error *err)
{
    AUTO_FREE char *found = command_find(python);
    if (found)
        return true;
    if (strcmp(python, "python3") != 0)
        return error_set(err, ERROR_INPUT,
                         "--python: there is no program %s; give a Python 3's path", python);
    return error_set(err, ERROR_SYSTEM,
                     "Python bots need python3: install it (apt install python3), or name one "
                     "with --python PATH");
}

static bool begin_command(const struct submission *submission, const char *target_flag,
                          struct string_list *command, struct error *err)
{
    const char *named = submission->host->config.python;
    const char *python = named ? named : "python3";
    char *script =
        check_interpreter(python, err) ? installation_data("python/describe.py", err) : NULL;
    if (!script)
        return false;
    string_list_add(command, python);
    string_list_add(command, "-Xutf8"); /* for the entry's names, whatever the shell's locale */
    string_list_adopt(command, script);
    if (submission->game)
        string_list_adopt(command, alloc_printf("--game=%s", submission->game->name));
    if (submission->game && submission->game->folder)
        string_list_adopt(command, alloc_printf("--game-folder=%s", submission->game->folder));
    string_list_adopt(command, alloc_printf("%s=%s", target_flag, submission->path));
    string_list_adopt(command, alloc_printf("--shown=%s", submission->shown));
    if (submission->libraries) {
        AUTO_FREE char *rule = library_rule_text(submission->libraries);
        string_list_adopt(command, alloc_printf("--libraries=%s", rule));
    }
    const struct host_config *config = &submission->host->config;
    if (submission->is_frozen || !(config->opens_folders || config->no_sandbox))
        string_list_add(command, "--sealed");
    return true;
}

static bool find(const struct submission *submission, struct candidates *found, struct error *err)
{
    AUTO(string_list) command = {0};
    if (!begin_command(submission, "--path", &command, err))
        return false;
    string_list_add(&command, "--list");
    if (submission->select)
        string_list_adopt(&command,
                          alloc_printf("--class=%s", selection_member(submission->select)));
    return description_fetch_bots(&command, submission, found, err);
}

static enum preparation prepare(const struct submission *submission, const struct candidate *bot,
                                struct entry *entry, struct error *err)
{
    AUTO(string_list) command = {0};
    if (!begin_command(submission, "--path", &command, err))
        return PREPARATION_FAILED;
    string_list_adopt(&command, alloc_printf("--file=%s", bot->file));
    string_list_adopt(&command, alloc_printf("--class=%s", bot->member));
    bool described = description_fetch(&command, submission, entry, err);
    return described ? PREPARATION_DONE : PREPARATION_FAILED;
}

bool python_prepare_module(const struct submission *submission, struct entry *entry,
                           struct error *err)
{
    entry->language = python_language.name;
    AUTO(string_list) command = {0};
    if (!begin_command(submission, "--module", &command, err))
        return false;
    if (submission->select)
        string_list_adopt(&command, alloc_printf("--class=%s", submission->select));
    return description_fetch(&command, submission, entry, err);
}

bool python_prepare_rules(const struct submission *submission, struct entry *entry,
                          struct error *err)
{
    AUTO(string_list) command = {0};
    return begin_command(submission, "--rules", &command, err) &&
           description_fetch(&command, submission, entry, err);
}

const struct language python_language = {
    .name = "python",
    .sought = "a .py file",
    .claims = claims,
    .may_be_bot = may_be_bot,
    .find = find,
    .prepare = prepare,
};
