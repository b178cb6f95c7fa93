/* Finds the bot that a BOT names, and makes it ready to start. */
#pragma once

#include "common/entry/library_rule.h"
#include "common/games/game.h"
#include "common/sandbox/host.h"
#include "common/sandbox/prepared_entry.h"

/* How `player` is started for a person's seat, and what makes it show the moves too. */
#define PERSON_SEAT_FLAG "--seat-for-person"
#define PERSON_NARRATE_FLAG "--narrate"

enum entry_failure_kind {
    ENTRY_BROKEN, /* its one bot does not parse or compile: the only kind that is its code's fault
                   */
    ENTRY_NO_BOT,
    ENTRY_SEVERAL_BOTS,
    ENTRY_UNREADABLE, /* damaged, refused or over a limit; or the selection matches nothing */
    ENTRY_MACHINE,    /* an interpreter or a compiler is missing, the disk is full, and so on */
};

enum {
    ENTRY_MAX_BOTS = 200,
};

struct entry_failure {
    enum entry_failure_kind kind;
    /* The choice of each of several bots, or of the broken one. The caller frees the list. */
    struct string_list bots;
    /* For each of several: it is a loose player.py, in a folder that holds other bots too. */
    bool is_loose[ENTRY_MAX_BOTS];
};

struct entry_request {
    const struct game *game;
    const char *word; /* BOT or NAME=BOT */
    bool may_be_person;
    bool freeze;                   /* run a private read-only copy, as an archive always does */
    struct entry_failure *failure; /* zeroed, and filled if the entry cannot be loaded; or NULL */
    const struct library_rule *libraries; /* NULL for no rule, as in `play` */
};

/* ERROR_INPUT if the entry is at fault, ERROR_SYSTEM if this machine is. It blocks. */
struct entry *entry_load(struct host *host, const struct entry_request *request, struct error *err);
/* Only ever a house bot, whatever `word` is: this is all that a remote client may name. */
struct entry *entry_load_house(const struct game *game, const char *word, struct error *err);
void entry_free(struct entry *entry);

/* The name of a folder, or of a file without its ending. The caller frees it. */
char *entry_stem(const char *path);
