/* How well each format finds the true order of simulated entries. docs/tournaments.md has the
 * table. */
#include "referee/ratings/standings.h"
#include "referee/tournament/draw.h"
#include "referee/tournament/pairings.h"
#include "tests/ratings/uniform.h"

#include <math.h>
#include <stdlib.h>

enum {
    ENTRIES = 128,
    SPREAD_ELO = 400, /* the standard deviation */
    BEST = 8,
    TOURNAMENTS = 100,
};

struct simulation {
    struct prng prng;
    double elo[ENTRIES];
    struct standings_builder *builder;
    int64_t tables;
};

struct accuracy {
    double rank_error;
    double best_found;
    double winner_found;
};

/* Both rotations of a table of two. */
static void play(struct simulation *simulation, const uint32_t *entries, struct pairing *pairing)
{
    double lead = simulation->elo[entries[0]] - simulation->elo[entries[1]];
    for (unsigned game = 0; game < 2; game++) {
        bool is_won = uniform(&simulation->prng) < 1 / (1 + pow(10, -lead / 400));
        unsigned ranks[] = {is_won ? 1 : 2, is_won ? 2 : 1};
        struct outcome outcome = {.dice_group = simulation->tables, .players = 2};
        for (unsigned i = 0; i < 2; i++)
            outcome.seats[i] = (struct placing){.entry = entries[i] + 1, .rank = ranks[i]};
        standings_add_outcome(simulation->builder, &outcome);
        if (pairing)
            pairing_add_game(pairing, ranks);
    }
    simulation->tables++;
}

static void begin(struct simulation *simulation, uint64_t seed)
{
    *simulation = (struct simulation){.prng = prng_seeded(seed), .builder = standings_begin()};
    for (uint32_t entry = 0; entry < ENTRIES; entry++) {
        double radius = sqrt(-2 * log(uniform(&simulation->prng)));
        simulation->elo[entry] = SPREAD_ELO * radius * cos(2 * M_PI * uniform(&simulation->prng));
        char name[16];
        snprintf(name, sizeof name, "%u", entry);
        standings_add_entry(simulation->builder, entry + 1, name, true);
    }
}

/* Entries that share a place are put in the order of their numbers, which says nothing. */
static void judge(const struct simulation *simulation, const struct format_place *places,
                  struct accuracy *accuracy)
{
    for (unsigned own = 0; own < ENTRIES; own++) {
        int truth = 0;
        int found = 0;
        for (unsigned other = 0; other < ENTRIES; other++) {
            truth += simulation->elo[other] > simulation->elo[own];
            found += places[other].place < places[own].place ||
                     (places[other].place == places[own].place && other < own);
        }
        accuracy->rank_error += (double)abs(truth - found) / ENTRIES / TOURNAMENTS;
        accuracy->best_found += (double)(truth < BEST && found < BEST) / TOURNAMENTS;
        accuracy->winner_found += (double)(truth == 0 && found == 0) / TOURNAMENTS;
    }
}

static void place_by_rating(struct simulation *simulation, struct format_place *places)
{
    struct standings standings = standings_finish(simulation->builder);
    for (size_t row = 0; row < standings.count; row++)
        places[strtoul(standings.rows[row].name, NULL, 10)].place = (unsigned)row + 1;
    standings_free(&standings);
}

static void play_swiss(struct simulation *simulation, unsigned rounds, struct format_place *places)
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
        for (; played < pairings.count; played++)
            play(simulation, pairings.items[played].entries, &pairings.items[played]);
    }
    place_by_rating(simulation, places);
    swiss_format.rank(&pairings, places);
    pairings_free(&pairings);
}

static void play_drawn(struct simulation *simulation, unsigned rounds, struct format_place *places)
{
    struct draw draw = {.tables.seats = 2, .singles.seats = 2};
    draws_complete(&draw, 1, ENTRIES, 2 * rounds, &simulation->prng);
    for (size_t i = 0; i < draw.tables.count; i++)
        play(simulation, group_list_at(&draw.tables, i), NULL);
    group_list_free(&draw.tables);
    group_list_free(&draw.singles);
    place_by_rating(simulation, places);
}

static void play_all(struct simulation *simulation, unsigned rounds, struct format_place *places)
{
    for (uint32_t one = 1; one <= rounds; one++) {
        for (uint32_t other = 0; other < one; other++)
            play(simulation, (uint32_t[]){one, other}, NULL);
    }
    place_by_rating(simulation, places);
}

static void report(const char *name, unsigned rounds,
                   void (*play_format)(struct simulation *, unsigned, struct format_place *))
{
    struct accuracy accuracy = {0};
    struct simulation simulation;
    for (uint64_t seed = 1; seed <= TOURNAMENTS; seed++) {
        struct format_place places[ENTRIES];
        begin(&simulation, seed);
        play_format(&simulation, rounds, places);
        judge(&simulation, places, &accuracy);
    }
    printf("| %s | %u | %ld | %.1f | %.1f | %.0f%% |\n", name, rounds, 2 * (long)simulation.tables,
           accuracy.rank_error, accuracy.best_found, 100 * accuracy.winner_found);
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
