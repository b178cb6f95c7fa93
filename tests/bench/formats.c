/* How well each format finds the true order of simulated entries. docs/tournaments.md has the
 * table. */
#include "referee/tournament/draw.h"
#include "referee/tournament/pairings.h"
#include "tests/bench/entries.h"

enum {
    BEST = 8,
    TOURNAMENTS = 100,
};

static void play_swiss(struct simulation *simulation, unsigned rounds, double *merits)
{
    struct pairings pairings = {
        .format = &swiss_format,
        .entries = ENTRIES,
        .seats = 2,
        .games_in_set = 2,
        .sets = 1,
        .swiss_rounds = rounds,
        .lot = prng_next(&simulation->prng),
    };
    for (size_t played = 0; swiss_format.extend(&pairings);) {
        for (; played < pairings.count; played++) {
            unsigned ranks[2][2];
            simulation_play(simulation, pairings.items[played].entries, ranks);
            pairing_add_game(&pairings.items[played], ranks[0]);
            pairing_add_game(&pairings.items[played], ranks[1]);
        }
    }
    simulation_rate(simulation, merits);
    struct format_place places[ENTRIES];
    swiss_format.rank(&pairings, places);
    for (unsigned entry = 0; entry < ENTRIES; entry++)
        merits[entry] = -(double)places[entry].place;
    pairings_free(&pairings);
}

static void play_drawn(struct simulation *simulation, unsigned rounds, double *merits)
{
    struct draw draw = {.tables.seats = 2, .singles.seats = 2};
    unsigned ranks[2][2];
    draws_complete(&draw, 1, ENTRIES, 2 * rounds, &simulation->prng);
    for (size_t i = 0; i < draw.tables.count; i++)
        simulation_play(simulation, group_list_at(&draw.tables, i), ranks);
    group_list_free(&draw.tables);
    group_list_free(&draw.singles);
    simulation_rate(simulation, merits);
}

static void play_all(struct simulation *simulation, unsigned rounds, double *merits)
{
    unsigned ranks[2][2];
    for (uint32_t one = 1; one <= rounds; one++) {
        for (uint32_t other = 0; other < one; other++)
            simulation_play(simulation, (uint32_t[]){one, other}, ranks);
    }
    simulation_rate(simulation, merits);
}

static void report(const char *name, unsigned rounds,
                   void (*play)(struct simulation *, unsigned rounds, double *merits))
{
    double place_error = 0;
    double best_found = 0;
    double winners_found = 0;
    struct simulation simulation;
    for (uint64_t seed = 1; seed <= TOURNAMENTS; seed++) {
        double merits[ENTRIES];
        simulation_begin(&simulation, seed);
        play(&simulation, rounds, merits);
        place_error += mean_place_error(&simulation, merits);
        for (unsigned entry = 0; entry < ENTRIES; entry++) {
            int truth = place_of(simulation.elo, entry);
            best_found += truth < BEST && place_of(merits, entry) < BEST;
            winners_found += truth == 0 && place_of(merits, entry) == 0;
        }
    }
    printf("| %s | %u | %ld | %.1f | %.1f | %.0f%% |\n", name, rounds, 2 * (long)simulation.tables,
           place_error / TOURNAMENTS, best_found / TOURNAMENTS, 100 * winners_found / TOURNAMENTS);
}

int main(void)
{
    puts(
        "| Format | Opponents | Games | Mean error in place | Of the best 8, found | Best found |\n"
        "|---|---|---|---|---|---|");
    for (unsigned rounds = 7; rounds <= 14; rounds += 7) {
        report("Swiss", rounds, play_swiss);
        report("drawn tables", rounds, play_drawn);
    }
    report("round robin", ENTRIES - 1, play_all);
    return 0;
}
