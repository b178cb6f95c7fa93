/* referee play */
#include "common/games/registry.h"
#include "protocol/fields.h"
#include "protocol/setting_flags.h"
#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"
#include "referee/cli/terminal/narrator.h"
#include "referee/store/record_file.h"

struct play_config {
    struct local_match_config match;
    struct viewer_config viewer;
    struct setting_flags settings;
    struct rules_config rules;
    const char *from;
    int64_t turn; /* 0 if it was not given */
};

static const struct cli_option options[] = {
    {.name = "from",
     .value_name = "RECORD",
     .help = "take up a recorded match, with its settings and dice; GAME may then be left out, "
             "and so may the bots, to seat the recorded ones",
     .parse = cli_text,
     .offset = offsetof(struct play_config, from)},
    {.name = "turn",
     .value_name = "N",
     .help = "with --from: the first turn that is played anew (default 1)",
     .parse = cli_positive,
     .offset = offsetof(struct play_config, turn)},
    {0},
};

static bool play_from_start(const struct play_config *config, const struct string_list *words,
                            struct error *err)
{
    const struct game *game = game_find(words->items[0], err);
    struct settings settings;
    struct narrator narrator = plain_narrator;
    struct local_match_config match = config->match;
    match.settings_path = config->settings.config_path;
    return game &&
           setting_flags_apply(&config->settings, game, (unsigned)words->count - 1, &settings,
                               err) &&
           narrator_play(&narrator, &config->viewer, &match,
                         local_match_timeline(&match, game, &settings), words->items + 1, err);
}

static void add_recorded_bots(const struct recorded *record, struct string_list *bots)
{
    const json_t *entries = json_object_get(record->root, "entries");
    for (size_t seat = 0; seat < json_array_size(entries); seat++) {
        const char *name = fields_text(json_array_get(entries, seat), "name");
        const char *bot = fields_text(json_array_get(entries, seat), "bot");
        if (bot && name && !strpbrk(name, "=:/"))
            string_list_adopt(bots, alloc_printf("%s=%s", name, bot));
        else if (bot)
            string_list_add(bots, bot);
    }
}

static bool choose_bots(const struct recorded *record, const struct string_list *words,
                        struct string_list *bots, struct error *err)
{
    unsigned players = record->game->players(&record->settings);
    const struct game *named = words->count > 0 ? game_find(words->items[0], err) : NULL;
    if (named && strcmp(named->name, record->game->name) != 0)
        return error_set(err, ERROR_INPUT, "the record is of %s, not %s; leave the game out",
                         record->game->name, named->name);
    for (size_t i = named ? 1 : 0; i < words->count; i++)
        string_list_add(bots, words->items[i]);
    if (bots->count == 0)
        add_recorded_bots(record, bots);
    return bots->count == players ||
           error_set(err, ERROR_INPUT, "the recorded match has %u seats; name a bot for each",
                     players);
}

static bool play_from_record(const struct play_config *config, const struct string_list *words,
                             struct error *err)
{
    if (config->match.seed || setting_flags_any(&config->settings))
        return error_set(err, ERROR_INPUT,
                         "--from takes the seed and the settings from the record; leave them out");
    struct recorded record;
    if (!record_file_read(config->from, &record, err))
        return false;
    AUTO(string_list) bots = {0};
    struct timeline *timeline = NULL;
    if (choose_bots(&record, words, &bots, err) &&
        rules_config_load(&config->rules, record.game, err)) {
        timeline = replay_until(&record, config->turn ? (uint32_t)config->turn : 1, err);
        if (!timeline)
            error_prefix(err, "%s", config->from);
    }
    recorded_free(&record);

    struct local_match_config match = config->match;
    struct narrator narrator = plain_narrator;
    match.origin_path = config->from;
    return timeline && narrator_play(&narrator, &config->viewer, &match, timeline, bots.items, err);
}

static bool play(const struct cli_syntax *syntax, const struct play_config *config,
                 const struct string_list *words, struct error *err)
{
    if (config->from)
        return play_from_record(config, words, err);
    if (config->turn || config->rules.path)
        return cli_refuse(syntax, err, "--turn and --game go with --from RECORD");
    if (words->count < 2)
        return cli_refuse(syntax, err, "name a game and its bots");
    return play_from_start(config, words, err);
}

int command_play(int argc, char **argv)
{
    struct play_config config = {.rules.host = &config.match.host};
    const struct cli_syntax syntax = {
        .command = "referee play",
        .arguments = "GAME BOT...",
        .summary =
            "Plays one match, with a seat for each BOT. A BOT is a house bot (`player --list` "
            "shows them) or\nthe path of a file, a folder or an archive. NAME=BOT names it.",
        .example = "referee play cachex ./my_team greedy --size 9 --record match.json",
        .groups = {{"Options", local_match_options, &config.match},
                   setting_flags_init(&config.settings),
                   {"Budgets", budget_options, &config.match.budgets},
                   {"Recorded positions", options, &config},
                   {"A recorded game that staff wrote", rules_options, &config.rules},
                   {"Display", viewer_options, &config.viewer},
                   {"Hosting", host_options, &config.match.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    /* With --from, the first word may be a bot. */
    struct play_config peeked = {0};
    cli_peek(&syntax, argc, argv, options, &peeked);
    bool done =
        (peeked.from ? cli_parse(&syntax, argc, argv, &words, &err)
                     : game_argument_parse(&syntax, argc, argv, &config.settings, &words, &err)) &&
        play(&syntax, &config, &words, &err);
    setting_flags_free(&config.settings);
    return cli_exit_status(done, &err);
}
