/* A bot that is ready to start, any number of times. common/entry makes it. */
#pragma once

#include "common/base/budget.h"
#include "common/base/digest.h"
#include "common/base/string_list.h"

/*
 * What a house bot may use beyond its budgets, for each message. It cannot save on following the
 * game, which on a large board or over many rounds costs more than a small budget.
 */
enum {
    HOUSE_SPARE_MS = 1,
    HOUSE_BYTES_PER_SPARE_MS = 10000,
};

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

    size_t longest_line; /* that it may send; 0 for a bot's limit */

    bool is_guess;        /* nothing in its code shows that it is a bot, and nobody named it */
    bool reads_around;    /* it may read its folder even where that holds more than `source` */
    bool is_person;       /* it gets the host's keyboard and screen */
    bool is_staged;       /* an adapter says `loaded` before any of the bot's code runs */
    bool starts_helpers;  /* its interpreter needs processes or threads in order to start */
    bool speaks_protocol; /* the bot's own code writes the lines */
    bool wants_snapshot;  /* a house bot that searches in a copy of a staff's game */
    bool is_course_bot;   /* a class written for the course's own referee */
};

/* One of its copies that has been deleted since it was loaded, or NULL. */
const char *entry_find_lost_copy(const struct entry *entry);
/* What a record says of it: one JSON object's fields. */
void entry_write_fields(const struct entry *entry, struct buffer *out);
