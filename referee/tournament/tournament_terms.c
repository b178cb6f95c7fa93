#include "referee/tournament/tournament_terms.h"

#include "referee/tournament/stored_draw.h"

#include <inttypes.h>

enum {
    /* The test's own bounds end it long before, unless the bots are very nearly equal. */
    SPRT_PAIRS = 50000,
    OPENINGS_TRIED = 200,
};

bool tournament_check(struct tournament *tournament, struct error *err)
{
    const struct tournament_config *config = tournament->config;
    const struct game *game = tournament->run.game;
    const struct entrants *entrants = &tournament->run.entrants;
    for (size_t i = 0; i < tournament->variants.count; i++) {
        unsigned players = game->players(&tournament->variants.items[i]);
        if (entrants->count < players)
            return error_set(err, ERROR_INPUT,
                             "a table has %u seats, but there are only %u entries; name more BOTs, "
                             "or a folder of them with --entries",
                             players, entrants->count);
    }
    if (config->is_gauntlet && config->games_each > 0)
        return error_set(err, ERROR_INPUT,
                         "--games-each draws among all entries, so not in a gauntlet");
    if (config->sprt.is_wanted &&
        (entrants->count != 2 || config->games_each > 0 || config->run.shard.count > 0))
        return error_set(err, ERROR_INPUT,
                         "--sprt tests one bot against one other, without --games-each or --shard");
    if (config->sprt.is_wanted && tournament->run.roster.count > 0)
        return error_set(err, ERROR_INPUT,
                         "--sprt pairs games by their dice, which remote entries never meet twice");
    for (unsigned i = 0; i < entrants->count; i++) {
        const struct entrant *entrant = &entrants->items[i];
        if (!tournament->first || entrant->position < tournament->first->position)
            tournament->first = entrant;
        if (config->openings > 0 && entrant->entry && entrant->entry->is_course_bot)
            error_warn("%s is a course bot, and may misjudge a game whose opening it did not play",
                       entrant->name);
    }
    if ((config->is_gauntlet || config->sprt.is_wanted) && tournament->first->position > 0)
        return error_set(err, ERROR_INPUT, "the first BOT is the one under test, so it must load");
    return budget_flags_check(&config->budgets, entrants->count + entrants->left_out_count, err);
}

static struct budget budget_of(const void *context, const struct entrant *entrant,
                               const struct settings *settings)
{
    const struct tournament *tournament = context;
    return budget_flags_resolve(&tournament->config->budgets, entrant->position,
                                tournament->run.game, settings);
}

static bool require_written(struct tournament *tournament, const char *term, struct buffer *value,
                            struct error *err)
{
    bool is_same = run_require(&tournament->run, term, buffer_text(value), err);
    buffer_free(value);
    return is_same;
}

static bool require_budget(struct tournament *tournament, const char *term,
                           const struct entrant *entrant, struct error *err)
{
    struct buffer text = {0};
    for (size_t i = 0; i < tournament->variants.count; i++) {
        struct budget budget = budget_of(tournament, entrant, &tournament->variants.items[i]);
        budget_write(&budget, &text);
    }
    return require_written(tournament, term, &text, err);
}

static bool require_budgets(struct tournament *tournament, struct error *err)
{
    const struct budget_flags *flags = &tournament->config->budgets;
    const struct entrants *entrants = &tournament->run.entrants;
    if (flags->cpu_ms.count <= 1 && flags->wall_ms.count <= 1 && flags->memory_kb.count <= 1)
        return require_budget(tournament, "budgets", tournament->first, err);
    bool is_same = run_require(&tournament->run, "budgets", "one for each bot", err);
    for (unsigned i = 0; is_same && i < entrants->count; i++) {
        AUTO_FREE char *term = alloc_printf("budgets of %s", entrants->items[i].name);
        is_same = require_budget(tournament, term, &entrants->items[i], err);
    }
    return is_same;
}

static bool require_terms(struct tournament *tournament, struct error *err)
{
    const struct tournament_config *config = tournament->config;
    struct buffer text = {0};
    setting_variants_write(&tournament->variants, tournament->run.game, &text);
    if (!require_written(tournament, "settings", &text, err))
        return false;
    if (config->format)
        buffer_append_text(&text, config->format->name);
    else if (config->is_gauntlet)
        buffer_printf(&text, "a gauntlet for %s", tournament->first->name);
    else
        buffer_append_text(&text, config->games_each > 0 ? "drawn tables" : "a round robin");
    if (!require_written(tournament, "format", &text, err))
        return false;
    buffer_printf(&text, "%" PRId64, config->openings);
    return require_written(tournament, "openings", &text, err) && require_budgets(tournament, err);
}

static bool settle_games_each(struct tournament *tournament, struct error *err)
{
    struct store *store = tournament->run.store;
    int64_t stored;
    if (!store_get_count(store, "games each", &stored, err))
        return false;
    if (tournament->config->games_each < stored)
        return error_set(err, ERROR_INPUT,
                         "%s has --games-each %" PRId64 "; give that or more, or name another --db",
                         store_path(store), stored);
    return store_set_count(store, "games each", tournament->config->games_each, err);
}

static bool add_round_robins(struct tournament *tournament, int64_t rounds, struct error *err)
{
    for (uint32_t round = 1; round <= rounds; round++) {
        for (size_t i = 0; i < tournament->variants.count; i++) {
            if (!schedule_add_round(&tournament->schedule, &tournament->variants.items[i], round,
                                    err))
                return false;
        }
    }
    return true;
}

/* All rounds are one draw: in separate ones, the odd games and seats would pile up. */
static bool add_drawn_tables(struct tournament *tournament, int64_t rounds, struct error *err)
{
    struct tournament_run *run = &tournament->run;
    const struct setting_variants *variants = &tournament->variants;
    int64_t games_each = tournament->config->games_each * rounds;
    int64_t most_places = 2 * (int64_t)SCHEDULE_MAX_MATCHES;
    if (games_each > most_places / (int64_t)(run->entrants.count * variants->count))
        return error_set(err, ERROR_INPUT, "--games-each: that is over the limit of %d matches",
                         SCHEDULE_MAX_MATCHES);
    AUTO_FREE struct draw *draws = alloc_zeroed(variants->count, sizeof *draws);
    for (size_t i = 0; i < variants->count; i++)
        draws[i].tables.seats = draws[i].singles.seats = run->game->players(&variants->items[i]);
    struct draw_request request = {run, &tournament->schedule.plan, variants, (unsigned)games_each};
    bool added = stored_draws_make(&request, draws, err);
    for (size_t i = 0; i < variants->count; i++) {
        added = added &&
                schedule_add_draw(&tournament->schedule, &variants->items[i], 1, &draws[i], err);
        group_list_free(&draws[i].tables);
        group_list_free(&draws[i].singles);
    }
    return added;
}

/* Stored rounds beyond those that are asked for now still count, but are not played on. */
static bool add_rounds(struct tournament *tournament, size_t *playable, struct error *err)
{
    const struct tournament_config *config = tournament->config;
    int64_t stored;
    if (!store_get_count(tournament->run.store, "rounds", &stored, err))
        return false;
    int64_t asked = config->rounds;
    if (asked == 0 && config->sprt.is_wanted)
        asked = SPRT_PAIRS / (int64_t)tournament->variants.count;
    if (asked == 0)
        asked = stored > 0 ? stored : 1;
    int64_t rounds = asked > stored ? asked : stored;
    bool is_drawn = config->games_each > 0;
    if (!(is_drawn ? add_drawn_tables : add_round_robins)(tournament, rounds, err))
        return false;
    size_t count = tournament->schedule.list.count;
    *playable = is_drawn ? count : count / (size_t)rounds * (size_t)asked;
    return store_set_count(tournament->run.store, "rounds", rounds, err);
}

/* A sample is enough to catch a number that leaves the bots nothing to decide. */
static bool check_openings(const struct tournament *tournament, struct error *err)
{
    const struct fixture_list *list = &tournament->schedule.list;
    size_t step = list->count / OPENINGS_TRIED + 1;
    for (size_t i = 0; tournament->config->openings > 0 && i < list->count; i += step) {
        struct fixture fixture;
        list->get(list, i, &fixture);
        struct timeline *timeline = fixture_timeline(&fixture);
        bool is_over = game_is_over(timeline->state);
        timeline_free(timeline);
        if (is_over)
            return error_set(err, ERROR_INPUT,
                             "--openings: some games are over within %u moves; ask for fewer",
                             fixture.opening_moves);
    }
    return true;
}

bool tournament_plan(struct tournament *tournament, struct error *err)
{
    struct tournament_run *run = &tournament->run;
    if (!run_open(run, "tournament", err) || !require_terms(tournament, err) ||
        !settle_games_each(tournament, err))
        return false;
    const struct entrants *entrants = &run->entrants;
    tournament->schedule.plan = (struct schedule_plan){
        .game = run->game,
        .seed = run->seed,
        .entrants = entrants->items,
        .entrant_count = entrants->count,
        .challenger = tournament->config->is_gauntlet
                          ? (uint32_t)(tournament->first - entrants->items)
                          : FIXTURE_NOBODY,
        .opening_moves = (unsigned)tournament->config->openings,
        .budget_of = budget_of,
        .context = tournament,
    };
    size_t playable = SIZE_MAX;
    bool is_scheduled = tournament->config->format ? tournament_plan_rounds(tournament, err)
                                                   : add_rounds(tournament, &playable, err);
    return is_scheduled && check_openings(tournament, err) &&
           run_plan(run, &tournament->schedule.list, playable, err);
}
