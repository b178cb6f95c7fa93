#include "referee/server/served_match.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/house.h"
#include "referee/runner/fixture.h"
#include "referee/store/browse.h"

#include <inttypes.h>
#include <stdlib.h>

struct served_match {
    struct lobby *lobby;
    bool is_rated;
    struct entry *house_bots[]; /* one for each seat; NULL where a client sits */
};

static void write_id(const struct lobby *lobby, uint64_t number, char id[static STORE_KEY_SIZE])
{
    snprintf(id, STORE_KEY_SIZE, "%016" PRIx64, lobby->id_base + number);
}

/* With its options and a prefix, so that it is mistaken neither for a client nor for its kin. */
static void add_house_bot(struct save_job *save, const struct entry *bot)
{
    bool has_prefix = text_starts_with(bot->spelled, HOUSE_PREFIX);
    char *spelled = alloc_printf("%s%s", has_prefix ? "" : HOUSE_PREFIX, bot->spelled);
    char *name = name_from_text(spelled);
    name_claim(&save->names, name);
    string_list_add(&save->hashes, bot->hash);
    free(name);
    free(spelled);
}

static void save_result(const struct served_match *served, const struct table *table)
{
    struct save_job *save = save_match(table, served->lobby->host, LOGS_OF_NONE);
    save->counts = save->counts && served->is_rated;
    for (unsigned seat = 0; seat < table->match->timeline->players; seat++) {
        if (served->house_bots[seat]) {
            add_house_bot(save, served->house_bots[seat]);
        } else {
            string_list_add(&save->names, table->match->seats[seat].name);
            string_list_add(&save->hashes, ENTRANT_REMOTE);
        }
    }
    lobby_save(served->lobby, save);
}

static void on_done(struct table *table)
{
    struct served_match *served = table->owner;
    struct lobby *lobby = served->lobby;
    server_log_result(&lobby->server, table->match);
    if (lobby->store)
        save_result(served, table);
    for (unsigned seat = 0; seat < table->match->timeline->players; seat++) {
        lobby->house_bots -= served->house_bots[seat] != NULL;
        entry_free(served->house_bots[seat]);
    }
    lobby->house_bots -= !table->match->timeline->game->rules;
    free(served);
    if (lobby->server.is_draining && !table_first(table->loop))
        server_drain(&lobby->server);
}

/* Clients keep their names; a house bot gets a number where its own is taken. */
static void name_seats(const struct seating *seating, unsigned players, struct match_plan *plan,
                       struct string_list *names)
{
    for (unsigned seat = 0; seat < players; seat++) {
        if (seating->clients[seat])
            plan->seats[seat].name = name_claim(names, seating->clients[seat]->name);
    }
    for (unsigned seat = 0; seat < players; seat++) {
        if (seating->house_bots[seat])
            plan->seats[seat].name = name_claim(names, seating->house_bots[seat]->name);
    }
}

void served_match_begin(struct lobby *lobby, const struct match_terms *terms,
                        const struct seating *seating)
{
    static const struct table_events events = {.on_done = on_done};
    char id[STORE_KEY_SIZE];
    char seed[DICE_SEED_SIZE];
    write_id(lobby, ++lobby->matches_begun, id);
    if (lobby->config->seed)
        dice_derive_seed(lobby->config->seed, id, seed);
    else
        dice_random_seed(seed);

    unsigned players = terms->game->players(&terms->settings);
    struct served_match *served =
        alloc_zeroed(1, sizeof *served + players * sizeof(struct entry *));
    served->lobby = lobby;
    lobby->house_bots += !terms->game->rules; /* their process counts as one */
    served->is_rated = !terms->untimed;
    struct table_plan plan = {
        .match = {.id = id,
                  .timeline = timeline_new(terms->game, &terms->settings, seed),
                  .grace_ms = lobby->server.config->grace_ms,
                  .idle_ms = terms->untimed ? lobby->config->idle_ms : 0},
        .lag_ms = lobby->server.config->lag_ms,
        .host = lobby->host,
        .events = &events,
        .owner = served,
    };
    for (unsigned seat = 0; seat < players; seat++) {
        struct client *client = seating->clients[seat];
        plan.occupants[seat].entry = served->house_bots[seat] = seating->house_bots[seat];
        plan.occupants[seat].client = client ? &client->seat : NULL;
        plan.match.seats[seat].budget =
            client && terms->untimed
                ? (struct budget){NO_LIMIT, NO_LIMIT, NO_LIMIT}
                : budget_flags_resolve(&lobby->config->budgets, 0, terms->game, &terms->settings);
    }
    struct string_list names = {0};
    name_seats(seating, players, &plan.match, &names);
    server_log_beginning(&lobby->server, &plan.match);
    table_start(lobby->server.loop, &plan);
    string_list_free(&names);
}

/* Such a match may not have reached the file yet. */
static bool is_of_this_run(const struct lobby *lobby, const char *id)
{
    uint64_t number = strtoull(id, NULL, 16) - lobby->id_base;
    char own[STORE_KEY_SIZE];
    write_id(lobby, number, own);
    return number > 0 && number <= lobby->matches_begun && strcmp(id, own) == 0;
}

bool served_match_uncount(struct server *server, const char *id, struct error *err)
{
    struct lobby *lobby = CONTAINER_OF(server, struct lobby, server);
    if (server->is_paused)
        return error_set(err, ERROR_SYSTEM, "the results file cannot be written; make room first");
    if (!lobby->store)
        return false;
    int64_t number = 0;
    if (!is_of_this_run(lobby, id) &&
        (!store_get_number(lobby->store->reader, id, &number, err) || number == 0))
        return false;
    for (struct table *table = table_first(server->loop); table; table = table_next(table)) {
        if (strcmp(table->match->id, id) == 0)
            ((struct served_match *)table->owner)->is_rated = false;
    }
    lobby_save(lobby, save_voiding(id));
    return true;
}
