/*
 * Expectimax over the seat's own rolls, while the rivals, queues and pots stand still. A move's
 * gain is the pieces that it takes plus the change in its token's worth, and a line of play is
 * worth the sum of its gains. The table thinks of each token alone; the search sees when two want
 * the same roll, or when a bad roll would have no token to spare for it.
 */
#include "client/bots/chutes/expert_search.h"

#include <math.h>

enum {
    MOST_TURNS = 2, /* after the present one; each costs far more than the last, and adds less */
    MOST_NODES = 20000, /* a search that could take more is not begun */
};

/* A gain in the next turn against the same gain now, so that nothing good is put off. */
#define PATIENCE 0.95
/* Gains are in chances of winning, so nothing is worse than this. */
#define DEFEAT (-1.0)

struct runner {
    uint32_t cell;
    uint32_t key;    /* 0 while it is free */
    bool is_queuing; /* and then it stays put for the whole search */
    double worth;
};

struct search {
    const struct chutes_state *state;
    const struct chutes_table *table;
    struct chutes_stakes stakes;
    struct chutes_effort *effort;
    struct runner runners[CHUTES_MAX_TOKENS];
    int64_t pieces_taken; /* in the line being searched */
};

static double next_turns(struct search *search, unsigned turns);

static struct runner runner_on(const struct search *search, uint32_t cell, uint32_t key,
                               bool is_queuing)
{
    struct chutes_prospect prospect = chutes_table_prospect(search->table, cell, is_queuing);
    const struct chutes_stakes *stakes = &search->stakes;
    double worth = stakes->piece * prospect.pieces + stakes->finish * prospect.finish +
                   (key == 0 ? stakes->freedom : 0);
    return (struct runner){.cell = cell, .key = key, .is_queuing = is_queuing, .worth = worth};
}

static bool finishing_wins(const struct search *search)
{
    return search->pieces_taken >= search->stakes.pieces_to_win;
}

/* Here and below, `turns` is how many more of the seat's turns are searched after this one. */
static double land(struct search *search, struct runner *runner, uint32_t target, uint32_t roll,
                   unsigned turns)
{
    const struct chutes_state *state = search->state;
    search->effort->nodes++;
    if (target == state->last_cell && !finishing_wins(search))
        return DEFEAT;

    struct chutes_landing landing = chutes_preview(state, target, roll);
    uint32_t key = chutes_is_hold(chutes_cells(state)[landing.cell].tile) ? roll : 0;
    struct runner before = *runner;
    *runner = runner_on(search, landing.cell, key,
                        chutes_table_must_queue(search->table, landing.cell, roll));
    double gain = search->stakes.piece * landing.treasure + runner->worth - before.worth;
    search->pieces_taken += landing.treasure;
    gain += next_turns(search, turns);
    search->pieces_taken -= landing.treasure;
    *runner = before;
    return gain;
}

static double leave_hold(struct search *search, struct runner *runner, unsigned turns)
{
    const struct chutes_state *state = search->state;
    double total = 0;
    uint32_t roll = 1;
    for (; roll <= state->die; roll++) {
        int64_t target = chutes_exit_target(state, runner->cell, roll);
        if (target > state->last_cell)
            break;
        total += land(search, runner, (uint32_t)target, roll, turns);
    }
    uint32_t overshoots = state->die + 1 - roll;
    if (overshoots > 0)
        total += overshoots * next_turns(search, turns);
    return total / state->die;
}

static double move(struct search *search, struct runner *runner, uint32_t roll, unsigned turns)
{
    return runner->key != 0 ? leave_hold(search, runner, turns)
                            : land(search, runner, runner->cell + roll, roll, turns);
}

static bool may_move(const struct search *search, const struct runner *runner, uint32_t roll)
{
    if (runner->key == 0)
        return runner->cell + roll <= search->state->last_cell;
    return runner->key == roll && !runner->is_queuing;
}

static double use_roll(struct search *search, uint32_t roll, unsigned turns)
{
    double best = -INFINITY;
    for (unsigned i = 0; i < search->state->tokens_each; i++) {
        if (may_move(search, &search->runners[i], roll)) {
            double gain = move(search, &search->runners[i], roll, turns);
            best = gain > best ? gain : best;
        }
    }
    if (best > -INFINITY)
        return best;
    search->effort->nodes++;
    return next_turns(search, turns);
}

/* The mean gain of this many turns. It means nothing once the effort is spent. */
static double next_turns(struct search *search, unsigned turns)
{
    if (turns == 0 || chutes_effort_is_spent(search->effort))
        return 0;
    double total = 0;
    for (uint32_t roll = 1; roll <= search->state->die; roll++)
        total += use_roll(search, roll, turns - 1);
    return PATIENCE * total / search->state->die;
}

static game_move best_move(struct search *search, const struct strategy_turn *turn, unsigned turns)
{
    game_move best = turn->legal[0];
    double best_gain = -INFINITY;
    for (size_t i = 0; i < turn->legal_count; i++) {
        double gain = move(search, &search->runners[turn->legal[i]], search->state->roll, turns);
        if (gain > best_gain) {
            best = turn->legal[i];
            best_gain = gain;
        }
    }
    return best;
}

game_move chutes_search(const struct strategy_turn *turn, const struct chutes_table *table,
                        struct chutes_effort *effort)
{
    const struct chutes_state *state = turn->state;
    struct search search = {
        .state = state, .table = table, .stakes = chutes_stakes_of(table, state), .effort = effort};
    for (unsigned i = 0; i < state->tokens_each; i++) {
        const struct chutes_token *token = &chutes_tokens_of(state, state->progress.seat)[i];
        search.runners[i] =
            runner_on(&search, token->cell, token->key, chutes_ahead(state, token) > 0);
    }

    game_move best = best_move(&search, turn, 0);
    double nodes = (double)turn->legal_count;
    for (unsigned turns = 1; turns <= MOST_TURNS; turns++) {
        nodes *= state->die * state->tokens_each;
        if (nodes > MOST_NODES)
            break;
        game_move deeper = best_move(&search, turn, turns);
        if (effort->is_spent)
            break;
        best = deeper;
    }
    return best;
}
