/*
 * Chutes and Ladders in three dimensions. docs/rules/chutes.md has the rules. A move is the index
 * of one of the seat's tokens.
 */
#pragma once

#include "common/games/game.h"

extern const struct game chutes_game;

/* Indexes into settings.values. A tile's line begins with its percent. */
enum {
    CHUTES_SETTING_PLAYERS,
    CHUTES_SETTING_DIE,
    CHUTES_SETTING_TOKENS,
    CHUTES_SETTING_MAX_ROUNDS,
    CHUTES_SETTING_BOARD,                                     /* x, y, z */
    CHUTES_SETTING_VALUES = CHUTES_SETTING_BOARD + 3,         /* finish, piece */
    CHUTES_SETTING_POT_A = CHUTES_SETTING_VALUES + 2,         /* percent, pieces, removals */
    CHUTES_SETTING_POT_B = CHUTES_SETTING_POT_A + 3,          /* percent, pieces */
    CHUTES_SETTING_HOLD = CHUTES_SETTING_POT_B + 2,           /* percent, least, greatest */
    CHUTES_SETTING_HOLD_Q = CHUTES_SETTING_HOLD + 3,          /* the same */
    CHUTES_SETTING_PRIORITY_HOLD = CHUTES_SETTING_HOLD_Q + 3, /* the same */
    CHUTES_SETTING_JSTACK = CHUTES_SETTING_PRIORITY_HOLD + 3, /* percent */
};

enum chutes_ending {
    CHUTES_FINISH = 1, /* the finisher is progress.seat */
    CHUTES_ROUND_LIMIT,
};

enum {
    CHUTES_MAX_TOKENS = 32, /* of one seat */
    CHUTES_MAX_CELLS = 250000,
    CHUTES_MAX_FACTOR = 1000000,
};

/* Boards are drawn in this order, so records depend on it. */
enum chutes_tile {
    CHUTES_BLANK,
    CHUTES_POT_A,
    CHUTES_POT_B,
    CHUTES_HOLD,
    CHUTES_HOLD_Q,
    CHUTES_PRIORITY_HOLD,
    CHUTES_JSTACK,
    CHUTES_TILE_KINDS,
};

/* What the settings say of one kind of tile. */
struct chutes_tile_rule {
    uint32_t percent; /* in millionths */
    int32_t least_factor;
    int32_t greatest_factor;
    int32_t stock; /* of a new pot, as in chutes_cell */
};

struct chutes_cell {
    uint8_t tile; /* enum chutes_tile */
    union {
        int32_t factor; /* of a hold or a JStack */
        int32_t stock;  /* the removals left in a pot A, or the pieces left in a pot B */
    };
};

struct chutes_token {
    uint32_t cell;
    uint16_t key;   /* 0 while it is free */
    uint16_t place; /* how many tokens are before it in its hold; in a plain Hold none must wait */
};

struct chutes_state {
    struct progress progress;
    uint32_t max_rounds;
    uint32_t die;
    uint32_t tokens_each;
    uint32_t width;  /* X */
    uint32_t depth;  /* Y */
    uint32_t floors; /* Z */
    uint32_t last_cell;
    uint32_t pieces_per_removal;
    int64_t finish_value; /* in thousandths */
    int64_t piece_value;  /* in thousandths */
    struct chutes_tile_rule tile_rules[CHUTES_TILE_KINDS];

    uint32_t roll;                      /* stale unless progress.rolled */
    int64_t treasure[GAME_MAX_PLAYERS]; /* in pieces */
    /* Seat by seat. The cells follow them: see chutes_cells. */
    struct chutes_token tokens[];
};

/* Where a token comes to rest, and what it takes there. */
struct chutes_landing {
    uint32_t cell;
    uint32_t treasure;
};

static inline size_t chutes_token_count(const struct chutes_state *state)
{
    return (size_t)state->progress.players * state->tokens_each;
}

static inline const struct chutes_token *chutes_tokens_of(const struct chutes_state *state,
                                                          unsigned seat)
{
    return &state->tokens[(size_t)seat * state->tokens_each];
}

/* From cell 0 to last_cell. */
static inline const struct chutes_cell *chutes_cells(const struct chutes_state *state)
{
    return (const struct chutes_cell *)&state->tokens[chutes_token_count(state)];
}

static inline bool chutes_is_pot(enum chutes_tile tile)
{
    return tile == CHUTES_POT_A || tile == CHUTES_POT_B;
}

static inline bool chutes_is_hold(enum chutes_tile tile)
{
    return tile == CHUTES_HOLD || tile == CHUTES_HOLD_Q || tile == CHUTES_PRIORITY_HOLD;
}

/* As in a configuration file. NULL for a blank cell. */
const char *chutes_tile_name(enum chutes_tile tile);
/* The pieces now in the pot on `cell`. */
int64_t chutes_pot_pieces(const struct chutes_state *state, uint32_t cell);
/* How many tokens must leave its hold before this one may. */
unsigned chutes_ahead(const struct chutes_state *state, const struct chutes_token *token);
/* Lists the tokens in the hold on `cell`, head first, as indexes into state->tokens. */
size_t chutes_list_queue(const struct chutes_state *state, uint32_t cell,
                         uint16_t queue[static GAME_MAX_PLAYERS * CHUTES_MAX_TOKENS]);
/* What would come of landing on `cell` with this landing roll, JStacks followed. */
struct chutes_landing chutes_preview(const struct chutes_state *state, uint32_t cell,
                                     uint32_t roll);

/* The two halves of its picture. */
void chutes_draw_floors(const struct chutes_state *state, const struct text_style *style);
void chutes_draw_players(const struct chutes_state *state, const struct text_style *style);
