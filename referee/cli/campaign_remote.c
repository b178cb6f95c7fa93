#include "referee/cli/campaign_remote.h"

#include <stdlib.h>

void remote_order_init(struct remote_order *order, struct campaign *campaign)
{
    const struct field *field = &campaign->field;
    order->guests = (struct guests){
        .server = {.config = &campaign->config->server,
                   .host = &campaign->host,
                   .roster = &campaign->roster,
                   .tournament_game = campaign->game,
                   .reserved_descriptors = web_descriptors(&campaign->config->web)},
        .contestants = field->contestants,
        .contestant_count = field->count,
        .wait_ms = campaign->config->wait_ms,
        .most_hosting = campaign->jobs,
    };
    order->remote_count = (unsigned)campaign->roster.count;
    order->pending = alloc_zeroed(campaign->pending_count, sizeof *order->pending);
    for (size_t i = 0; i < campaign->pending_count; i++) {
        struct fixture fixture;
        campaign->fixtures->get(campaign->fixtures, campaign->pending[i], &fixture);
        order->pending[i].players = fixture_players(&fixture);
        memcpy(order->pending[i].seats, fixture.seats,
               order->pending[i].players * sizeof(uint32_t));
    }
}

static void swap(struct remote_order *order, struct campaign *campaign, size_t a, size_t b)
{
    struct pending_seats seats = order->pending[a];
    size_t index = campaign->pending[a];
    order->pending[a] = order->pending[b];
    campaign->pending[a] = campaign->pending[b];
    order->pending[b] = seats;
    campaign->pending[b] = index;
}

bool remote_order_choose(struct remote_order *order, struct campaign *campaign, size_t next)
{
    guests_look_around(&order->guests);
    bool all_lack_somebody = true;
    for (size_t i = next; i < campaign->pending_count; i++) {
        const struct pending_seats *pending = &order->pending[i];
        enum readiness readiness =
            guests_readiness(&order->guests, pending->seats, pending->players);
        if (readiness == READY_TO_PLAY) {
            swap(order, campaign, next, i);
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
