/* What the files of a running contest share. All of it belongs to the loop. */
#pragma once

#include "referee/contest/contest.h"
#include "referee/contest/ladder.h"
#include "referee/store/ladder_games.h"
#include "referee/store/submissions.h"
#include "referee/web/work_queue.h"

#include <stdatomic.h>

enum {
    SECONDS_PER_HOUR = 3600,
    UPLOAD_MOST_BYTES = 32 << 20,
    TEAM_MOST_BYTES = 256 << 20,
    UPLOADS_PER_HOUR = 30,
    TEAM_MOST_WAITING = 30,
    MOST_WAITING = 3000,
    REQUESTS_PER_HOUR = 10,
};

/* One bot, shared by its team and by the jobs that use it. */
struct version {
    int64_t submission; /* 0 for one of the run's own entrants */
    uint32_t stored_id; /* 0 until it is accepted */
    unsigned users;
    bool is_loading;
    struct entrant *entrant; /* NULL until it is loaded */
    struct entrants loaded;
    struct string_list folders;
};

/* How much was used in the hour that began with its first use. */
struct hourly {
    int64_t since;
    unsigned count;
};

/* A team, or a fixed mark. Neither is ever removed. */
struct team {
    char *name;
    uint32_t slot;   /* in the contest's list, and on the ladder */
    json_t *members; /* their names; NULL for a fixed mark */
    struct team_summary summary;
    struct version *version; /* NULL if it has no bot */
    int64_t benched_until;   /* its bot cannot be run here just now; or 0 */
    unsigned arriving;       /* uploads that are not stored yet */
    bool is_being_checked;
    bool has_asked_for_games;
    struct hourly uploads, requests, games;

    uint64_t version_revision; /* the contest's, when its bot last changed */
    json_t *standing;          /* may be NULL */
    struct hourly noted;       /* the time and the games of its last stored standing */
};

/* Something to write, which the loop then hears of. Its owner embeds it as its first member. */
struct change {
    bool (*write)(struct change *change, struct store *store, struct error *err);
    /* Frees it. See job.has_failed, if job.is_tried_once. */
    void (*on_done)(struct change *change);
    struct team *team;       /* whose bot it may change; or NULL */
    struct version *version; /* optional: loaded already, and perhaps its bot from now on */

    struct contest *contest;
    struct store_job job;
    TAILQ_ENTRY(change) link;
    atomic_bool is_done;
    struct team_summary summary;
    struct buffer games; /* of the team's bot: each a struct ladder_game */
};

/* Who asks. It is valid until the loop goes on. */
struct account {
    const struct roster_member *member; /* NULL for anybody */
    struct team *team;                  /* theirs, or the one that staff name; may be NULL */
    bool is_staff;
};

struct contest {
    const struct contest_config *config;
    struct tournament_run run; /* its entrants are the fixed marks, and then every house bot */
    struct setting_variants variants;
    unsigned seats;
    char *path; /* of the results file, canonical */
    uv_timer_t ticker;
    int64_t closes; /* or CONTEST_NEVER_CLOSES */
    bool is_paused;
    json_t *failures;

    struct roster roster;
    struct team **teams;
    uint32_t team_count;
    json_t *slots;         /* of the teams, by folded name */
    struct buffer playing; /* for each stored entry, a pointer to the team that plays it now */
    uint64_t revision;     /* grows with all that changes the standings */
    TAILQ_HEAD(, change) changes;

    TAILQ_HEAD(, waiting) waiting;
    size_t waiting_count;
    struct ladder *ladder;
    bool is_resting;
    TAILQ_HEAD(, game_set) sets;
    unsigned ladder_sets;

    struct ranking *ranking;
    struct accounts *accounts;
    struct http_routes routes;
    struct work_queue view_queue;
    struct results_api *view_results; /* that queue's */
};

/* A route. `subject` is what the * in its path stands for. */
typedef void contest_route(struct contest *contest, const struct account *account,
                           struct http_call *call, const char *subject);

/* contest.c */
int64_t contest_now(void);
/* For staff: on the page, and on standard error. */
void contest_note_failure(struct contest *contest, const char *who, const char *cause);
/* Begins a new hour if the last is over. */
struct hourly *hourly_now(struct hourly *hourly);

/* teams.c */
/* Within the run's first transaction. */
bool teams_open(struct contest *contest, struct error *err);
/* `emptied` gets the names of the teams whose bots so leave. After a failure, nothing has changed.
 */
bool teams_reread_roster(struct contest *contest, json_t *emptied, struct error *err);
/* In any letter case. Each may give NULL. */
struct team *teams_find(const struct contest *contest, const char *name);
struct team *teams_of_member(const struct contest *contest, const struct roster_member *member);
bool member_is_staff(const struct roster_member *member);
void teams_free(struct contest *contest);

/* changes.c */
void change_submit(struct contest *contest, struct change *change);
void change_free(struct change *change);
/* Hears of those that are done. Returns whether a request still waits for one. */
bool changes_settle(struct contest *contest);
/* Takes over a use of the version, which may be NULL, and forgets the games of the last. */
void team_set_version(struct contest *contest, struct team *team, struct version *version);
/* Gives the ladder a game, if all its versions still play. */
void contest_add_game(void *context, const struct ladder_game *game);

/* versions.c */
struct version *version_new(int64_t submission, uint32_t stored_id);
struct version *version_of_entrant(struct entrant *entrant);
struct version *version_use(struct version *version);
/* NULL is ignored. */
void version_release(struct contest *contest, struct version *version);

struct load_failure {
    bool is_ours; /* this machine's, and not the entry's */
    const char *text;
    const struct string_list *bots; /* to choose from; may be NULL */
};

/* A job that loads it on another thread. `failure` is NULL if it did. */
struct job *version_load(struct contest *contest, struct version *version,
                         void (*on_end)(struct contest *contest, void *owner,
                                        const struct load_failure *failure),
                         void *owner);

/* checks.c */
void checks_add(struct contest *contest, struct team *team, int64_t submission, int64_t time);
unsigned checks_count_waiting(const struct contest *contest, const struct team *team);
/* NULL if none is due. */
struct job *checks_next(struct contest *contest);
void checks_retry_now(struct contest *contest);
json_t *checks_describe(const struct contest *contest);
void checks_free(struct contest *contest);

/* games.c */
struct job *games_next(struct contest *contest);
size_t games_count_running(const struct contest *contest);
/* Whether a game that shares this one's dice can still be played. */
bool games_are_open(const struct contest *contest, const char *match);
void games_free(struct contest *contest);
contest_route games_post;

/* ranking.c */
struct ranking *ranking_new(struct contest *contest);
void ranking_tick(struct ranking *ranking);
void ranking_free(struct ranking *ranking);
contest_route ranking_get;

/* accounts.c */
struct accounts *accounts_new(void);
/* False if the call has credentials, and is refused for them. */
bool accounts_identify(struct contest *contest, struct http_call *call, struct account *account);
/* Returns whether a refusal is still held back. */
bool accounts_tick(struct accounts *accounts);
json_t *account_describe(const struct account *account);
void accounts_free(struct accounts *accounts);
contest_route accounts_sign_in, accounts_sign_out;

/* uploads.c, views.c, staff.c */
bool contest_is_closed(const struct contest *contest);
contest_route uploads_post;
contest_route views_get_contest, views_get_team, views_get_submission, views_get_file,
    views_get_record, views_get_logs;
contest_route staff_get, staff_pause, staff_resume, staff_withdraw, staff_reread_roster;

/* routes.c */
bool routes_take(struct http_routes *routes, struct http_call *call, const char *path,
                 bool is_post);
/* Takes over the value. */
void routes_answer(struct http_call *call, enum http_status status, json_t *value);
/* These two return false. */
bool routes_refuse(struct http_call *call, enum http_status status, const char *format, ...)
    PRINTF_LIKE(3);
bool routes_refuse_for_an_hour(struct http_call *call, const struct hourly *used, const char *what);
/* 0 unless it is a number from 1. */
int64_t routes_number(const char *text);
