/* A match's messages and result, as the protocol words them. */
#include "protocol/result_text.h"
#include "protocol/server_message.h"
#include "referee/match/audience.h"
#include "referee/match/match.h"

#include <stdio.h>

enum {
    ALIAS_SIZE = 16,
};

void match_result(const struct match *match, struct result *result)
{
    timeline_judge(match->timeline, match->void_detail != NULL, result);
    result->detail = match->void_detail;
    for (unsigned i = 0; i < result->players; i++) {
        const struct match_seat *seat = &match->seats[i];
        struct seat_result *placed = &result->seats[i];
        placed->name = seat->name;
        placed->detail = placed->verdict == VERDICT_OK ? NULL : seat->detail;
        placed->metered = seat->metered;
        placed->usage = seat->usage;
        placed->wall_ms = (seat->wall_ns + NS_PER_MS / 2) / NS_PER_MS;
    }
}

static struct server_message_view take_view(struct match *match, unsigned seat)
{
    return timeline_view(match->timeline, seat, &match->seats[seat].events_told);
}

static const char *name_shown_to(const struct match *match, unsigned viewer, unsigned seat,
                                 char alias[static ALIAS_SIZE])
{
    if (!match->anonymous || seat == viewer)
        return match->seats[seat].name;
    snprintf(alias, ALIAS_SIZE, "seat-%u", seat);
    return alias;
}

static void write_start(struct match *match, unsigned seat, struct buffer *out)
{
    const struct timeline *timeline = match->timeline;
    struct server_message_start start = {
        .match = match->id,
        .game = timeline->game,
        .settings = timeline->settings,
        .seat = seat,
        .seed = dice_bot_seed(timeline->dice, seat),
        .budget = match->seats[seat].budget,
        .resumed = match->seats[seat].has_resumed,
    };
    char aliases[GAME_MAX_PLAYERS][ALIAS_SIZE];
    for (unsigned other = 0; other < timeline->players; other++)
        start.players[other] = name_shown_to(match, seat, other, aliases[other]);

    /* A turn may be open when a seat resumes, but its roll belongs only in `turn`. */
    struct progress *progress = timeline->state;
    bool rolled = progress->rolled;
    progress->rolled = false;
    struct server_message_view view = take_view(match, seat);
    server_message_write_start(&start, &view, out);
    progress->rolled = rolled;
}

static void write_turn(struct match *match, unsigned index, struct buffer *out)
{
    const struct match_seat *seat = &match->seats[index];
    struct server_message_turn turn = {
        .cpu_left_ms = budget_left(seat->budget.cpu_ms, seat->usage.cpu_ms),
        .wall_left_ms =
            budget_left(seat->budget.wall_ms, (seat->wall_ns + seat->turn_so_far_ns) / NS_PER_MS),
        .with_legal = seat->wants_legal,
    };
    struct server_message_view view = take_view(match, index);
    server_message_write_turn(&turn, &view, out);
}

static void write_end(struct match *match, unsigned seat, struct buffer *out)
{
    struct result whole;
    struct result result;
    match_result(match, &whole);
    audience_result((struct audience){.own_seats = UINT32_C(1) << seat}, &whole, &result);
    char aliases[GAME_MAX_PLAYERS][ALIAS_SIZE];
    for (unsigned other = 0; other < result.players; other++)
        result.seats[other].name = name_shown_to(match, seat, other, aliases[other]);
    struct server_message_view view = take_view(match, seat);
    AUTO(buffer) summary = {0};
    result_summarise(&result, view.game, &summary);
    server_message_write_end(match->id, &result, buffer_text(&summary), &view, out);
}

void match_write_message(struct match *match, struct match_message message, struct buffer *out)
{
    const struct match_seat *seat = &match->seats[message.seat];
    switch ((enum match_message_type)message.type) {
    case MESSAGE_START:
        write_start(match, message.seat, out);
        break;
    case MESSAGE_TURN:
        write_turn(match, message.seat, out);
        break;
    case MESSAGE_VERDICT:
        server_message_write_verdict(seat->verdict, seat->detail, out);
        break;
    case MESSAGE_END:
        write_end(match, message.seat, out);
        break;
    }
}
