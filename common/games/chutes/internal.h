/* What the files of this folder share. game.h has the contracts of the table's functions. */
#pragma once

#include "common/games/chutes/chutes.h"
#include "common/games/measures.h"
#include "common/games/move_input.h"
#include "common/games/scenarios.h"

/* What a move came to. */
struct chutes_outcome {
    struct chutes_landing landing;
    uint32_t exit_roll; /* 0 if none was made */
};

static inline struct chutes_cell *chutes_edit_cell(struct chutes_state *state, uint32_t cell)
{
    return (struct chutes_cell *)&chutes_cells(state)[cell];
}

/* settings.c */
extern const struct setting chutes_settings[];
bool chutes_check_settings(const struct settings *settings, struct error *err);
size_t chutes_state_size(const struct settings *settings);
void chutes_start(void *opaque, const struct settings *settings);

/* board.c */
bool chutes_may_have_tile(const struct chutes_state *state, int64_t cell);
/* `factor` is ignored for a pot, which starts full. */
void chutes_lay_tile(struct chutes_state *state, uint32_t cell, enum chutes_tile tile,
                     int32_t factor);
void chutes_draw_setup(void *opaque, struct chance *chance);

/* rules.c */
void chutes_roll(void *opaque, struct chance *chance);
size_t chutes_legal_moves(const void *opaque, game_move moves[static GAME_MAX_MOVES]);
bool chutes_may_pick(const struct chutes_state *state, const struct chutes_token *token);
void chutes_play(void *opaque, game_move move, struct chance *chance, struct buffer *event);
void chutes_end_round(void *opaque);
void chutes_withdraw(void *opaque, unsigned seat);
int64_t chutes_score(const void *opaque, unsigned seat);

/* json.c */
bool chutes_read_setup(void *opaque, const json_t *setup, struct error *err);
void chutes_write_setup(const void *opaque, struct buffer *out);
bool chutes_read_action(const void *opaque, const json_t *action, game_move *move,
                        struct error *err);
void chutes_write_action(game_move move, struct buffer *out);
void chutes_write_roll(const void *opaque, struct buffer *out);
void chutes_write_outcome(const struct chutes_state *state, const struct chutes_outcome *outcome,
                          struct buffer *event);
void chutes_write_state(const void *opaque, struct buffer *out);

/* drawing_floors.c */
char chutes_seat_letter(unsigned seat);

/* drawing.c */
void chutes_draw(const void *opaque, const struct text_style *style);
void chutes_describe_event(const json_t *event, struct buffer *out);

/* measures.c */
extern const struct measure *const chutes_measures[];

/* scene.c */
void chutes_write_scene(const void *opaque, struct buffer *out);
void chutes_write_event_scene(const void *opaque, const json_t *event, struct buffer *out);

/* scenarios.c */
extern const struct game_scenarios chutes_scenarios;

/* move_input.c */
extern const struct game_move_input chutes_move_input;
