/* referee serve */
#include "common/base/output.h"
#include "referee/cli/commands.h"
#include "referee/runner/ledger.h"
#include "referee/runner/main_loop.h"
#include "referee/server/server.h"
#include "referee/server/server_log.h"
#include "referee/web/web.h"

#include <sodium.h>
#include <stdlib.h>

struct serve_config {
    const char *db;
    struct lobby_config lobby;
    struct server_config server;
    struct web_config web;
    struct host_config host;
};

static const struct cli_option options[] = {
    {.name = "db",
     .value_name = "FILE",
     .help = "keep every match there, for `referee standings` and `referee export`",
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
     .help = "house bots that may play at once",
     .fallback = "256",
     .parse = cli_count,
     .offset = offsetof(struct serve_config, lobby.most_house_bots)},
    {0},
};

struct serving {
    const struct serve_config *config;
    char *store_path; /* NULL if no match is kept */
    struct ledger ledger;
    struct main_loop main_loop;
    struct server server;
    struct web *web;
};

static void on_stop(void *owner)
{
    struct serving *serving = owner;
    struct server *server = &serving->server;
    if (serving->main_loop.signals.last_signal == SIGTERM && !server->is_draining) {
        server_log_line(server->log, "stopping once the running matches have finished; another "
                                     "signal stops at once");
        server_drain(server);
    } else {
        server_log_line(server->log, "stopping");
        server_stop(server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
    }
}

static void on_server_stopped(struct server *server)
{
    web_stop(CONTAINER_OF(server, struct serving, server)->web);
}

static bool open_web(struct serving *serving, struct error *err)
{
    const struct serve_config *config = serving->config;
    struct web_plan plan = {
        .config = &config->web,
        .lan = config->server.lan,
        .store_path = serving->store_path,
        .is_store_temporary = !config->db,
        .loop = serving->server.loop,
        .server = &serving->server,
    };
    return !web_is_wanted(&config->web) || (serving->web = web_open(&plan, err));
}

static bool run(struct serving *serving, struct error *err)
{
    struct server *server = &serving->server;
    main_loop_open(&serving->main_loop, on_stop, serving);
    server->loop = &serving->main_loop.loop;
    randombytes_buf(&server->id_base, sizeof server->id_base);
    bool is_open = server_open(server, err) && open_web(serving, err);
    if (is_open) {
        server_announce(server, stdout);
        web_announce(serving->web, stdout);
        server_print_addresses(server, "give out: player BOT --connect ", server->port,
                               " --game GAME", stdout);
    } else {
        server_stop(server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
    }
    main_loop_run(&serving->main_loop);
    web_close(serving->web);
    server_close(server);
    return is_open;
}

static bool run_with_ledger(struct serving *serving, struct error *err)
{
    struct server *server = &serving->server;
    server->ledger = &serving->ledger;
    bool served =
        ledger_open(server->ledger, serving->store_path, server->roster, err) && run(serving, err);
    return ledger_close(server->ledger, !serving->config->db, err) && served;
}

/* The page's standings and replays come from a results file, so it always needs one. */
static bool choose_store(struct serving *serving, struct error *err)
{
    const struct serve_config *config = serving->config;
    struct output_plan plan = {0};
    output_plan_input(&plan, config->server.roster_path);
    output_plan_file(&plan, "--db", config->db, OUTPUT_RESULTS);
    if (!output_plan_check(&plan, err))
        return false;
    if (config->db)
        serving->store_path = alloc_text(config->db);
    else if (web_is_wanted(&config->web))
        return (serving->store_path = web_temporary_store(serving->server.host, err)) != NULL;
    return true;
}

static bool serve(const struct serve_config *config, struct error *err)
{
    struct host host = {0};
    struct roster roster = {0};
    struct serving serving = {
        .config = config,
        .server = {.config = &config->server,
                   .host = &host,
                   .roster = &roster,
                   .lobby = &config->lobby,
                   .reserved_descriptors = web_descriptors(&config->web),
                   .on_stopped = on_server_stopped},
    };
    const char *roster_path = config->server.roster_path;
    bool served = (!roster_path || roster_read(roster_path, &roster, err)) &&
                  host_open(&host, &config->host, err) && choose_store(&serving, err) &&
                  (serving.store_path ? run_with_ledger(&serving, err) : run(&serving, err));
    free(serving.store_path);
    host_close(&host);
    roster_free(&roster);
    return served;
}

int command_serve(int argc, char **argv)
{
    struct serve_config config = {0};
    const struct cli_syntax syntax = {
        .command = "referee serve",
        .arguments = "",
        .summary =
            "Holds matches of every game, for bots and people who connect over TCP, by default "
            "at " ADDRESS_DEFAULT ".\nEach chooses its game and its settings when it joins.",
        .example = "referee serve --lan --web 8080 --db evening.db",
        .groups = {{"Options", options, &config},
                   {"Network", server_options, &config.server},
                   {"The page", web_options, &config.web},
                   {"Budgets", budget_options, &config.lobby.budgets},
                   {"Hosting", host_options, &config.host}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 0 ||
                 cli_refuse(&syntax, &err, "serve takes no argument \"%.64s\"", words.items[0])) &&
                budget_flags_check(&config.lobby.budgets, 1, &err) && serve(&config, &err);
    string_list_free(&words);
    return cli_exit_status(done, &err);
}
