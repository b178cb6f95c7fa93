/* Settings, as JSON and as the words of a flag. */
#include "common/base/string_list.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static bool set_from_words(const struct setting *setting, const struct string_list *words,
                           size_t first, struct settings *settings, struct error *err)
{
    return settings_set(setting, (const char *const *)words->items + first, words->count - first,
                        settings, err);
}

static void require_retypable(const struct setting *setting, const struct settings *settings)
{
    struct buffer text = {0};
    struct settings again = *settings;
    struct error err;
    settings_describe(setting, settings, &text);
    struct string_list words = string_list_split(buffer_text(&text), ' ');
    REQUIRE(set_from_words(setting, &words, 0, &again, &err));
    REQUIRE(memcmp(settings, &again, sizeof again) == 0);
    string_list_free(&words);
    buffer_free(&text);
}

static bool read_typed(const struct game *game, const char *text, struct settings *settings,
                       struct error *err)
{
    struct string_list words = string_list_split(text, ' ');
    const struct setting *setting = words.count ? settings_find(game, words.items[0]) : NULL;
    bool is_set = setting && set_from_words(setting, &words, 1, settings, err);
    string_list_free(&words);
    if (is_set)
        require_retypable(setting, settings);
    return !setting || (is_set && settings_check(game, settings, err));
}

/* Input: the game, then a JSON object or "NAME WORD...". */
void fuzz_settings(struct span input)
{
    const struct game *game = take_game(&input);
    struct settings settings = settings_default(game);
    struct error err = {0};
    char *text = text_of(input);
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);
    if (json ? settings_from_json(game, json, &settings, &err)
             : read_typed(game, text, &settings, &err))
        require_sound_settings(game, &settings);
    else
        require_refusal(&err);
    json_decref(json);
    free(text);
}
