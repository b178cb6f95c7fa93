/* referee chutes: the Chutes and Ladders course's way to start a game, and its keys. */
#include "common/games/chutes/chutes.h"
#include "protocol/setting_flags.h"
#include "referee/cli/commands.h"
#include "referee/cli/terminal/chutes_narrator.h"

enum {
    FIXED_WORDS = 4,
};

/* The strategies that fill the seats, in turn, when no bots are named. */
static const char *const strategies[] = {"greedy", "sprinter", "treasure", "cautious", "blocker"};

static bool read_words(struct setting_flags *flags, const struct string_list *words,
                       struct settings *settings, struct error *err)
{
    static const char *const names[] = {"die", "players", "tokens"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *word = words->items[i];
        const char **value = setting_flags_value(flags, names[i]);
        if (*value || flags->config_path)
            return error_set(err, ERROR_INPUT, "N, K, J and CONFIG are arguments here, not flags");
        /* Tried here, so that a slip is not blamed on a flag that was never given. */
        if (!settings_set(settings_find(&chutes_game, names[i]), &word, 1, settings, err))
            return false;
        *value = word;
    }
    flags->config_path = words->items[FIXED_WORDS - 1];
    return setting_flags_apply(flags, &chutes_game, 0, settings, err);
}

static bool play(struct local_match_config *config, const struct viewer_config *display,
                 struct setting_flags *flags, const struct string_list *words, struct error *err)
{
    struct settings settings = settings_default(&chutes_game);
    if (!read_words(flags, words, &settings, err))
        return false;
    config->settings_path = flags->config_path;
    unsigned players = chutes_game.players(&settings);
    size_t named = words->count - FIXED_WORDS;
    if (named > players)
        return error_set(err, ERROR_INPUT, "K is %u, so name at most %u bots, not %zu", players,
                         players, named);

    AUTO(string_list) bots = {0};
    for (size_t seat = 0; seat < players; seat++) {
        if (seat < named)
            string_list_add(&bots, words->items[FIXED_WORDS + seat]);
        else
            string_list_adopt(
                &bots, alloc_printf("house:%s", strategies[(seat - named) % COUNT_OF(strategies)]));
    }
    struct chutes_narrator stepper = chutes_narrator(display);
    return narrator_play(&stepper.narrator, display, config,
                         local_match_timeline(config, &chutes_game, &settings), bots.items, err);
}

int command_chutes(int argc, char **argv)
{
    struct local_match_config config = {0};
    struct viewer_config display = {0};
    struct setting_flags flags;
    const struct cli_syntax syntax = {
        .command = "referee chutes",
        .arguments = "N K J CONFIG [BOT]...",
        .summary =
            "Plays Chutes and Ladders with an N-sided die and K players, who have J tokens "
            "each, on the board\nthat CONFIG describes. House strategies fill the seats that "
            "no BOT takes. On a terminal it waits\nfor keys: p board, r players, c one "
            "round, i to the end.",
        .example = "referee chutes 6 4 3 config.txt MyStrategy.java",
        .groups = {{"Options", local_match_options, &config},
                   setting_flags_init_for(&flags, &chutes_game),
                   {"Budgets", budget_options, &config.budgets},
                   {"Display", viewer_options, &display},
                   {"Hosting", host_options, &config.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done =
        cli_parse(&syntax, argc, argv, &words, &err) &&
        (words.count >= FIXED_WORDS ||
         cli_refuse(&syntax, &err, "give the die's sides, the players, their tokens and a file")) &&
        play(&config, &display, &flags, &words, &err);
    setting_flags_free(&flags);
    return cli_exit_status(done, &err);
}
