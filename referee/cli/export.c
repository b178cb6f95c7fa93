/* referee export */
#include "common/base/cli.h"
#include "common/base/text.h"
#include "referee/cli/commands.h"
#include "referee/store/store.h"

struct export_config {
    const char *match;
    bool logs;
};

static const struct cli_option options[] = {
    {.name = "match",
     .value_name = "ID",
     .help = "only this one, whether or not it still counts",
     .parse = cli_text,
     .offset = offsetof(struct export_config, match)},
    {.name = "logs",
     .help = "with --match: what the bots that forfeited had printed, in place of the record",
     .parse = cli_switch,
     .offset = offsetof(struct export_config, logs)},
    {0},
};

static void print_record(void *context, struct span record)
{
    (void)context;
    printf("%.*s\n", (int)record.length, record.bytes);
}

static bool print_logs(struct store *store, const char *match, struct error *err)
{
    bool read = true;
    for (unsigned seat = 0; read && seat < GAME_MAX_PLAYERS; seat++) {
        AUTO(buffer) log = {0};
        AUTO(buffer) text = {0};
        read = store_get_log(store, match, seat, &log, err);
        text_append_printable(&text, buffer_text(&log), log.length, TEXT_MANY_LINES);
        if (log.length > 0)
            printf("--- seat %u ---\n%s\n", seat, buffer_text(&text));
    }
    return read;
}

static bool print_match(struct store *store, const struct export_config *config, struct error *err)
{
    AUTO(buffer) record = {0};
    bool found = store_get_record(store, config->match, &record, err);
    if (found && !config->logs)
        print_record(NULL, (struct span){record.bytes, record.length});
    return found && (!config->logs || print_logs(store, config->match, err));
}

static bool export(const char *path, const struct export_config *config, struct error *err)
{
    if (config->logs && !config->match)
        return error_set(err, ERROR_INPUT, "--logs goes with --match ID");
    struct store *store = store_open(path, STORE_READ, err);
    bool exported = store && (config->match ? print_match(store, config, err)
                                            : store_each_record(store, print_record, NULL, err));
    store_close(store);
    return exported;
}

int command_export(int argc, char **argv)
{
    struct export_config config = {0};
    const struct cli_syntax syntax = {
        .command = "referee export",
        .arguments = "DB",
        .summary = "Prints every record that counts, one a line, in the order of their ids.",
        .example = "referee export class.db --match 3f2a9c0d1b7e4a55 | referee replay -",
        .groups = {{"Options", options, &config}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one results file")) &&
                export(words.items[0], &config, &err);
    return cli_exit_status(done, &err);
}
