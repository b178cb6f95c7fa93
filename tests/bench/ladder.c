/* How soon the ladder orders simulated entries, and places a newcomer. See docs/contest.md. */
#include "referee/contest/ladder.h"
#include "tests/bench/entries.h"

#include <math.h>
#include <stdlib.h>

enum {
    CONTESTS = 20,
    NEWCOMERS = 101,
    NEWCOMER_GAMES = 40,
    GAMES_EACH_BEFORE = 100,
};

static struct ladder *open_ladder(unsigned entries)
{
    struct ladder *ladder = ladder_new(2, 2);
    for (uint32_t entry = 0; entry < entries; entry++)
        ladder_reset(ladder, entry, true);
    return ladder;
}

/* Returns whether the last entry was at the table. */
static bool play_chosen(struct simulation *simulation, struct ladder *ladder)
{
    uint32_t table[GAME_MAX_PLAYERS];
    unsigned ranks[2][2];
    if (!ladder_choose(ladder, prng_next(&simulation->prng), table))
        abort();
    simulation_play(simulation, table, ranks);
    for (unsigned game = 0; game < 2; game++)
        ladder_add_game(ladder, table, ranks[game], false);
    return table[0] == ENTRIES - 1 || table[1] == ENTRIES - 1;
}

static void play_random(struct simulation *simulation)
{
    unsigned ranks[2][2];
    uint32_t one = (uint32_t)(simulation->tables % ENTRIES);
    uint32_t other = (one + 1 + prng_below(&simulation->prng, ENTRIES - 1)) % ENTRIES;
    simulation_play(simulation, (uint32_t[]){one, other}, ranks);
}

static double place_error_after(int64_t games, bool is_random)
{
    double sum = 0;
    for (uint64_t seed = 1; seed <= CONTESTS; seed++) {
        struct simulation simulation;
        double ratings[ENTRIES];
        struct ladder *ladder = open_ladder(ENTRIES);
        simulation_begin(&simulation, seed);
        while (2 * simulation.tables < games) {
            if (is_random)
                play_random(&simulation);
            else
                play_chosen(&simulation, ladder);
        }
        simulation_rate(&simulation, ratings);
        sum += mean_place_error(&simulation, ratings);
        ladder_free(ladder);
    }
    return sum / CONTESTS;
}

static double newcomer_error(uint64_t seed)
{
    struct simulation simulation;
    double ratings[ENTRIES];
    struct ladder *ladder = open_ladder(ENTRIES - 1);
    simulation_begin(&simulation, seed);
    while (4 * simulation.tables < (int64_t)GAMES_EACH_BEFORE * ENTRIES)
        play_chosen(&simulation, ladder);
    ladder_reset(ladder, ENTRIES - 1, true);
    for (unsigned games = 0; games < NEWCOMER_GAMES;)
        games += 2 * play_chosen(&simulation, ladder);
    simulation_rate(&simulation, ratings);
    ladder_free(ladder);
    double mean = 0;
    for (unsigned entry = 0; entry < ENTRIES; entry++)
        mean += simulation.elo[entry] / ENTRIES;
    return fabs(ratings[ENTRIES - 1] - (simulation.elo[ENTRIES - 1] - mean));
}

static int compare_errors(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

int main(void)
{
    puts("| Games | Mean error in place, random pairing | The ladder, with 60% of them |\n"
         "|---|---|---|");
    for (int games = 1280; games <= 20480; games *= 4)
        printf("| %d | %.2f | %.2f |\n", games, place_error_after(games, true),
               place_error_after(games * 60 / 100, false));
    double errors[NEWCOMERS];
    for (unsigned i = 0; i < NEWCOMERS; i++)
        errors[i] = newcomer_error(i + 1);
    qsort(errors, NEWCOMERS, sizeof *errors, compare_errors);
    printf("\nA newcomer's median error after %d games: %.0f Elo\n", NEWCOMER_GAMES,
           errors[NEWCOMERS / 2]);
    return 0;
}
