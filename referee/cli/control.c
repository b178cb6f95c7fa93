/* referee control */
#include "referee/server/control.h"
#include "referee/cli/commands.h"

static const struct cli_option options[] = {
    {.name = "port",
     .value_name = "N",
     .help = "the port on which that referee listens for bots",
     .fallback = "7420",
     .parse = cli_positive},
    {0},
};

int command_control(int argc, char **argv)
{
    int64_t port = 0;
    const struct cli_syntax syntax = {
        .command = "referee control",
        .arguments = "list | drop NAME | void MATCH",
        .summary =
            "Commands a referee that you are running on this machine: lists its clients and "
            "matches, closes a\nclient's connection (a seat then forfeits), or makes a match "
            "void.",
        .example = "referee control void 17",
        .groups = {{"Options", options, &port}},
    };
    AUTO(string_list) words = {0};
    AUTO(buffer) answer = {0};
    struct error err;
    bool done =
        cli_parse(&syntax, argc, argv, &words, &err) &&
        (words.count > 0 || cli_refuse(&syntax, &err, "give list, drop NAME or void MATCH")) &&
        control_send((unsigned)port, &words, &answer, &err);
    if (done)
        fputs(buffer_text(&answer), stdout);
    return cli_exit_status(done, &err);
}
