/* A contest's teams, and what they handed in. Equal files are stored once. */
#pragma once

#include "referee/store/store.h"

#define STORE_CONTEST_KIND "contest"

struct stored_submission {
    int64_t number; /* from 1 */
    const char *team;
    const char *member;
    int64_t time;     /* seconds since 1970; 0 in a copy that keeps the time of its original */
    const char *name; /* of the file */
    const char *hash; /* of its bytes */
    int64_t size;
    const char *choice; /* may be NULL */
};

/* Stores it as "checking", with the bytes that `descriptor` holds. Each sets its number. */
bool store_put_submission(struct store *store, struct stored_submission *submission, int descriptor,
                          struct error *err);
/* With the file of that team's `original`, and by default its choice. The number is 0 if none. */
bool store_copy_submission(struct store *store, struct stored_submission *submission,
                           int64_t original, struct error *err);
/*
 * What `visit` gets is valid only during the call. Number 0 stands for all that await the check.
 * One that passed has the time at which its version was first handed in.
 */
bool store_visit_submission(struct store *store, int64_t number,
                            void (*visit)(void *, const struct stored_submission *), void *context,
                            struct error *err);
/* Hands its file to `take` a piece at a time, which fails with errno. */
bool store_read_submission(struct store *store, int64_t number, bool (*take)(void *, struct span),
                           void *context, struct error *err);

struct submission_verdict {
    uint32_t entry;      /* the version, if it is accepted; otherwise 0 */
    const char *problem; /* why it is not */
    const char *bots;    /* JSON arrays: those to choose from, and what the check found */
    const char *findings;
};

bool store_judge_submission(struct store *store, int64_t number,
                            const struct submission_verdict *verdict, struct error *err);
/* The team has no bot until another is accepted. */
bool store_withdraw_team(struct store *store, const char *team, struct error *err);

/* `members` is a JSON array of names. */
bool store_put_team(struct store *store, const char *team, const char *members, struct error *err);
/* Adds each team's name, and then its members. */
bool store_list_teams(struct store *store, struct string_list *teams, struct error *err);
/* Appends that JSON array. */
bool store_get_members(struct store *store, const char *team, struct buffer *out,
                       struct error *err);
/* The last submission that one of these members made for any team, or 0. */
bool store_find_last_by(struct store *store, const char *members, int64_t *number,
                        struct error *err);

struct team_summary {
    int64_t uploads;
    int64_t bytes;
    int64_t likeliest; /* the last submission that ever passed, or else the last */
    int64_t last_time;
    int64_t last_unchecked; /* a submission, or 0 */
    /* The last that was accepted, unless it is withdrawn or the team has no members; or 0. */
    int64_t playing;
    uint32_t entry;
};

bool store_get_team(struct store *store, const char *team, struct team_summary *summary,
                    struct error *err);

/* These append JSON, as docs/web-api.md has it. A NULL team is any. Nothing, if there is none. */
bool store_write_submission(struct store *store, int64_t number, const char *team,
                            struct buffer *out, struct error *err);
/* The values of an array, newest first. */
bool store_write_submissions(struct store *store, const char *team, struct buffer *out,
                             struct error *err);
