#include "referee/tournament/entrants.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/bot_word.h"
#include "common/entry/contents.h"
#include "common/entry/house.h"
#include "referee/course/class_list.h"

#include <stdlib.h>

enum {
    MOST_ENTRIES = 4096,
};

const struct cli_option entrants_options[] = {
    {.name = "entries",
     .value_name = "DIR",
     .help = "each archive, folder or file in it is an entry; may be repeated",
     .parse = cli_texts,
     .offset = offsetof(struct entrants_config, folders)},
    {.name = "class-list",
     .value_name = "CSV",
     .help = "for entries by their file name (column `file`): the student (`name`), the bot inside "
             "(`package`), and `exclude`",
     .parse = cli_text,
     .offset = offsetof(struct entrants_config, class_list)},
    {0},
};

struct loading {
    struct entrants *entrants;
    const struct entrants_request *request;
    struct class_list class_list;
    unsigned ambiguous_count;
};

static char *locate(const struct bot_word *word)
{
    if (word->kind == BOT_WORD_HOUSE) {
        bool has_prefix = text_starts_with(word->bot, HOUSE_PREFIX);
        return alloc_printf("%s%s", has_prefix ? "" : HOUSE_PREFIX, word->bot);
    }
    char *path = realpath(word->target, NULL);
    char *bot = alloc_printf("%s%s%s", path ? path : word->target, word->select ? ":" : "",
                             word->select ? word->select : "");
    free(path);
    return bot;
}

static struct entrant *append(struct entrants *entrants)
{
    entrants->items = alloc_resize(entrants->items, entrants->count + 1, sizeof(struct entrant));
    struct entrant *entrant = &entrants->items[entrants->count];
    *entrant = (struct entrant){.position = entrants->count++};
    text_copy(entrant->hash, sizeof entrant->hash, ENTRANT_UNLOADABLE);
    return entrant;
}

static char *name_after_file(const char *path)
{
    char *resolved = realpath(path, NULL);
    bool is_dots = strspn(path, "./") == strlen(path);
    char *stem = entry_stem(is_dots && resolved ? resolved : path);
    char *name = name_from_text(stem);
    free(stem);
    free(resolved);
    return name;
}

/* Only names it: all names are checked before the slow work of loading begins. */
static bool enlist(struct entrants *entrants, const struct game *game, const char *name,
                   const char *text, struct error *err)
{
    struct bot_word word;
    struct house_choice choice;
    bool is_known = bot_word_parse(game, text, &word, err) &&
                    (word.kind != BOT_WORD_HOUSE || house_parse(game, word.bot, &choice, err));
    if (is_known && word.kind == BOT_WORD_PERSON)
        is_known = error_set(err, ERROR_INPUT,
                             "a human joins a tournament as a remote entry: see --listen");
    if (is_known && word.kind == BOT_WORD_MODULE)
        is_known = error_set(err, ERROR_INPUT,
                             "%s is a module, which cannot be frozen; give its folder, as in "
                             "FOLDER:%s",
                             word.target, word.bot);
    if (is_known) {
        struct entrant *entrant = append(entrants);
        entrant->bot = locate(&word);
        entrant->source = word.kind == BOT_WORD_PATH ? realpath(word.target, NULL) : NULL;
        if (name || word.name)
            entrant->name = alloc_text(word.name ? word.name : name);
        else if (word.kind == BOT_WORD_HOUSE)
            entrant->name = alloc_text(choice.bot->name);
        else
            entrant->name = name_after_file(word.target);
    }
    bot_word_free(&word);
    return is_known;
}

static bool enlist_listed(struct loading *loading, const char *text, struct error *err)
{
    const struct game *game = loading->request->game;
    struct bot_word word;
    bool is_path = bot_word_parse(game, text, &word, err) && word.kind == BOT_WORD_PATH;
    struct class_row *row = is_path ? class_list_claim(&loading->class_list, word.target) : NULL;
    const char *package = row && !word.select ? row->package : "";
    if (is_path)
        string_list_add(&loading->entrants->sources, word.target);
    if (row && (row->is_excluded || *row->name))
        string_list_adopt(&loading->entrants->dropped_names, name_after_file(word.target));
    if (row && row->is_excluded && *row->name)
        string_list_add(&loading->entrants->dropped_names, row->name);
    bot_word_free(&word);
    if (row && row->is_excluded)
        return true;
    char *selected = alloc_printf("%s%s%s", text, *package ? ":" : "", package);
    bool enlisted =
        enlist(loading->entrants, game, row && *row->name ? row->name : NULL, selected, err);
    free(selected);
    return enlisted;
}

static bool is_own_file(const struct entrants_request *request, const char *path)
{
    for (size_t i = 0; i < request->own_files->count; i++) {
        if (path_is_same_file(request->own_files->items[i], path))
            return true;
    }
    return false;
}

static bool enlist_folder(struct loading *loading, const char *folder, struct error *err)
{
    struct string_list names = {0};
    bool enlisted = folder_list(folder, &names, err) || error_prefix(err, "--entries");
    host_hide(loading->request->host, folder);
    for (size_t i = 0; enlisted && i < names.count; i++) {
        /* From "./", so that a "=" in a file's name is not read as NAME=. */
        char *path = alloc_printf("%s%s/%s", folder[0] == '/' ? "" : "./", folder, names.items[i]);
        if (!path_exists(path))
            error_warn("%s is a link to nothing, and is left out", path);
        else if (!contents_is_litter(names.items[i]) && !is_own_file(loading->request, path))
            enlisted = enlist_listed(loading, path, err);
        free(path);
    }
    string_list_free(&names);
    return enlisted;
}

static void enlist_remote(struct entrants *entrants, const char *name)
{
    struct entrant *entrant = append(entrants);
    entrant->name = alloc_text(name);
    entrant->bot = alloc_text(ENTRANT_REMOTE);
    entrant->is_remote = true;
    text_copy(entrant->hash, sizeof entrant->hash, ENTRANT_REMOTE);
}

static void hold_namesake(struct entrants *entrants, struct entrant *entrant)
{
    char *file = path_last_part(entrant->source);
    entrant->hold_reason = alloc_printf(
        "another entry is called \"%s\" too; name them apart, or exclude one, in a --class-list",
        entrant->name);
    string_list_adopt(&entrants->dropped_names, entrant->name);
    entrant->name = name_from_text(file);
    free(file);
}

/* Such as ada.py and ada.zip, which are then listed by their files' whole names. */
static void hold_namesakes(struct entrants *entrants)
{
    bool *has_namesake = alloc_zeroed(entrants->count + 1, sizeof(bool));
    for (unsigned i = 0; i < entrants->count && i < MOST_ENTRIES; i++) {
        for (unsigned j = 0; j < i; j++) {
            const struct entrant *one = &entrants->items[i];
            const struct entrant *other = &entrants->items[j];
            if (one->source && other->source && strcmp(one->source, other->source) != 0 &&
                text_equal_ignoring_case(one->name, other->name))
                has_namesake[i] = has_namesake[j] = true;
        }
    }
    for (unsigned i = 0; i < entrants->count; i++) {
        if (has_namesake[i])
            hold_namesake(entrants, &entrants->items[i]);
    }
    free(has_namesake);
}

static bool check_names(const struct entrants *entrants, unsigned from, struct error *err)
{
    if (entrants->count > MOST_ENTRIES)
        return error_set(err, ERROR_INPUT, "there are %u entries, over the limit of %d",
                         entrants->count, MOST_ENTRIES);
    for (const struct entrant *one = entrants->items + from;
         one < entrants->items + entrants->count; one++) {
        for (const struct entrant *other = entrants->items; other < one; other++) {
            if (text_equal_ignoring_case(one->name, other->name))
                return error_set(err, ERROR_INPUT,
                                 "%s and %s are both called \"%s\"; name them apart, with NAME=BOT "
                                 "or --class-list",
                                 other->bot, one->bot, one->name);
        }
    }
    return true;
}

/* Another bot of the same entry is another version, and so is one that is denied a library. */
static void set_hash(struct entrant *entrant)
{
    const struct entry *entry = entrant->entry;
    const char *selection = entry->source ? entrant->bot + strlen(entry->source) : "";
    if (!*selection && !entry->withheld) {
        text_copy(entrant->hash, sizeof entrant->hash, entry->hash);
        return;
    }
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, entry->hash);
    digest_add_text(&digest, selection);
    if (entry->withheld)
        digest_add_text(&digest, entry->withheld);
    digest_end(&digest, entrant->hash);
}

static bool load(struct entrant *entrant, struct host *host, struct entry_request request,
                 struct error *err)
{
    request.word = entrant->bot;
    request.freeze = true;
    struct entry *entry = entrant->entry = entry_load(host, &request, err);
    if (!entry)
        return false;
    free(entry->name);
    entry->name = alloc_text(entrant->name);
    entrant->choice = alloc_text(entry->choice ? entry->choice : entrant->bot);
    set_hash(entrant);
    return true;
}

static void free_entrant(struct entrant *entrant)
{
    entry_free(entrant->entry);
    free(entrant->name);
    free(entrant->bot);
    free(entrant->source);
    free(entrant->choice);
    free(entrant->problem);
    free(entrant->hold_reason);
}

/* With the entry's own name in place of its whole path, which is long and is not for students. */
static char *shorten_message(const struct entrant *entrant, const char *message)
{
    const char *source = entrant->source;
    struct buffer shortened = {0};
    for (const char *found; source && (found = strstr(message, source));) {
        buffer_append(&shortened, message, (size_t)(found - message));
        message = found + (strrchr(source, '/') + 1 - source);
    }
    buffer_append_text(&shortened, message);
    return buffer_take(&shortened);
}

/* Returns whether the others can go on. `err` says why this one did not load. */
static bool note_failure(struct loading *loading, struct entrant *entrant,
                         const struct entry_failure *failure, const struct error *err)
{
    bool is_about_a_flag = text_starts_with(err->text, "--");
    bool is_marking = loading->request->is_marking;
    if (is_about_a_flag || (failure->kind == ENTRY_MACHINE && !is_marking))
        return false;
    if (failure->kind == ENTRY_BROKEN) {
        entrant->problem = shorten_message(entrant, err->text);
        entrant->choice = failure->bots.count > 0 ? alloc_text(failure->bots.items[0]) : NULL;
        return true;
    }
    const char *reason = entrant->hold_reason = shorten_message(entrant, err->text);
    int line_length = (int)strcspn(reason, "\n");
    if (!is_marking && failure->bots.count > 0) {
        error_warn("%.*s", line_length, reason);
        loading->ambiguous_count++;
    } else if (!is_marking) {
        error_warn("%s is left out: %.*s", entrant->name, line_length, reason);
    }
    return true;
}

void entrants_drop_held(struct entrants *entrants)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < entrants->count; i++) {
        if (entrants->items[i].hold_reason)
            free_entrant(&entrants->items[i]);
        else
            entrants->items[kept++] = entrants->items[i];
    }
    entrants->left_out_count += entrants->count - kept;
    entrants->count = kept;
}

static bool check_confinement(const struct entrant *entrant, const struct host *host,
                              struct error *err)
{
    return text_starts_with(entrant->bot, HOUSE_PREFIX) || host_check_confinement(host, err);
}

static bool load_all(struct loading *loading, struct error *err)
{
    const struct entrants_request *request = loading->request;
    struct entrants *entrants = loading->entrants;
    bool goes_on = true;
    for (unsigned i = 0; goes_on && i < entrants->count; i++) {
        struct entrant *entrant = &entrants->items[i];
        struct entry_failure failure = {0};
        struct entry_request wanted = {
            .game = request->game, .libraries = request->libraries, .failure = &failure};
        goes_on = entrant->is_remote || entrant->hold_reason ||
                  (check_confinement(entrant, request->host, err) &&
                   (load(entrant, request->host, wanted, err) ||
                    note_failure(loading, entrant, &failure, err)));
        string_list_free(&failure.bots);
    }
    if (goes_on && loading->ambiguous_count > 0)
        return error_set(err, ERROR_INPUT,
                         "nothing was played: choose the bot of the %u entr%s above, as ENTRY:BOT "
                         "or in the column `package` of a --class-list",
                         loading->ambiguous_count, loading->ambiguous_count == 1 ? "y" : "ies");
    if (goes_on && !request->is_marking)
        entrants_drop_held(entrants);
    return goes_on;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct entrant *)left)->name, ((const struct entrant *)right)->name);
}

bool entrants_load(struct entrants *entrants, const struct entrants_request *request,
                   struct error *err)
{
    const struct entrants_config *config = request->config;
    struct loading loading = {.entrants = entrants, .request = request};
    bool enlisted =
        !config->class_list || class_list_read(config->class_list, &loading.class_list, err);
    for (size_t i = 0; enlisted && i < request->word_count; i++)
        enlisted = enlist_listed(&loading, request->words[i], err);
    for (size_t i = 0; enlisted && i < config->folders.count; i++)
        enlisted = enlist_folder(&loading, config->folders.items[i], err);
    if (enlisted)
        class_list_warn_of_unclaimed(&loading.class_list, config->class_list);
    for (size_t i = 0; i < request->roster->count; i++)
        enlist_remote(entrants, request->roster->members[i].name);
    class_list_free(&loading.class_list);
    if (enlisted && request->is_marking)
        hold_namesakes(entrants);
    if (!enlisted || !check_names(entrants, 0, err) || !load_all(&loading, err))
        return false;
    if (entrants->count > 1)
        qsort(entrants->items, entrants->count, sizeof *entrants->items, compare_names);
    return true;
}

bool entrants_add_opponent(struct entrants *entrants, struct host *host, const struct game *game,
                           const char *name, const char *bot, struct error *err)
{
    if (!enlist(entrants, game, name, bot, err) || !check_names(entrants, entrants->count - 1, err))
        return false;
    struct entrant *opponent = &entrants->items[entrants->count - 1];
    opponent->is_opponent = true;
    if (opponent->source)
        string_list_add(&entrants->sources, opponent->source);
    return check_confinement(opponent, host, err) &&
           load(opponent, host, (struct entry_request){.game = game}, err);
}

const struct entrant *entrants_find(const struct entrants *entrants, const char *name)
{
    for (unsigned i = 0; i < entrants->count; i++) {
        if (text_equal_ignoring_case(entrants->items[i].name, name))
            return &entrants->items[i];
    }
    return NULL;
}

void entrant_hold(struct entrant *entrant, const char *reason)
{
    if (entrant->hold_reason)
        return;
    entrant->hold_reason = alloc_printf("this machine could not run it: %s", reason);
    error_warn("%s is not played: %s", entrant->name, entrant->hold_reason);
}

void entrants_free(struct entrants *entrants)
{
    for (unsigned i = 0; i < entrants->count; i++)
        free_entrant(&entrants->items[i]);
    free(entrants->items);
    string_list_free(&entrants->sources);
    string_list_free(&entrants->dropped_names);
    *entrants = (struct entrants){0};
}
