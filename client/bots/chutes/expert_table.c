/*
 * Dynamic programming for one token alone. Its team appears only in two ways: a roll that the token
 * dislikes can usually be left to another, and a roll that it takes is one that the others lose.
 *
 * A sweep revises every cell from the last to the first, so it carries all forward moves at once.
 * Moves that lead back, by holds and JStacks, take further sweeps. A sweep can stop at any cell and
 * go on in the next turn, which is how a huge board fits into a small budget.
 */
#include "client/bots/chutes/expert_table.h"

#include <math.h>
#include <stdlib.h>

enum {
    SETTLING_SWEEPS = 10,
    MEASURING_SWEEPS = 2, /* after each of which the race's length is estimated again */
    TURNS_PER_LATER_SWEEP = 16,
    MOST_CELLS_PER_LATER_TURN = 1000,
    MOST_FACES = 12, /* a larger die is sampled */
};

/* How far ahead each prospect looks, in lengths of the race. */
#define PIECES_HORIZON 0.5
#define FINISH_HORIZON 0.14
/* The share of rolls that a token has to take, like it or not. */
#define PIECES_FORCED 0.2
#define FINISH_FORCED 0.2
/* Of the best pot that a roll offers the team. */
#define TURN_PRICE 0.8
/* What is left of a prospect behind others in a queue, who may be in no hurry. */
#define QUEUING_PIECES 0.15
#define QUEUING_FINISH 0.4

/* One prospect of one cell, as the equation  prospect * weight = sum. */
struct balance {
    double sum;
    double weight;
};

struct revision {
    struct chutes_prospect old;
    struct balance pieces;
    struct balance finish;
};

size_t chutes_table_bytes(const struct chutes_state *state)
{
    return (state->last_cell + 1) * (sizeof(struct chutes_prospect) + sizeof(uint16_t));
}

static double mean_roll(const struct chutes_state *state)
{
    return (state->die + 1) / 2.0;
}

static double turn_price(const struct chutes_state *state)
{
    double share_a = state->tile_rules[CHUTES_POT_A].percent / (100.0 * SETTING_ONE_PERCENT);
    double share_b = state->tile_rules[CHUTES_POT_B].percent / (100.0 * SETTING_ONE_PERCENT);
    double share = share_a + share_b;
    if (share == 0)
        return 0;
    double from_b = fmin(mean_roll(state), state->tile_rules[CHUTES_POT_B].stock);
    double mean_pot = (share_a * state->pieces_per_removal + share_b * from_b) / share;
    return TURN_PRICE * mean_pot * (1 - pow(1 - share, state->tokens_each));
}

void chutes_table_init(struct chutes_table *table, const struct chutes_state *state)
{
    *table = (struct chutes_table){
        .prospects = alloc_zeroed(state->last_cell + 1, sizeof *table->prospects),
        .key_to_beat = alloc_zeroed(state->last_cell + 1, sizeof *table->key_to_beat),
        .turn_price = turn_price(state),
        .race_turns = state->last_cell / mean_roll(state) + state->die,
        .next_cell = state->last_cell - 1,
    };
    table->prospects[state->last_cell].finish = 1;
}

void chutes_table_free(struct chutes_table *table)
{
    free(table->prospects);
    free(table->key_to_beat);
}

struct chutes_prospect chutes_table_prospect(const struct chutes_table *table, uint32_t cell,
                                             bool is_queuing)
{
    struct chutes_prospect prospect = table->prospects[cell];
    if (is_queuing) {
        prospect.pieces *= QUEUING_PIECES;
        prospect.finish *= QUEUING_FINISH;
    }
    return prospect;
}

int64_t chutes_exit_target(const struct chutes_state *state, uint32_t hold, uint32_t roll)
{
    int64_t target = hold + (int64_t)roll * chutes_cells(state)[hold].factor;
    return target < 0 ? 0 : target;
}

static void note_queues(struct chutes_table *table, const struct chutes_state *state)
{
    while (table->queue_count > 0)
        table->key_to_beat[table->queues[--table->queue_count]] = 0;
    for (size_t i = 0; i < chutes_token_count(state); i++) {
        const struct chutes_token *token = &state->tokens[i];
        enum chutes_tile tile = chutes_cells(state)[token->cell].tile;
        if (token->key == 0 || token->place > 0 || tile == CHUTES_HOLD)
            continue;
        table->key_to_beat[token->cell] = tile == CHUTES_HOLD_Q ? UINT16_MAX : token->key;
        table->queues[table->queue_count++] = token->cell;
    }
}

/* With the pieces that the landing itself brings. */
static struct chutes_prospect prospect_of_landing(const struct chutes_table *table,
                                                  const struct chutes_state *state, uint32_t target,
                                                  uint32_t roll)
{
    struct chutes_landing landing = chutes_preview(state, target, roll);
    struct chutes_prospect prospect = chutes_table_prospect(
        table, landing.cell, chutes_table_must_queue(table, landing.cell, roll));
    prospect.pieces += landing.treasure;
    return prospect;
}

/* Adds a move that comes up with this chance. Unless forced, it is made only if worth its price. */
static void weigh(struct balance *balance, double old, double offered, double chance, double forced,
                  double price)
{
    double chosen = offered - price > old ? 1 - forced : 0;
    balance->sum += chance * (forced * offered + chosen * (offered - price));
    balance->weight += chance * (forced + chosen);
}

static void offer(struct revision *revision, const struct chutes_table *table,
                  struct chutes_prospect offered, double chance)
{
    weigh(&revision->pieces, revision->old.pieces, offered.pieces, chance, PIECES_FORCED,
          table->turn_price);
    weigh(&revision->finish, revision->old.finish, offered.finish, chance, FINISH_FORCED, 0);
}

/* Near the end every face is tried, or the one that finishes could be missed. */
static uint32_t face_step(const struct chutes_state *state, uint32_t cell)
{
    return cell + state->die >= state->last_cell ? 1 : (state->die + MOST_FACES - 1) / MOST_FACES;
}

/* Each of these two returns its count of nodes. */
static unsigned offer_steps(struct revision *revision, const struct chutes_table *table,
                            const struct chutes_state *state, uint32_t cell)
{
    uint32_t step = face_step(state, cell);
    double chance = (double)step / state->die;
    unsigned faces = 0;
    for (uint32_t roll = 1 + cell % step; roll <= state->die && cell + roll <= state->last_cell;
         roll += step, faces++)
        offer(revision, table, prospect_of_landing(table, state, cell + roll, roll), chance);
    return faces;
}

/* The token chooses to leave before it sees the exit roll, so all exits are one offer. */
static unsigned offer_exit(struct revision *revision, const struct chutes_table *table,
                           const struct chutes_state *state, uint32_t hold)
{
    uint32_t step = face_step(state, hold);
    struct chutes_prospect total = {0};
    unsigned faces = 0;
    unsigned exits = 0;
    for (uint32_t roll = 1 + hold % step; roll <= state->die; roll += step, faces++) {
        int64_t target = chutes_exit_target(state, hold, roll);
        if (target > state->last_cell)
            continue;
        struct chutes_prospect exit = prospect_of_landing(table, state, (uint32_t)target, roll);
        total.pieces += exit.pieces;
        total.finish += exit.finish;
        exits++;
    }
    if (exits > 0) {
        struct chutes_prospect mean = {total.pieces / exits, total.finish / exits};
        offer(revision, table, mean, (double)exits / faces / state->die);
    }
    return faces;
}

/* Waiting a turn loses one part in `horizon` of a prospect, and the moves have to make that up. */
static unsigned revise(struct chutes_table *table, const struct chutes_state *state, uint32_t cell)
{
    struct revision revision = {
        .old = table->prospects[cell],
        .pieces.weight = 1 / (PIECES_HORIZON * table->race_turns),
        .finish.weight = 1 / (FINISH_HORIZON * table->race_turns),
    };
    unsigned nodes = chutes_is_hold(chutes_cells(state)[cell].tile)
                         ? offer_exit(&revision, table, state, cell)
                         : offer_steps(&revision, table, state, cell);
    table->prospects[cell] = (struct chutes_prospect){
        .pieces = revision.pieces.sum / revision.pieces.weight,
        .finish = revision.finish.sum / revision.finish.weight,
    };
    return nodes;
}

double chutes_table_turns_to_finish(const struct chutes_table *table, double finish)
{
    return finish > 0 ? -log(finish) * FINISH_HORIZON * table->race_turns : INFINITY;
}

/* Jumps and holds can make the race far shorter or longer than a walk. */
static void measure_race(struct chutes_table *table, const struct chutes_state *state)
{
    double turns = chutes_table_turns_to_finish(table, table->prospects[0].finish);
    table->race_turns = fmax(fmin(turns, state->max_rounds), state->die);
}

static unsigned revise_next(struct chutes_table *table, const struct chutes_state *state)
{
    unsigned nodes = revise(table, state, table->next_cell);
    if (table->next_cell == 0) {
        table->next_cell = state->last_cell;
        if (++table->sweeps <= MEASURING_SWEEPS)
            measure_race(table, state);
    }
    table->next_cell--;
    return nodes;
}

bool chutes_table_is_settled(const struct chutes_table *table)
{
    return table->sweeps >= SETTLING_SWEEPS;
}

void chutes_table_update(struct chutes_table *table, const struct chutes_state *state,
                         struct chutes_effort *effort)
{
    note_queues(table, state);
    while (!chutes_table_is_settled(table) && !chutes_effort_is_spent(effort))
        effort->nodes += revise_next(table, state);

    uint32_t cells = 1 + state->last_cell / TURNS_PER_LATER_SWEEP;
    if (cells > MOST_CELLS_PER_LATER_TURN)
        cells = MOST_CELLS_PER_LATER_TURN;
    for (; cells > 0 && !chutes_effort_is_spent(effort); cells--)
        effort->nodes += revise_next(table, state);
}
