#include "common/entry/rules_entry.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/house.h"
#include "common/entry/languages/language.h"
#include "common/games/staff/description.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    LONGEST_ANSWER = 8 << 20,
    USUAL_PLAYOUTS = 100,
};

/* FOLDER/game.py stands for its folder, which has its modules and gives the name. */
static char *find_source(const char *path, struct error *err)
{
    char *source = realpath(path, NULL);
    if (!source)
        error_from_errno(err, ERROR_INPUT, "cannot read %s", path);
    else if (text_ends_with(source, "/game.py") && strlen(source) > strlen("/game.py"))
        *strrchr(source, '/') = '\0';
    return source;
}

/* The file that runs, below `root`; or NULL. */
static char *find_code(const char *root)
{
    char *code = path_is_folder(root) ? path_join(root, "game.py") : alloc_text(root);
    if (!path_exists(code))
        code[strlen(code) - strlen(".py")] = '\0';
    bool is_python = text_ends_with(code, ".py");
    if (!path_is_folder(code) && access(code, is_python ? R_OK : X_OK) == 0)
        return code;
    free(code);
    return NULL;
}

static bool check_source(const char *source, const char *path, struct error *err)
{
    char *code = find_code(source);
    bool has_code = code != NULL;
    free(code);
    if (!has_code)
        return error_set(err, ERROR_INPUT,
                         "%s is no game: give a Python file, a folder with a game.py, or a program",
                         path);
    return contents_measure(source, &(struct contents_size){0}, err) ||
           error_prefix(err, "%s", path);
}

static bool freeze(struct host *host, struct entry *entry, struct error *err)
{
    char *home = workspace_new_folder(&host->workspace, "rules", err);
    if (!home)
        return false;
    char *name = path_last_part(entry->source);
    char *plain = contents_plain_name(name);
    char *copy = path_join(home, plain);
    bool is_frozen = contents_freeze(entry->source, copy, entry->hash, err);
    entry->code = is_frozen ? find_code(copy) : NULL;
    if (is_frozen && !entry->code)
        error_set(err, ERROR_INPUT, "the rules in %s are a link that leads out of it", name);
    free(copy);
    free(plain);
    free(name);
    free(home);
    return entry->code != NULL;
}

static bool prepare(struct host *host, const char *path, struct entry *entry, struct error *err)
{
    if (!text_ends_with(entry->code, ".py")) {
        entry->folder = path_parent(entry->code);
        string_list_add(&entry->command, entry->code);
        return true;
    }
    char *file = entry->code;
    entry->code = NULL;
    struct submission submission = {.host = host, .path = file, .shown = path};
    bool prepared = python_prepare_rules(&submission, entry, err);
    free(file);
    return prepared;
}

struct entry *rules_entry_load(struct host *host, const char *path, struct error *err)
{
    struct entry *entry = alloc_zeroed(1, sizeof *entry);
    entry->longest_line = LONGEST_ANSWER;
    entry->source = find_source(path, err);
    if (entry->source && check_source(entry->source, path, err) &&
        host_check_confinement(host, err) && freeze(host, entry, err) &&
        prepare(host, path, entry, err)) {
        entry->name = entry_stem(entry->source);
        return entry;
    }
    entry_free(entry);
    return NULL;
}

static void add_all(struct string_list *list, const struct string_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        string_list_add(list, more->items[i]);
}

bool rules_entry_prepare_mcts(const struct game *game, int64_t playouts, struct entry *entry,
                              struct error *err)
{
    const struct entry *rules = staff_game(game)->process;
    if (staff_game(game)->is_hidden)
        return error_set(err, ERROR_INPUT,
                         "mcts cannot play %s, because it would see what the game hides; choose "
                         "random, or a bot of your own",
                         game->name);
    if (!rules || !text_ends_with(rules->code, ".py"))
        return error_set(err, ERROR_INPUT, "mcts plays only at a referee that has rules in Python");
    add_all(&entry->command, &rules->command);
    add_all(&entry->environment, &rules->environment);
    add_all(&entry->readable, &rules->readable);
    string_list_add(&entry->readable, rules->folder);
    long long count = playouts == HOUSE_OPTION_UNSET ? USUAL_PLAYOUTS : playouts;
    string_list_adopt(&entry->command, alloc_printf("%lld", count));
    entry->is_staged = true;
    entry->wants_snapshot = true;
    return true;
}
