/* What the files of this folder share. game.h has the contracts of the table's functions. */
#pragma once

#include "common/games/goats/goats.h"
#include "common/games/move_input.h"
#include "common/games/scenarios.h"

/* rules.c */
void goats_start(void *opaque, const struct settings *settings);
void goats_roll(void *opaque, struct chance *chance);
size_t goats_legal_moves(const void *opaque, game_move moves[static GAME_MAX_MOVES]);
void goats_play(void *opaque, game_move move, struct chance *chance, struct buffer *event);
void goats_end_round(void *opaque);
void goats_withdraw(void *opaque, unsigned seat);
int64_t goats_score(const void *opaque, unsigned seat);
int64_t goats_tie_break(const void *opaque, unsigned seat);

/* json.c */
bool goats_read_action(const void *opaque, const json_t *action, game_move *move,
                       struct error *err);
void goats_write_action(game_move move, struct buffer *out);
void goats_write_dice(const struct goats_state *state, struct buffer *out);
void goats_write_state(const void *opaque, struct buffer *out);

/* drawing.c */
void goats_draw(const void *opaque, const struct text_style *style);
void goats_describe_event(const json_t *event, struct buffer *out);

/* scene.c */
void goats_write_scene(const void *opaque, struct buffer *out);

/* scenarios.c */
extern const struct game_scenarios goats_scenarios;

/* move_input.c */
extern const struct game_move_input goats_move_input;
