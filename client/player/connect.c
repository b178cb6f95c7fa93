#include "client/player/commands.h"

#include "client/player/house_player.h"
#include "client/player/session.h"
#include "common/base/files.h"
#include "common/base/name.h"
#include "common/entry/house.h"
#include "common/games/registry.h"
#include "common/games/staff/description.h"
#include "common/io/tls.h"
#include "protocol/setting_flags.h"

#include <stdlib.h>

struct connect_config {
    struct session_plan plan;
    const char *game;
    const char *name;
    const char *password;
    const char *password_path;
    const char *table;
    struct string_list against;
    struct string_list named_settings;
    int64_t seat;
    bool untimed;
    bool timed;
    bool list;
    bool version;
    struct setting_flags settings;
    struct budget_flags budgets;
    struct host_config host;
};

static const struct cli_option options[] = {
    {.name = "connect",
     .value_name = "HOST:PORT",
     .help = "where `referee serve` listens",
     .parse = address_parse,
     .offset = offsetof(struct connect_config, plan.address)},
    {.name = "game",
     .value_name = "GAME",
     .help = "the game to join: its name, or the path of a folder with its support for bots",
     .parse = cli_text,
     .offset = offsetof(struct connect_config, game)},
    {.name = "set",
     .value_name = "NAME=VALUE",
     .help = "a setting of a game that staff wrote; repeat it for more",
     .parse = cli_texts,
     .offset = offsetof(struct connect_config, named_settings)},
    {.name = "name",
     .value_name = "NAME",
     .help = "the name to play under (default: the bot's)",
     .parse = cli_text,
     .offset = offsetof(struct connect_config, name)},
    {.name = "password",
     .value_name = "TEXT",
     .help = "for a referee with a roster; others can see it in `ps`, unlike $REFEREE_PASSWORD",
     .parse = cli_text,
     .offset = offsetof(struct connect_config, password)},
    {.name = "password-file",
     .value_name = "FILE",
     .help = "the same, from a file's first line",
     .parse = cli_text,
     .offset = offsetof(struct connect_config, password_path)},
    {.name = "fingerprint",
     .value_name = "HASH",
     .help = "encrypt, and talk only to the referee that prints this fingerprint",
     .parse = tls_parse_fingerprint,
     .offset = offsetof(struct connect_config, plan.fingerprint)},
    {.name = "no-tls",
     .help = "send the password in the clear, even to another machine",
     .parse = cli_switch,
     .offset = offsetof(struct connect_config, plan.no_tls)},
    {.name = "reconnect",
     .value_name = "SECONDS",
     .help = "how long to try again after a drop (default 40, or 600 in a tournament)",
     .parse = cli_seconds,
     .offset = offsetof(struct connect_config, plan.patience_ms)},
    {.name = "table",
     .value_name = "NAME",
     .help = "meet only those who name the same table",
     .parse = cli_text,
     .offset = offsetof(struct connect_config, table)},
    {.name = "against",
     .value_name = "BOT",
     .help = "fill the other seats with this house bot; repeat it for different ones",
     .parse = cli_texts,
     .offset = offsetof(struct connect_config, against)},
    {.name = "seat",
     .value_name = "N",
     .help = "with --against: the seat to take, from 0",
     .parse = cli_count,
     .offset = offsetof(struct connect_config, seat)},
    {.name = "untimed",
     .help = "sit at a table without clocks",
     .parse = cli_switch,
     .offset = offsetof(struct connect_config, untimed)},
    {.name = "timed",
     .help = "for `human`: sit at a table with clocks, as bots do",
     .parse = cli_switch,
     .offset = offsetof(struct connect_config, timed)},
    {.name = "games",
     .value_name = "N",
     .help = "how many matches to play (default: one, or all of a tournament's)",
     .parse = cli_positive,
     .offset = offsetof(struct connect_config, plan.games)},
    {.name = "quiet",
     .letter = 'q',
     .help = "print one line for each match, and nothing of the bot's output",
     .parse = cli_switch,
     .offset = offsetof(struct connect_config, plan.quiet)},
    {.name = "json",
     .help = "print each match's `end` message",
     .parse = cli_switch,
     .offset = offsetof(struct connect_config, plan.json)},
    {.name = "list",
     .help = "describe the house bots",
     .parse = cli_switch,
     .offset = offsetof(struct connect_config, list)},
    {.name = "version",
     .letter = 'V',
     .help = "print the version",
     .parse = cli_switch,
     .offset = offsetof(struct connect_config, version)},
    {0},
};

/* A new reference. "players" is left out unless it was given, so that --against can decide it. */
static json_t *settings_to_join_with(struct connect_config *config, const struct game *game,
                                     struct error *err)
{
    struct settings settings;
    if (!setting_flags_apply(&config->settings, game, 0, &settings, err))
        return NULL;
    AUTO(buffer) text = {0};
    settings_write(game, &settings, &text);
    json_t *json = json_loadb(text.bytes, text.length, 0, NULL);
    const char **players = setting_flags_value(&config->settings, "players");
    if (players && !*players)
        json_object_del(json, "players");
    /* Only the referee knows these, and it checks them. */
    for (size_t i = 0; i < config->named_settings.count; i++) {
        const char *pair = config->named_settings.items[i];
        size_t length = strcspn(pair, "=");
        const char *typed = pair + length + (pair[length] != '\0');
        json_t *value = json_loads(typed, JSON_DECODE_ANY, NULL);
        json_object_setn_new_nocheck(json, pair, length,
                                     value ? value : json_string_nocheck(typed));
    }
    return json;
}

static bool session_with(struct connect_config *config, const struct entry *entry,
                         const json_t *settings, struct error *err)
{
    struct session_plan *plan = &config->plan;
    json_auto_t *against = json_array();
    for (size_t i = 0; i < config->against.count; i++)
        json_array_append_new(against, json_string_nocheck(config->against.items[i]));
    plan->entry = entry;
    plan->budgets = &config->budgets;
    plan->hello = client_message_of_type(CLIENT_HELLO);
    plan->hello.hello.name = config->name ? config->name : entry->name;
    plan->hello.hello.password = config->password;
    plan->join = client_message_of_type(CLIENT_JOIN);
    plan->join.join.game = config->game;
    plan->join.join.settings = settings;
    plan->join.join.table = config->table;
    plan->join.join.against = config->against.count > 0 ? against : NULL;
    plan->join.join.seat = config->seat;
    plan->join.join.untimed = config->untimed || (entry->is_person && !config->timed);
    return session_daemon(plan, err);
}

static bool check_flags(const struct connect_config *config, const struct game *game,
                        struct error *err)
{
    if (config->name && !name_check(config->name, err))
        return error_prefix(err, "--name");
    if (config->plan.fingerprint && config->plan.no_tls)
        return error_set(err, ERROR_INPUT, "give --fingerprint or --no-tls, not both");
    if (config->budgets.wall_ms.count > 0)
        return error_set(err, ERROR_INPUT,
                         "--wall: the referee keeps the wall clock; give this to `referee serve`");
    for (size_t i = 0; i < config->against.count; i++) {
        struct house_choice choice;
        if (!house_parse(game, config->against.items[i], &choice, err))
            return error_prefix(err, "--against");
    }
    return budget_flags_check(&config->budgets, 1, err);
}

/* Sets *password to a string that the caller frees, or to NULL. */
static bool find_password(const struct connect_config *config, char **password, struct error *err)
{
    const char *given = config->password ? config->password : getenv("REFEREE_PASSWORD");
    if (config->password && config->password_path)
        return error_set(err, ERROR_INPUT, "give --password or --password-file, not both");
    if (!config->password_path) {
        *password = given ? alloc_text(given) : NULL;
        return true;
    }
    *password = file_read_secret(config->password_path, err);
    return *password != NULL;
}

/* A name that is not built in is left to the referee. *folder is for the caller to free. */
static const struct game *find_game(const char *word, char **folder, struct error *err)
{
    const struct game *game = game_find(word, err);
    if (game || !strchr(word, '/'))
        return game ? game : staff_game_by_name(word, NULL, err);
    *folder = realpath(word, NULL);
    if (!*folder) {
        error_from_errno(err, ERROR_INPUT, "--game: cannot read %s", word);
        return NULL;
    }
    AUTO_FREE char *name = entry_stem(*folder);
    return staff_game_by_name(name, *folder, err);
}

static bool connect_bot(struct connect_config *config, const char *word, struct error *err)
{
    AUTO_FREE char *game_folder = NULL;
    const struct game *game = find_game(config->game, &game_folder, err);
    json_auto_t *settings =
        game && check_flags(config, game, err) ? settings_to_join_with(config, game, err) : NULL;
    if (!settings)
        return false;
    config->game = game->name;

    struct host host = {0};
    struct entry *entry = NULL;
    config->plan.host = &host;
    struct entry_request request = {.game = game, .word = word, .may_be_person = true};
    AUTO_FREE char *password = NULL;
    if (find_password(config, &password, err) && host_open(&host, &config->host, err)) {
        host_hide(&host, config->password_path);
        entry = entry_load(&host, &request, err);
    }
    if (entry && entry->is_person)
        string_list_add(&entry->command, PERSON_NARRATE_FLAG);
    config->password = password;
    bool played = entry && session_with(config, entry, settings, err);
    config->plan.host = NULL;
    entry_free(entry);
    host_close(&host);
    return played;
}

static bool run(const struct cli_syntax *syntax, struct connect_config *config,
                const struct string_list *words, struct error *err)
{
    if (config->version)
        puts("player " REFEREE_VERSION);
    else if (config->list)
        house_player_list();
    else if (words->count != 1)
        return cli_refuse(syntax, err, "name one bot");
    else if (!config->plan.address.host[0])
        return cli_refuse(syntax, err, "say where the referee is, with --connect HOST:PORT");
    else if (!config->game)
        return cli_refuse(syntax, err, "say what to play, with --game GAME");
    else
        return connect_bot(config, words->items[0], err);
    return true;
}

int command_connect(int argc, char **argv)
{
    struct connect_config config = {.plan.patience_ms = -1, .seat = CLIENT_ABSENT};
    const struct cli_syntax syntax = {
        .command = "player",
        .arguments = "BOT --connect HOST:PORT --game GAME",
        .summary = "Plays a bot at a remote referee. The bot runs on this machine, confined, and "
                   "within the\nreferee's budgets; --cpu and --memory can only lower "
                   "those.\n\n`player new GAME LANGUAGE DIR` writes a starter bot.\n"
                   "`player study GAME BOT...` measures house bots against each other.",
        .example = "player ./my_team --connect 127.0.0.1:7420 --game cachex --against greedy",
        .groups = {{"Options", options, &config},
                   setting_flags_init(&config.settings),
                   {"Budgets", budget_options, &config.budgets},
                   {"Hosting", host_options, &config.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) && run(&syntax, &config, &words, &err);
    string_list_free(&config.against);
    string_list_free(&config.named_settings);
    setting_flags_free(&config.settings);
    return cli_exit_status(done, &err);
}
