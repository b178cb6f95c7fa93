/*
 * A node ends at once if the game is decided or the table knows enough. Past the depth, only
 * captures and forced defences are played, so that no position is judged in the middle of a fight.
 * Before it, the moves are tried best first, the later ones less deep, and the last not at all.
 *
 * The short cuts may misjudge a position, but none of them claims a win or a loss.
 */
#include "client/bots/cachex/expert_search.h"

enum {
    NODES_BETWEEN_CLOCKS = 256,
    FIGHT_DEPTH = 6,   /* how far past the depth a fight is followed */
    TRUSTED_MOVES = 2, /* the first of a list, which are never doubted */
    LEAST_BREADTH = 5,
    SHALLOW_DEPTH = 3, /* up to here, a safe lead is believed without a search */
    SAFE_LEAD_A_MOVE = 120,
    PASS_SAVING = 3, /* how much less deep a pass is searched than a move */
};

struct node {
    const struct cachex_position *position;
    struct expert_survey survey;
    struct expert_window window;
    int depth; /* from 0 down, only the fight goes on */
    game_move favourite;
};

static int search_node(struct expert_search *search, const struct cachex_position *position,
                       int depth, struct expert_window window);

static unsigned ply_of(const struct expert_search *search, const struct cachex_position *position)
{
    return position->turns_played - search->root->progress.turns_played;
}

static int draw_value(const struct expert_search *search, const struct cachex_position *position)
{
    return position->seat == search->root->progress.seat ? EXPERT_DRAW : -EXPERT_DRAW;
}

/* A line that comes back to its own position is a draw too: both seats can go round again. */
static bool is_drawn(const struct expert_search *search, const struct cachex_position *position)
{
    if (position->turns_played == CACHEX_MAX_TURNS)
        return true;
    unsigned ply = ply_of(search, position);
    unsigned occurrences = 1 + cachex_occurrences(search->root, &position->board);
    for (unsigned earlier = 1; earlier < ply; earlier++) {
        if (search->line[earlier] != position->key)
            continue;
        if ((ply - earlier) % 2 == 0)
            return true;
        occurrences++;
    }
    return occurrences >= CACHEX_DRAWING_OCCURRENCES;
}

/* The table counts the turns to a win from the position, which may come again on another turn. */
static int postponed(int value, int turns)
{
    if (value >= EXPERT_LEAST_WIN)
        return value - turns;
    return value <= -EXPERT_LEAST_WIN ? value + turns : value;
}

/* True if the table settles the node's value. */
static bool recall(const struct expert_search *search, struct node *node, int *value)
{
    const struct expert_finding *finding = expert_table_find(search->table, node->position);
    if (!finding)
        return false;
    node->favourite = finding->move;
    if (finding->depth < node->depth)
        return false;
    int turns = (int)node->position->turns_played;
    int at_least = postponed(finding->at_least, turns);
    int at_most = postponed(finding->at_most, turns);
    *value = at_most <= node->window.alpha ? at_most : at_least;
    return at_least == at_most || at_most <= node->window.alpha || at_least >= node->window.beta;
}

static void remember(struct expert_search *search, const struct node *node, int value)
{
    int kept = postponed(value, -(int)node->position->turns_played);
    struct expert_finding finding = {
        .at_least = (int16_t)(value > node->window.alpha ? kept : -INT16_MAX),
        .at_most = (int16_t)(value < node->window.beta ? kept : INT16_MAX),
        .move = (uint8_t)node->favourite,
        .depth = (uint8_t)node->depth,
    };
    expert_table_keep(search->table, node->position, finding);
}

static int search_reply(struct expert_search *search, const struct cachex_position *next, int depth,
                        int alpha, int beta)
{
    return -search_node(search, next, depth, (struct expert_window){-beta, -alpha});
}

int expert_search_move(struct expert_search *search, const struct cachex_position *position,
                       game_move move, int depth, struct expert_window window, int doubt)
{
    struct cachex_position next = *position;
    cachex_position_play(&next, move);
    if (doubt > 0) {
        int value = search_reply(search, &next, depth - 1 - doubt, window.alpha, window.alpha + 1);
        if (value <= window.alpha)
            return value;
    }
    return search_reply(search, &next, depth - 1, window.alpha, window.beta);
}

static int log2_of(unsigned number)
{
    return 31 - __builtin_clz(number);
}

int expert_search_doubt(const struct expert_search *search, int depth, size_t place)
{
    if (search->is_exhaustive || depth < 2 || place < TRUSTED_MOVES)
        return 0;
    int doubt = 1 + log2_of((unsigned)depth) * log2_of((unsigned)place) / 4;
    return doubt < depth ? doubt : depth - 1;
}

static size_t breadth_at(const struct expert_search *search, int depth)
{
    return search->is_exhaustive || depth <= 0 ? GAME_MAX_MOVES
                                               : (size_t)(LEAST_BREADTH + 2 * depth * depth);
}

/* `best` is what the seat has without any of these moves. */
static int try_moves(struct expert_search *search, struct node *node, struct hex_set hexes,
                     int best)
{
    struct expert_moves moves;
    expert_moves_list(&moves, hexes, node->position, &node->survey, search->lessons,
                      node->favourite);
    struct expert_window window = node->window;
    bool is_forced = expert_must_defend(&node->survey);
    /* A forced move uses up no depth. */
    int depth = node->depth + (is_forced && node->depth > 0);
    for (game_move move; (move = expert_moves_take(&moves)) != EXPERT_NO_MOVE;) {
        window.alpha = best > window.alpha ? best : window.alpha;
        bool is_quiet = !is_forced && move != CACHEX_STEAL &&
                        !hex_set_has(&node->survey.mover.attacks.captures, move);
        int doubt = is_quiet ? expert_search_doubt(search, depth, moves.taken - 1) : 0;
        int value = expert_search_move(search, node->position, move, depth, window, doubt);
        if (search->is_stopped)
            break;
        best = value > best ? value : best;
        if (value > window.alpha)
            node->favourite = move;
        if (value >= window.beta) {
            if (is_quiet)
                expert_lessons_learn(search->lessons, &moves, node->position, depth);
            break;
        }
        if (moves.taken >= breadth_at(search, depth) && best > -EXPERT_LEAST_WIN)
            break;
    }
    return best;
}

/* True if the seat to move is so far ahead that it could even pass. */
static bool is_far_ahead(struct expert_search *search, const struct node *node, int guess)
{
    const struct cachex_position *position = node->position;
    int beta = node->window.beta;
    if (search->is_exhaustive || guess < beta || beta <= -EXPERT_LEAST_WIN)
        return false;
    if (node->depth <= SHALLOW_DEPTH && guess - SAFE_LEAD_A_MOVE * node->depth >= beta)
        return true;
    if (node->depth < 2 || position->last_hex == 0 || position->turns_played < 2)
        return false;
    struct cachex_position next = *position;
    cachex_position_pass(&next);
    int depth = node->depth - 1 - PASS_SAVING;
    return search_reply(search, &next, depth > 0 ? depth : 0, beta - 1, beta) >= beta;
}

static int search_surveyed(struct expert_search *search, struct node *node)
{
    const struct cachex_position *position = node->position;
    int turns = (int)position->turns_played;
    if (expert_can_win(&node->survey))
        return EXPERT_WIN - (turns + 1);
    if (turns + 1 == CACHEX_MAX_TURNS)
        return draw_value(search, position);

    int guess = expert_survey_value(&node->survey, position, search->victim_worth);
    if (node->depth <= -FIGHT_DEPTH || ply_of(search, position) == EXPERT_MAX_PLY)
        return guess;
    struct hex_set hexes = expert_playable_hexes(position, &node->survey);
    int defeat = -(EXPERT_WIN - (turns + 2));
    if (expert_must_defend(&node->survey))
        return try_moves(search, node, hexes, defeat);
    if (node->depth > 0)
        return is_far_ahead(search, node, guess) ? node->window.beta
                                                 : try_moves(search, node, hexes, defeat);
    struct hex_set captures = node->survey.mover.attacks.captures;
    if (guess >= node->window.beta || hex_set_is_empty(captures))
        return guess;
    return try_moves(search, node, captures, guess);
}

/* Nobody has won yet: a seat that could was not asked for its moves. */
static int search_node(struct expert_search *search, const struct cachex_position *position,
                       int depth, struct expert_window window)
{
    if (++search->nodes % NODES_BETWEEN_CLOCKS == 0 && pace_is_over(&search->pace, search->nodes))
        search->is_stopped = true;
    if (search->is_stopped || is_drawn(search, position))
        return draw_value(search, position);
    search->line[ply_of(search, position)] = position->key;

    struct node node = {
        .position = position, .window = window, .depth = depth, .favourite = EXPERT_NO_MOVE};
    int value;
    if (depth > 0 && recall(search, &node, &value))
        return value;
    node.survey = expert_survey_of(position);
    value = search_surveyed(search, &node);
    if (depth > 0 && !search->is_stopped)
        remember(search, &node, value);
    return value;
}
