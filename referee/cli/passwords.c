/* referee passwords */
#include "referee/server/passwords.h"
#include "common/base/cli.h"
#include "referee/cli/commands.h"

static const struct cli_option options[] = {
    {.name = "out",
     .value_name = "FILE",
     .help =
         "write the roster to this new file, which only you can read (default: standard output)",
     .parse = cli_text},
    {0},
};

int command_passwords(int argc, char **argv)
{
    const char *out = "-";
    const struct cli_syntax syntax = {
        .command = "referee passwords",
        .arguments = "CLASS.csv",
        .summary =
            "Makes a roster from a gradebook, or a class list with a column `name`. Whoever has a "
            "`password`\nthere keeps it, and everybody else gets a random one.",
        .example = "referee passwords class.csv --out roster.csv",
        .groups = {{"Options", options, &out}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one class list")) &&
                passwords_issue(words.items[0], out, &err);
    string_list_free(&words);
    return cli_exit_status(done, &err);
}
