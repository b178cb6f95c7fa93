/* Something in an entry that could play. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* From the surest down. Without a selection, only the first two play. */
enum candidate_rank {
    CANDIDATE_BOT,
    CANDIDATE_GUESS,  /* it plays only in an entry with no sure bot */
    CANDIDATE_FILE,   /* helper code, unless it is selected */
    CANDIDATE_MEMBER, /* a class or a function that is helper code, unless it is selected by name */
};

struct candidate {
    enum candidate_rank rank;
    char *file;      /* one of the submission's */
    char *member;    /* the class or the function; empty for a program */
    bool is_program; /* so a built `bot` or a launcher beside it may be the same bot */
    json_t *details; /* for its language alone; may be NULL */

    /* Set by whoever gathers the languages' lists. */
    const struct language *language;
    const struct part *part;
    char *path; /* as part_name_of gives it */
};

struct candidates {
    struct candidate *items;
    size_t count;
    char *reason; /* why what looks like a bot is none, or NULL */
};

/* The result is valid until the next is added. */
struct candidate *candidates_add(struct candidates *list, enum candidate_rank rank,
                                 const char *file, const char *member);
void candidates_free(struct candidates *list);
