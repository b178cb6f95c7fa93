#include "common/entry/bot_word.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/house.h"

#include <stdlib.h>

size_t bot_word_name_length(const char *text)
{
    size_t length = strcspn(text, "=:/");
    return text[length] == '=' ? length + 1 : 0;
}

static bool split_at(struct bot_word *word, enum bot_word_kind kind, size_t length)
{
    word->kind = kind;
    word->target = alloc_text_part(word->bot, length);
    if (word->bot[length] == ':')
        word->select = alloc_text(word->bot + length + 1);
    return true;
}

/* The longest part before a colon that exists: a file's own name may hold one. */
static bool split_path(struct bot_word *word)
{
    AUTO_FREE char *path = alloc_text(word->bot);
    while (!path_exists(path)) {
        char *colon = strrchr(path, ':');
        if (!colon)
            return false;
        *colon = '\0';
    }
    return split_at(word, BOT_WORD_PATH, strlen(path));
}

static bool module_exists_under(const char *folder, const char *module)
{
    AUTO_FREE char *package = path_join(*folder ? folder : ".", module);
    for (char *dot = package + strlen(package) - strlen(module); (dot = strchr(dot, '.'));)
        *dot = '/';
    AUTO_FREE char *file = alloc_printf("%s.py", package);
    return path_is_folder(package) || path_exists(file);
}

static bool split_module(struct bot_word *word)
{
    size_t length = strcspn(word->bot, ":");
    AUTO_FREE char *module = alloc_text_part(word->bot, length);
    if (length == 0 || module[0] == '.' || strchr(module, '/'))
        return false;
    const char *search_path = getenv("PYTHONPATH");
    AUTO(string_list) folders = string_list_split(search_path ? search_path : "", ':');
    string_list_add(&folders, ".");
    for (size_t i = 0; i < folders.count; i++) {
        if (module_exists_under(folders.items[i], module))
            return split_at(word, BOT_WORD_MODULE, length);
    }
    return false;
}

static bool refuse_unknown(const struct game *game, const char *bot, struct error *err)
{
    AUTO(buffer) known = {0};
    house_list(game, &known);
    return error_set(
        err, ERROR_INPUT,
        "there is no bot \"%.300s\": give the path of a file or a folder, or a house bot (%s)", bot,
        buffer_text(&known));
}

bool bot_word_parse(const struct game *game, const char *text, struct bot_word *word,
                    struct error *err)
{
    size_t name_length = bot_word_name_length(text);
    *word = (struct bot_word){.kind = BOT_WORD_HOUSE, .bot = text + name_length};
    if (name_length > 0) {
        word->name = alloc_text_part(text, name_length - 1);
        if (!name_check(word->name, err))
            return error_prefix(err, "in %.100s", text);
    }
    bool has_prefix = text_starts_with(word->bot, HOUSE_PREFIX);
    if (strcmp(word->bot + (has_prefix ? strlen(HOUSE_PREFIX) : 0), BOT_WORD_HUMAN) == 0)
        word->kind = BOT_WORD_PERSON;
    if (has_prefix)
        return true;

    bool is_house = word->kind == BOT_WORD_PERSON || house_knows(game, word->bot);
    bool is_path = split_path(word);
    if (is_house && is_path)
        return error_set(err, ERROR_INPUT,
                         "%s is both a house bot and a path here; write house:%s or ./%s",
                         word->target, word->bot, word->bot);
    return is_house || is_path || split_module(word) || refuse_unknown(game, word->bot, err);
}

void bot_word_free(struct bot_word *word)
{
    free(word->name);
    free(word->target);
    free(word->select);
}

char *bot_word_from_course(const char *word)
{
    AUTO_FREE char *bot = alloc_text(word);
    for (char *mark = bot; !path_exists(word) && (mark = strchr(mark, '\\'));)
        *mark = '/';
    AUTO_FREE char *module = alloc_text_part(bot, strcspn(bot, ":"));
    AUTO_FREE char *file = alloc_printf("%s.py", module);
    const char *folder = strchr(module, '/') ? "" : "./";
    if (path_exists(module))
        return alloc_printf("%s%s", folder, bot);
    if (path_exists(file))
        return alloc_printf("%s%s%s", folder, file, bot + strlen(module));
    return alloc_text(bot);
}
