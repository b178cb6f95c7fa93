/* One match that is to be played, and how it is known across runs and machines. */
#pragma once

#include "common/base/digest.h"
#include "common/base/string_list.h"
#include "referee/match/timeline.h"

#define FIXTURE_NOBODY UINT32_MAX
#define ENTRANT_UNLOADABLE "unloadable"
#define ENTRANT_REMOTE "remote"

struct entry;
struct upload;

/* An entry in a competition, whether or not it could be loaded. */
struct entrant {
    char *name;
    char hash[DIGEST_TEXT_SIZE]; /* or one of the two words above */
    bool is_remote;
    bool is_opponent;    /* one of staff's, in a marking */
    char *bot;           /* a BOT that loads it again, from any folder */
    char *choice;        /* which bot of the entry it is; NULL if none was found */
    struct entry *entry; /* NULL if it cannot be loaded, or is remote */
    char *problem;       /* its own code cannot be loaded, so it loses its games */
    char *hold_reason;   /* it needs a person, so none of its games is played */
    unsigned position;   /* among the entries as they were given */
    uint32_t stored_id;

    const struct upload *upload;   /* who handed it in; NULL if it is remote */
    char *how_chosen;              /* NULL if its bot did not have to be chosen */
    struct string_list candidates; /* if it holds several bots, and the best is not sought */
};

struct fixture {
    uint64_t id; /* set by whoever plays it */
    const struct game *game;
    const struct settings *settings;
    char seed[DICE_SEED_SIZE];
    unsigned opening_moves;
    uint32_t seats[GAME_MAX_PLAYERS]; /* indexes of entrants, or FIXTURE_NOBODY */
    struct budget budgets[GAME_MAX_PLAYERS];
};

/* Its owner embeds it. */
struct fixture_list {
    size_t count;
    void (*get)(const struct fixture_list *list, size_t index, struct fixture *fixture);
};

unsigned fixture_players(const struct fixture *fixture);
/* From the seed and who sits where, so a resubmission stays in its shard. */
uint64_t fixture_slot(const struct fixture *fixture, const struct entrant *entrants);
/* From all that can change the result: the slot, the entries' hashes and the budgets. */
uint64_t fixture_id(const struct fixture *fixture, const struct entrant *entrants);
/* The id of the match that is played in place of the one with this id. */
uint64_t fixture_next_id(const struct fixture *fixture, uint64_t id);
/* The first entry at the table that is held, or NULL. */
const struct entrant *fixture_find_held(const struct fixture *fixture,
                                        const struct entrant *entrants);
/* The position after its opening moves. The caller frees it. */
struct timeline *fixture_timeline(const struct fixture *fixture);

/* The same for the matches that share a seed, and so their dice. Never negative. */
int64_t seed_dice_group(const char *seed);
/* 64 bits that follow one-way from a seed. */
uint64_t seed_derive_number(const char *seed, const char *purpose);
