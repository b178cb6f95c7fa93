/* A bot that has been found and made ready to start, any number of times. */
#pragma once

#include "common/base/budget.h"
#include "common/base/digest.h"
#include "common/entry/library_rule.h"
#include "common/games/game.h"
#include "common/sandbox/host.h"

/* How `player` is started for a person's seat, and what makes it show the moves too. */
#define PERSON_SEAT_FLAG "--seat-for-person"
#define PERSON_NARRATE_FLAG "--narrate"

struct entry {
    char *name;
    char *spelled;        /* the BOT as it was given, without NAME= */
    const char *language; /* "house" for a house bot */
    char hash[DIGEST_TEXT_SIZE];
    unsigned house_version;

    char *source; /* the file or folder that was named; NULL for a house bot */
    char *choice; /* the bot that plays, as it is written after the colon; NULL for a house bot */
    char *code;   /* the part of it that is the bot */
    char *folder; /* where it runs; NULL for a house bot */
    struct string_list command;
    struct string_list environment; /* KEY=VALUE */
    struct string_list readable;    /* its interpreter and adapter */
    struct string_list copies;      /* its files in the workspace, frozen or compiled */
    /* Adds options that depend on the match, right after the program's name. May be NULL. */
    void (*add_match_options)(const struct budget *budget, const char *scratch,
                              struct string_list *command);

    /* For Python and R; otherwise NULL. */
    char *interpreter; /* its path */
    char *interpreter_version;
    char *library_rule; /* as library_rule_text gives it; NULL if there is none */
    /* NULL unless the rule can change its play: the forbidden libraries that its code names. */
    char *withheld;

    bool reads_around;    /* it may read its folder even where that holds more than `source` */
    bool is_person;       /* it gets the host's keyboard and screen */
    bool is_staged;       /* an adapter says `loaded` before any of the bot's code runs */
    bool starts_helpers;  /* its interpreter needs processes or threads in order to start */
    bool speaks_protocol; /* the bot's own code writes the lines */
    bool is_course_bot;   /* a class written for the course's own referee */
};

enum entry_failure_kind {
    ENTRY_BROKEN, /* its one bot does not parse or compile: the only kind that is its code's fault
                   */
    ENTRY_NO_BOT,
    ENTRY_SEVERAL_BOTS,
    ENTRY_UNREADABLE, /* damaged, refused or over a limit; or the selection matches nothing */
    ENTRY_MACHINE,    /* an interpreter or a compiler is missing, the disk is full, and so on */
};

struct entry_failure {
    enum entry_failure_kind kind;
    /* The choice of each of several bots, or of the broken one. The caller frees the list. */
    struct string_list bots;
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
/* One of its copies that has been deleted since it was loaded, or NULL. */
const char *entry_find_lost_copy(const struct entry *entry);

/* The name of a folder, or of a file without its ending. The caller frees it. */
char *entry_stem(const char *path);
/* What a record says of it: one JSON object's fields. */
void entry_write_fields(const struct entry *entry, struct buffer *out);
