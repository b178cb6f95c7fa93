/* Java bots. The adapter's intake compiles the entry and lists the classes that could play. */
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/languages/compiler.h"
#include "common/entry/languages/description.h"
#include "common/entry/languages/java_kit.h"
#include "common/entry/languages/java_options.h"

#include <stdlib.h>

static bool claims(const char *path)
{
    return text_ends_with(path, ".java") || text_ends_with(path, ".jar");
}

static bool may_be_bot(const char *path)
{
    return text_ends_with(path, ".jar") ||
           contents_match(path, "(Cachex|Goats|Chutes|Json)Strategy");
}

/* Steps into a folder's only item, if that is a folder. */
static bool unwrap(char **folder)
{
    AUTO(string_list) names = {0};
    struct error ignored;
    bool is_alone = folder_list(*folder, &names, &ignored) && names.count == 1;
    char *inner = is_alone ? path_join(*folder, names.items[0]) : NULL;
    bool is_wrapped = inner && path_is_folder(inner);
    free(is_wrapped ? *folder : inner);
    if (is_wrapped)
        *folder = inner;
    return is_wrapped;
}

/* The folder that the author ran it from, so that its relative paths lead where they did. */
static char *working_folder(const struct submission *submission)
{
    if (!path_is_folder(submission->path))
        return path_parent(submission->path);
    char *folder = alloc_text(submission->path);
    if (submission->is_frozen && unwrap(&folder) && submission->is_archive) {
        /* An archive usually holds the project's folder, but `src` is part of a project. */
        AUTO_FREE char *sources = path_join(folder, "src");
        if (!path_exists(sources))
            unwrap(&folder);
    }
    return folder;
}

/* In a file, since an entry's paths may be more than a command line holds. */
static bool write_file_list(const struct submission *submission, const char *folder,
                            struct error *err)
{
    AUTO(buffer) list = {0};
    for (size_t i = 0; i < submission->files->count; i++) {
        AUTO_FREE char *file = contents_path(submission->path, submission->files->items[i]);
        if (claims(file))
            buffer_append(&list, file, strlen(file) + 1);
    }
    AUTO_FREE char *path = path_join(folder, "files");
    bool written = file_write(path, buffer_text(&list), list.length, err);
    if (!written)
        err->code = ERROR_SYSTEM;
    return written;
}

static bool run_intake(const struct java_kit *kit, const struct submission *submission,
                       const char *folder, struct error *err)
{
    /* The user's options, such as a debugger that waits, are meant for the bot. */
    AUTO(string_list) command = {0};
    string_list_add_words(&command, "/usr/bin/env -uJAVA_TOOL_OPTIONS -uJDK_JAVA_OPTIONS "
                                    "-u_JAVA_OPTIONS -uCLASSPATH LC_ALL=C.UTF-8");
    string_list_adopt(&command, path_join(kit->home, "bin/java"));
    string_list_add_words(
        &command, "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx1g -Xss16m");
    string_list_add(&command, "-cp");
    string_list_add(&command, kit->adapter);
    string_list_add(&command, "referee.adapter.intake.Main");
    string_list_add(&command, game_family(submission->game));
    string_list_add(&command, submission->path);
    string_list_add(&command, submission->shown);
    string_list_adopt(&command, working_folder(submission));
    bool ran =
        compiler_run(submission, &(struct compilation){&command, &kit->readable, folder}, err);
    /* An entry can get the intake stopped before it says anything, but cannot make it fail. */
    if (ran || (err->code == ERROR_INPUT && err->attached_length == 0))
        return ran;
    err->code = ERROR_SYSTEM;
    return error_prefix(err, "%s failed, which must be " JAVA_NEEDED, kit->home);
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void fill_entry(const struct java_kit *kit, const struct submission *submission,
                       const json_t *outcome, struct entry *entry)
{
    entry->code = alloc_text(submission->path);
    entry->folder = working_folder(submission);
    entry->is_staged = true;
    entry->starts_helpers = true;
    entry->speaks_protocol = json_is_true(json_object_get(outcome, "speaks_protocol"));
    entry->add_match_options = java_options_add;
    string_list_add(&entry->environment, "LC_ALL=C.UTF-8");
    string_list_add_all(&entry->readable, &kit->readable);
    string_list_add(&entry->readable, submission->path);
    string_list_add(&entry->readable, text_at(outcome, "classes"));

    string_list_adopt(&entry->command, path_join(kit->home, "bin/java"));
    string_list_add(&entry->command, "-jar");
    string_list_add(&entry->command, kit->adapter);
    string_list_add(&entry->command,
                    entry->speaks_protocol ? "program" : game_family(submission->game));
    string_list_add(&entry->command, text_at(outcome, "class"));
    const json_t *class_path = json_object_get(outcome, "class_path");
    for (size_t i = 0; i < json_array_size(class_path); i++)
        string_list_add(&entry->command, json_string_value(json_array_get(class_path, i)));
}

static bool read_outcome(const struct submission *submission, const char *folder,
                         struct candidates *found, struct error *err)
{
    AUTO_FREE char *path = path_join(folder, "outcome.json");
    json_auto_t *outcome = json_load_file(path, 0, NULL);
    return outcome ? description_read_bots(outcome, submission, found, err)
                   : error_set(err, ERROR_SYSTEM, "cannot read %s", path);
}

static bool find(const struct submission *submission, struct candidates *found, struct error *err)
{
    AUTO(java_kit) kit = {0};
    AUTO_FREE char *folder = java_kit_open(&kit, err)
                                 ? workspace_new_folder(&submission->host->workspace, "java", err)
                                 : NULL;
    return folder && write_file_list(submission, folder, err) &&
           run_intake(&kit, submission, folder, err) &&
           read_outcome(submission, folder, found, err);
}

static enum preparation prepare(const struct submission *submission, const struct candidate *bot,
                                struct entry *entry, struct error *err)
{
    if (text_at(bot->details, "error")) {
        error_set(err, ERROR_INPUT, "%s", text_at(bot->details, "error"));
        if (text_at(bot->details, "listing"))
            error_attach(err, text_at(bot->details, "listing"));
        return PREPARATION_BROKEN;
    }
    AUTO(java_kit) kit = {0};
    bool is_open = java_kit_open(&kit, err);
    if (is_open)
        fill_entry(&kit, submission, bot->details, entry);
    return is_open ? PREPARATION_DONE : PREPARATION_FAILED;
}

const struct language java_language = {
    .name = "java",
    .sought = "a .java file or a .jar",
    .claims = claims,
    .may_be_bot = may_be_bot,
    .find = find,
    .prepare = prepare,
};
