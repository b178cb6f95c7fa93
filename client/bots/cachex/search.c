/*
 * Three fixed yardsticks: alpha-beta to a depth of 2, 3 or 4 moves.
 *
 * At each position every move is judged at a glance (search_position.c), and only the BREADTH best
 * are searched further. That bounds the work on the largest board without a clock, so the play
 * depends only on the position and the seed. Of equal moves the first is kept, in an order that is
 * drawn for each turn and favours the centre.
 */
#include "client/bots/cachex/bots.h"
#include "client/bots/cachex/search_position.h"

#include <stdlib.h>

enum {
    BREADTH = 12,
    STALE_OCCURRENCES = 3, /* a board seen this often is on its way to a draw */
    UNBOUNDED = 2 * SEARCH_WIN,
    HALF_STEP = 256,        /* in the ranks that order the hexes */
    JITTER = 6 * HALF_STEP, /* the most that luck adds to a rank */
};

struct candidate {
    game_move move;
    struct search_verdict verdict;
};

/* The best moves so far, best first. */
struct shortlist {
    struct candidate candidates[BREADTH + 1]; /* the last is for one that drops out */
    size_t count;
};

struct search {
    const struct cachex_state *root;
    game_move order[GAME_MAX_MOVES]; /* the steal, then every hex */
    size_t order_count;
};

static int compare_moves(const void *a, const void *b)
{
    game_move first = *(const game_move *)a;
    game_move second = *(const game_move *)b;
    return (first > second) - (first < second);
}

static void draw_order(struct search *search, struct prng *prng)
{
    unsigned size = search->root->board.size;
    search->order[search->order_count++] = CACHEX_STEAL;
    /* Rank and hex are sorted as one number. No two are equal, so every qsort agrees. */
    for (unsigned r = 0; r < size; r++) {
        for (unsigned hex = cachex_hex(r, 0); hex < cachex_hex(r, size); hex++) {
            unsigned rank =
                cachex_distance_from_centre(hex, size) * HALF_STEP + prng_below(prng, JITTER);
            search->order[search->order_count++] = rank * CACHEX_GRID + hex;
        }
    }
    qsort(search->order, search->order_count, sizeof search->order[0], compare_moves);
    for (size_t i = 0; i < search->order_count; i++)
        search->order[i] %= CACHEX_GRID;
}

static bool is_root(const struct search *search, const struct cachex_position *position)
{
    return position->turns_played == search->root->progress.turns_played;
}

static bool is_legal(const struct search *search, const struct cachex_position *position,
                     game_move move)
{
    if (move == CACHEX_STEAL)
        return position->turns_played == 1;
    return position->board.hexes[move] == CACHEX_EMPTY &&
           (position->turns_played > 0 || move != cachex_barred_hex(search->root));
}

static struct cachex_position after(const struct cachex_position *position, game_move move)
{
    struct cachex_position next = *position;
    cachex_position_play(&next, move);
    return next;
}

/*
 * What a value comes to once the game's history is counted. A stale board is worth a draw at most,
 * or the opponent could be the one to complete the repetition.
 */
static struct search_verdict mind_repetition(const struct search *search,
                                             const struct cachex_position *position,
                                             struct search_verdict verdict)
{
    unsigned occurrences = cachex_occurrences(search->root, &position->board);
    if (occurrences + 1 == CACHEX_DRAWING_OCCURRENCES)
        return (struct search_verdict){SEARCH_DRAW, .is_final = true};
    if (occurrences >= STALE_OCCURRENCES && verdict.value > SEARCH_DRAW)
        verdict.value = SEARCH_DRAW;
    return verdict;
}

static void shortlist_offer(struct shortlist *list, struct candidate candidate)
{
    size_t place = list->count;
    for (; place > 0 && list->candidates[place - 1].verdict.value < candidate.verdict.value;
         place--)
        list->candidates[place] = list->candidates[place - 1];
    list->candidates[place] = candidate;
    if (list->count < BREADTH)
        list->count++;
}

/* Stops at the first move whose value reaches `enough`. */
static struct shortlist shortlist_moves(const struct search *search,
                                        const struct cachex_position *position, int enough)
{
    struct shortlist list = {.count = 0};
    for (size_t i = 0; i < search->order_count; i++) {
        game_move move = search->order[i];
        if (!is_legal(search, position, move))
            continue;
        struct cachex_position next = after(position, move);
        struct search_verdict verdict = search_position_judge(&next);
        if (is_root(search, position))
            verdict = mind_repetition(search, &next, verdict);
        shortlist_offer(&list, (struct candidate){move, verdict});
        if (verdict.value >= enough)
            break;
    }
    return list;
}

/* Negamax: the best move of the seat to move. Its value is exact only between alpha and beta. */
static struct candidate best_move(const struct search *search,
                                  const struct cachex_position *position, unsigned depth, int alpha,
                                  int beta)
{
    /* A full board always has a winner, so the list is never empty. */
    struct shortlist list = shortlist_moves(search, position, depth == 1 ? beta : UNBOUNDED);
    if (depth == 1)
        return list.candidates[0];

    struct candidate best = {.verdict.value = -UNBOUNDED};
    for (size_t i = 0; i < list.count && alpha < beta; i++) {
        struct candidate tried = list.candidates[i];
        if (!tried.verdict.is_final) {
            struct cachex_position next = after(position, tried.move);
            tried.verdict.value = -best_move(search, &next, depth - 1, -beta, -alpha).verdict.value;
            if (is_root(search, position))
                tried.verdict = mind_repetition(search, &next, tried.verdict);
        }
        if (tried.verdict.value > best.verdict.value)
            best = tried;
        if (tried.verdict.value > alpha)
            alpha = tried.verdict.value;
    }
    return best;
}

static game_move choose(const struct strategy_turn *turn, unsigned depth)
{
    struct search search = {.root = turn->state};
    draw_order(&search, turn->prng);
    struct cachex_terrain terrain;
    struct cachex_position position = search_position_of(turn->state, &terrain);
    return best_move(&search, &position, depth, -UNBOUNDED, UNBOUNDED).move;
}

static game_move choose_at_2(const struct strategy_turn *turn)
{
    return choose(turn, 2);
}

static game_move choose_at_3(const struct strategy_turn *turn)
{
    return choose(turn, 3);
}

static game_move choose_at_4(const struct strategy_turn *turn)
{
    return choose(turn, 4);
}

const struct strategy cachex_search2 = {
    .game = &cachex_game,
    .name = "search2",
    .choose = choose_at_2,
};
const struct strategy cachex_search3 = {
    .game = &cachex_game,
    .name = "search3",
    .choose = choose_at_3,
};
const struct strategy cachex_search4 = {
    .game = &cachex_game,
    .name = "search4",
    .choose = choose_at_4,
};
