#include "tests/bench/entries.h"

#include "tests/ratings/uniform.h"

#include <math.h>
#include <stdlib.h>

void simulation_begin(struct simulation *simulation, uint64_t seed)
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

void simulation_play(struct simulation *simulation, const uint32_t *entries, unsigned ranks[2][2])
{
    double lead = simulation->elo[entries[0]] - simulation->elo[entries[1]];
    for (unsigned game = 0; game < 2; game++) {
        bool is_won = uniform(&simulation->prng) < 1 / (1 + pow(10, -lead / 400));
        struct outcome outcome = {.dice_group = simulation->tables, .players = 2};
        for (unsigned i = 0; i < 2; i++) {
            ranks[game][i] = is_won == (i == 0) ? 1 : 2;
            outcome.seats[i] = (struct placing){.entry = entries[i] + 1, .rank = ranks[game][i]};
        }
        standings_add_outcome(simulation->builder, &outcome);
    }
    simulation->tables++;
}

void simulation_rate(struct simulation *simulation, double ratings[static ENTRIES])
{
    struct standings standings = standings_finish(simulation->builder);
    for (size_t row = 0; row < standings.count; row++)
        ratings[strtoul(standings.rows[row].name, NULL, 10)] = standings.rows[row].elo;
    standings_free(&standings);
}

int place_of(const double values[static ENTRIES], unsigned entry)
{
    int place = 0;
    for (unsigned other = 0; other < ENTRIES; other++)
        place += values[other] > values[entry] || (values[other] == values[entry] && other < entry);
    return place;
}

double mean_place_error(const struct simulation *simulation, const double ratings[static ENTRIES])
{
    double sum = 0;
    for (unsigned entry = 0; entry < ENTRIES; entry++)
        sum += abs(place_of(simulation->elo, entry) - place_of(ratings, entry));
    return sum / ENTRIES;
}
