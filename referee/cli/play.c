/* referee play */
#include "common/base/files.h"
#include "common/games/registry.h"
#include "common/host/live_output.h"
#include "common/host/setting_flags.h"
#include "referee/cli/commands.h"
#include "referee/cli/lineup.h"
#include "referee/cli/viewer.h"
#include "referee/daemon/table_record.h"

#include <stdlib.h>

struct play_config {
    const char *seed;
    const char *record_path;
    const char *logs_folder;
    bool json;
    bool freeze;
    struct setting_flags settings;
    struct budget_flags budgets;
    struct viewer_config viewer;
    struct host_config host;
};

static const struct cli_option options[] = {
    {.name = "seed",
     .value_name = "TEXT",
     .help = "decides the dice, the board and the bots' own seeds (default: a random one)",
     .parse = cli_seed,
     .offset = offsetof(struct play_config, seed)},
    {.name = "record",
     .value_name = "FILE",
     .help = "write the match's record there",
     .parse = cli_text,
     .offset = offsetof(struct play_config, record_path)},
    {.name = "logs",
     .value_name = "DIR",
     .help = "write what each bot printed to DIR/NAME.log",
     .parse = cli_text,
     .offset = offsetof(struct play_config, logs_folder)},
    {.name = "json",
     .help = "print only the record",
     .parse = cli_switch,
     .offset = offsetof(struct play_config, json)},
    {.name = "freeze",
     .help = "run a private copy of each entry, which sees nothing that lies beside it",
     .parse = cli_switch,
     .offset = offsetof(struct play_config, freeze)},
    {0},
};

struct play {
    const struct play_config *config;
    struct host host;
    struct lineup lineup;
    struct viewer viewer;
    struct live_output outputs[GAME_MAX_PLAYERS];
    struct error *err;
    bool succeeded;
};

static void on_progress(struct table *table)
{
    struct play *play = table->owner;
    for (json_t *event; (event = viewer_next_event(&play->viewer, table->match->timeline));) {
        viewer_show_event(&play->viewer, event);
        json_decref(event);
    }
    fflush(stdout);
}

static void on_output(struct table *table, unsigned seat, struct span output)
{
    struct play *play = table->owner;
    live_output_add(&play->outputs[seat], output);
}

static char *log_path(const struct play *play, unsigned seat)
{
    return alloc_printf("%s/%.240s.log", play->config->logs_folder, play->lineup.names[seat]);
}

static bool save_logs(const struct play *play, const struct table *table)
{
    bool saved = true;
    for (unsigned seat = 0; seat < play->lineup.count && play->config->logs_folder; seat++) {
        const struct buffer *log = &table->places[seat].log;
        char *path = log_path(play, seat);
        saved = file_write(path, log->bytes, log->length, play->err) && saved;
        free(path);
    }
    return saved;
}

static bool save_record(const struct play *play, const struct table *table)
{
    const struct play_config *config = play->config;
    struct buffer record = {0};
    table_write_record(table, &play->host, &record);
    fflush(stdout);
    bool saved = !config->record_path ||
                 file_write(config->record_path, record.bytes, record.length, play->err);
    /* A record that cannot be saved is not lost. */
    if (config->json || !saved)
        fputs(buffer_text(&record), stdout);
    buffer_free(&record);
    return saved;
}

static void on_done(struct table *table)
{
    struct play *play = table->owner;
    struct result result;
    match_result(table->match, &result);
    for (unsigned seat = 0; seat < result.players; seat++)
        live_output_finish(&play->outputs[seat]);
    if (!play->config->json)
        viewer_show_result(&play->viewer, &result, table->match->timeline->seed);

    bool saved_logs = save_logs(play, table);
    play->succeeded = save_record(play, table) && saved_logs;
    if (result_is_void(&result))
        play->succeeded =
            error_set(play->err, ERROR_SYSTEM, "the match is void: %s", result.detail);
}

static void run_match(struct play *play, struct timeline *timeline)
{
    const struct play_config *config = play->config;
    struct table_events events = {
        .on_progress = config->json ? NULL : on_progress,
        .on_output = config->json || config->viewer.quiet ? NULL : on_output,
        .on_done = on_done,
    };
    for (unsigned seat = 0; seat < play->lineup.count; seat++)
        play->outputs[seat] = (struct live_output){.name = play->lineup.names[seat], .seat = seat};
    if (!config->json) {
        viewer_open(&play->viewer, &config->viewer, timeline->game, &timeline->settings,
                    timeline->seed, play->lineup.names);
        viewer_show_heading(&play->viewer, &timeline->settings);
    }
    lineup_play(&play->lineup, timeline, &config->budgets, &events, play);
    viewer_close(&play->viewer);
}

static bool prepare_outputs(struct play *play)
{
    const struct play_config *config = play->config;
    if (config->logs_folder && !folder_make(config->logs_folder, play->err))
        return error_prefix(play->err, "--logs");
    if (config->record_path && !file_check_writable(config->record_path, play->err))
        return error_prefix(play->err, "--record");
    host_hide(&play->host, config->record_path);
    bool writable = true;
    for (unsigned seat = 0; writable && seat < play->lineup.count && config->logs_folder; seat++) {
        char *path = log_path(play, seat);
        writable = file_check_writable(path, play->err) || error_prefix(play->err, "--logs");
        host_hide(&play->host, path);
        free(path);
    }
    return writable;
}

static bool play_match(const struct play_config *config, const struct string_list *words,
                       struct error *err)
{
    const struct game *game = game_find(words->items[0], err);
    unsigned bots = (unsigned)words->count - 1;
    struct settings settings;
    if (!game || !setting_flags_apply(&config->settings, game, bots, &settings, err) ||
        !budget_flags_check(&config->budgets, bots, err))
        return false;

    char random_seed[DICE_SEED_SIZE];
    dice_random_seed(random_seed);
    struct play play = {.config = config, .err = err};
    if (host_open(&play.host, &config->host, err) &&
        lineup_load(&play.lineup, &play.host, game, words->items + 1, bots, config->freeze, err) &&
        prepare_outputs(&play))
        run_match(&play, timeline_new(game, &settings, config->seed ? config->seed : random_seed));
    lineup_free(&play.lineup);
    host_close(&play.host);
    return play.succeeded;
}

int command_play(int argc, char **argv)
{
    struct play_config config = {0};
    const struct cli_syntax syntax = {
        .command = "referee play",
        .arguments = "GAME BOT...",
        .summary =
            "Plays one match, with a seat for each BOT. A BOT is a house bot (`player --list` "
            "shows them) or\nthe path of a file, a folder or an archive. NAME=BOT names it.",
        .example = "referee play cachex ./my_team greedy --size 9 --record match.json",
        .groups = {{"Options", options, &config},
                   setting_flags_init(&config.settings),
                   {"Budgets", budget_options, &config.budgets},
                   {"Display", viewer_options, &config.viewer},
                   {"Hosting", host_options, &config.host}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count >= 2 || cli_refuse(&syntax, &err, "name a game and its bots")) &&
                play_match(&config, &words, &err);
    string_list_free(&words);
    setting_flags_free(&config.settings);
    return cli_exit_status(done, &err);
}
