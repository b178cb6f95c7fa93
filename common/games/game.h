/*
 * A game: what describes and shows it (struct game), and what plays it (struct game_rules). Both
 * are tables of functions over a state, with no I/O. A game that staff wrote has only the first
 * here: see staff/description.h.
 *
 * A built-in game's state holds no pointers, so a search copies it with memcpy. Every state begins
 * with a struct progress. Taking turns, counting rounds and dropping seats are the same in all
 * built-in games and are done by the game_* functions below; the tables hold only what differs.
 *
 * A turn is game_roll, then one of game_play, game_skip (when there is no legal move) or
 * game_forfeit.
 */
#pragma once

#include "common/base/chance.h"
#include "common/base/text_style.h"
#include "common/games/settings.h"

enum {
    GAME_MAX_PLAYERS = 32,
    GAME_MAX_MOVES = 256,
    GAME_SCORE_DECIMALS = 3,
    GAME_SCORE_UNIT = 1000, /* scores are exact, in thousandths */
};

/* Each game chooses its own coding. Equal actions have equal moves. */
typedef uint32_t game_move;

enum {
    GAME_GOES_ON = 0,
    /* 1 and up are the game's own endings, as indexes into game.endings. */
    GAME_ENDED_BY_FORFEIT = 255,
};

struct progress {
    uint32_t turns_played; /* skipped and forfeited ones too */
    uint32_t round;        /* from 1; once the game is over, the last one played */
    uint32_t forfeited;    /* a bit for each seat */
    uint8_t players;
    uint8_t seat; /* to move; once the game is over, the last to have had a turn */
    uint8_t ending;
    bool rolled; /* the turn of `seat` is open: from game_roll until that turn ends */
};

/* A number that a house bot takes after a colon: expert:nodes=5000. */
struct house_option {
    const char *name;
    const char *help;
    int64_t least;
    int64_t most;
};

/* What the referee knows of a house bot. Its code is in `player`. */
struct house_bot {
    const char *name;
    const char *help;
    unsigned version;                   /* raised whenever its play changes */
    const struct house_option *options; /* NULL, or ends with a NULL name */
};

struct game_scenarios;
struct game_move_input;
struct measure;

struct game_rules {
    /*
     * The field that shows what CHANCE_TURN and CHANCE_EXTRA rolled, as a face or an array of
     * faces, in an event and (the first) in the state of an open turn. NULL where nothing is
     * rolled. With these a client follows a match from its events alone.
     */
    const char *roll_fields[2];

    /* Optional: how much of a state a copy needs, if its end is room for later turns. */
    size_t (*bytes_in_use)(const void *state);
    /* The state comes zeroed, but for its progress. */
    void (*start)(void *state, const struct settings *settings);
    /* Optional, with the game's write_setup and read_setup: draws a board, after start. */
    void (*draw_setup)(void *state, struct chance *chance);
    /* Optional: rolls for the seat to move. */
    void (*roll)(void *state, struct chance *chance);
    /* In the protocol's order. None means that the turn is skipped. */
    size_t (*legal_moves)(const void *state, game_move moves[static GAME_MAX_MOVES]);
    /* Optional: whether legal_moves would list this number, where listing them is slow. */
    bool (*is_legal)(const void *state, game_move move);
    /* Accepts exactly the legal actions. The error names the rule that was broken. */
    bool (*read_action)(const void *state, const json_t *action, game_move *move,
                        struct error *err);
    void (*write_action)(game_move move, struct buffer *out);
    /*
     * Plays a legal move, and sets progress.ending if that ends the game. Unless `event` is NULL,
     * it writes there the event's fields other than turn, seat and action.
     */
    void (*play)(void *state, game_move move, struct chance *chance, struct buffer *event);
    /* Optional: the same fields for a skipped turn. */
    void (*write_skip)(const void *state, struct buffer *event);
    /* Optional: called after a round's last turn, to set progress.ending. */
    void (*end_round)(void *state);
    /* Optional: clears a forfeiting seat's pieces. Its bit in progress.forfeited is set already. */
    void (*withdraw)(void *state, unsigned seat);
};

struct game {
    const char *name;
    const char *title;
    const char *const *endings; /* the end reasons, from entry 1; ends with NULL */
    /* Optional: each of them in words that follow "ada wins" or "A draw". See result_summarise. */
    const char *const *ending_phrases;
    const char *const *seat_names;            /* optional: what the rules call each seat */
    const struct house_bot *house_bots;       /* besides `random`; ends with a NULL name */
    const struct game_move_input *move_input; /* optional: see move_input.h */
    const struct game_scenarios *scenarios;   /* optional: see scenarios.h */
    /* Optional, and ends with NULL: see measures.h. */
    const struct measure *const *measures;

    /* Ends with a NULL name. A game for a varying number of seats has one called "players". */
    const struct setting *settings;
    /* Optional. */
    bool (*check_settings)(const struct settings *settings, struct error *err);
    unsigned (*players)(const struct settings *settings);
    /* Each of the two functions is optional, and stands in for the number below it. */
    uint64_t (*most_turns)(const struct settings *settings);
    unsigned turn_limit;
    unsigned (*default_cpu_seconds)(const struct settings *settings);
    unsigned cpu_seconds;

    /* A game has one of these two. */
    const struct game_rules *rules;
    const json_t *description; /* of one that staff wrote: "rules" in the protocol */
    /* Of the latter, once game_offer has been called: its frozen copy, and the file that runs. */
    const char *folder;
    const char *path;

    size_t (*state_size)(const struct settings *settings);
    /* Optional, both or none, for a state with references: after a memcpy, and before a free. */
    void (*retain)(void *state);
    void (*release)(void *state);
    /* Optional: a board that is drawn by chance. The first writes fields, without braces. */
    void (*write_setup)(const void *state, struct buffer *out);
    bool (*read_setup)(void *state, const json_t *setup, struct error *err);
    /* Without `rules`: applies an event of one of the match's seats, as a spectator is told it. */
    bool (*follow)(const struct game *game, void *state, const json_t *event, struct error *err);

    /* In thousandths. */
    int64_t (*score)(const void *state, unsigned seat);
    /* Optional: between equal scores, the higher value is placed better. */
    int64_t (*tie_break)(const void *state, unsigned seat);

    /* Fields, without braces. Those of an open turn are written only while progress.rolled. */
    void (*write_state)(const void *state, struct buffer *out);
    /* Whole lines. */
    void (*draw)(const void *state, const struct text_style *style);
    /* What an event with an action (null for a skip) did, to follow a name: "places at (0, 2)". */
    void (*describe_event)(const json_t *event, struct buffer *out);
    /*
     * Optional, each: fields that the page needs for its picture (see docs/web-api.md). The first
     * gets the opening state. The second gets each state, with the event that led to it, which may
     * be a forfeit, or NULL for the opening of a game without `rules`.
     */
    void (*write_scene)(const void *state, struct buffer *out);
    void (*write_event_scene)(const void *state, const json_t *event, struct buffer *out);
};

/* What its starters and its adapters' code go by: all games that staff write share theirs. */
static inline const char *game_family(const struct game *game)
{
    return game->rules ? game->name : "staff";
}

static inline const struct progress *game_progress(const void *state)
{
    return state;
}

static inline bool game_is_over(const void *state)
{
    return game_progress(state)->ending != GAME_GOES_ON;
}

static inline bool game_has_forfeited(const void *state, unsigned seat)
{
    return game_progress(state)->forfeited >> seat & 1;
}

uint64_t game_most_turns(const struct game *game, const struct settings *settings);
/* A bot's budget, unless one is given. */
unsigned game_cpu_seconds(const struct game *game, const struct settings *settings);

/* The opening position, without its setup. The caller frees it. */
void *game_new_state(const struct game *game, const struct settings *settings);
/* The same, in game->state_size(settings) bytes of the caller's. */
void game_reset_state(const struct game *game, const struct settings *settings, void *state);
/* For a state of any game; free() does for a built-in one's. NULL is ignored. */
void game_free_state(const struct game *game, void *state);
/* The caller frees it. */
void *game_copy_state(const struct game *game, const struct settings *settings, const void *state);

/* From here to game_withdraw, the game must have `rules`. */
/* Does nothing in a game without a setup. */
void game_draw_setup(const struct game *game, void *state, struct chance *chance);

/* Opens the turn of the seat to move. Does nothing if it is open already. */
void game_roll(const struct game *game, void *state, struct chance *chance);
/* For any number at all. A game with dice must have rolled. */
bool game_is_legal(const struct game *game, const void *state, game_move move);
/* `event` is NULL, or gets the game's own fields of the event. */
void game_play(const struct game *game, void *state, game_move move, struct chance *chance,
               struct buffer *event);
void game_skip(const struct game *game, void *state, struct buffer *event);
/* The seat to move forfeits, which uses up its turn. */
void game_forfeit(const struct game *game, void *state);
/* These seats (a bit each) forfeit together, while no turn is open, and use none up. */
void game_withdraw(const struct game *game, void *state, uint32_t seats);

/* NULL while the game goes on. */
const char *game_end_reason(const struct game *game, const void *state);
/* Above 0 if seat `a` is placed better than `b` by the game's own rules, 0 for a tie. */
int game_compare_seats(const struct game *game, const void *state, unsigned a, unsigned b);

/* Each writes one JSON value. */
void game_write_setup(const struct game *game, const void *state, struct buffer *out);
void game_write_state(const struct game *game, const void *state, struct buffer *out);
void game_write_legal(const struct game *game, const void *state, struct buffer *out);
