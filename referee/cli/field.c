#include "referee/cli/field.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/host/house.h"
#include "common/host/intake/bot_word.h"
#include "common/host/intake/contents.h"
#include "referee/cli/class_list.h"

#include <stdlib.h>

enum {
    MOST_ENTRIES = 4096,
};

const struct cli_option field_options[] = {
    {.name = "entries",
     .value_name = "DIR",
     .help = "each archive, folder or file in it is an entry; may be repeated",
     .parse = cli_texts,
     .offset = offsetof(struct field_config, folders)},
    {.name = "class-list",
     .value_name = "CSV",
     .help = "for entries by their file name (column `file`): the student (`name`), the bot inside "
             "(`package`), and `exclude`",
     .parse = cli_text,
     .offset = offsetof(struct field_config, class_list)},
    {0},
};

struct loading {
    struct field *field;
    const struct field_request *request;
    struct class_list class_list;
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

static struct contestant *append(struct field *field)
{
    field->contestants =
        alloc_resize(field->contestants, field->count + 1, sizeof(struct contestant));
    struct contestant *contestant = &field->contestants[field->count];
    *contestant = (struct contestant){.position = field->count++};
    text_copy(contestant->hash, sizeof contestant->hash, CONTESTANT_UNLOADABLE);
    return contestant;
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
static bool enlist(struct field *field, const struct game *game, const char *name, const char *text,
                   struct error *err)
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
        struct contestant *contestant = append(field);
        contestant->bot = locate(&word);
        if (name || word.name)
            contestant->name = alloc_text(word.name ? word.name : name);
        else if (word.kind == BOT_WORD_HOUSE)
            contestant->name = alloc_text(choice.bot->name);
        else
            contestant->name = name_after_file(word.target);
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
    bot_word_free(&word);
    if (row && row->is_excluded)
        return true;
    char *selected = alloc_printf("%s%s%s", text, *package ? ":" : "", package);
    bool enlisted =
        enlist(loading->field, game, row && *row->name ? row->name : NULL, selected, err);
    free(selected);
    return enlisted;
}

static bool is_own_file(const struct field_request *request, const char *path)
{
    char *resolved = path_resolve(path);
    bool is_own = false;
    for (size_t i = 0; i <= COUNT_OF(request->own_files) && resolved && !is_own; i++) {
        const char *own = i == 0 ? request->config->class_list : request->own_files[i - 1];
        char *own_resolved = own ? path_resolve(own) : NULL;
        char *journal = alloc_printf("%s-journal", own_resolved ? own_resolved : "");
        is_own =
            own_resolved && (strcmp(resolved, own_resolved) == 0 || strcmp(resolved, journal) == 0);
        free(journal);
        free(own_resolved);
    }
    free(resolved);
    return is_own;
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

static void enlist_remote(struct field *field, const char *name)
{
    struct contestant *contestant = append(field);
    contestant->name = alloc_text(name);
    contestant->bot = alloc_text(CONTESTANT_REMOTE);
    contestant->is_remote = true;
    text_copy(contestant->hash, sizeof contestant->hash, CONTESTANT_REMOTE);
}

static bool check_names(const struct field *field, unsigned from, struct error *err)
{
    if (field->count > MOST_ENTRIES)
        return error_set(err, ERROR_INPUT, "there are %u entries, over the limit of %d",
                         field->count, MOST_ENTRIES);
    for (const struct contestant *one = field->contestants + from;
         one < field->contestants + field->count; one++) {
        for (const struct contestant *other = field->contestants; other < one; other++) {
            if (text_equal_ignoring_case(one->name, other->name))
                return error_set(err, ERROR_INPUT,
                                 "%s and %s are both called \"%s\"; name them apart, with NAME=BOT "
                                 "or --class-list",
                                 other->bot, one->bot, one->name);
        }
    }
    return true;
}

static bool load(struct contestant *contestant, struct host *host, const struct game *game,
                 struct error *err)
{
    struct entry_request request = {.game = game, .word = contestant->bot, .freeze = true};
    contestant->entry = entry_load(host, &request, err);
    if (!contestant->entry)
        return false;
    free(contestant->entry->name);
    contestant->entry->name = alloc_text(contestant->name);

    /* Another bot out of the same archive is another entry. */
    const char *source = contestant->entry->source;
    const char *selection = source ? contestant->bot + strlen(source) : "";
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, contestant->entry->hash);
    digest_add_text(&digest, selection);
    digest_end(&digest, contestant->hash);
    if (!*selection)
        text_copy(contestant->hash, sizeof contestant->hash, contestant->entry->hash);
    return true;
}

static bool load_all(struct field *field, const struct field_request *request, struct error *err)
{
    for (unsigned i = 0; i < field->count; i++) {
        struct contestant *contestant = &field->contestants[i];
        if (contestant->is_remote || load(contestant, request->host, request->game, err))
            continue;
        if (err->code != ERROR_INPUT || text_starts_with(err->text, "--"))
            return false;
        contestant->problem = alloc_text(err->text);
    }
    return true;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct contestant *)left)->name,
                  ((const struct contestant *)right)->name);
}

bool field_load(struct field *field, const struct field_request *request, struct error *err)
{
    const struct field_config *config = request->config;
    struct loading loading = {.field = field, .request = request};
    bool enlisted =
        !config->class_list || class_list_read(config->class_list, &loading.class_list, err);
    for (size_t i = 0; enlisted && i < request->word_count; i++)
        enlisted = enlist_listed(&loading, request->words[i], err);
    for (size_t i = 0; enlisted && i < config->folders.count; i++)
        enlisted = enlist_folder(&loading, config->folders.items[i], err);
    if (enlisted)
        class_list_warn_of_unclaimed(&loading.class_list, config->class_list);
    for (size_t i = 0; i < request->roster->count; i++)
        enlist_remote(field, request->roster->members[i].name);
    class_list_free(&loading.class_list);
    if (!enlisted || !check_names(field, 0, err) || !load_all(field, request, err))
        return false;
    if (field->count > 1)
        qsort(field->contestants, field->count, sizeof *field->contestants, compare_names);
    return true;
}

bool field_add(struct field *field, struct host *host, const struct game *game, const char *name,
               const char *bot, struct error *err)
{
    return enlist(field, game, name, bot, err) && check_names(field, field->count - 1, err) &&
           load(&field->contestants[field->count - 1], host, game, err);
}

void field_free(struct field *field)
{
    for (unsigned i = 0; i < field->count; i++) {
        struct contestant *contestant = &field->contestants[i];
        entry_free(contestant->entry);
        free(contestant->name);
        free(contestant->bot);
        free(contestant->problem);
    }
    free(field->contestants);
    *field = (struct field){0};
}
