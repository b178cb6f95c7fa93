/* referee replay */
#include "referee/cli/commands.h"
#include "referee/match/viewer.h"
#include "referee/store/record_file.h"
#include "referee/web/offline.h"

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

static void say_what_holds(const struct recorded *record)
{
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
        viewer_show_event(&viewer, json_array_get(record->events, i));
    viewer_show_result(&viewer, result, record->seed);
    viewer_close(&viewer);
    say_what_holds(record);
}

/* A record cannot tell whether its dice will be used again, so its seed counts as secret. */
static bool save_page(const struct recorded *record, struct offline_page *page, struct error *err)
{
    return offline_add_match(page, record, false, err) && offline_save(page, NULL, err);
}

static bool replay(const char *path, const struct viewer_config *config, struct offline_page *page,
                   struct error *err)
{
    if (!offline_check_path(page, "--html", path, err))
        return false;
    struct recorded record;
    if (!record_file_read(path, &record, err))
        return false;
    struct result result;
    bool holds = replay_verify(&record, &result, err);
    if (holds && page->path)
        holds = save_page(&record, page, err);
    else if (holds)
        show(&record, &result, config);
    else /* A result, with exit status 1, and no slip of the user's. */
        error_set(err, ERROR_SYSTEM, "%s does not hold: %s", path, err->text);
    recorded_free(&record);
    return holds;
}

int command_replay(int argc, char **argv)
{
    struct viewer_config config = {0};
    struct offline_page page = {0};
    const struct cli_syntax syntax = {
        .command = "referee replay",
        .arguments = "RECORD",
        .summary =
            "Plays a record again from its seed and its moves, and shows it. The exit status "
            "is 1 if\nanything in it does not hold. A RECORD of - is standard input.",
        .example = "referee replay match.json --boards --delay 0.5",
        .groups = {{"Display", viewer_options, &config}, {"The page", page_options, &page}},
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
