/*
 * The rounds of a format in which each follows from the results before it: Swiss or knockout.
 * Entries are numbered in the order of their seeds, the best first. It is all a pure function of
 * those, the outcomes and `lot`.
 */
#pragma once

#include "common/games/game.h"

enum {
    KNOCKOUT_MOST_TIE_BREAKS = 3,
};

/* One table of one round, or a bye. */
struct pairing {
    unsigned round; /* from 1 */
    unsigned size;  /* 1 for a bye */
    unsigned sets;  /* how often it is to play every rotation; 0 for a bye */
    unsigned games_played;
    uint32_t entries[GAME_MAX_PLAYERS];
    /* For each game and opponent: 2 for finishing ahead, and 1 for finishing level. */
    uint32_t half_points[GAME_MAX_PLAYERS];
};

/* An entry's position by the format's own rules. */
struct format_place {
    unsigned place;    /* from 1, and shared by ties */
    uint64_t score;    /* Swiss: half points, with byes */
    uint64_t buchholz; /* Swiss: the sum of its opponents' scores */
};

struct pairings;

struct format {
    const char *name;
    /* Adds a round, or more sets to the tables of the last one. False if the format is over. */
    bool (*extend)(struct pairings *pairings);
    /* Fills in one for each entry. */
    void (*rank)(const struct pairings *pairings, struct format_place *places);
    /* Each counts those still to come too. */
    unsigned (*count_rounds)(const struct pairings *pairings);
    size_t (*count_tables)(const struct pairings *pairings);
};

extern const struct format swiss_format;
extern const struct format knockout_format;

/* Set the first group, and zero the rest. */
struct pairings {
    const struct format *format;
    unsigned entries; /* at least `seats` */
    unsigned seats;
    unsigned games_in_set; /* the rotations, under each variant of the settings */
    unsigned sets;         /* at each table, before any tie-break */
    unsigned swiss_rounds;
    uint64_t lot;

    struct pairing *items; /* in the order of their rounds */
    size_t count;
    unsigned rounds; /* so far */
};

/* To the latest round. The pointer is valid until the next call. */
struct pairing *pairings_add(struct pairings *pairings, const uint32_t *entries, unsigned size,
                             unsigned sets);
void pairings_free(struct pairings *pairings);

/* `ranks` are in the order of the pairing's entries. */
void pairing_add_game(struct pairing *pairing, const unsigned *ranks);
bool pairing_is_played(const struct pairings *pairings, const struct pairing *pairing);
/* Whether the first two at a table have the same points. */
bool knockout_is_level(const struct pairing *table);
/* The entry that goes on from a knockout table, or UINT32_MAX while that is open. */
uint32_t knockout_winner(const struct pairings *pairings, const struct pairing *pairing);
