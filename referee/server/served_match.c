#include "referee/server/served_match.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "protocol/result_text.h"
#include "referee/runner/hosted_seat.h"
#include "referee/runner/ledger.h"
#include "referee/server/server_log.h"

#include <inttypes.h>
#include <stdlib.h>

struct served_match {
    LIST_ENTRY(served_match) link;
    struct server *server;
    struct table *table;
    bool is_rated;
    struct entry *house_bots[]; /* one for each seat; NULL where a client sits */
};

void served_match_log_result(struct server *server, const struct match *match)
{
    struct result result;
    struct buffer summary = {0};
    match_result(match, &result);
    for (unsigned i = 0; i < result.players; i++) {
        const struct seat_result *seat = &result.seats[i];
        if (seat->detail)
            server_log_line(server->log, "match %s: %s forfeited (%s), %.300s", match->id,
                            seat->name, verdict_name(seat->verdict), seat->detail);
    }
    result_summarise(&result, &summary);
    server_log_line(server->log, "match %s ended: %s", match->id, buffer_text(&summary));
    buffer_free(&summary);
}

static void write_id(const struct server *server, uint64_t number, char id[static STORE_KEY_SIZE])
{
    snprintf(id, STORE_KEY_SIZE, "%016" PRIx64, server->id_base + number);
}

static void on_done(struct table *table)
{
    struct served_match *served = table->owner;
    struct server *server = served->server;
    served_match_log_result(server, table->match);
    if (server->ledger) {
        ledger_add(server->ledger, table, server->host, served->house_bots, served->is_rated);
        server_watch_ledger(server);
    }
    for (unsigned seat = 0; seat < table->match->timeline->players; seat++) {
        server->house_bots -= served->house_bots[seat] != NULL;
        entry_free(served->house_bots[seat]);
    }
    LIST_REMOVE(served, link);
    free(served);
    if (server->is_draining && LIST_EMPTY(&server->matches))
        server_drain(server);
}

static struct seat_plan plan_seat(const struct server *server, const struct match_terms *terms,
                                  const struct client *client)
{
    struct seat_plan plan = {
        .budget = budget_flags_resolve(&server->lobby->budgets, 0, terms->game, &terms->settings),
        .lag_ms = client ? server->config->lag_ms : 0,
        .is_metered = !client,
    };
    if (client && terms->untimed)
        plan.budget = (struct budget){NO_LIMIT, NO_LIMIT, NO_LIMIT};
    return plan;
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

static struct table *make_table(struct served_match *served, const struct match_terms *terms,
                                const struct seating *seating)
{
    static const struct table_events events = {.on_done = on_done};
    struct server *server = served->server;
    char id[STORE_KEY_SIZE];
    char seed[DICE_SEED_SIZE];
    write_id(server, ++server->matches_begun, id);
    if (server->lobby->seed)
        dice_derive_seed(server->lobby->seed, id, seed);
    else
        dice_random_seed(seed);

    struct match_plan plan = {
        .id = id,
        .timeline = timeline_new(terms->game, &terms->settings, seed),
        .grace_ms = server->config->grace_ms,
        .idle_ms = terms->untimed ? server->lobby->idle_ms : 0,
    };
    unsigned players = plan.timeline->players;
    struct string_list names = {0};
    for (unsigned seat = 0; seat < players; seat++)
        plan.seats[seat] = plan_seat(server, terms, seating->clients[seat]);
    name_seats(seating, players, &plan, &names);
    struct table *table = table_new(server->loop, &plan, &events, served);
    string_list_free(&names);
    return table;
}

void served_match_log_beginning(struct server *server, const struct match *match)
{
    struct buffer names = {0};
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        text_list_add(&names, match->seats[seat].name);
    server_log_line(server->log, "match %s began: %s with %s", match->id,
                    match->timeline->game->name, buffer_text(&names));
    buffer_free(&names);
}

void served_match_begin(struct server *server, const struct match_terms *terms,
                        const struct seating *seating)
{
    unsigned players = terms->game->players(&terms->settings);
    struct served_match *served =
        alloc_zeroed(1, sizeof *served + players * sizeof(struct entry *));
    served->server = server;
    served->is_rated = !terms->untimed;
    served->table = make_table(served, terms, seating);
    LIST_INSERT_HEAD(&server->matches, served, link);
    served_match_log_beginning(server, served->table->match);

    for (unsigned seat = 0; seat < players; seat++) {
        served->house_bots[seat] = seating->house_bots[seat];
        if (seating->clients[seat])
            table_fill(served->table, seat, &seating->clients[seat]->seat);
    }
    hosted_seats_fill(served->table, server->host, (const struct entry *const *)served->house_bots);
    table_begin(served->table);
}

void served_matches_void_all(struct server *server, const char *detail)
{
    struct served_match *served;
    LIST_FOREACH (served, &server->matches, link)
        table_void(served->table, detail);
}

/* Such a match may not have reached the file yet. */
static bool is_of_this_run(const struct server *server, const char *id)
{
    uint64_t number = strtoull(id, NULL, 16) - server->id_base;
    char own[STORE_KEY_SIZE];
    write_id(server, number, own);
    return number > 0 && number <= server->matches_begun && strcmp(id, own) == 0;
}

bool served_match_uncount(struct server *server, const char *id, struct error *err)
{
    if (server->is_paused)
        return error_set(err, ERROR_SYSTEM, "the results file cannot be written; make room first");
    bool is_known = server->ledger && is_of_this_run(server, id);
    if (server->ledger && !is_known && !ledger_find(server->ledger, id, &is_known, err))
        return false;
    if (!is_known)
        return error_set(
            err, ERROR_INPUT,
            "no match \"%s\" is running or stored; `list` shows those that are running", id);
    struct served_match *served;
    LIST_FOREACH (served, &server->matches, link) {
        if (strcmp(served->table->match->id, id) == 0)
            served->is_rated = false;
    }
    ledger_uncount(server->ledger, id);
    server_watch_ledger(server);
    return true;
}
