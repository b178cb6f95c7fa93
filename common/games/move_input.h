/* Moves as a person types them. */
#pragma once

#include "common/games/game.h"

enum {
    MOVE_INPUT_MAX_NUMBERS = 8,
};

/* What was typed, without its punctuation. */
struct typed {
    char word[16]; /* its letters, in lower case; may be empty */
    json_int_t numbers[MOVE_INPUT_MAX_NUMBERS];
    size_t number_count;
};

struct game_move_input {
    const char *example;
    /* A new reference to the action that was meant, legal or not; NULL if none was. */
    json_t *(*meaning)(const struct typed *typed);
};

enum typed_kind {
    TYPED_NOTHING,
    TYPED_ACTION,
    TYPED_SLIP,
    TYPED_HELP,
    TYPED_RESIGN,
};

/* For TYPED_ACTION, *action is a new reference to a legal one. For TYPED_SLIP, `slip` says why. */
enum typed_kind move_input_read(const struct game *game, const void *state, const char *text,
                                json_t **action, struct error *slip);
/* The same for a game without `rules`, from a turn's list of legal actions. */
enum typed_kind move_input_pick(const json_t *legal, const char *text, json_t **action,
                                struct error *slip);
const char *move_input_example(const struct game *game);
/* Whether the word that was typed is `word`, or a beginning of it. */
bool typed_is(const struct typed *typed, const char *word);
