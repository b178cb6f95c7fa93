#include "common/entry/languages/description.h"

#include "common/base/files.h"
#include "common/sandbox/command.h"
#include "common/sandbox/scratch.h"

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void add_texts(struct string_list *list, const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_is_string(json_array_get(array, i)))
            string_list_add(list, json_string_value(json_array_get(array, i)));
    }
}

static char *copy_unless_empty(const char *text)
{
    return text && *text ? alloc_text(text) : NULL;
}

static void fill_entry(json_t *description, const struct submission *submission,
                       struct entry *entry)
{
    const struct library_rule *rule = submission->libraries;
    entry->interpreter = copy_unless_empty(text_at(description, "interpreter"));
    entry->interpreter_version = copy_unless_empty(text_at(description, "interpreter_version"));
    entry->withheld = copy_unless_empty(text_at(description, "withheld"));
    entry->library_rule = rule ? library_rule_text(rule) : NULL;
    entry->folder = alloc_text(text_at(description, "folder"));
    entry->code = alloc_text(text_at(description, "code"));
    add_texts(&entry->command, json_object_get(description, "command"));
    add_texts(&entry->readable, json_object_get(description, "readable"));
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(description, "environment"), key, value) {
        if (json_is_string(value))
            string_list_adopt(&entry->environment,
                              alloc_printf("%s=%s", key, json_string_value(value)));
    }
    entry->is_staged = true;
    entry->is_course_bot = json_is_true(json_object_get(description, "course_bot"));
    const json_t *speaks = json_object_get(description, "speaks_protocol");
    entry->speaks_protocol = speaks ? json_is_true(speaks) : !entry->is_course_bot;
}

static bool check_answer(const json_t *answer, struct error *err)
{
    const char *fault = text_at(answer, "fault");
    return !text_at(answer, "error") ||
           error_set(err, fault && strcmp(fault, "machine") == 0 ? ERROR_SYSTEM : ERROR_INPUT, "%s",
                     text_at(answer, "error"));
}

/*
 * It parses a stranger's files, so it has a tool's limits and writes nowhere. It must read widely,
 * since its job is also to find where the user's interpreter and libraries are.
 */
static bool run_describer(const struct string_list *describer, struct host *host,
                          struct command_outcome *outcome, struct error *err)
{
    AUTO_FREE char *folder = workspace_new_folder(&host->workspace, "describe", err);
    if (!folder)
        return false;
    struct tool tool = {
        .folder = folder,
        .readable = &(struct string_list){(char *[]){"/"}, 1},
        .file_bytes = (long)SCRATCH_MAX_MB << 20,
        .reads_hidden = true,
        .keeps_surroundings = true,
    };
    AUTO(string_list) command = {0};
    host_begin_tool(host, &tool, &command);
    string_list_add_all(&command, describer);
    bool has_ended = command_run(&command, outcome, err);
    path_remove_tree(folder);
    return has_ended;
}

/* The object that the command prints, if that has `key` or an error; else NULL. */
static json_t *ask(const struct string_list *command, const struct submission *submission,
                   const char *key, struct error *err)
{
    AUTO(command_outcome) outcome = {0};
    json_auto_t *answer = NULL;
    if (run_describer(command, submission->host, &outcome, err)) {
        answer = json_loads(buffer_text(&outcome.output), 0, NULL);
        error_set(err, ERROR_SYSTEM, "%s could not look into %s (exit status %d): %s",
                  command->items[0], submission->shown, outcome.status,
                  buffer_text(&outcome.errors));
    }
    if (command_was_killed(&outcome) || outcome.output.length >= COMMAND_OUTPUT_MAX_BYTES)
        err->code = ERROR_INPUT;
    return json_object_get(answer, key) || text_at(answer, "error") ? json_incref(answer) : NULL;
}

bool description_fetch(const struct string_list *command, const struct submission *submission,
                       struct entry *entry, struct error *err)
{
    json_auto_t *description = ask(command, submission, "command", err);
    bool described = description && check_answer(description, err);
    if (described)
        fill_entry(description, submission, entry);
    return described;
}

static enum candidate_rank rank_of(const json_t *bot)
{
    static const char *const words[] = {
        [CANDIDATE_BOT] = "bot",
        [CANDIDATE_GUESS] = "guess",
        [CANDIDATE_FILE] = "file",
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(text_at(bot, "rank"), words[i]) == 0)
            return (enum candidate_rank)i;
    }
    return CANDIDATE_MEMBER;
}

bool description_read_bots(json_t *answer, const struct submission *submission,
                           struct candidates *found, struct error *err)
{
    size_t index;
    json_t *bot;
    json_array_foreach (json_object_get(answer, "bots"), index, bot) {
        const char *path = text_at(bot, "file");
        if (!path_is_within(path, submission->path))
            continue;
        struct candidate *added = candidates_add(
            found, rank_of(bot), submission_file_of(submission, path), text_at(bot, "member"));
        added->is_program = json_is_true(json_object_get(bot, "program"));
        added->details = json_incref(bot);
    }
    if (!found->reason && text_at(answer, "reason"))
        found->reason = alloc_text(text_at(answer, "reason"));
    return check_answer(answer, err);
}

bool description_fetch_bots(const struct string_list *command, const struct submission *submission,
                            struct candidates *found, struct error *err)
{
    json_auto_t *answer = ask(command, submission, "bots", err);
    return answer && description_read_bots(answer, submission, found, err);
}
