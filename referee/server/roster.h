/* Who may play, and the passwords that prove it. */
#pragma once

#include "common/base/csv_read.h"
#include "common/base/digest.h"

#define ROSTER_NAME_TITLES "name|student|student name|student_name|full name|team|username"
#define ROSTER_TEAM_TITLES "team|team name|group|group name"

struct roster_member {
    char *name;
    char *folded_name;
    char password_digest[DIGEST_TEXT_SIZE];
    /* For a contest, as they were typed. Each may be empty. */
    char *team;
    char *role;
};

/* A zeroed roster is empty. */
struct roster {
    struct roster_member *members;
    size_t count;
};

/* A CSV with the columns `name` and `password`. No error shows a password. Free it either way. */
bool roster_read(const char *path, struct roster *roster, struct error *err);
void roster_free(struct roster *roster);

/* As name_check, and it refuses the names under which house bots are rated. */
bool roster_check_name(const char *name, struct error *err);
/* However text_fold_case lets it be typed. NULL if nobody has that name. */
const struct roster_member *roster_find(const struct roster *roster, const char *name);
/* Its time tells nothing of how near the guess was. Either argument may be NULL. */
bool roster_is_password(const struct roster_member *member, const char *guess);
