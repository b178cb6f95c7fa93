/* referee replay */
#include "referee/cli/commands.h"
#include "referee/cli/record_file.h"
#include "referee/cli/viewer.h"

static void show(const struct recorded *record, const struct result *result,
                 const struct viewer_config *config)
{
    const char *names[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < result->players; seat++)
        names[seat] = result->seats[seat].name;
    struct viewer viewer;
    viewer_open(&viewer, config, record->game, &record->settings, record->seed, names);
    viewer_show_heading(&viewer, &record->settings);
    for (size_t i = 0; i < json_array_size(record->events); i++)
        viewer_show_event(&viewer, json_array_get(record->events, i));
    viewer_show_result(&viewer, result, record->seed);
    viewer_close(&viewer);
    puts("The record holds: its dice, moves and result follow from its seed and the rules.");
    if (!json_object_get(record->root, "digest"))
        error_warn("its digest is missing, so a change that leaves a legal game would not show");
}

static bool replay(const char *path, const struct viewer_config *config, struct error *err)
{
    struct recorded record;
    if (!record_file_read(path, &record, err))
        return false;
    struct result result;
    bool holds = replay_verify(&record, &result, err);
    if (holds)
        show(&record, &result, config);
    else /* A finding, with exit status 1, and no slip of the user's. */
        error_set(err, ERROR_SYSTEM, "%s does not hold: %s", path, err->text);
    recorded_free(&record);
    return holds;
}

int command_replay(int argc, char **argv)
{
    struct viewer_config config = {0};
    const struct cli_syntax syntax = {
        .command = "referee replay",
        .arguments = "RECORD",
        .summary =
            "Plays a record again from its seed and its moves, and shows it. The exit status "
            "is 1 if\nanything in it does not hold. A RECORD of - is standard input.",
        .example = "referee replay match.json --boards --delay 0.5",
        .groups = {{"Display", viewer_options, &config}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one record")) &&
                replay(words.items[0], &config, &err);
    string_list_free(&words);
    return cli_exit_status(done, &err);
}
