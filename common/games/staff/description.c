#include "common/games/staff/description.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "common/games/registry.h"
#include "common/games/staff/view.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define LARGEST_SETTING INT64_C(1000000000)

enum {
    HASH_LENGTH = 64,
    MOST_TURNS = 1000000,
    MOST_SECONDS = 86400,
};

static _Atomic(struct staff_game *) described;

static const struct house_bot house_bots[] = {
    {.name = "mcts",
     .help = "Monte Carlo tree search",
     .version = 1,
     .options =
         (const struct house_option[]){{"playouts", "for each move (100)", 1, 1000000}, {0}}},
    {0},
};

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool is_word(const char *text, const char *characters)
{
    return text && *text && strlen(text) < STAFF_NAME_SIZE && !text[strspn(text, characters)];
}

bool staff_game_check_name(const char *name, struct error *err)
{
    if (!is_word(name, LETTERS DIGITS "_-") || name[0] == '-')
        return error_set(err, ERROR_INPUT,
                         "a game's name has up to %d letters, digits, - and _; rename \"%.64s\"",
                         STAFF_NAME_SIZE - 1, name);
    for (const struct game *const *game = all_games; *game; game++) {
        if (strcasecmp((*game)->name, name) == 0)
            return error_set(err, ERROR_INPUT, "%s is the name of a built-in game; rename yours",
                             name);
    }
    return true;
}

static bool read_whole(const json_t *value, const char *what, unsigned least, unsigned most,
                       unsigned *number, struct error *err)
{
    *number = (unsigned)json_integer_value(value);
    return (json_integer_value(value) >= least && json_integer_value(value) <= most) ||
           error_set(err, ERROR_INPUT, "%s must be a whole number from %u to %u", what, least,
                     most);
}

static bool read_players(const json_t *range, struct setting *setting, struct error *err)
{
    unsigned least;
    unsigned most;
    if (!read_whole(json_array_get(range, 0), "the fewest players", 2, GAME_MAX_PLAYERS, &least,
                    err) ||
        !read_whole(json_array_get(range, 1), "the most players", least, GAME_MAX_PLAYERS, &most,
                    err))
        return false;
    *setting = (struct setting){
        .name = "players",
        .help = "the number of seats",
        .parts = {{.name = "players", .least = least, .most = most, .fallback = least}},
    };
    return true;
}

static bool declare_choice(const json_t *words, struct setting *setting, struct error *err)
{
    const char **choices = alloc_zeroed(json_array_size(words) + 1, sizeof *choices);
    setting->kind = SETTING_CHOICE;
    setting->choices = choices;
    for (size_t i = 0; i < json_array_size(words); i++) {
        choices[i] = json_string_value(json_array_get(words, i));
        if (!is_word(choices[i], LETTERS DIGITS "_-"))
            return error_set(err, ERROR_INPUT, "a list must hold the words to choose from");
    }
    return true;
}

/* Bounds and defaults go through the reader of all settings, which checks them. */
static bool read_value(const struct setting *setting, const json_t *value, int64_t *parts,
                       struct error *err)
{
    struct settings read = {0};
    if (!value)
        return true;
    if (!settings_set_json(setting, value, &read, err))
        return false;
    memcpy(parts, read.values, setting_part_count(setting) * sizeof *parts);
    return true;
}

static bool declare_number(const json_t *declared, bool is_whole, struct setting *setting,
                           struct error *err)
{
    struct setting_part *part = &setting->parts[0];
    part->unit = is_whole ? SETTING_WHOLE : SETTING_AMOUNT;
    part->most = LARGEST_SETTING * (is_whole ? 1 : 1000);
    part->least = -part->most;
    return read_value(setting, json_object_get(declared, "least"), &part->least, err) &&
           read_value(setting, json_object_get(declared, "most"), &part->most, err);
}

static bool declare(const json_t *declared, struct setting *setting, struct error *err)
{
    const json_t *usual =
        json_is_object(declared) ? json_object_get(declared, "default") : declared;
    setting->help = text_at(declared, "help") ? text_at(declared, "help") : setting->name;
    setting->parts[0].name = setting->name;
    if (json_array_size(usual) > 0)
        return declare_choice(usual, setting, err);
    if (json_is_boolean(usual)) {
        setting->kind = SETTING_SWITCH;
    } else if (json_is_string(usual)) {
        setting->kind = SETTING_TEXT;
        for (unsigned i = 0; i < SETTING_MAX_PARTS; i++)
            setting->parts[i].name = setting->name;
    } else if (!json_is_number(usual)) {
        return error_set(err, ERROR_INPUT,
                         "its default must be a number, true or false, a text or a list of words");
    } else if (!declare_number(declared, json_is_integer(usual), setting, err)) {
        return false;
    }
    int64_t parts[SETTING_MAX_PARTS] = {0};
    bool is_read = read_value(setting, usual, parts, err);
    for (unsigned i = 0; i < SETTING_MAX_PARTS; i++)
        setting->parts[i].fallback = parts[i];
    return is_read;
}

static bool read_settings(struct staff_game *staff, const json_t *settings, struct error *err)
{
    unsigned count = 1;
    unsigned values = 1;
    const char *name;
    json_t *declared;
    if (!json_is_object(settings))
        return error_set(err, ERROR_INPUT, "its settings must be a JSON object (a dict)");
    json_object_foreach ((json_t *)settings, name, declared) {
        if (!is_word(name, LETTERS DIGITS "_") || settings_find(&staff->game, name))
            return error_set(err, ERROR_INPUT,
                             "rename the setting \"%.40s\": a name has letters, digits and _, "
                             "differs from the others, and is not \"players\"",
                             name);
        if (count == STAFF_MAX_SETTINGS || values + SETTING_MAX_PARTS > SETTINGS_MAX_VALUES)
            return error_set(err, ERROR_INPUT, "it has too many settings, from %s on", name);
        struct setting *setting = &staff->settings[count++];
        setting->name = name;
        if (!declare(declared, setting, err))
            return error_prefix(err, "the setting %s", name);
        setting->index = values;
        values += setting_part_count(setting);
    }
    return true;
}

static bool read_description(struct staff_game *staff, const json_t *json, struct error *err)
{
    staff->game.title = text_at(json, "title");
    staff->hash = text_at(json, "hash");
    staff->withdraws = json_is_true(json_object_get(json, "withdraws"));
    staff->is_hidden = json_is_true(json_object_get(json, "hidden"));
    if (!staff->hash || strspn(staff->hash, DIGITS "abcdef") != HASH_LENGTH ||
        staff->hash[HASH_LENGTH])
        return error_set(err, ERROR_INPUT, "its rules have no hash");
    if (!staff->game.title || !name_check(staff->game.title, err))
        return error_set(err, ERROR_INPUT, "its title must be a line of 1 to %d characters",
                         NAME_MAX_CHARACTERS);
    return read_whole(json_object_get(json, "most_turns"), "most_turns", 1, MOST_TURNS,
                      &staff->game.turn_limit, err) &&
           read_whole(json_object_get(json, "cpu_seconds"), "cpu_seconds", 1, MOST_SECONDS,
                      &staff->game.cpu_seconds, err) &&
           read_whole(json_object_get(json, "answer_seconds"), "answer_seconds", 1, MOST_SECONDS,
                      &staff->answer_seconds, err) &&
           read_players(json_object_get(json, "players"), &staff->settings[0], err) &&
           read_settings(staff, json_object_get(json, "settings"), err);
}

static unsigned players(const struct settings *settings)
{
    return (unsigned)settings->values[0];
}

static void discard(struct staff_game *staff)
{
    for (size_t i = 0; i < STAFF_MAX_SETTINGS; i++)
        free((void *)staff->settings[i].choices);
    json_decref((json_t *)staff->game.description);
    free(staff);
}

const struct game *staff_game_of(const char *name, const json_t *description, struct error *err)
{
    for (const struct staff_game *known = described; known; known = known->next) {
        if (strcmp(known->name, name) == 0 && json_equal(known->game.description, description))
            return &known->game;
    }
    if (!staff_game_check_name(name, err))
        return NULL;
    struct staff_game *staff = alloc_zeroed(1, sizeof *staff);
    text_copy(staff->name, sizeof staff->name, name);
    staff->game = staff_view_functions;
    staff->game.name = staff->name;
    staff->game.description = json_deep_copy(description);
    staff->game.settings = staff->settings;
    staff->game.players = players;
    staff->game.house_bots = house_bots;
    if (!read_description(staff, staff->game.description, err)) {
        discard(staff);
        return NULL;
    }
    staff->next = described;
    while (!atomic_compare_exchange_weak(&described, &staff->next, staff))
        continue;
    return &staff->game;
}

const struct game *staff_game_by_name(const char *name, const char *folder, struct error *err)
{
    if (!staff_game_check_name(name, err))
        return NULL;
    char hash[HASH_LENGTH + 1] = {0};
    memset(hash, '0', HASH_LENGTH);
    json_auto_t *blank =
        json_pack("{s:s, s:s, s:[i,i], s:{}, s:i, s:i, s:i}", "hash", hash, "title", name,
                  "players", 2, GAME_MAX_PLAYERS, "settings", "most_turns", MOST_TURNS,
                  "cpu_seconds", MOST_SECONDS, "answer_seconds", MOST_SECONDS);
    const struct game *game = staff_game_of(name, blank, err);
    return game && game_offer(game, folder, NULL, err) ? game : NULL;
}
