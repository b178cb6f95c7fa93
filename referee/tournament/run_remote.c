#include "referee/tournament/run_remote.h"

#include <stdlib.h>

void remote_order_init(struct remote_order *order, struct tournament_run *run)
{
    const struct entrants *entrants = &run->entrants;
    order->remote_entrants = (struct remote_entrants){
        .server = {.config = &run->config->server,
                   .host = &run->host,
                   .roster = &run->roster,
                   .tournament_game = run->game,
                   .reserved_descriptors = web_descriptors(&run->config->web)},
        .entrants = entrants->items,
        .entrant_count = entrants->count,
        .wait_ms = run->config->wait_ms,
        .most_hosting = run->jobs,
    };
    order->remote_count = (unsigned)run->roster.count;
    order->pending = alloc_zeroed(run->pending_count, sizeof *order->pending);
    for (size_t i = 0; i < run->pending_count; i++) {
        struct fixture fixture;
        run->fixtures->get(run->fixtures, run->pending[i], &fixture);
        order->pending[i].players = fixture_players(&fixture);
        memcpy(order->pending[i].seats, fixture.seats,
               order->pending[i].players * sizeof(uint32_t));
    }
}

static void swap(struct remote_order *order, struct tournament_run *run, size_t a, size_t b)
{
    struct pending_seats seats = order->pending[a];
    size_t index = run->pending[a];
    order->pending[a] = order->pending[b];
    run->pending[a] = run->pending[b];
    order->pending[b] = seats;
    run->pending[b] = index;
}

bool remote_order_choose(struct remote_order *order, struct tournament_run *run, size_t next)
{
    remote_entrants_look_around(&order->remote_entrants);
    bool all_lack_somebody = true;
    for (size_t i = next; i < run->pending_count; i++) {
        const struct pending_seats *pending = &order->pending[i];
        enum readiness readiness =
            remote_entrants_readiness(&order->remote_entrants, pending->seats, pending->players);
        if (readiness == READY_TO_PLAY) {
            swap(order, run, next, i);
            return true;
        }
        all_lack_somebody = all_lack_somebody && readiness == READY_BUT_FOR_ABSENT;
    }
    return all_lack_somebody;
}

void remote_order_free(struct remote_order *order)
{
    free(order->pending);
}
