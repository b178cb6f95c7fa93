/*
 * A fixed yardstick that uses queues against the others. It pushes in ahead of their tokens, takes
 * a queue that they are coming up to, and stays at the head while any wait behind it. Where no move
 * hinders anybody, it takes the most pieces and then the furthest cell. It finishes only to win.
 */
#include "client/bots/chutes/bots.h"
#include "client/bots/chutes/outlook.h"

enum {
    /* A token that waits behind ours outweighs all that might yet come to. */
    WAITING = GAME_MAX_PLAYERS * CHUTES_MAX_TOKENS,
    COMING = 1,
    COMING_ROLLS = 2, /* how far before a queue a token counts as coming */
};

static bool is_queue(enum chutes_tile tile)
{
    return tile == CHUTES_HOLD_Q || tile == CHUTES_PRIORITY_HOLD;
}

/* Whether a token in the queue that the move enters or leaves has its place behind the mover's. */
static bool waits_behind(const struct chutes_state *state, const struct outlook *move,
                         const struct chutes_token *token)
{
    return move->exits || (chutes_cells(state)[token->cell].tile == CHUTES_PRIORITY_HOLD &&
                           token->key < state->roll);
}

/* How much the others are hindered by having the mover in that queue. */
static int64_t hindrance(const struct chutes_state *state, const struct outlook *move)
{
    uint32_t queue = move->landing.cell;
    int64_t total = 0;
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (seat == state->progress.seat || game_has_forfeited(state, seat))
            continue;
        for (unsigned i = 0; i < state->tokens_each; i++) {
            const struct chutes_token *token = &chutes_tokens_of(state, seat)[i];
            if (token->cell == queue)
                total += waits_behind(state, move, token) ? WAITING : -WAITING;
            else if (token->key == 0 && token->cell < queue &&
                     queue - token->cell <= COMING_ROLLS * state->die)
                total += COMING;
        }
    }
    return total;
}

static struct merit merit_of(const void *opaque, game_move legal)
{
    const struct chutes_state *state = opaque;
    struct outlook move = outlook_of(state, legal);
    if (move.finishes)
        return (struct merit){{outlook_finish_wins(state) ? 1 : -1}};
    int64_t added = 0;
    if (is_queue(chutes_cells(state)[move.landing.cell].tile))
        added = move.exits ? -hindrance(state, &move) : hindrance(state, &move);
    return (struct merit){{0, added, move.landing.treasure, move.landing.cell}};
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, merit_of, NULL);
}

const struct strategy chutes_blocker = {.game = &chutes_game, .name = "blocker", .choose = choose};
