/* The part of download.h that finds one entry of a download again. */
#include "referee/course/download.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/bot_word.h"
#include "referee/course/download_contest.h"

#include <stdlib.h>

/* The length of the longest part of it, up to a `mark` or its end, that is a path; or 0. */
static size_t path_length(const char *bot, char mark)
{
    char *path = alloc_text(bot);
    for (char *end; !path_exists(path) && (end = strrchr(path, mark));)
        *end = '\0';
    size_t length = path_exists(path) ? strlen(path) : 0;
    free(path);
    return length;
}

bool download_is_in_word(const char *word)
{
    const char *bot = word + bot_word_name_length(word);
    return path_length(bot, ':') == 0 && path_length(bot, DOWNLOAD_KEY_MARK) > 0;
}

static void add_copy(const struct upload *found, const char *word, const char *choice,
                     struct uploads *uploads)
{
    size_t length = bot_word_name_length(word);
    /* Without a name of its own, a contest's submission stands for its team. */
    bool is_teams = found->is_from_contest && length == 0;
    AUTO_FREE char *name = length                    ? alloc_text_part(word, length - 1)
                           : found->tag && !is_teams ? name_with_tag(found->name, found->tag)
                                                     : alloc_text(found->name);
    struct upload *copy = uploads_add(uploads, name);
    copy->is_named = !is_teams;
    copy->is_picked = is_teams;
    copy->team = is_teams ? alloc_text(found->team) : NULL;
    copy->tag = is_teams ? alloc_text(found->tag) : NULL;
    copy->place = alloc_text(found->place);
    const char *bot = *choice ? choice + 1 : found->choice;
    copy->choice = bot ? alloc_text(bot) : NULL;
    copy->how_chosen = *choice ? NULL : found->how_chosen;
    copy->problem = found->problem ? alloc_text(found->problem) : NULL;
    copy->submitted = found->submitted;
    copy->is_from_contest = found->is_from_contest;
    copy->is_late = found->is_late;
    string_list_add_all(&copy->paths, &found->paths);
    string_list_add_all(&copy->names, &found->names);
    for (size_t i = 0; i < found->student_count; i++) {
        const struct student *student = &found->students[i];
        upload_add_student(copy, student->name, student->id, student->email);
    }
}

bool download_add_word(struct download_cache *cache, const char *word, struct uploads *uploads,
                       struct error *err)
{
    const char *bot = word + bot_word_name_length(word);
    const char *key = bot + path_length(bot, DOWNLOAD_KEY_MARK);
    char *given = alloc_text_part(bot, (size_t)(key - bot));
    char *path = path_destination(given);
    char *wanted = alloc_printf("%s%s", path, key);
    int64_t submission = contest_file_is_likely(path) ? strtoll(key + 1, NULL, 10) : 0;
    bool is_read = submission
                       ? contest_file_read(path, submission, cache->workspace, &cache->uploads, err)
                       : string_list_has(&cache->paths, path) ||
                             download_read(given, &(struct string_list){0}, cache->workspace,
                                           &cache->uploads, err);
    string_list_adopt(&cache->paths, path);
    size_t earlier = uploads->count;
    for (size_t i = 0; is_read && uploads->count == earlier && i < cache->uploads.count; i++) {
        const struct upload *upload = cache->uploads.items[i];
        if (text_starts_with(wanted, upload->place) && strchr(":", wanted[strlen(upload->place)]))
            add_copy(upload, word, wanted + strlen(upload->place), uploads);
    }
    if (is_read && uploads->count == earlier)
        error_set(err, ERROR_INPUT, "%s holds nothing of %.*s", given, (int)strcspn(key + 1, ":"),
                  key + 1);
    free(wanted);
    free(given);
    return uploads->count > earlier;
}

void download_cache_free(struct download_cache *cache)
{
    string_list_free(&cache->paths);
    uploads_free(&cache->uploads);
}

bool download_take_out(struct string_list *bots, struct workspace *workspace, struct error *err)
{
    struct download_cache cache = {.workspace = workspace};
    bool is_taken = true;
    for (size_t i = 0; is_taken && i < bots->count; i++) {
        if (!download_is_in_word(bots->items[i]))
            continue;
        struct uploads found = {0};
        char *path = download_add_word(&cache, bots->items[i], &found, err)
                         ? upload_assemble(found.items[0], workspace, err)
                         : NULL;
        is_taken = path != NULL;
        if (is_taken) {
            const char *choice = found.items[0]->choice;
            free(bots->items[i]);
            bots->items[i] = alloc_printf("%s%s%s", path, choice ? ":" : "", choice ? choice : "");
        }
        free(path);
        uploads_free(&found);
    }
    download_cache_free(&cache);
    return is_taken;
}
