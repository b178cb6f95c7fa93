/* What was handed in, by whom and when: the same whatever it was read from. */
#pragma once

#include "common/base/digest.h"
#include "common/base/string_list.h"
#include "common/entry/library_rule.h"
#include "common/sandbox/workspace.h"

#include <stdint.h>

struct class_row;

struct student {
    char *name;
    char *id;                    /* the learning system's; empty if unknown */
    char *email;                 /* empty if unknown */
    const struct class_row *row; /* NULL if the class list has none */
};

struct upload {
    char *name; /* of its file, student or group */
    /* Follows from the student's id, and tells equal names apart. NULL for a plain entry. */
    char *tag;
    bool is_named; /* by NAME=BOT, which comes before the class list */
    char *place;   /* where it is found again: a canonical path, DOWNLOAD#KEY or a house bot */
    char *choice;  /* the bot that was chosen, or NULL */
    const char *how_chosen; /* NULL for on the command line */
    bool is_from_contest;   /* its students have their roster's names, and no ids */
    bool is_picked;         /* by staff, from its team's submissions, whatever its time */
    char *team;             /* or NULL */
    char *problem;          /* why it needs a person before it can be loaded, or NULL */

    struct string_list paths; /* its files, or its one folder; none for a house bot */
    struct string_list names; /* the name under which each was handed in */

    struct library_rule libraries; /* the run's, and those that the class list allows it */

    struct student *students; /* partners share one upload */
    size_t student_count;
    int64_t submitted; /* seconds since 1970; 0 if unknown */
    int64_t sequence;  /* where no time is known, a later one has a higher number; or 0 */
    bool is_late;      /* by the learning system's word, which may be all that it says */
};

/* A zeroed list is empty. */
struct uploads {
    struct upload **items;
    size_t count;
};

struct upload *uploads_add(struct uploads *uploads, const char *name);
void uploads_adopt(struct uploads *uploads, struct upload *upload);
void uploads_free(struct uploads *uploads);

void upload_add_file(struct upload *upload, const char *path, const char *name);
struct student *upload_add_student(struct upload *upload, const char *name, const char *id,
                                   const char *email);
/* Of its files' names and bytes. False if they cannot be read. */
bool upload_hash(const struct upload *upload, char hash[static DIGEST_TEXT_SIZE]);
/*
 * The file or folder to load it from. Files that lie under other names, or among other students',
 * are first gathered in the workspace. The caller frees the path.
 */
char *upload_assemble(const struct upload *upload, struct workspace *workspace, struct error *err);
void upload_free(struct upload *upload);
void student_free(struct student *student);
