/* What a BOT on the command line means. */
#pragma once

#include "common/games/game.h"

#define BOT_WORD_HUMAN "human"

enum bot_word_kind {
    BOT_WORD_HOUSE,
    BOT_WORD_PERSON,
    BOT_WORD_PATH,
    BOT_WORD_MODULE, /* a Python module, as an import would name it */
};

struct bot_word {
    enum bot_word_kind kind;
    char *name;      /* from NAME=, or NULL */
    const char *bot; /* the word without that */
    char *target;    /* the path or the module */
    char *select;    /* what followed its colon, or NULL */
};

/* Looks at the file system. Free the result either way. */
bool bot_word_parse(const struct game *game, const char *text, struct bot_word *word,
                    struct error *err);
void bot_word_free(struct bot_word *word);
/* The length of the NAME= at the front of `text`, with its sign; or 0. */
size_t bot_word_name_length(const char *text);
/*
 * The BOT for a player as the Cachex course names it: a package comes before anything else, and a
 * path may have either kind of slash. The caller frees it.
 */
char *bot_word_from_course(const char *word);
