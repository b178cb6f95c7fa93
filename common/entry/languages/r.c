/* R bots. The adapter's describe.R lists the bots and finds the real interpreter. */
#include "common/entry/languages/language.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/languages/description.h"
#include "common/entry/selection.h"
#include "common/sandbox/command.h"

enum {
    MOST_SOURCES = 500,
};

/* The course's students hand in .txt files, which otherwise are notes or data. */
static bool claims(const char *path)
{
    static const char definition[] =
        "^[ \t]*[[:alpha:].][[:alnum:]._]*[ \t]*(<-|=)[[:space:]]*function[ \t]*\\(";
    char beginning[sizeof "{\\rtf"];
    if (!text_ends_with(path, ".txt"))
        return text_ends_with(path, ".r");
    contents_peek(path, beginning, sizeof beginning);
    return strcmp(beginning, "{\\rtf") == 0 || contents_match(path, definition) ||
           contents_match(path, "^[Pp]layer[[:alnum:]._]* *<-");
}

static bool may_be_bot(const char *path)
{
    return contents_match(path, "choose_action|[Pp]layer[[:alnum:]._]* *(<-|=)|cp *, *dice");
}

static void add_setting(struct string_list *command, const char *key, const char *value)
{
    if (value)
        string_list_adopt(command, alloc_printf("%s=%s", key, value));
}

static bool check_interpreter(const char *rscript, struct error *err)
{
    AUTO_FREE char *found = command_find(rscript);
    return found || error_set(err, ERROR_SYSTEM,
                              "R bots need R: install it (apt install r-base-core), so that "
                              "Rscript is on the PATH");
}

static bool begin_command(const struct submission *submission, struct string_list *command,
                          struct error *err)
{
    const char *named = submission->host->config.rscript;
    const char *rscript = named ? named : "Rscript";
    AUTO_FREE char *home = check_interpreter(rscript, err) ? installation_data("r", err) : NULL;
    if (!home)
        return false;
    string_list_add(command, rscript);
    string_list_add(command, "--vanilla");
    string_list_add(command, "--default-packages=NULL");
    string_list_adopt(command, path_join(home, "describe.R"));
    add_setting(command, "home", home);
    add_setting(command, "game", submission->game->name);
    add_setting(command, "path", submission->path);
    add_setting(command, "shown", submission->shown);
    return true;
}

static bool find(const struct submission *submission, struct candidates *found, struct error *err)
{
    AUTO(string_list) sources = submission_list(submission, claims);
    AUTO(string_list) command = {0};
    bool listed = sources.count <= MOST_SOURCES ||
                  error_set(err, ERROR_INPUT, "%s has over %d R files; name the bot's own folder",
                            submission->shown, MOST_SOURCES);
    listed = listed && begin_command(submission, &command, err);
    if (submission->select)
        add_setting(&command, "member", selection_member(submission->select));
    for (size_t i = 0; i < sources.count; i++)
        add_setting(&command, "file", sources.items[i]);
    return listed && description_fetch_bots(&command, submission, found, err);
}

static enum preparation prepare(const struct submission *submission, const struct candidate *bot,
                                struct entry *entry, struct error *err)
{
    AUTO(string_list) command = {0};
    if (!begin_command(submission, &command, err))
        return PREPARATION_FAILED;
    AUTO_FREE char *path = contents_path(submission->path, bot->file);
    add_setting(&command, "bot", path);
    add_setting(&command, "member", bot->member);
    add_setting(&command, "globals", submission->host->config.allow_globals ? "allowed" : "judged");
    AUTO_FREE char *rule = submission->libraries ? library_rule_text(submission->libraries) : NULL;
    add_setting(&command, "libraries", rule);
    bool described = description_fetch(&command, submission, entry, err);
    return described ? PREPARATION_DONE : PREPARATION_FAILED;
}

const struct language r_language = {
    .name = "r",
    .sought = "an .R file",
    .claims = claims,
    .may_be_bot = may_be_bot,
    .find = find,
    .prepare = prepare,
};
