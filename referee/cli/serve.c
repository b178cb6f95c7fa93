/* referee serve */
#include "common/base/text.h"
#include "referee/cli/commands.h"
#include "referee/daemon/server.h"

struct serve_config {
    struct server_config server;
    bool lan;
};

static const struct cli_option options[] = {
    {.name = "listen",
     .value_name = "HOST:PORT",
     .help = "where to listen; port 0 picks a free one (default " ADDRESS_DEFAULT ")",
     .parse = address_parse,
     .offset = offsetof(struct serve_config, server.address)},
    {.name = "lan",
     .help = "listen on every address of this machine, not only on the loopback",
     .parse = cli_switch,
     .offset = offsetof(struct serve_config, lan)},
    {.name = "seed",
     .value_name = "TEXT",
     .help = "derive each match's seed from this and its number (default: a random one for each)",
     .parse = cli_seed,
     .offset = offsetof(struct serve_config, server.seed)},
    {.name = "lag",
     .value_name = "MS",
     .help = "time in each turn that is free, for the network",
     .fallback = "50",
     .parse = cli_count,
     .offset = offsetof(struct serve_config, server.lag_ms)},
    {.name = "grace",
     .value_name = "SECONDS",
     .help = "how long a seat may stay disconnected",
     .fallback = "30",
     .parse = cli_seconds,
     .offset = offsetof(struct serve_config, server.grace_ms)},
    {.name = "hello-timeout",
     .value_name = "SECONDS",
     .help = "how long a new connection has to say `hello`",
     .fallback = "20",
     .parse = cli_seconds,
     .offset = offsetof(struct serve_config, server.hello_ms)},
    {.name = "idle",
     .value_name = "SECONDS",
     .help = "the most that one turn may take at an untimed table; 0 for no limit",
     .fallback = "600",
     .parse = cli_seconds,
     .offset = offsetof(struct serve_config, server.idle_ms)},
    {0},
};

static bool serve(struct serve_config *config, const struct host_config *host_config,
                  struct error *err)
{
    struct address *address = &config->server.address;
    if (!address->host[0])
        address_parse(ADDRESS_DEFAULT, address, err);
    if (config->lan && strcmp(address->host, "127.0.0.1") == 0)
        text_copy(address->host, sizeof address->host, "0.0.0.0");

    struct host host;
    bool served = host_open(&host, host_config, err) && server_run(&config->server, &host, err);
    host_close(&host);
    return served;
}

int command_serve(int argc, char **argv)
{
    struct serve_config config = {0};
    struct host_config host_config = {0};
    const struct cli_syntax syntax = {
        .command = "referee serve",
        .arguments = "",
        .summary =
            "Holds matches of every game, for bots that connect over TCP. Each client chooses "
            "its game and\nits settings when it joins.",
        .example = "referee serve --listen 127.0.0.1:7420 --cpu 10",
        .groups = {{"Options", options, &config},
                   {"Budgets", budget_options, &config.server.budgets},
                   {"Hosting", host_options, &host_config}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 0 ||
                 cli_refuse(&syntax, &err, "serve takes no argument \"%.64s\"", words.items[0])) &&
                budget_flags_check(&config.server.budgets, 1, &err) &&
                serve(&config, &host_config, &err);
    string_list_free(&words);
    return cli_exit_status(done, &err);
}
