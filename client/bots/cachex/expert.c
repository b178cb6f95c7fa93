/*
 * The strongest house bot. It searches one move deeper at a time, until its share of the clock is
 * spent or the game is decided. docs/experts/cachex.md tells how it thinks.
 */
#include "client/bots/cachex/bots.h"
#include "client/bots/cachex/expert_search.h"

#include <stdlib.h>

enum {
    OPTION_NODES,
    OPTION_VICTIM,
};

enum {
    MAX_DEPTH = 40,
    SOLVING_DEPTH = 12,    /* enough for perfect play on the smallest board */
    STALE_OCCURRENCES = 2, /* a board seen this often is on its way to a draw */
    FEWEST_TURNS_LEFT = 12,
    HASTY_TURN_US = 1000, /* the most that a turn costs without time to think */
    UNLIMITED_TURN_MS = 500,
};

struct memory {
    bool has_terrain;
    struct cachex_terrain terrain;
    struct expert_lessons lessons;
    struct expert_table table;
};

struct root {
    struct cachex_position position;
    struct expert_survey survey;
    struct hex_set hexes;
    game_move best;
};

/* Captures make a game's length hard to guess, so it always expects a good few more turns. */
static struct pace pace_of(const struct strategy_turn *turn)
{
    const struct cachex_state *state = turn->state;
    int64_t most_turns_left = (CACHEX_MAX_TURNS + 1 - state->progress.turns_played) / 2;
    struct pace_request request = {
        .nodes = turn->options[OPTION_NODES],
        .turns_left = FEWEST_TURNS_LEFT + (double)turn->legal_count / 5,
        .reserve_us = most_turns_left * HASTY_TURN_US,
        .unlimited_ms = UNLIMITED_TURN_MS,
    };
    return pace_begin(turn, request);
}

static unsigned occurrences_after(const struct cachex_state *state, game_move move)
{
    struct cachex_board board = state->board;
    cachex_apply(state, move, &board);
    return cachex_occurrences(state, &board);
}

/* Without a win in sight, a stale board is worth a draw at most, or a lead would go in circles. */
static int value_of(struct expert_search *search, const struct root *root, game_move move,
                    int depth, int alpha, int doubt)
{
    struct expert_window window = {alpha, EXPERT_WIN};
    int value = expert_search_move(search, &root->position, move, depth, window, doubt);
    bool is_mere_lead = value > EXPERT_DRAW && value < EXPERT_LEAST_WIN;
    bool is_stale = is_mere_lead && occurrences_after(search->root, move) >= STALE_OCCURRENCES;
    return is_stale ? EXPERT_DRAW : value;
}

/* The best move so far is searched first, so even an unfinished round can only improve on it. */
static int search_round(struct expert_search *search, struct root *root, int depth)
{
    struct expert_moves moves;
    expert_moves_list(&moves, root->hexes, &root->position, &root->survey, search->lessons,
                      root->best);
    int best = -EXPERT_WIN;
    for (game_move move; (move = expert_moves_take(&moves)) != EXPERT_NO_MOVE;) {
        /* A move overlooked here is not played at all, so doubt grows half as fast. */
        int doubt = expert_search_doubt(search, depth, (moves.taken - 1) / 2);
        int value = value_of(search, root, move, depth, best, doubt);
        if (root->best == EXPERT_NO_MOVE)
            root->best = move;
        if (search->is_stopped)
            break;
        if (value > best) {
            best = value;
            root->best = move;
        }
    }
    return best;
}

static game_move deepen(struct expert_search *search, struct root *root)
{
    int deepest = search->is_exhaustive ? SOLVING_DEPTH : MAX_DEPTH;
    for (int depth = 1; depth <= deepest && !search->is_stopped; depth++) {
        /* Deeper rounds cannot change a win or a loss that lies within this one. */
        int last_turn = EXPERT_WIN - abs(search_round(search, root, depth));
        if (last_turn <= (int)root->position.turns_played + depth)
            break;
    }
    return root->best;
}

static struct expert_search search_of(const struct strategy_turn *turn)
{
    const struct cachex_state *state = turn->state;
    struct memory *memory = turn->memory;
    int64_t victim_worth = turn->options[OPTION_VICTIM];
    /* Solving the smallest board costs too little to need a clock. */
    bool is_smallest = state->board.size == CACHEX_MIN_SIZE;
    return (struct expert_search){
        .root = state,
        .table = &memory->table,
        .lessons = &memory->lessons,
        .pace = is_smallest ? (struct pace){.nodes = INT64_MAX} : pace_of(turn),
        .victim_worth = victim_worth < 0 ? EXPERT_VICTIM_WORTH : (int)victim_worth,
        .is_exhaustive = is_smallest,
    };
}

/* Where a stone would end the game by repetition, which is a defence against anything. */
static struct hex_set drawing_hexes(const struct cachex_state *state, struct hex_set empty)
{
    struct hex_set drawing = {{0}};
    for (unsigned hex; (hex = hex_set_take(&empty));) {
        if (occurrences_after(state, hex) + 1 == CACHEX_DRAWING_OCCURRENCES)
            hex_set_toggle(&drawing, hex);
    }
    return drawing;
}

static struct root root_of(const struct cachex_state *state, const struct cachex_terrain *terrain)
{
    struct root root = {.position = cachex_position_of(state, terrain), .best = EXPERT_NO_MOVE};
    root.survey = expert_survey_of(&root.position);
    root.hexes = expert_playable_hexes(&root.position, &root.survey);
    if (expert_must_defend(&root.survey))
        root.hexes = hex_set_either(root.hexes, drawing_hexes(state, root.position.empty));
    if (cachex_barred_hex(state))
        hex_set_toggle(&root.hexes, cachex_barred_hex(state));
    return root;
}

static game_move choose(const struct strategy_turn *turn)
{
    const struct cachex_state *state = turn->state;
    struct memory *memory = turn->memory;
    if (!memory->has_terrain)
        cachex_terrain_draw(&memory->terrain, state->board.size, turn->prng);
    memory->has_terrain = true;

    struct root root = root_of(state, &memory->terrain);
    if (expert_can_win(&root.survey))
        return hex_set_take(&root.survey.mover.paths.hexes);
    if (hex_set_is_empty(root.hexes)) /* lost, but a block may yet be met by a blunder */
        return hex_set_take(&root.survey.waiter.paths.hexes);
    if (hex_set_count(root.hexes) == 1)
        return hex_set_take(&root.hexes);
    struct expert_search search = search_of(turn);
    return deepen(&search, &root);
}

static void *begin(void)
{
    return alloc_zeroed(1, sizeof(struct memory));
}

const struct strategy cachex_expert = {
    .game = &cachex_game,
    .name = "expert",
    .choose = choose,
    .begin = begin,
    .end = free,
};
