#include "referee/tournament/remote_entrants.h"

#include "referee/server/client.h"
#include "referee/server/server_log.h"
#include "referee/tournament/run.h"

#include <stdlib.h>

enum readiness {
    READY_TO_PLAY,
    READY_BUT_FOR_ABSENT, /* those who have been waited for long enough would forfeit */
    NOT_READY,
};

struct remote_entrant {
    struct client *ready; /* NULL unless it awaits a match */
    uint64_t seen_at_ms;  /* when it was last ready, or playing */
    bool is_absent;
};

/* So that no fixture is derived just to see who plays in it. */
struct pending_seats {
    unsigned players;
    uint32_t seats[GAME_MAX_PLAYERS];
};

static void on_join(struct client *client, const struct client_message *join)
{
    struct tournament_run *run = CONTAINER_OF(client->server, struct remote_entrants, server)->run;
    if (join->join.game && strcmp(join->join.game, run->game->name) != 0) {
        AUTO_FREE char *message = alloc_printf(
            "this referee holds a tournament in %s, and nothing else", run->game->name);
        connection_refuse(client->connection, REFUSAL_UNKNOWN_GAME, message);
        return;
    }
    client_wait(client);
    queue_wake(&run->queue);
}

bool remote_entrants_open(struct remote_entrants *remote, struct tournament_run *run,
                          struct error *err)
{
    static const struct server_events events = {.join = on_join};
    double wait_seconds = budget_seconds(run->config->wait_ms);
    *remote = (struct remote_entrants){
        .server = {.config = &run->config->server,
                   .events = &events,
                   .loop = run_loop(run),
                   .roster = &run->roster,
                   .only_game = run->game,
                   .reserved_descriptors = web_descriptors(&run->config->web),
                   .most_hosted_bots = SIZE_MAX},
        .run = run,
        .entrants = run->entrants.items,
        .entrant_count = run->entrants.count,
        .list = alloc_zeroed(run->entrants.count, sizeof *remote->list),
        .absence = alloc_printf("it did not come, though it was awaited for %.9g s", wait_seconds),
    };
    uv_update_time(run->loop.uv);
    for (unsigned i = 0; i < remote->entrant_count; i++)
        remote->list[i].seen_at_ms = uv_now(run->loop.uv);
    struct server *server = &remote->server;
    if (!server_open(server, err))
        return false;
    server_announce(server, stderr);
    server_give_out(server, "--game GAME --name NAME", stderr);
    server_log_line(server->log, "a remote entry that stays away for %.9g s forfeits its games",
                    wait_seconds);
    return true;
}

static void update_presence(struct remote_entrants *remote)
{
    uint64_t now_ms = uv_now(remote->server.loop->uv);
    for (unsigned i = 0; i < remote->entrant_count; i++) {
        if (!remote->entrants[i].is_remote)
            continue;
        struct remote_entrant *one = &remote->list[i];
        struct client *client = client_find(&remote->server, remote->entrants[i].name);
        one->ready = client && client->is_waiting ? client : NULL;
        if (one->ready || (client && client->seat.table))
            one->seen_at_ms = now_ms;
        bool is_absent = now_ms - one->seen_at_ms > (uint64_t)remote->run->config->wait_ms;
        if (is_absent && !one->is_absent)
            server_log_line(remote->server.log,
                            "%s is absent, and forfeits its games unless it comes before the "
                            "others have finished theirs",
                            remote->entrants[i].name);
        one->is_absent = is_absent;
    }
}

static bool needs_host(const struct remote_entrants *remote, const uint32_t *seats,
                       unsigned players)
{
    for (unsigned seat = 0; seat < players; seat++) {
        if (remote->entrants[seats[seat]].entry)
            return true;
    }
    return false;
}

static enum readiness readiness_of(const struct remote_entrants *remote, const uint32_t *seats,
                                   unsigned players)
{
    enum readiness readiness = READY_TO_PLAY;
    for (unsigned seat = 0; seat < players; seat++) {
        const struct remote_entrant *one = &remote->list[seats[seat]];
        if (one->is_absent)
            readiness = READY_BUT_FOR_ABSENT;
        else if (remote->entrants[seats[seat]].is_remote && !one->ready)
            return NOT_READY;
    }
    bool lacks_core = remote->hosting >= remote->run->jobs && needs_host(remote, seats, players);
    return lacks_core ? NOT_READY : readiness;
}

static void note_new_pending(struct remote_entrants *remote)
{
    const struct tournament_run *run = remote->run;
    remote->pending = alloc_resize(remote->pending, run->pending_count, sizeof *remote->pending);
    for (; remote->pending_count < run->pending_count; remote->pending_count++) {
        struct pending_seats *pending = &remote->pending[remote->pending_count];
        struct fixture fixture;
        run->fixtures->get(run->fixtures, run->pending[remote->pending_count], &fixture);
        pending->players = fixture_players(&fixture);
        memcpy(pending->seats, fixture.seats, pending->players * sizeof *pending->seats);
    }
}

bool remote_entrants_choose(struct remote_entrants *remote, size_t next)
{
    struct tournament_run *run = remote->run;
    note_new_pending(remote);
    update_presence(remote);
    bool all_lack_somebody = true;
    for (size_t i = next; i < run->pending_count; i++) {
        enum readiness readiness =
            readiness_of(remote, remote->pending[i].seats, remote->pending[i].players);
        if (readiness == READY_TO_PLAY) {
            struct pending_seats seats = remote->pending[i];
            size_t index = run->pending[i];
            remote->pending[i] = remote->pending[next];
            run->pending[i] = run->pending[next];
            remote->pending[next] = seats;
            run->pending[next] = index;
            return true;
        }
        all_lack_somebody = all_lack_somebody && readiness == READY_BUT_FOR_ABSENT;
    }
    return all_lack_somebody;
}

static bool has_remote_seat(const struct remote_entrants *remote, const struct fixture *fixture)
{
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        if (remote->entrants[fixture->seats[seat]].is_remote)
            return true;
    }
    return false;
}

bool remote_entrants_seat(struct remote_entrants *remote, const struct match_job *job,
                          struct table_plan *plan)
{
    const struct fixture *fixture = &job->fixture;
    unsigned players = fixture_players(fixture);
    update_presence(remote);
    if (readiness_of(remote, fixture->seats, players) == NOT_READY)
        return false;
    remote->hosting += needs_host(remote, fixture->seats, players);
    plan->match.grace_ms = remote->server.config->grace_ms;
    plan->lag_ms = remote->server.config->lag_ms;
    for (unsigned seat = 0; seat < players; seat++) {
        struct client *client = remote->list[fixture->seats[seat]].ready;
        if (client) {
            client_stop_waiting(client);
            plan->occupants[seat].client = &client->seat;
        } else if (job->entrants[seat]->is_remote) {
            plan->occupants[seat] = (struct occupant){
                .verdict = VERDICT_DISCONNECT,
                .detail = remote->absence,
                .description = "\"language\":\"remote\"",
            };
        }
    }
    if (has_remote_seat(remote, fixture))
        server_log_beginning(&remote->server, &plan->match);
    return true;
}

void remote_entrants_unseat(struct remote_entrants *remote, const struct fixture *fixture,
                            const struct table *table)
{
    remote->hosting -= needs_host(remote, fixture->seats, fixture_players(fixture));
    if (has_remote_seat(remote, fixture))
        server_log_result(&remote->server, table->match);
}

void remote_entrants_stop(struct remote_entrants *remote, bool is_finished)
{
    if (is_finished)
        server_stop(&remote->server, REFUSAL_TOURNAMENT_OVER, "the tournament is over");
    else
        server_stop(&remote->server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
}

void remote_entrants_close(struct remote_entrants *remote)
{
    server_close(&remote->server);
    free(remote->list);
    free(remote->pending);
    free(remote->absence);
}
