#include "referee/rules/trial.h"

#include "common/base/prng.h"
#include "common/base/writer.h"
#include "common/games/staff/description.h"
#include "referee/rules/dialogue.h"

#include <inttypes.h>

enum {
    GAMES_PER_FORFEIT = 5,
    LATEST_FORFEIT = 12,
};

/* The first is played as for a person, so that cells() and every state() are called too. */
struct trial {
    struct rules_dialogue *dialogues[2];
    struct timeline *timelines[2];
    struct trial_summary *summary;
};

static bool have_same_text(const struct buffer *one, const struct buffer *other, size_t from)
{
    return one->length == other->length &&
           (from == one->length ||
            memcmp(one->bytes + from, other->bytes + from, one->length - from) == 0);
}

/* What differs between the two plays, or NULL. Their events were the same up to `checked`. */
static const char *find_difference(const struct trial *trial, size_t checked)
{
    const struct timeline *one = trial->timelines[0];
    const struct timeline *other = trial->timelines[1];
    if (!json_equal(one->setup, other->setup) ||
        !have_same_text(&one->events, &other->events, checked))
        return "what a spectator sees";
    unsigned seat = timeline_seat_to_move(one);
    struct server_message_given given = timeline_view(one, seat, &(size_t){0}).given;
    struct server_message_given again = timeline_view(other, seat, &(size_t){0}).given;
    if (!json_equal(given.state, again.state))
        return "what state() gives";
    return game_is_over(one->state) || json_equal(given.legal, again.legal) ? NULL
                                                                            : "what legal() gives";
}

static bool settle(const struct trial *trial, size_t checked, struct error *err)
{
    if (!rules_dialogue_settle(trial->dialogues[0], trial->timelines[0], err) ||
        !rules_dialogue_settle(trial->dialogues[1], trial->timelines[1], err))
        return false;
    const char *difference = find_difference(trial, checked);
    return !difference ||
           error_set(err, ERROR_INPUT,
                     "the rules do not repeat from a seed: when the same moves are played again, "
                     "%s differs before turn %" PRIu32 ". Take all luck from `dice`, use no clock, "
                     "keep nothing from one game to the next, and change the game only in play()",
                     difference, timeline_turn(trial->timelines[0]));
}

static void take_turn(struct trial *trial, struct prng *prng, bool forfeits)
{
    const struct timeline *first = trial->timelines[0];
    size_t count = json_array_size(
        timeline_view(first, timeline_seat_to_move(first), &(size_t){0}).given.legal);
    game_move move = prng_below(prng, (uint32_t)count);
    if (count > trial->summary->most_legal)
        trial->summary->most_legal = count;
    for (size_t i = 0; i < COUNT_OF(trial->timelines); i++) {
        if (!timeline_open_turn(trial->timelines[i]))
            continue;
        if (forfeits)
            timeline_forfeit(trial->timelines[i], VERDICT_RESIGNED);
        else
            timeline_play(trial->timelines[i], move);
    }
}

static void count_game(const struct timeline *timeline, struct trial_summary *summary)
{
    struct result result;
    timeline_judge(timeline, false, &result);
    uint32_t turns = timeline_turn(timeline) - 1;
    if (summary->games++ == 0 || turns < summary->fewest_turns)
        summary->fewest_turns = turns;
    if (turns > summary->most_turns)
        summary->most_turns = turns;
    summary->cut_off += strcmp(result.reason, "turn-limit") == 0;
    unsigned winners = 0;
    for (unsigned seat = 0; seat < result.players; seat++)
        winners += result_is_winner(&result, seat);
    for (unsigned seat = 0; seat < result.players; seat++)
        summary->wins[seat] += winners == 1 && result_is_winner(&result, seat);
}

/* `forfeit_turn` is 0 for a game without one. Only such games are counted. */
static bool play_game(struct trial *trial, unsigned number, uint32_t forfeit_turn,
                      struct error *err)
{
    const struct timeline *first = trial->timelines[0];
    struct prng prng = prng_seeded(number);
    bool is_sound = settle(trial, 0, err);
    while (is_sound && !game_is_over(first->state)) {
        size_t checked = first->events.length;
        take_turn(trial, &prng, timeline_turn(first) == forfeit_turn);
        is_sound = settle(trial, checked, err);
    }
    if (is_sound && forfeit_turn == 0)
        count_game(first, trial->summary);
    return is_sound;
}

static bool try_seed(struct trial *trial, const struct game *game, const struct settings *settings,
                     unsigned number, uint32_t forfeit_turn, struct error *err)
{
    char seed[32];
    snprintf(seed, sizeof seed, "check-%u", number);
    for (size_t i = 0; i < COUNT_OF(trial->timelines); i++)
        trial->timelines[i] = timeline_new(game, settings, seed);
    trial->timelines[0]->watching_seats =
        UINT32_MAX >> (GAME_MAX_PLAYERS - game->players(settings));
    bool is_sound = play_game(trial, number, forfeit_turn, err);
    for (size_t i = 0; i < COUNT_OF(trial->timelines); i++)
        timeline_free(trial->timelines[i]);
    return is_sound ||
           error_prefix(err, "with %u players and the seed %s%s", game->players(settings), seed,
                        forfeit_turn ? ", where a seat forfeits" : "");
}

bool trial_play(const struct game *game, const struct settings *settings, unsigned games,
                struct trial_summary *summary, struct error *err)
{
    *summary = (struct trial_summary){0};
    struct trial trial = {.summary = summary};
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < COUNT_OF(trial.dialogues); i++) {
        trial.dialogues[i] = rules_dialogue_open(rules_source_of(game),
                                                 staff_game(game)->answer_seconds, i == 0, err);
        is_sound = trial.dialogues[i] != NULL;
    }
    for (unsigned number = 1; is_sound && number <= games; number++) {
        is_sound = try_seed(&trial, game, settings, number, 0, err);
        /* The second process gets out of step, so that what is kept between games shows. */
        struct timeline *extra = timeline_new(game, settings, "check");
        is_sound = is_sound && rules_dialogue_settle(trial.dialogues[1], extra, err);
        timeline_free(extra);
        if (is_sound && number % GAMES_PER_FORFEIT == 1)
            is_sound = try_seed(&trial, game, settings, number,
                                1 + number / GAMES_PER_FORFEIT % LATEST_FORFEIT, err);
    }
    for (size_t i = 0; i < COUNT_OF(trial.dialogues); i++)
        rules_dialogue_close(trial.dialogues[i]);
    return is_sound;
}
