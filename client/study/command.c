#include "client/study/command.h"

#include "client/study/outputs.h"
#include "client/study/workers.h"
#include "common/base/text.h"
#include "common/games/registry.h"
#include "common/io/cores.h"
#include "protocol/setting_flags.h"

#include <sodium.h>

enum {
    MOST_GAMES = 1000000000,
    MOST_JOBS = 256,
};

struct study_config {
    int64_t games;
    struct string_list vary;
    const char *seed;
    int64_t jobs;
    struct outputs outputs;
    struct setting_flags settings;
};

static const struct cli_option options[] = {
    {.name = "games",
     .value_name = "N",
     .help = "at each point; rounded up to whole rotations of the seats, and 5 of those at least",
     .fallback = "1000",
     .parse = cli_positive,
     .offset = offsetof(struct study_config, games)},
    {.name = "vary",
     .value_name = "KEY=VALUES",
     .help =
         "sweep a setting, or a number of the configuration as LINE.NUMBER, over a list (2,4,8) "
         "or a range (0..30:5); repeat it for a grid of up to 1000 points",
     .parse = cli_texts,
     .offset = offsetof(struct study_config, vary)},
    {.name = "seed",
     .value_name = "TEXT",
     .help = "the games have the seeds TEXT-1, TEXT-2 and so on",
     .fallback = "study",
     .parse = cli_seed,
     .offset = offsetof(struct study_config, seed)},
    {.name = "jobs",
     .letter = 'j',
     .value_name = "N",
     .help = "threads, which change nothing but the speed (default: the cores)",
     .parse = cli_positive,
     .offset = offsetof(struct study_config, jobs)},
    {0},
};

/* Unless the flag or a sweep says otherwise, there is a seat for each bot that was named. */
static bool read_settings(struct study_config *config, const struct study *study,
                          struct settings *settings, struct error *err)
{
    const struct setting *players = settings_find(study->game, "players");
    unsigned named = study->lineup.named_count;
    bool is_given = players && (*setting_flags_value(&config->settings, players->name) ||
                                sweep_varies(&study->sweep, players->index));
    return setting_flags_apply(&config->settings, study->game, is_given || named == 1 ? 0 : named,
                               settings, err);
}

static bool plan(struct study_config *config, const struct string_list *words, struct study *study,
                 struct error *err)
{
    if (config->games > MOST_GAMES)
        return error_set(err, ERROR_INPUT, "--games: give at most %d", MOST_GAMES);
    study->seed = config->seed;
    study->game = game_find(words->items[0], err);
    if (!study->game)
        return false;
    for (size_t i = 1; i < words->count; i++) {
        if (!lineup_add(&study->lineup, study->game, words->items[i], err))
            return false;
    }
    for (size_t i = 0; i < config->vary.count; i++) {
        if (!sweep_add(&study->sweep, study->game, config->vary.items[i], err))
            return error_prefix(err, "--vary %.100s", config->vary.items[i]);
    }
    struct settings settings;
    return read_settings(config, study, &settings, err) &&
           study_lay_out(study, &settings, (size_t)config->games, err);
}

/* Whether it changes only how fast the results come, or where they go. */
static bool is_incidental(const char *word, bool *value_follows)
{
    static const char *const flags[] = {"--jobs", "--csv", "--html", "--svg", "-j"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (text_starts_with(word, flags[i])) {
            *value_follows = strcmp(word, flags[i]) == 0;
            return true;
        }
    }
    return false;
}

/* Without the incidental flags, so that the same study always gives the same page. */
static char *spell_command(int argc, char **argv)
{
    struct buffer command = {0};
    buffer_append_text(&command, "player study");
    for (int i = 0; i < argc; i++) {
        bool value_follows = false;
        if (!is_incidental(argv[i], &value_follows))
            text_append_shell_word(&command, argv[i]);
        i += value_follows;
    }
    return buffer_take(&command);
}

static bool play(const struct study_config *config, struct study *study, struct error *err)
{
    /* It picks the processor's fastest hash, from which the dice come. */
    if (sodium_init() < 0)
        return error_set(err, ERROR_SYSTEM, "cannot start libsodium");
    int64_t jobs = config->jobs > 0 ? config->jobs : cores_available();
    return workers_play(study, jobs < MOST_JOBS ? (unsigned)jobs : MOST_JOBS, err);
}

int command_study(int argc, char **argv)
{
    struct study_config config = {0};
    const struct cli_syntax syntax = {
        .command = "player study",
        .arguments = "GAME BOT...",
        .summary =
            "Plays house bots against each other in this process, with the seats rotated, and "
            "prints what\neach achieved, with 95% intervals. A bot that is named twice has "
            "two seats and one row; NAME=BOT\ngives it a row of its own. The last bot "
            "takes any seats that are left. `player --list` names them.",
        .example = "player study chutes sprinter treasure greedy --vary Hold.percent=0..30:5 "
                   "--html holds.html",
        .groups = {{"Options", options, &config},
                   {"Output", outputs_options, &config.outputs},
                   setting_flags_init(&config.settings)},
    };
    AUTO(string_list) words = {0};
    AUTO(study) study = {0};
    struct error err;
    AUTO_FREE char *command = spell_command(argc, argv);
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count >= 2 || cli_refuse(&syntax, &err, "name a game and its house bots")) &&
                plan(&config, &words, &study, &err) &&
                outputs_check(&config.outputs, &study, config.settings.config_path, &err) &&
                play(&config, &study, &err) &&
                outputs_write(&config.outputs, &study, command, &err);
    string_list_free(&config.vary);
    setting_flags_free(&config.settings);
    return cli_exit_status(done, &err);
}
