/* Chutes and Ladders' positions and moves. Cells and each seat's tokens count from 0. */
#ifndef REFEREE_CHUTES_H
#define REFEREE_CHUTES_H

#include "client.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum referee_chutes_tile {
    REFEREE_CHUTES_BLANK,
    REFEREE_CHUTES_POT_A,
    REFEREE_CHUTES_POT_B,
    REFEREE_CHUTES_HOLD,
    REFEREE_CHUTES_HOLD_Q,
    REFEREE_CHUTES_PRIORITY_HOLD,
    REFEREE_CHUTES_JSTACK
} referee_chutes_tile;

typedef struct referee_chutes_settings {
    int die;    /* its sides */
    int tokens; /* of each seat */
    int width, depth, floors;
    int last_cell;
    double finish_value;
    double piece_value;
} referee_chutes_settings;

typedef struct referee_chutes_cell {
    referee_chutes_tile tile;
    int factor;     /* of a hold or a JStack; otherwise 0 */
    int64_t pieces; /* now in a pot; otherwise 0 */
} referee_chutes_cell;

typedef struct referee_chutes_token {
    int cell;
    int key;   /* the roll that lets it leave its hold; 0 while it is free */
    int ahead; /* the tokens that must leave its hold first */
} referee_chutes_token;

typedef struct referee_chutes_option {
    int token;
    bool is_held; /* then a further roll decides where it goes, and `cell` is where it is now */
    int cell;     /* where it comes to rest, after any JStacks */
    int treasure; /* the pieces that it takes there */
} referee_chutes_option;

referee_chutes_settings referee_chutes_get_settings(const referee_position *position);
referee_chutes_cell referee_chutes_get_cell(const referee_position *position, int cell);
referee_chutes_token referee_chutes_get_token(const referee_position *position, int seat,
                                              int token);
/* In pieces. */
int64_t referee_chutes_treasure(const referee_position *position, int seat);
/* Of the seat to move. 0 if none is rolled. */
int referee_chutes_roll(const referee_position *position);

/* Makes a move, legal or not. */
referee_move referee_chutes_pick(int token);
int referee_chutes_move_token(referee_move move);
/* What a legal move would do. */
referee_chutes_option referee_chutes_preview(const referee_position *position, referee_move move);

#ifdef __cplusplus
}
#endif

#endif
