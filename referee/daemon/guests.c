#include "referee/daemon/guests.h"

#include "referee/daemon/served_match.h"
#include "referee/daemon/server_log.h"

#include <stdlib.h>

struct guest {
    struct client *ready; /* NULL unless it awaits a match */
    uint64_t seen_at_ms;  /* when it was last ready, or playing */
    bool is_absent;
};

bool guests_open(struct guests *guests, struct hall *hall, struct error *err)
{
    guests->list = alloc_zeroed(guests->contestant_count, sizeof *guests->list);
    uv_update_time(hall->loop);
    for (unsigned i = 0; i < guests->contestant_count; i++)
        guests->list[i].seen_at_ms = uv_now(hall->loop);
    struct server *server = &guests->server;
    server->hall = hall;
    if (!server_open(server, err))
        return false;
    server_announce(server, stderr);
    server_print_addresses(server, "give out: player BOT --connect ", server->port,
                           " --game GAME --name NAME", stderr);
    server_log_line(server->log, "a remote entry that stays away for %.9g s forfeits its games",
                    budget_seconds(guests->wait_ms));
    return true;
}

static void look_for(struct guests *guests, const char *name, struct guest *guest)
{
    struct client *client = client_find(&guests->server, name);
    uint64_t now_ms = uv_now(guests->server.hall->loop);
    guest->ready = client && client->is_ready ? client : NULL;
    if (guest->ready || (client && client->seat.table))
        guest->seen_at_ms = now_ms;
    bool is_absent = now_ms - guest->seen_at_ms > (uint64_t)guests->wait_ms;
    if (is_absent && !guest->is_absent)
        server_log_line(guests->server.log,
                        "%s is absent, and forfeits its games unless it comes before the others "
                        "have finished theirs",
                        name);
    guest->is_absent = is_absent;
}

void guests_look_around(struct guests *guests)
{
    for (unsigned i = 0; i < guests->contestant_count; i++) {
        if (guests->contestants[i].is_remote)
            look_for(guests, guests->contestants[i].name, &guests->list[i]);
    }
}

static bool needs_host(const struct guests *guests, const uint32_t *seats, unsigned players)
{
    for (unsigned seat = 0; seat < players; seat++) {
        if (guests->contestants[seats[seat]].entry)
            return true;
    }
    return false;
}

enum readiness guests_readiness(const struct guests *guests, const uint32_t *seats,
                                unsigned players)
{
    enum readiness readiness = READY_TO_PLAY;
    for (unsigned seat = 0; seat < players; seat++) {
        const struct guest *guest = &guests->list[seats[seat]];
        if (guest->is_absent)
            readiness = READY_BUT_FOR_ABSENT;
        else if (guests->contestants[seats[seat]].is_remote && !guest->ready)
            return NOT_READY;
    }
    bool lacks_core = guests->hosting >= guests->most_hosting && needs_host(guests, seats, players);
    return lacks_core ? NOT_READY : readiness;
}

bool guests_are_in(const struct guests *guests, const struct fixture *fixture)
{
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        if (guests->contestants[fixture->seats[seat]].is_remote)
            return true;
    }
    return false;
}

void guests_seat(struct guests *guests, const struct fixture *fixture, struct table *table)
{
    guests->hosting += needs_host(guests, fixture->seats, fixture_players(fixture));
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        struct guest *guest = &guests->list[fixture->seats[seat]];
        if (guest->ready) {
            guest->ready->is_ready = false;
            table_fill(table, seat, &guest->ready->seat);
            guest->ready = NULL;
        } else if (guests->contestants[fixture->seats[seat]].is_remote) {
            struct fault fault;
            fault_set(&fault, VERDICT_DISCONNECT,
                      "it did not come, though it was awaited for %.9g s",
                      budget_seconds(guests->wait_ms));
            table_leave_empty(table, seat, &fault, "\"language\":\"remote\"");
        }
    }
    if (guests_are_in(guests, fixture))
        served_match_log_beginning(&guests->server, table->match);
}

void guests_rise(struct guests *guests, const struct fixture *fixture, const struct table *table)
{
    guests->hosting -= needs_host(guests, fixture->seats, fixture_players(fixture));
    if (guests_are_in(guests, fixture))
        served_match_log_result(&guests->server, table->match);
}

void guests_dismiss(struct guests *guests, bool is_finished)
{
    if (is_finished)
        server_stop(&guests->server, REFUSAL_TOURNAMENT_OVER, "the tournament is over");
    else
        server_stop(&guests->server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
}

void guests_close(struct guests *guests)
{
    server_close(&guests->server);
    free(guests->list);
}
