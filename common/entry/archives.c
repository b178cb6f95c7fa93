#include "common/entry/archives.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/entry_limits.h"
#include "common/entry/unpack_status.h"
#include "common/sandbox/command.h"

#include <sys/stat.h>

enum {
    TAR_MARK_OFFSET = 257,
    BEGINNING_SIZE = 512,
};

enum beginning {
    BEGINS_OTHERWISE,
    BEGINS_COMPRESSED, /* a tar, or any one file */
    BEGINS_AS_ARCHIVE,
};

static size_t ending_length(const char *path, const char *const *endings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_ends_with(path, endings[i]))
            return strlen(endings[i]);
    }
    return 0;
}

size_t archive_ending_length(const char *path)
{
    static const char *const endings[] = {".zip", ".tar.gz", ".tgz", ".tar", ".tar.bz2", ".tar.xz"};
    return ending_length(path, endings, COUNT_OF(endings));
}

/* Documents, libraries and data that are zips inside. */
static bool is_packed_format(const char *path)
{
    static const char *const endings[] = {
        ".jar", ".whl", ".egg",   ".docx", ".xlsx",    ".xlsm", ".pptx", ".odt",   ".ods",
        ".odp", ".npz", ".pages", ".key",  ".numbers", ".pt",   ".pth",  ".keras",
    };
    return ending_length(path, endings, COUNT_OF(endings)) > 0;
}

/* A rar or a 7z cannot be unpacked, but it may hold the bot, and so must not be passed over. */
static enum beginning read_beginning(const char *path)
{
    char bytes[BEGINNING_SIZE] = {0};
    contents_peek(path, bytes, sizeof bytes);
    if (text_starts_with(bytes, "PK\3\4") || text_starts_with(bytes, "Rar!\32\7") ||
        text_starts_with(bytes, "7z\274\257") || text_starts_with(bytes + TAR_MARK_OFFSET, "ustar"))
        return BEGINS_AS_ARCHIVE;
    if (text_starts_with(bytes, "\37\213") || text_starts_with(bytes, "BZh") ||
        text_starts_with(bytes, "\3757zXZ"))
        return BEGINS_COMPRESSED;
    return BEGINS_OTHERWISE;
}

bool archive_is_likely(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || is_packed_format(path))
        return false;
    return archive_ending_length(path) > 0 || read_beginning(path) != BEGINS_OTHERWISE;
}

static bool refuse(struct command_outcome *outcome, struct error *err)
{
    bool is_ours = outcome->status == UNPACK_FAILED || outcome->status == LAUNCH_FAILED_STATUS;
    if (outcome->status == LAUNCH_FAILED_STATUS)
        buffer_append(&outcome->output, outcome->errors.bytes, outcome->errors.length);
    return error_set(err, is_ours ? ERROR_SYSTEM : ERROR_INPUT, "%s",
                     outcome->output.length ? buffer_text(&outcome->output)
                                            : "it could not be unpacked");
}

static enum archive_outcome read_outcome(struct command_outcome *outcome, const char *path,
                                         struct error *err)
{
    if (outcome->status == UNPACK_DONE)
        return ARCHIVE_UNPACKED;
    if (outcome->status == UNPACK_UNKNOWN_FORMAT && archive_ending_length(path) == 0 &&
        read_beginning(path) == BEGINS_COMPRESSED)
        return ARCHIVE_IS_NONE;
    refuse(outcome, err);
    return ARCHIVE_REFUSED;
}

/* In a program of its own: linking libarchive would slow every start of ours. */
static bool run_helper(const struct host *host, const char *path, const char *folder,
                       bool is_download, struct command_outcome *outcome, struct error *err)
{
    char *helper = installation_helper("referee-unpack", err);
    if (!helper)
        return false;
    AUTO(string_list) command = {0};
    /* The sanitizers cannot run within a tool's limits. */
    if (host && !IS_SANITIZED) {
        struct string_list readable = {(char *[]){helper, (char *)path}, 2};
        /* It shows nothing of what it reads, and the archive may be hidden from bots. */
        struct tool tool = {folder, &readable, 2L * ENTRY_MAX_MB << 20, .reads_hidden = true};
        host_begin_tool(host, &tool, &command);
    }
    string_list_adopt(&command, helper);
    string_list_add(&command, path);
    string_list_add(&command, folder);
    if (is_download)
        string_list_add(&command, "--download");
    bool ended = (is_download ? command_run_aloud : command_run)(&command, outcome, err);
    if (!ended && command_was_killed(outcome))
        err->code = ERROR_INPUT;
    return ended;
}

enum archive_outcome archive_unpack(const struct host *host, const char *path, const char *folder,
                                    struct error *err)
{
    AUTO(command_outcome) outcome = {0};
    if (!run_helper(host, path, folder, false, &outcome, err))
        return ARCHIVE_REFUSED;
    return read_outcome(&outcome, path, err);
}

bool archive_unpack_download(const char *path, const char *folder, struct string_list *refusals,
                             struct error *err)
{
    AUTO(command_outcome) outcome = {0};
    bool unpacked = run_helper(NULL, path, folder, true, &outcome, err) &&
                    (outcome.status == UNPACK_DONE || refuse(&outcome, err));
    const char *text = buffer_text(&outcome.output);
    for (const char *end = text + outcome.output.length; unpacked && text < end;) {
        bool is_path = refusals->count % 2 == 0;
        string_list_adopt(refusals, is_path ? path_join(folder, text) : alloc_text(text));
        text += strlen(text) + 1;
    }
    return unpacked;
}
