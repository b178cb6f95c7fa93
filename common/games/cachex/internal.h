/* What the files of this folder share. game.h has the contracts of the table's functions. */
#pragma once

#include "common/games/cachex/cachex.h"
#include "common/games/move_input.h"
#include "common/games/scenarios.h"

/* history.c */
size_t cachex_history_bytes(unsigned size, unsigned boards);
/* Counts the state's board, and returns how often it has now occurred. */
unsigned cachex_history_add(struct cachex_state *state);

/* rules.c */
size_t cachex_state_size(const struct settings *settings);
size_t cachex_bytes_in_use(const void *opaque);
void cachex_start(void *opaque, const struct settings *settings);
size_t cachex_legal_moves(const void *opaque, game_move moves[static GAME_MAX_MOVES]);
bool cachex_is_legal(const void *opaque, game_move move);
void cachex_play(void *opaque, game_move move, struct chance *chance, struct buffer *event);
int64_t cachex_score(const void *opaque, unsigned seat);

/* json.c */
bool cachex_read_action(const void *opaque, const json_t *action, game_move *move,
                        struct error *err);
void cachex_write_action(game_move move, struct buffer *out);
void cachex_write_hex(unsigned hex, struct buffer *out);
void cachex_write_captures(const struct cachex_captures *captures, struct buffer *event);
void cachex_write_state(const void *opaque, struct buffer *out);

/* drawing.c */
void cachex_draw(const void *opaque, const struct text_style *style);
void cachex_describe_event(const json_t *event, struct buffer *out);

/* scene.c */
void cachex_write_event_scene(const void *opaque, const json_t *event, struct buffer *out);

/* scenarios.c */
extern const struct game_scenarios cachex_scenarios;

/* move_input.c */
extern const struct game_move_input cachex_move_input;
