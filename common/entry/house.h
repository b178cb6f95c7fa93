/* The names and options of the house bots. Their code is in `player`. */
#pragma once

#include "common/games/game.h"

#define HOUSE_PREFIX "house:"

enum {
    HOUSE_MAX_OPTIONS = 4,
    HOUSE_OPTION_UNSET = -1,
};

struct house_choice {
    const struct house_bot *bot;
    int64_t options[HOUSE_MAX_OPTIONS]; /* in the order of bot->options */
    char name[48];                      /* to play under: the bot's, or mcts-500 for mcts:500 */
};

/* A game's house bots, `random` first. NULL past the last. */
const struct house_bot *house_bot_at(const struct game *game, size_t index);
/* Whether `word`, up to any colon, is one of the game's house bots. */
bool house_knows(const struct game *game, const char *word);
/* Reads NAME, NAME:VALUE or NAME:KEY=VALUE,KEY=VALUE, with or without "house:" before it. */
bool house_parse(const struct game *game, const char *word, struct house_choice *choice,
                 struct error *err);
/* Appends "random, greedy". */
void house_list(const struct game *game, struct buffer *out);
