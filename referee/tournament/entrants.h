/* The entries of a tournament or a marking: gathered, named, frozen and loaded. */
#pragma once

#include "common/entry/entry.h"
#include "referee/course/gradebook.h"
#include "referee/course/upload.h"
#include "referee/runner/fixture.h"
#include "referee/server/roster.h"

struct entrants_config {
    struct string_list folders;
    const char *class_list;
    struct gradebook_config gradebook;
    const struct deadline *deadline; /* a scheme's; NULL if lateness does not matter */
};

/* For a struct entrants_config. */
extern const struct cli_option entrants_options[];

/* Zeroed, it is empty. */
struct entrants {
    struct entrant *items;
    unsigned count;
    unsigned left_out_count;      /* that were given, but do not play */
    struct string_list sources;   /* every entry's file or folder, the excluded ones too */
    struct uploads uploads;       /* to which the entrants point */
    struct class_list class_list; /* to which their students point */

    json_t *places; /* of the entrants, by folded name */
    /* For entrants_cover. A name is true if it stands for a student who has no id. */
    json_t *covered_names;
    json_t *covered_ids;
};

struct entrants_request {
    struct host *host;
    const struct game *game;
    const struct entrants_config *config;
    char *const *words; /* BOTs */
    size_t word_count;
    const struct roster *roster; /* its members are remote entries */
    const struct library_rule *libraries;
    bool is_marking;
    bool marks_every_bot; /* where none is chosen, each bot of an entry becomes an entrant */
    /* Files of this run, which are no entries even if they lie among them. */
    const struct string_list *own_files;
};

/*
 * Gives them sorted by name. An entry whose own code is at fault gets a `problem`. One that needs a
 * person is held in a marking. Otherwise it is left out if it holds no bot, and is an error if its
 * bot has to be chosen or this machine cannot run it. Free them either way.
 */
bool entrants_load(struct entrants *entrants, const struct entrants_request *request,
                   struct error *err);
/* Adds one of staff's at the end, which must load. Its name must not be taken. */
bool entrants_add_opponent(struct entrants *entrants, struct host *host, const struct game *game,
                           const char *name, const char *bot, struct error *err);
/* Leaves out those that have a reason to be held. */
void entrants_drop_held(struct entrants *entrants);
/* In any letter case. NULL if there is none. */
const struct entrant *entrants_find(const struct entrants *entrants, const char *name);
/* The entry of the one student with this name or id, or NULL. */
const struct entrant *entrants_find_student(const struct entrants *entrants, const char *text);
/*
 * Whether this run replaces what an earlier one gave that student: they are in it, perhaps under
 * another name, or it excludes them. The id may be empty.
 */
bool entrants_cover(const struct entrants *entrants, const char *name, const char *id);
void entrants_cover_name(struct entrants *entrants, const char *name);
/* Whether a stored name is that of a marking's opponent. */
bool entrant_is_opponent(const char *name);
/* For an entry that loads, but that this machine turns out to be unable to run. It warns. */
void entrant_hold(struct entrant *entrant, const char *reason);
void entrants_free(struct entrants *entrants);
