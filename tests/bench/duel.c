/*
 * Plays house strategies against each other in one process, and prints how each did. The seats
 * rotate, and every game has a seed of its own, so the games are independent samples.
 */
#include "client/bots/registry.h"
#include "common/games/registry.h"
#include "common/games/setting_flags.h"
#include "tests/bench/habits.h"
#include "tests/client/bots/bout.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define Z_95 1.96

struct config {
    int64_t games;
    const char *seed;
    int64_t cpu_ms;
};

static const struct cli_option options[] = {
    {.name = "games",
     .value_name = "N",
     .help = "how many games to play",
     .fallback = "400",
     .parse = cli_positive,
     .offset = offsetof(struct config, games)},
    {.name = "seed",
     .value_name = "TEXT",
     .help = "game N has the seed TEXT-N",
     .fallback = "duel",
     .parse = cli_seed,
     .offset = offsetof(struct config, seed)},
    {.name = "cpu",
     .value_name = "SECONDS",
     .help = "the budget that each bot is told of; nobody forfeits (default: none)",
     .parse = cli_seconds,
     .offset = offsetof(struct config, cpu_ms)},
    {0},
};

struct tally {
    double sum;
    double squares;
    double most;
};

struct contender {
    const char *word; /* with its options */
    struct house_choice choice;
    const struct strategy *strategy;
    double wins; /* a tie is split */
    struct tally cpu_ms;
    struct tally habits[HABIT_KINDS];
};

struct duel {
    struct config config;
    const struct game *game;
    struct settings settings;
    unsigned players;
    struct contender contenders[GAME_MAX_PLAYERS];
    struct tally turns;
    size_t ties;
    uint64_t *fingerprints; /* one for each game */
};

static void tally_add(struct tally *tally, double value)
{
    tally->sum += value;
    tally->squares += value * value;
    tally->most = fmax(tally->most, value);
}

static double win_share(const struct bout *bout, unsigned seat)
{
    unsigned equals = 1;
    for (unsigned other = 0; other < game_progress(bout->state)->players; other++) {
        int comparison = game_compare_seats(bout->game, bout->state, seat, other);
        if (comparison < 0)
            return 0;
        equals += comparison == 0 && other != seat;
    }
    return 1.0 / equals;
}

static void play_game(struct duel *duel, int64_t number)
{
    const struct strategy *strategies[GAME_MAX_PLAYERS] = {0};
    for (unsigned seat = 0; seat < duel->players; seat++)
        strategies[seat] = duel->contenders[(seat + number) % duel->players].strategy;
    char *seed = alloc_printf("%s-%" PRId64, duel->config.seed, number);
    struct bout bout = bout_start(duel->game, &duel->settings, strategies, seed);
    bout.is_timed = true;
    for (unsigned seat = 0; seat < duel->players; seat++) {
        const struct contender *contender = &duel->contenders[(seat + number) % duel->players];
        memcpy(bout.seats[seat].options, contender->choice.options, sizeof bout.seats->options);
        bout.seats[seat].cpu_budget_ms = duel->config.cpu_ms;
    }
    struct habits habits[GAME_MAX_PLAYERS] = {0};
    while (!game_is_over(bout.state)) {
        bout_step(&bout);
        if (duel->game == &chutes_game)
            habits_observe(bout.state, habits);
    }

    bool is_tied = true;
    for (unsigned seat = 0; seat < duel->players; seat++) {
        struct contender *contender = &duel->contenders[(seat + number) % duel->players];
        double share = win_share(&bout, seat);
        is_tied = is_tied && share < 1;
        contender->wins += share;
        tally_add(&contender->cpu_ms, 1000 * bout.seats[seat].cpu_seconds);
        for (unsigned habit = 0; habit < HABIT_KINDS; habit++)
            tally_add(&contender->habits[habit], habits[seat].values[habit]);
    }
    duel->ties += is_tied;
    tally_add(&duel->turns, game_progress(bout.state)->turns_played);
    duel->fingerprints[number] = bout.fingerprint;
    bout_free(&bout);
    free(seed);
}

static int compare_fingerprints(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static size_t count_different(uint64_t *fingerprints, size_t count)
{
    qsort(fingerprints, count, sizeof *fingerprints, compare_fingerprints);
    size_t different = 1;
    for (size_t i = 1; i < count; i++)
        different += fingerprints[i] != fingerprints[i - 1];
    return different;
}

/* With Wilson's interval, which still has a width after a clean sweep. */
static void print_wins(double wins, double games)
{
    double z2 = Z_95 * Z_95;
    double centre = (wins + z2 / 2) / (games + z2);
    double margin = Z_95 * sqrt(wins * (games - wins) / games + z2 / 4) / (games + z2);
    printf("wins %5.1f%% (%.1f to %.1f)", 100 * wins / games, 100 * fmax(centre - margin, 0),
           100 * (centre + margin));
}

static void print_habit(const char *name, const struct tally *tally, double games)
{
    double mean = tally->sum / games;
    double variance = fmax(tally->squares / games - mean * mean, 0);
    printf(", %s %.1f ± %.1f", name, mean, Z_95 * sqrt(variance / games));
}

static void report(struct duel *duel)
{
    double games = (double)duel->config.games;
    printf("%.0f games, %zu different, %zu tied; %.0f turns a game, at most %.0f\n", games,
           count_different(duel->fingerprints, (size_t)duel->config.games), duel->ties,
           duel->turns.sum / games, duel->turns.most);
    for (unsigned i = 0; i < duel->players; i++) {
        const struct contender *contender = &duel->contenders[i];
        printf("%-13s ", contender->word);
        print_wins(contender->wins, games);
        printf(", CPU %.2f ms a game, at most %.2f", contender->cpu_ms.sum / games,
               contender->cpu_ms.most);
        for (unsigned habit = 0; duel->game == &chutes_game && habit < HABIT_KINDS; habit++)
            print_habit(habit_names[habit], &contender->habits[habit], games);
        putchar('\n');
    }
}

static bool read_words(struct duel *duel, const struct setting_flags *flags,
                       const struct string_list *words, struct error *err)
{
    duel->game = game_find(words->items[0], err);
    duel->players = (unsigned)words->count - 1;
    if (!duel->game || !setting_flags_apply(flags, duel->game, duel->players, &duel->settings, err))
        return false;
    unsigned seats = duel->game->players(&duel->settings);
    if (seats != duel->players)
        return error_set(err, ERROR_INPUT, "name %u bots, not %u", seats, duel->players);
    for (unsigned i = 0; i < duel->players; i++) {
        struct contender *contender = &duel->contenders[i];
        contender->word = words->items[i + 1];
        if (!house_parse(duel->game, contender->word, &contender->choice, err))
            return false;
        contender->strategy = strategy_find(duel->game, contender->choice.bot->name);
    }
    return true;
}

int main(int argc, char **argv)
{
    struct duel duel = {.config.cpu_ms = NO_LIMIT};
    struct setting_flags flags;
    const struct cli_syntax syntax = {
        .command = "duel",
        .arguments = "GAME BOT BOT...",
        .summary = "Plays house strategies in one process, and prints their shares of wins with "
                   "95% intervals.",
        .example = "duel cachex search4 search2 --size 9",
        .groups = {{"Options", options, &duel.config}, setting_flags_init(&flags)},
    };
    struct string_list words = {0};
    struct error err;
    bool ready = cli_parse(&syntax, argc - 1, argv + 1, &words, &err) &&
                 (words.count >= 3 || cli_refuse(&syntax, &err, "name a game and its bots")) &&
                 read_words(&duel, &flags, &words, &err);
    if (ready) {
        duel.fingerprints = alloc_zeroed((size_t)duel.config.games, sizeof *duel.fingerprints);
        for (int64_t number = 0; number < duel.config.games; number++)
            play_game(&duel, number);
        report(&duel);
        free(duel.fingerprints);
    }
    string_list_free(&words);
    setting_flags_free(&flags);
    return cli_exit_status(ready, &err);
}
