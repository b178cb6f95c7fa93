#include "common/entry/languages/language.h"

#include "common/entry/contents.h"

struct string_list submission_list(const struct submission *submission,
                                   bool (*is_wanted)(const char *path))
{
    struct string_list paths = {0};
    for (size_t i = 0; i < submission->files->count; i++) {
        const char *file = submission->files->items[i];
        AUTO_FREE char *path = contents_path(submission->path, file);
        if (!contents_is_installed(file) && is_wanted(path))
            string_list_add(&paths, path);
    }
    return paths;
}

const char *submission_file_of(const struct submission *submission, const char *path)
{
    const char *rest = path + strlen(submission->path);
    return rest + (*rest == '/');
}
