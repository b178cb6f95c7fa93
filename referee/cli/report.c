/* referee report */
#include "referee/web/report.h"
#include "common/base/cli.h"
#include "common/base/output.h"
#include "referee/cli/commands.h"

static const struct cli_option options[] = {
    {.name = "out",
     .letter = 'o',
     .value_name = "FILE.html",
     .help = "where to write the page; - prints it",
     .parse = cli_text,
     .offset = offsetof(struct report_config, out)},
    {.name = "match",
     .value_name = "ID",
     .help = "include this replay; may be repeated",
     .parse = cli_texts,
     .offset = offsetof(struct report_config, matches)},
    {.name = "latest",
     .value_name = "N",
     .help = "include the last N matches that count (default, without --match: up to 20)",
     .parse = cli_count,
     .offset = offsetof(struct report_config, latest)},
    {.name = "title",
     .value_name = "TEXT",
     .help = "the page's heading (default: the name of the results file)",
     .parse = cli_text,
     .offset = offsetof(struct report_config, title)},
    {.name = "private",
     .help = "for staff alone: add every seed, and the cause of every forfeit",
     .parse = cli_switch,
     .offset = offsetof(struct report_config, is_private)},
    {0},
};

int command_report(int argc, char **argv)
{
    struct report_config config = {.latest = -1};
    const struct cli_syntax syntax = {
        .command = "referee report",
        .arguments = "DB",
        .summary =
            "Writes the standings and some replays as one page for anybody, which opens from disk.",
        .example = "referee report class.db --out class.html --match 3f2a9c0d1b7e4a55",
        .groups = {{"Options", options, &config}},
    };
    AUTO(string_list) words = {0};
    size_t replays = 0;
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one results file")) &&
                (config.out || cli_refuse(&syntax, &err, "name the page with --out FILE.html")) &&
                report_write(words.items[0], &config, &replays, &err);
    if (done && !output_is_standard(config.out))
        fprintf(stderr, "wrote %s, with %zu replay%s\n", config.out, replays,
                replays == 1 ? "" : "s");
    string_list_free(&config.matches);
    return cli_exit_status(done, &err);
}
