#include "common/host/intake/archives.h"

#include "common/base/text.h"
#include "common/host/command.h"
#include "common/host/installation.h"

size_t archive_ending_length(const char *path)
{
    static const char *const endings[] = {".zip", ".tar.gz", ".tgz", ".tar", ".tar.bz2", ".tar.xz"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_with(path, endings[i]))
            return strlen(endings[i]);
    }
    return 0;
}

/* In a program of its own: linking libarchive would slow every start of ours. */
bool archive_unpack(const char *path, const char *folder, struct error *err)
{
    char *helper = installation_helper("referee-unpack", err);
    if (!helper)
        return false;
    struct string_list command = {0};
    string_list_adopt(&command, helper);
    string_list_add(&command, path);
    string_list_add(&command, folder);

    struct command_outcome outcome;
    bool unpacked = command_run(&command, &outcome, err);
    if (unpacked && outcome.status != 0)
        unpacked = error_set(err, outcome.status == 1 ? ERROR_SYSTEM : ERROR_INPUT, "%s",
                             outcome.output.length ? buffer_text(&outcome.output)
                                                   : "it could not be unpacked");
    command_outcome_free(&outcome);
    string_list_free(&command);
    return unpacked;
}
