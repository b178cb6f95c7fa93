/* One entry's mark, from its own games and check results and nothing else. */
#pragma once

#include "referee/course/upload.h"
#include "referee/grading/scheme.h"

#define MARKS_HELD_NOTE "held: "

enum {
    MARKS_ID_SIZE = 17,
};

enum fate {
    FATE_WON,
    FATE_DRAWN,
    FATE_LOST,
    FATE_FAULT,            /* the entry forfeited */
    FATE_OPPONENT_FORFEIT, /* and the entry did not */
    FATE_COUNT,
};

struct marked_game {
    char id[MARKS_ID_SIZE];
    enum fate fate;
    unsigned ending;  /* of a draw: an index into the game's endings */
    unsigned winners; /* of a draw: how many shared first place */
    char *cause;      /* of the entry's own forfeit, or NULL */
    unsigned move_count;
    char moves[DIGEST_TEXT_SIZE]; /* a digest of the entry's */
    bool was_unconfined;
};

/* One line of `referee check`. */
struct marked_check_result {
    char *title;
    bool passed;
    bool is_scenario; /* and not a rule that holds in all of them */
    char *cause;      /* empty if it passed */
    char *match;      /* what `check --case` takes; empty if it passed */
};

struct fate_counts {
    unsigned games;
    unsigned fates[FATE_COUNT];
    unsigned draws[SCHEME_MAX_ENDINGS];
};

struct part_mark {
    int64_t mark; /* in thousandths */
    bool is_held;
    double earned;    /* wins, games finished or scenarios passed */
    unsigned counted; /* out of this many */
    struct fate_counts tally;
};

/* Its owner fills in the first group, and marks_add_up the second. */
struct mark_sheet {
    const char *name;
    unsigned entrant;            /* its place among the run's entrants */
    const struct upload *upload; /* each of its students gets the mark */
    const char *how_chosen;      /* NULL if its bot did not have to be chosen */
    const char *hash;            /* NULL if it cannot be loaded */
    const char *bot;             /* which one of the entry played, or NULL */
    const char *problem;         /* why its code cannot be loaded, or NULL */
    const char *hold_reason;     /* why it could not be played, or NULL; then it has no games */
    struct marked_game *games;   /* one for each of the scheme's */
    struct marked_check_result *check_results;
    size_t check_result_count;
    bool was_unconfined; /* in the check; marks_add_up adds the games */

    struct part_mark *parts;
    struct fate_counts tally;
    int64_t mark;  /* the sum of the parts but the manual ones; see student_marks.h */
    bool is_held;  /* there is no mark until staff have acted */
    char *note;    /* one line for staff; empty if nothing went wrong */
    char *same_as; /* for staff alone: what it may be a copy of, or NULL */
};

/* Judges the record of one of the scheme's games. Fails only if the record is damaged. */
bool marks_judge(const struct scheme *scheme, const struct scheme_game *game, const json_t *record,
                 struct marked_game *marked, struct error *err);
void marks_add_up(const struct scheme *scheme, struct mark_sheet *sheet);
void mark_sheet_free(const struct scheme *scheme, struct mark_sheet *sheet);
