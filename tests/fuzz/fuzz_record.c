/* A record. What the replay accepts, a client that follows the events alone agrees with. */
#include "common/games/follow.h"
#include "referee/match/replay.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void require_followable(const struct recorded *record, const struct result *result)
{
    const struct game *game = record->game;
    struct error err;
    struct buffer told = {0};
    void *state = game_new_state(game, &record->settings);
    if (game->read_setup)
        REQUIRE(game->read_setup(state, json_object_get(record->root, "setup"), &err));
    for (size_t i = 0; i < json_array_size(record->events); i++) {
        const json_t *event = json_array_get(record->events, i);
        REQUIRE(game_follow_event(game, state, event, &err));
        if (!json_object_get(event, "forfeit"))
            game->describe_event(event, &told);
    }
    REQUIRE(result_is_void(result) || game_is_over(state));
    for (unsigned seat = 0; seat < result->players; seat++) {
        REQUIRE(result->seats[seat].score == game->score(state, seat));
        REQUIRE((result->seats[seat].verdict != VERDICT_OK) == game_has_forfeited(state, seat));
    }
    buffer_free(&told);
    free(state);
}

static void check_record(const struct recorded *record)
{
    struct result result;
    struct error err = {0};
    if (replay_verify(record, &result, &err))
        require_followable(record, &result);
    else
        require_refusal(&err);

    uint32_t turn = 1 + (uint32_t)json_array_size(record->events) / 2;
    struct timeline *timeline = replay_until(record, turn, &err);
    if (!timeline) {
        require_refusal(&err);
        return;
    }
    REQUIRE(timeline_turn(timeline) == turn && !game_is_over(timeline->state));
    timeline_free(timeline);
}

void fuzz_record(struct span input)
{
    struct recorded record;
    struct error err = {0};
    if (!recorded_parse(input, &record, &err)) {
        require_refusal(&err);
        return;
    }
    if (is_small(record.game, &record.settings))
        check_record(&record);
    recorded_free(&record);
}
