/* A marking scheme: the games that every entry plays, and their worth. See docs/marking.md. */
#pragma once

#include "common/base/budget.h"
#include "common/base/string_list.h"
#include "common/entry/library_rule.h"
#include "common/games/game.h"
#include "referee/course/class_list.h"

enum {
    SCHEME_MAX_ENDINGS = 16,
    SCHEME_MAX_GAMES = 10000, /* for each entry */
    SCHEME_DRAW_SPLIT = -1,   /* a win, shared among those who tie */
};

enum basis {
    BASIS_WINS,        /* the share of the part's games that were won */
    BASIS_FINISHING,   /* the share of all the scheme's games that had no fault */
    BASIS_CHECK,       /* all or nothing, by `referee check` */
    BASIS_CHECK_SHARE, /* the share of its scenarios that were passed */
    BASIS_MANUAL,      /* a person's mark, from the class list */
};

/* What a game is worth in which the entry did no wrong, but an opponent forfeited. */
enum forfeit_policy {
    FORFEIT_HOLD, /* no mark is given until staff have decided */
    FORFEIT_SKIP,
    FORFEIT_WIN,
};

struct scheme_part {
    char *name;
    int64_t marks;
    enum basis basis;
};

struct scheme_opponent {
    char *name;
    char *path;      /* as it was written; NULL for a house bot */
    unsigned line;   /* where it was first named */
    unsigned copies; /* the most seats that it fills at one table */
};

/* In a scheme's budgets, 0 stands for the game's default. */
struct scheme_game {
    size_t part;
    size_t opponent; /* in all the other seats */
    unsigned seat;   /* the entry's */
    unsigned round;  /* tells apart the games with the same opponent, settings and seat */
    struct settings settings;
    struct budget budget;
    struct budget opponent_budget;
};

struct scheme {
    const struct game *game;
    struct scheme_part *parts;
    size_t part_count;
    struct scheme_opponent *opponents;
    size_t opponent_count;
    struct scheme_game *games;
    size_t game_count;

    struct library_rule libraries;
    struct deadline deadline;
    int64_t late_penalty; /* for each day, in thousandths of a mark or of a per cent */
    bool is_penalty_percent;
    struct budget check_budget;
    enum forfeit_policy on_opponent_forfeit;
    bool marks_every_bot; /* several-bots = best */
    /* Both by the game's ending. A draw is worth thousandths of a win, or SCHEME_DRAW_SPLIT. */
    int64_t draw_worth[SCHEME_MAX_ENDINGS];
    bool names_draw[SCHEME_MAX_ENDINGS];
};

/* What the command line sets for every game, whatever the scheme says. Zeroed, it sets nothing. */
struct scheme_overrides {
    struct settings settings;
    bool is_set[SETTINGS_MAX_VALUES];
    struct budget budget;
};

/* `text` is as encoding_decode gives it. An error names the line. Free the scheme either way. */
bool scheme_parse(const struct game *game, const char *text,
                  const struct scheme_overrides *overrides, struct scheme *scheme,
                  struct error *err);
void scheme_free(struct scheme *scheme);

int64_t scheme_total(const struct scheme *scheme);
/* It may be more than the mark. */
int64_t scheme_penalty(const struct scheme *scheme, int64_t late_days);
bool scheme_has_check(const struct scheme *scheme);
bool basis_is_check(enum basis basis);
/* The index of one of the game's own endings, or 0. */
unsigned scheme_find_ending(const struct game *game, const char *name);
