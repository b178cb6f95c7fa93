/* The terms of a Swiss or a knockout. */
#include "referee/tournament/tournament_terms.h"

#include <inttypes.h>

enum {
    MOST_ROUNDS = 1000,
};

bool tournament_check_rounds(const struct tournament *tournament, struct error *err)
{
    const struct tournament_config *config = tournament->config;
    const struct setting_variants *variants = &tournament->variants;
    const struct game *game = tournament->run.game;
    if ((config->seeding_path || config->top > 0) && config->format != &knockout_format)
        return error_set(err, ERROR_INPUT, "--seeding and --top are for --format knockout");
    if (!config->format)
        return true;
    const char *name = config->format->name;
    if (config->run.shard.count > 0)
        return error_set(err, ERROR_INPUT,
                         "--shard: each round of a %s is paired from all the results before it, so "
                         "one referee must play them all; raise --jobs instead",
                         name);
    if (config->games_each > 0 || config->sprt.is_wanted)
        return error_set(err, ERROR_INPUT, "a %s takes neither --games-each nor --sprt", name);
    if (config->standings.prize > 0)
        return error_set(err, ERROR_INPUT, STANDINGS_NO_SHARE);
    if (config->rounds > MOST_ROUNDS)
        return error_set(err, ERROR_INPUT, "--rounds: a %s has at most %d", name, MOST_ROUNDS);
    unsigned seats = game->players(&variants->items[0]);
    for (size_t i = 1; i < variants->count; i++) {
        if (game->players(&variants->items[i]) != seats)
            return error_set(err, ERROR_INPUT, "--players: a %s has tables of one size", name);
    }
    return config->top == 0 || config->top >= seats ||
           error_set(err, ERROR_INPUT, "--top: a table has %u seats, so give at least that", seats);
}

static bool refuse_change(const struct tournament *tournament, const char *name, const char *change,
                          struct error *err)
{
    return error_set(err, ERROR_INPUT,
                     "%s %s since the first round was paired, and the entries of a %s are pinned; "
                     "give them as they were, or name another --db",
                     name, change, tournament->config->format->name);
}

/* Both give each entry's name its seed and its hash. */
static bool compare_entries(const struct tournament *tournament, json_t *pinned, json_t *given,
                            struct error *err)
{
    const char *name;
    const json_t *entry;
    json_object_foreach (pinned, name, entry) {
        if (!json_object_get(given, name))
            return refuse_change(tournament, name, "has been left out", err);
    }
    json_object_foreach (given, name, entry) {
        if (!json_object_get(pinned, name))
            return refuse_change(tournament, name, "has been added", err);
    }
    json_object_foreach (given, name, entry) {
        const json_t *earlier = json_object_get(pinned, name);
        if (!json_equal(json_array_get(earlier, 0), json_array_get(entry, 0)))
            return refuse_change(tournament, name, "has got another seed", err);
        if (!json_equal(earlier, entry))
            return refuse_change(tournament, name, "has changed", err);
    }
    return true;
}

static bool pin_entries(struct tournament *tournament, struct error *err)
{
    struct tournament_run *run = &tournament->run;
    json_auto_t *given = json_object();
    for (unsigned seed = 0; seed < run->entrants.count; seed++) {
        const struct entrant *entrant = &run->entrants.items[tournament->rounds.seeds[seed]];
        json_object_set_new(given, entrant->name, json_pack("[is]", (int)seed + 1, entrant->hash));
    }
    AUTO_FREE char *stored = NULL;
    AUTO_FREE char *text = json_dumps(given, JSON_COMPACT);
    bool is_same = store_get_term(run->store, "entries", &stored, err);
    json_auto_t *pinned = stored ? json_loads(stored, 0, NULL) : NULL;
    is_same = is_same && (!pinned || compare_entries(tournament, pinned, given, err)) &&
              run_require(run, "entries", text, err);
    return is_same;
}

/* By default, enough to leave one entry unbeaten. */
static bool settle_swiss_rounds(struct tournament *tournament, struct error *err)
{
    struct pairings *pairings = &tournament->rounds.pairings;
    int64_t stored;
    if (!store_get_count(tournament->run.store, "rounds", &stored, err))
        return false;
    int64_t asked = tournament->config->rounds;
    if (asked > 0 && asked < stored)
        return error_set(err, ERROR_INPUT,
                         "%s has --rounds %" PRId64 "; give that or more, or name another --db",
                         store_path(tournament->run.store), stored);
    pairings->swiss_rounds = (unsigned)(asked > 0 ? asked : stored);
    for (unsigned unbeaten = 1; asked == 0 && stored == 0 && unbeaten < pairings->entries;
         unbeaten *= pairings->seats)
        pairings->swiss_rounds++;
    return store_set_count(tournament->run.store, "rounds", pairings->swiss_rounds, err);
}

static bool settle_knockout_sets(struct tournament *tournament, struct error *err)
{
    char sets[24];
    if (tournament->config->rounds > 0)
        tournament->rounds.pairings.sets = (unsigned)tournament->config->rounds;
    snprintf(sets, sizeof sets, "%u", tournament->rounds.pairings.sets);
    return run_require(&tournament->run, "rounds", sets, err);
}

static struct rounds *rounds_of(struct tournament_run *run)
{
    return &CONTAINER_OF(run, struct tournament, run)->rounds;
}

static bool on_outcome(struct tournament_run *run, const struct outcome *outcome)
{
    rounds_add_outcome(rounds_of(run), outcome);
    return true;
}

static enum job_supply on_exhausted(struct tournament_run *run)
{
    return rounds_go_on(rounds_of(run));
}

bool tournament_plan_rounds(struct tournament *tournament, struct error *err)
{
    struct tournament_run *run = &tournament->run;
    struct rounds *rounds = &tournament->rounds;
    const struct format *format = tournament->config->format;
    unsigned seats = run->game->players(&tournament->variants.items[0]);
    rounds->run = run;
    rounds->schedule = &tournament->schedule;
    rounds->variants = &tournament->variants;
    rounds->pairings = (struct pairings){
        .format = format,
        .entries = run->entrants.count,
        .seats = seats,
        .games_in_set = seats * (unsigned)tournament->variants.count,
        .sets = 1,
        .lot = seed_derive_number(run->seed, "pairings"),
    };
    /* A Swiss has no seeds, so the order in which its entries are given changes nothing. */
    if (!rounds->seeds) {
        rounds->seeds = alloc_zeroed(run->entrants.count, sizeof *rounds->seeds);
        for (uint32_t i = 0; i < run->entrants.count; i++)
            rounds->seeds[i] = i;
    }
    run->on_outcome = on_outcome;
    run->on_exhausted = on_exhausted;
    if (!pin_entries(tournament, err) ||
        !(format == &swiss_format ? settle_swiss_rounds : settle_knockout_sets)(tournament, err))
        return false;
    const struct pairings *pairings = &rounds->pairings;
    size_t most_sets = pairings->sets + (format == &swiss_format ? 0 : KNOCKOUT_MOST_TIE_BREAKS);
    if (format->count_tables(pairings) * most_sets * pairings->games_in_set > SCHEDULE_MAX_MATCHES)
        return error_set(err, ERROR_INPUT, "--rounds: that is over the limit of %d matches",
                         SCHEDULE_MAX_MATCHES);
    return rounds_resume(rounds, err);
}
