#include "referee/ratings/standings_view.h"

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/games/registry.h"
#include "referee/ratings/standings_measures.h"
#include "referee/ratings/standings_write.h"
#include "referee/store/browse.h"
#include "referee/store/games.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MATCHES_PER_QUERY = 2000, /* so that no read keeps the writer waiting for long */
};

static bool parse_prize(const char *text, void *field, struct error *err)
{
    const int64_t most = 1000000;
    int64_t thousandths;
    if (number_parse(text, 3, &thousandths) != NUMBER_OK || thousandths <= 0 ||
        thousandths > most * 1000)
        return error_set(err, ERROR_INPUT, "give a number from 0.001 to %" PRId64 ", not \"%.64s\"",
                         most, text);
    *(double *)field = (double)thousandths / 1000;
    return true;
}

const struct cli_option standings_options[] = {
    {.name = "cross",
     .help = "add a cross-table: how each entry did against each other",
     .parse = cli_switch,
     .offset = offsetof(struct standings_config, cross)},
    {.name = "share",
     .value_name = "POINTS",
     .help = "share this many points in proportion to wins",
     .parse = parse_prize,
     .offset = offsetof(struct standings_config, prize)},
    {.name = "json",
     .help = "print the standings as JSON",
     .parse = cli_switch,
     .offset = offsetof(struct standings_config, json)},
    {.name = "csv",
     .value_name = "FILE",
     .help = "save the standings for a spreadsheet; - prints them",
     .parse = cli_text,
     .offset = offsetof(struct standings_config, csv_path)},
    {0},
};

void standings_plan_outputs(const struct standings_config *config, struct output_plan *plan)
{
    output_plan_file(plan, "--json", config->json ? "-" : NULL, OUTPUT_STANDINGS);
    output_plan_file(plan, "--csv", config->csv_path, OUTPUT_STANDINGS);
}

bool standings_prints_data(const struct standings_config *config)
{
    return config->json || output_is_standard(config->csv_path);
}

struct loading {
    struct standings_builder *builder;
    bool is_of_lobby;    /* whose entries need not have played every game */
    char *damaged_match; /* the first, or NULL */
};

static void load_entry(void *context, const struct stored_entry *entry)
{
    struct loading *loading = context;
    standings_add_entry(loading->builder, entry->id, entry->name,
                        entry->is_current && !loading->is_of_lobby);
}

static void load_outcome(void *context, const struct outcome *outcome)
{
    struct loading *loading = context;
    if (!loading->damaged_match && !standings_add_outcome(loading->builder, outcome))
        loading->damaged_match = alloc_text(outcome->match);
}

/* On success, the caller frees them with standings_free. */
bool standings_load(struct store *store, const char *game, struct standings *standings,
                    struct error *err)
{
    struct loading loading = {.builder = standings_begin()};
    AUTO_FREE char *rounds = NULL;
    char *kind = NULL;
    int64_t last = 0;
    bool loaded = store_get_term(store, "kind", &kind, err);
    loading.is_of_lobby = kind && strcmp(kind, "serve") == 0;
    free(kind);
    /* In this order, so that beside a running writer every match that is read finds its entries. */
    loaded = loaded && store_get_note(store, STORE_ROUNDS_NOTE, &rounds, err) &&
             store_get_last_number(store, &last, err) &&
             store_each_entry(store, load_entry, &loading, err);
    for (int64_t first = 1; loaded && first <= last; first += MATCHES_PER_QUERY) {
        int64_t end = first + MATCHES_PER_QUERY - 1;
        loaded = store_each_outcome_between(store, game, first, end < last ? end : last,
                                            load_outcome, &loading, err);
    }
    standings_set_rounds(loading.builder, rounds);
    if (loaded && loading.damaged_match)
        loaded = error_set(err, ERROR_INPUT, "%s is damaged: match %s has an impossible seat",
                           store_path(store), loading.damaged_match);
    free(loading.damaged_match);
    *standings = standings_finish(loading.builder);
    if (!loaded)
        standings_free(standings);
    return loaded;
}

static void print(const struct standings *standings, const struct game *game,
                  const struct standings_config *config, const struct standings_extras *extras)
{
    AUTO(buffer) out = {0};
    if (config->json) {
        standings_write_json(standings, game->name, extras, &out);
        buffer_append_char(&out, '\n');
    } else if (!output_is_standard(config->csv_path)) {
        buffer_printf(&out, "%s: standings after %" PRIu64 " game%s\n\n", game->title,
                      standings->games, standings->games == 1 ? "" : "s");
        standings_write_text(standings, extras, &out);
    }
    fputs(buffer_text(&out), stdout);
    fflush(stdout); /* or a note could land in the middle, where both streams go to one file */

    /* The forms for programs have no place for notes, but a person should still see them. */
    for (size_t i = 0; standings_prints_data(config) && i < standings->notes.count; i++)
        error_warn("%s", standings->notes.items[i]);
}

static bool save_csv(const struct standings *standings, const char *path,
                     const struct standings_extras *extras, struct error *err)
{
    AUTO(buffer) out = {0};
    standings_write_csv(standings, extras, &out);
    return output_write(path, OUTPUT_STANDINGS, &out, err);
}

bool standings_show(struct store *store, const struct game *game,
                    const struct standings_config *config, struct error *err)
{
    struct standings standings;
    if (!standings_load(store, game->name, &standings, err))
        return false;
    struct standings_extras extras = {.cross = config->cross, .prize = config->prize};
    AUTO_FREE struct tally *tallies = NULL;
    bool shown =
        config->prize <= 0 || !standings.rounds || error_set(err, ERROR_INPUT, STANDINGS_NO_SHARE);
    if (shown && config->csv_path && game->measures) {
        extras.measures = measures_of(game);
        extras.tallies = tallies = standings_measure(store, &standings, &extras.measures, err);
        shown = tallies != NULL;
    }
    if (shown)
        print(&standings, game, config, &extras);
    shown = shown && (!config->csv_path || save_csv(&standings, config->csv_path, &extras, err));
    standings_free(&standings);
    return shown;
}

/* Those with results, and a tournament's own even before it has any. */
static bool list_games(struct store *store, struct string_list *games, struct error *err)
{
    char *own = NULL;
    if (!store_list_games(store, games, err) || !store_get_term(store, "game", &own, err))
        return false;
    if (own && !string_list_has(games, own))
        string_list_add(games, own);
    free(own);
    return true;
}

static const struct game *choose_game(const char *path, const struct string_list *games,
                                      const char *wanted, struct error *err)
{
    if (wanted && !game_find(wanted, err))
        return NULL;
    if (wanted ? string_list_has(games, wanted) : games->count == 1)
        return game_find(wanted ? wanted : games->items[0], err);

    AUTO(buffer) known = {0};
    for (size_t i = 0; i < games->count; i++)
        text_list_add(&known, games->items[i]);
    if (games->count == 0)
        error_set(err, ERROR_INPUT, "%s holds no results yet", path);
    else if (wanted)
        error_set(err, ERROR_INPUT, "%s holds no games of %s, only of %s", path, wanted,
                  buffer_text(&known));
    else
        error_set(err, ERROR_INPUT, "%s holds several games (%s); choose one with --game", path,
                  buffer_text(&known));
    return NULL;
}

bool standings_show_file(const char *path, const char *wanted,
                         const struct standings_config *config, struct error *err)
{
    struct output_plan plan = {0};
    output_plan_input(&plan, path);
    standings_plan_outputs(config, &plan);
    bool is_ready = output_plan_check(&plan, err) && store_offer_games(path, err);
    struct store *store = is_ready ? store_open(path, STORE_READ, err) : NULL;
    if (!store)
        return false;
    AUTO(string_list) games = {0};
    const struct game *game =
        list_games(store, &games, err) ? choose_game(path, &games, wanted, err) : NULL;
    bool shown = game && standings_show(store, game, config, err);
    store_close(store);
    return shown;
}
