/* referee replay */
#include "common/games/registry.h"
#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"
#include "referee/cli/terminal/narrator.h"
#include "referee/rules/dialogue.h"
#include "referee/store/record_file.h"
#include "referee/web/frames.h"
#include "referee/web/offline.h"

struct replay_config {
    struct viewer_config viewer;
    struct rules_config rules;
};

static const struct cli_option page_options[] = {
    {.name = "html",
     .value_name = "FILE",
     .help = "write it as a page for anybody, which opens from disk, and show nothing",
     .parse = cli_text,
     .offset = offsetof(struct offline_page, path)},
    {.name = "private",
     .help = "for you alone: add the seed, and the cause of every forfeit",
     .parse = cli_switch,
     .offset = offsetof(struct offline_page, is_private)},
    {0},
};

static void say_what_holds(const struct recorded *record, bool has_rules)
{
    if (!has_rules) {
        printf("The record's result follows from its positions. Those were not checked against the "
               "rules of %s:\ngive their path with --game.\n",
               record->game->name);
        return;
    }
    if (!record->seed) {
        puts("The record's moves and result follow from the rules. Its seed was withheld, so its "
             "dice, its setup\nand its digest were not checked: a change that leaves a legal game "
             "would not show.");
        return;
    }
    puts("The record holds: its dice, moves and result follow from its seed and the rules.");
    if (!json_object_get(record->root, "digest"))
        error_warn("its digest is missing, so a change that leaves a legal game would not show");
}

static void show(const struct recorded *record, const struct result *result,
                 const struct viewer_config *config)
{
    struct viewer viewer;
    viewer_open_record(&viewer, config, record, result);
    viewer_show_heading(&viewer, &record->settings);
    for (size_t i = 0; i < json_array_size(record->events); i++)
        narrator_show_event(&viewer, json_array_get(record->events, i));
    viewer_show_result(&viewer, result, record->seed);
    viewer_close(&viewer);
}

/* A record cannot tell whether its dice will be used again, so its seed counts as secret. */
static bool save_page(const struct recorded *record, struct offline_page *page, struct error *err)
{
    const char *warning = frames_record_warning(record);
    if (warning)
        error_warn("%s", warning);
    /* The page takes a game's title and settings from the list of games. */
    return (game_find(record->game->name, err) || game_offer(record->game, NULL, NULL, err)) &&
           offline_add_match(page, record, false, err) && offline_save(page, NULL, err);
}

static bool replay(const char *path, const struct replay_config *config, struct offline_page *page,
                   struct error *err)
{
    if (!offline_check_path(page, "--html", path, err))
        return false;
    struct recorded record;
    if (!record_file_read(path, &record, err))
        return false;
    bool is_asked = config->rules.path != NULL;
    if (is_asked && !rules_config_load(&config->rules, record.game, err)) {
        recorded_free(&record);
        return false;
    }
    struct result result;
    bool holds = replay_verify(&record, &result, err) && (!is_asked || rules_verify(&record, err));
    if (holds && page->path) {
        holds = save_page(&record, page, err);
    } else if (holds) {
        show(&record, &result, &config->viewer);
        say_what_holds(&record, is_asked || record.game->rules);
    } else { /* A result, with exit status 1, and no slip of the user's. */
        error_prefix(err, "%s does not hold", path);
        err->code = ERROR_SYSTEM;
    }
    recorded_free(&record);
    return holds;
}

int command_replay(int argc, char **argv)
{
    struct host_config host = {0};
    struct replay_config config = {.rules.host = &host};
    struct offline_page page = {0};
    const struct cli_syntax syntax = {
        .command = "referee replay",
        .arguments = "RECORD",
        .summary =
            "Plays a record again from its seed and its moves, and shows it. The exit status "
            "is 1 if\nanything in it does not hold. A RECORD of - is standard input.",
        .example = "referee replay match.json --boards --delay 0.5",
        .groups = {{"Display", viewer_options, &config.viewer},
                   {"The page", page_options, &page},
                   {"A game that staff wrote", rules_options, &config.rules},
                   {"Hosting its rules", host_options, &host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one record")) &&
                (page.path || !page.is_private ||
                 cli_refuse(&syntax, &err, "--private goes with --html FILE")) &&
                replay(words.items[0], &config, &page, &err);
    offline_free(&page);
    return cli_exit_status(done, &err);
}
