#include "referee/tournament/remote_entrants.h"

#include "referee/server/served_match.h"
#include "referee/server/server_log.h"

#include <stdlib.h>

struct remote_entrant {
    struct client *ready; /* NULL unless it awaits a match */
    uint64_t seen_at_ms;  /* when it was last ready, or playing */
    bool is_absent;
};

bool remote_entrants_open(struct remote_entrants *remote_entrants, struct loop *loop,
                          struct error *err)
{
    remote_entrants->list =
        alloc_zeroed(remote_entrants->entrant_count, sizeof *remote_entrants->list);
    uv_update_time(loop->uv);
    for (unsigned i = 0; i < remote_entrants->entrant_count; i++)
        remote_entrants->list[i].seen_at_ms = uv_now(loop->uv);
    struct server *server = &remote_entrants->server;
    server->loop = loop;
    if (!server_open(server, err))
        return false;
    server_announce(server, stderr);
    server_print_addresses(server, "give out: player BOT --connect ", server->port,
                           " --game GAME --name NAME", stderr);
    server_log_line(server->log, "a remote entry that stays away for %.9g s forfeits its games",
                    budget_seconds(remote_entrants->wait_ms));
    return true;
}

static void look_for(struct remote_entrants *remote_entrants, const char *name,
                     struct remote_entrant *remote)
{
    struct client *client = client_find(&remote_entrants->server, name);
    uint64_t now_ms = uv_now(remote_entrants->server.loop->uv);
    remote->ready = client && client->is_ready ? client : NULL;
    if (remote->ready || (client && client->seat.table))
        remote->seen_at_ms = now_ms;
    bool is_absent = now_ms - remote->seen_at_ms > (uint64_t)remote_entrants->wait_ms;
    if (is_absent && !remote->is_absent)
        server_log_line(remote_entrants->server.log,
                        "%s is absent, and forfeits its games unless it comes before the others "
                        "have finished theirs",
                        name);
    remote->is_absent = is_absent;
}

void remote_entrants_look_around(struct remote_entrants *remote_entrants)
{
    for (unsigned i = 0; i < remote_entrants->entrant_count; i++) {
        if (remote_entrants->entrants[i].is_remote)
            look_for(remote_entrants, remote_entrants->entrants[i].name, &remote_entrants->list[i]);
    }
}

static bool needs_host(const struct remote_entrants *remote_entrants, const uint32_t *seats,
                       unsigned players)
{
    for (unsigned seat = 0; seat < players; seat++) {
        if (remote_entrants->entrants[seats[seat]].entry)
            return true;
    }
    return false;
}

enum readiness remote_entrants_readiness(const struct remote_entrants *remote_entrants,
                                         const uint32_t *seats, unsigned players)
{
    enum readiness readiness = READY_TO_PLAY;
    for (unsigned seat = 0; seat < players; seat++) {
        const struct remote_entrant *remote = &remote_entrants->list[seats[seat]];
        if (remote->is_absent)
            readiness = READY_BUT_FOR_ABSENT;
        else if (remote_entrants->entrants[seats[seat]].is_remote && !remote->ready)
            return NOT_READY;
    }
    bool lacks_core = remote_entrants->hosting >= remote_entrants->most_hosting &&
                      needs_host(remote_entrants, seats, players);
    return lacks_core ? NOT_READY : readiness;
}

bool remote_entrants_are_in(const struct remote_entrants *remote_entrants,
                            const struct fixture *fixture)
{
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        if (remote_entrants->entrants[fixture->seats[seat]].is_remote)
            return true;
    }
    return false;
}

void remote_entrants_seat(struct remote_entrants *remote_entrants, const struct fixture *fixture,
                          struct table *table)
{
    remote_entrants->hosting +=
        needs_host(remote_entrants, fixture->seats, fixture_players(fixture));
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        struct remote_entrant *remote = &remote_entrants->list[fixture->seats[seat]];
        if (remote->ready) {
            remote->ready->is_ready = false;
            table_fill(table, seat, &remote->ready->seat);
            remote->ready = NULL;
        } else if (remote_entrants->entrants[fixture->seats[seat]].is_remote) {
            struct fault fault;
            fault_set(&fault, VERDICT_DISCONNECT,
                      "it did not come, though it was awaited for %.9g s",
                      budget_seconds(remote_entrants->wait_ms));
            table_leave_empty(table, seat, &fault, "\"language\":\"remote\"");
        }
    }
    if (remote_entrants_are_in(remote_entrants, fixture))
        served_match_log_beginning(&remote_entrants->server, table->match);
}

void remote_entrants_rise(struct remote_entrants *remote_entrants, const struct fixture *fixture,
                          const struct table *table)
{
    remote_entrants->hosting -=
        needs_host(remote_entrants, fixture->seats, fixture_players(fixture));
    if (remote_entrants_are_in(remote_entrants, fixture))
        served_match_log_result(&remote_entrants->server, table->match);
}

void remote_entrants_dismiss(struct remote_entrants *remote_entrants, bool is_finished)
{
    if (is_finished)
        server_stop(&remote_entrants->server, REFUSAL_TOURNAMENT_OVER, "the tournament is over");
    else
        server_stop(&remote_entrants->server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
}

void remote_entrants_close(struct remote_entrants *remote_entrants)
{
    server_close(&remote_entrants->server);
    free(remote_entrants->list);
}
