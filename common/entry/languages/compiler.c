#include "common/entry/languages/compiler.h"

#include "common/base/files.h"
#include "common/entry/entry_limits.h"
#include "common/sandbox/command.h"

/* The driver outlives the passes that it starts, and reports their end as any other error. */
static bool tells_of_the_machine(const char *messages)
{
    static const char *const signs[] = {
        "No space left on device",   "Disk quota exceeded",    "Input/output error",
        "signal terminated program", "terminated with signal", "unable to execute command",
        "out of memory allocating",  "memory exhausted",       "Resource temporarily unavailable",
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(messages, signs[i]))
            return true;
    }
    return false;
}

/* Paths are shown from the entry, since a frozen copy's own path means nothing to its author. */
static bool refuse(const struct submission *submission, struct command_outcome *outcome,
                   struct error *err)
{
    buffer_append(&outcome->errors, outcome->output.bytes, outcome->output.length);
    const char *text = buffer_text(&outcome->errors);
    if (outcome->status == LAUNCH_FAILED_STATUS || tells_of_the_machine(text))
        return error_set(err, ERROR_SYSTEM, "cannot compile %s: %s", submission->shown, text);

    AUTO_FREE char *folder = path_is_folder(submission->path) ? alloc_text(submission->path)
                                                              : path_parent(submission->path);
    AUTO_FREE char *prefix = path_join(folder, "");
    AUTO(buffer) messages = {0};
    for (const char *found; (found = strstr(text, prefix)); text = found + strlen(prefix))
        buffer_append(&messages, text, (size_t)(found - text));
    buffer_append_text(&messages, text);
    while (messages.length > 0 && messages.bytes[messages.length - 1] == '\n')
        messages.length--;
    error_set(err, ERROR_INPUT, "%s does not compile", submission->shown);
    error_attach(err, buffer_text(&messages));
    return false;
}

bool compiler_run(const struct submission *submission, const struct compilation *compilation,
                  struct error *err)
{
    AUTO(string_list) readable = {0};
    string_list_add(&readable, submission->path);
    string_list_add_all(&readable, compilation->readable);
    AUTO(string_list) command = {0};
    struct tool tool = {compilation->folder, &readable, .file_bytes = (long)ENTRY_MAX_MB << 20};
    host_begin_tool(submission->host, &tool, &command);
    string_list_add_all(&command, compilation->command);

    AUTO(command_outcome) outcome = {0};
    bool compiled = command_run(&command, &outcome, err) &&
                    (outcome.status == 0 || refuse(submission, &outcome, err));
    if (!compiled && command_was_killed(&outcome))
        error_set(err, ERROR_INPUT, "the compiler crashed on %s, or did not finish",
                  submission->shown);
    return compiled;
}
