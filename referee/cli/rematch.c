/* referee rematch: plays a stored match again, for an appeal. */
#include "referee/runner/rematch.h"
#include "protocol/result_text.h"
#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"
#include "referee/cli/terminal/narrator.h"
#include "referee/course/download.h"

static const struct cli_option library_flags[] = {
    {.name = "allow-library",
     .value_name = "NAME",
     .help = "allow this library besides those of the stored match; may be repeated",
     .parse = cli_texts},
    {0},
};

struct rematch_narrator {
    struct narrator narrator;
    struct rematch rematch;
};

static void compare(struct narrator *narrator, struct viewer *viewer, const struct result *result,
                    const struct timeline *timeline)
{
    const struct rematch *rematch =
        &CONTAINER_OF(narrator, struct rematch_narrator, narrator)->rematch;
    plain_narrator.end(narrator, viewer, result, timeline);
    if (rematch_went_the_same(rematch, timeline, result)) {
        puts("Every event is the same as in the stored match.");
        return;
    }
    AUTO(buffer) summary = {0};
    result_summarise(&rematch->stored, timeline->game, &summary);
    printf("This differs from the stored match, which still stands: %s.\n", buffer_text(&summary));
}

static bool run(struct local_match_config *config, const struct viewer_config *display,
                const struct rules_config *rules, const struct string_list *more_libraries,
                const struct string_list *words, struct error *err)
{
    if (config->seed)
        return error_set(err, ERROR_INPUT,
                         "the seed comes from the stored match; leave out --seed");
    struct rematch_narrator teller = {plain_narrator, {.more_libraries = more_libraries}};
    teller.narrator.end = compare;
    struct timeline *timeline = rematch_open(&teller.rematch, config, words, err);
    struct workspace workspace = {0};
    bool is_ready = timeline && rules_config_load(rules, timeline->game, err) &&
                    download_take_out(&teller.rematch.bots, &workspace, err);
    if (timeline && !is_ready)
        timeline_free(timeline);
    bool played = is_ready && narrator_play(&teller.narrator, display, config, timeline,
                                            teller.rematch.bots.items, err);
    workspace_close(&workspace);
    rematch_close(&teller.rematch);
    return played;
}

int command_rematch(int argc, char **argv)
{
    struct local_match_config config = {0};
    struct viewer_config display = {0};
    struct rules_config rules = {.host = &config.host};
    AUTO(string_list) more_libraries = {0};
    const struct cli_syntax syntax = {
        .command = "referee rematch",
        .arguments = "DB ID [NAME=BOT]...",
        .summary =
            "Plays a stored match again, with its seed, budgets, entries, interpreters and "
            "libraries, and says\nwhether it went the same way. Nothing is stored. NAME=BOT takes "
            "that entry from another place, or\nin another version.",
        .example = "referee rematch class.db 3f2a9c0d1b7e4a55 --logs appeal",
        .groups = {{"Options", local_match_options, &config},
                   {"Libraries", library_flags, &more_libraries},
                   {"A game that staff wrote", rules_options, &rules},
                   {"Display", viewer_options, &display},
                   {"Hosting", host_options, &config.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done =
        cli_parse(&syntax, argc, argv, &words, &err) &&
        (words.count >= 2 || cli_refuse(&syntax, &err, "name a results file and a match's id")) &&
        run(&config, &display, &rules, &more_libraries, &words, &err);
    return cli_exit_status(done, &err);
}
