/*
 * One game under test, played by hand with chosen dice. Every test is a process of its own, so
 * there is just one. JSON is written with ' for ". Texts that are returned last until the next
 * call.
 */
#pragma once

#include "client/bots/strategy.h"
#include "common/base/prng.h"
#include "common/games/game.h"

#include <criterion/criterion.h>

struct playout {
    const struct game *game;
    struct settings settings;
    void *state;
};

extern struct playout playout;

/* The caller owns the results of these four. Paths are below tests/data. */
json_t *parse_json(const char *text);
char *read_file(const char *path, size_t *length);
char *data_path(const char *folder, const char *name);
/* An array of the values on the file's lines. */
json_t *read_json_lines(const char *folder, const char *name);

void assert_json(const char *actual, const char *expected);
void assert_contains(const char *text, const char *part);

void playout_start(const struct game *game, const char *settings);
void playout_start_from_json(const struct game *game, const json_t *settings);
void playout_start_with(const struct game *game, const struct settings *settings);
void playout_setup(const char *setup);
/* Opens the turn. The faces are separated by spaces; those left over serve the move. */
void playout_roll(const char *faces);
/* Returns the game's own fields of the event, as an object. */
const char *playout_play(const char *action);
const char *playout_play_json(const json_t *action);
const char *playout_turn(const char *faces, const char *action);
const char *playout_skip(const char *faces);
/* Plays or skips a turn by chance, and returns its whole event. */
const char *playout_random_turn(struct prng *prng);
void assert_refused(const char *action, const char *reason);

/* The position as a strategy is asked about it. `legal` has room for GAME_MAX_MOVES. */
struct strategy_turn playout_strategy_turn(game_move *legal);
const char *playout_action(game_move move);
const char *playout_legal(void);
const char *playout_state(void);
const char *playout_field(const char *key);
/* "" while the game goes on. */
const char *playout_ending(void);
int64_t playout_score(unsigned seat);
const char *playout_drawing(struct text_style style);
