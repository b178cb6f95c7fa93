#include "common/entry/house.h"

#include "common/base/number.h"
#include "common/base/string_list.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdio.h>

static const struct house_bot random_bot = {
    .name = "random",
    .help = "any legal move, all equally likely",
    .version = 1,
};

const struct house_bot *house_bot_at(const struct game *game, size_t index)
{
    if (index == 0)
        return &random_bot;
    return game->house_bots && game->house_bots[index - 1].name ? &game->house_bots[index - 1]
                                                                : NULL;
}

static bool is_spelled(const char *name, const char *text, size_t length)
{
    return strlen(name) == length && strncmp(name, text, length) == 0;
}

static const struct house_bot *find(const struct game *game, const char *word)
{
    const struct house_bot *bot;
    for (size_t i = 0; (bot = house_bot_at(game, i)); i++) {
        if (is_spelled(bot->name, word, strcspn(word, ":")))
            break;
    }
    return bot;
}

bool house_knows(const struct game *game, const char *word)
{
    return find(game, word) != NULL;
}

void house_list(const struct game *game, struct buffer *out)
{
    const struct house_bot *bot;
    for (size_t i = 0; (bot = house_bot_at(game, i)); i++)
        buffer_printf(out, "%s%s", i ? ", " : "", bot->name);
}

static bool refuse_option(const struct house_bot *bot, const char *setting, struct error *err)
{
    AUTO(buffer) known = {0};
    for (const struct house_option *option = bot->options; option && option->name; option++)
        text_list_add(&known, option->name);
    return error_set(err, ERROR_INPUT, "%s has no option \"%.40s\"; it takes %s", bot->name,
                     setting, known.length ? buffer_text(&known) : "none");
}

static bool parse_option(const char *setting, struct house_choice *choice, struct error *err)
{
    const struct house_option *options = choice->bot->options;
    /* A bot's only option needs no name: mcts:500. */
    bool is_bare = options && !options[1].name && isdigit((unsigned char)*setting);
    size_t key_length = strcspn(setting, "=");
    const char *number = is_bare ? setting : setting + key_length + (setting[key_length] != '\0');
    for (size_t i = 0; options && options[i].name; i++) {
        if (!is_bare && !is_spelled(options[i].name, setting, key_length))
            continue;
        int64_t *value = &choice->options[i];
        if (number_parse(number, 0, value) == NUMBER_OK && *value >= options[i].least &&
            *value <= options[i].most)
            return true;
        return error_set(err, ERROR_INPUT, "%s takes %s=N, with N from %lld to %lld",
                         choice->bot->name, options[i].name, (long long)options[i].least,
                         (long long)options[i].most);
    }
    return refuse_option(choice->bot, setting, err);
}

bool house_parse(const struct game *game, const char *word, struct house_choice *choice,
                 struct error *err)
{
    if (text_starts_with(word, HOUSE_PREFIX))
        word += strlen(HOUSE_PREFIX);
    choice->bot = find(game, word);
    for (size_t i = 0; i < HOUSE_MAX_OPTIONS; i++)
        choice->options[i] = HOUSE_OPTION_UNSET;
    if (!choice->bot) {
        AUTO(buffer) known = {0};
        house_list(game, &known);
        return error_set(err, ERROR_INPUT, "%s has no house bot \"%.64s\"; it has %s", game->name,
                         word, buffer_text(&known));
    }

    const char *colon = strchr(word, ':');
    bool is_numbered = colon && isdigit((unsigned char)colon[1]);
    snprintf(choice->name, sizeof choice->name, "%s%s%.12s", choice->bot->name,
             is_numbered ? "-" : "", is_numbered ? colon + 1 : "");
    if (!colon)
        return true;
    AUTO(string_list) settings = string_list_split(colon + 1, ',');
    bool parsed = true;
    for (size_t i = 0; parsed && i < settings.count; i++)
        parsed = parse_option(settings.items[i], choice, err);
    return parsed;
}
