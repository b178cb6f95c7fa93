/*
 * Figures that others have published. The baseball season is Table 10.11 of Agresti's "Categorical
 * Data Analysis" (2002), from the R package BradleyTerry2. The NASCAR season is Hunter's (2004),
 * from the R package PlackettLuce. Neither is ours to ship.
 */
#include "common/base/files.h"
#include "referee/ratings/ratings.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

#define DATA "../shared/data/ratings/"
#define NO_PRIOR 1e-7
#define LAST_DIGIT 0.00006

struct figure {
    const char *name;
    double strength;
    double error;
};

static struct string_list read_lines(const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, SOURCE_ROOT "/" DATA "%s", name);
    if (!path_exists(path))
        cr_skip_test("%s is not in " DATA, name);
    struct error err;
    char *text = file_read_text(path, 1 << 20, &err);
    cr_assert_not_null(text, "%s", err.text);
    struct string_list lines = string_list_split(text, '\n');
    free(text);
    return lines;
}

/* A name that is new is added. */
static unsigned number_of(struct string_list *names, const char *name)
{
    for (unsigned i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0)
            return i;
    }
    string_list_add(names, name);
    return (unsigned)names->count - 1;
}

static void add_wins(struct rated_games *games, unsigned winner, unsigned loser, const char *count)
{
    const struct rated_seat seats[] = {{.entry = winner, .rank = 1}, {.entry = loser, .rank = 2}};
    for (long i = strtol(count, NULL, 10); i > 0; i--)
        rated_games_add(games, (int64_t)games->count, seats, 2);
}

static struct rated_games read_baseball(struct string_list *teams)
{
    struct rated_games games = {0};
    struct string_list lines = read_lines("baseball.csv");
    for (size_t i = 1; i < lines.count; i++) {
        char home[32], away[32], home_wins[8], away_wins[8];
        if (sscanf(lines.items[i], "\"%31[^\"]\",\"%31[^\"]\",%7[0-9],%7[0-9]", home, away,
                   home_wins, away_wins) != 4)
            continue;
        unsigned host = number_of(teams, home);
        unsigned guest = number_of(teams, away);
        add_wins(&games, host, guest, home_wins);
        add_wins(&games, guest, host, away_wins);
    }
    string_list_free(&lines);
    rated_games_sort(&games);
    return games;
}

static double error_of_difference(const struct ratings *ratings, size_t a, size_t b)
{
    const double *covariance = ratings->model_covariance;
    size_t count = ratings->count;
    return sqrt(covariance[a * count + a] + covariance[b * count + b] -
                2 * covariance[a * count + b]);
}

static void check_baseball(double prior_draws, double tolerance)
{
    static const struct figure figures[] = {
        {"Milwaukee", 1.5814, 0.3433}, {"Detroit", 1.4364, 0.3396}, {"Toronto", 1.2945, 0.3367},
        {"New York", 1.2476, 0.3359},  {"Boston", 1.1077, 0.3339},  {"Cleveland", 0.6839, 0.3319},
    };
    struct string_list teams = {0};
    struct rated_games games = read_baseball(&teams);
    struct ratings ratings = ratings_fit(&games, teams.count, prior_draws);
    size_t base = number_of(&teams, "Baltimore");
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        size_t team = number_of(&teams, figures[i].name);
        double strength = ratings.strengths[team] - ratings.strengths[base];
        cr_assert_float_eq(strength, figures[i].strength, tolerance, "%s has %.5f", figures[i].name,
                           strength);
        cr_assert_float_eq(error_of_difference(&ratings, team, base), figures[i].error, tolerance);
    }
    ratings_free(&ratings);
    rated_games_free(&games);
    string_list_free(&teams);
}

Test(published, baseball_with_standard_errors)
{
    check_baseball(NO_PRIOR, LAST_DIGIT);
}

Test(published, the_prior_moves_no_baseball_team_by_5_elo)
{
    check_baseball(RATINGS_PRIOR_DRAWS, 5 / RATINGS_ELO_PER_UNIT);
}

/* The others only ever came last. */
enum {
    RATED_DRIVERS = 83,
};

static struct rated_games read_races(void)
{
    struct rated_games games = {0};
    struct string_list lines = read_lines("nascar_orders.txt");
    for (size_t i = 0; i < lines.count; i++) {
        struct rated_seat seats[RATED_MAX_SEATS];
        unsigned players = 0;
        char *next = lines.items[i];
        for (long driver; players < RATED_MAX_SEATS && (driver = strtol(next, &next, 10)) > 0;) {
            seats[players] = (struct rated_seat){.entry = driver - 1, .rank = players + 1};
            players += driver <= RATED_DRIVERS;
        }
        if (players > 0)
            rated_games_add(&games, (int64_t)i, seats, players);
    }
    string_list_free(&lines);
    rated_games_sort(&games);
    return games;
}

Test(published, nascar)
{
    static const struct figure figures[] = {
        {"PJ Jones", .strength = 4.1477},      {"Scott Pruett", .strength = 3.6162},
        {"Mark Martin", .strength = 2.0763},   {"Dave Marcis", .strength = 0.0258},
        {"Dick Trickle", .strength = -0.3113}, {"Joe Varde", .strength = -0.1451},
    };
    struct string_list drivers = read_lines("nascar_drivers.txt");
    struct rated_games games = read_races();
    struct ratings ratings = ratings_fit(&games, RATED_DRIVERS, NO_PRIOR);
    double base = ratings.strengths[number_of(&drivers, "Austin Cameron")];
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        double strength = ratings.strengths[number_of(&drivers, figures[i].name)] - base;
        cr_assert_float_eq(strength, figures[i].strength, LAST_DIGIT, "%s has %.5f",
                           figures[i].name, strength);
    }
    ratings_free(&ratings);
    rated_games_free(&games);
    string_list_free(&drivers);
}
