/* referee serve */
#include "referee/web/serve.h"

#include "common/games/registry.h"
#include "referee/cli/commands.h"
#include "referee/rules/source.h"

static const struct cli_option options[] = {
    {.name = "db",
     .value_name = "FILE",
     .help = "keep every match there; a tournament's or a marking's file is only shown, by --web",
     .parse = cli_text,
     .offset = offsetof(struct serve_config, db)},
    {.name = "seed",
     .value_name = "TEXT",
     .help = "derive each match's seed from this and its id (default: a random one for each)",
     .parse = cli_seed,
     .offset = offsetof(struct serve_config, lobby.seed)},
    {.name = "idle",
     .value_name = "SECONDS",
     .help = "the most that one turn may take at an untimed table; 0 for no limit",
     .fallback = "600",
     .parse = cli_seconds,
     .offset = offsetof(struct serve_config, lobby.idle_ms)},
    {.name = "max-house-bots",
     .value_name = "N",
     .help = "house bots that may play at once; the rules of a GAME count as one in each match",
     .fallback = "256",
     .parse = cli_count,
     .offset = offsetof(struct serve_config, lobby.most_house_bots)},
    {0},
};

static bool load_games(const struct string_list *words, const struct host_config *host,
                       struct error *err)
{
    for (size_t i = 0; i < words->count; i++) {
        if (!game_find(words->items[i], err) && !rules_load(words->items[i], host, err))
            return false;
    }
    return true;
}

int command_serve(int argc, char **argv)
{
    struct serve_config config = {0};
    const struct cli_syntax syntax = {
        .command = "referee serve",
        .arguments = "[GAME...]",
        .summary =
            "Holds matches of every game, for bots and people who connect over TCP, by default "
            "at " ADDRESS_DEFAULT
            ".\nEach chooses its game and its settings when it joins. Each GAME adds one "
            "that staff wrote.",
        .example = "referee serve --lan --web 8080 --db evening.db",
        .groups = {{"Options", options, &config},
                   {"Network", server_options, &config.server},
                   {"Encryption", encryption_options, &config.server},
                   {"The page", web_options, &config.web},
                   {"Budgets", budget_options, &config.lobby.budgets},
                   {"Hosting", host_options, &config.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                load_games(&words, &config.host, &err) &&
                budget_flags_check(&config.lobby.budgets, 1, &err) && serve(&config, &err);
    return cli_exit_status(done, &err);
}
