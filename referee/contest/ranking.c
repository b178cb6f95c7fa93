/*
 * The standings: fitted on another thread whenever they have changed, and kept. While a fit is
 * quick, a request waits for one that is up to date. Otherwise it gets the kept one at once.
 */
#include "referee/contest/internal.h"

#include "referee/ratings/standings_view.h"
#include "referee/ratings/standings_write.h"
#include "referee/web/results_api.h"

enum {
    QUICK_FIT_MS = 50,
    REST_PER_FIT = 9,
    UNASKED_REST_MS = 1000,
    MOST_CROSS_ROWS = 64,
    /* A team's history gets a point when its games have grown by a quarter, or after this long. */
    HISTORY_SECONDS = 6 * SECONDS_PER_HOUR,
};

struct asker {
    STAILQ_ENTRY(asker) link;
    struct http_call *call;
    uint64_t revision;
};

struct ranking {
    struct contest *contest;
    STAILQ_HEAD(, asker) askers;
    struct buffer kept; /* empty until the first fit */
    uint64_t kept_revision;
    uint64_t ended_ms;
    uint64_t took_ms;

    /* The other thread's, while it is fitting. */
    bool is_fitting;
    uv_work_t work;
    uint64_t revision;
    uint64_t began_ms;
    struct results_api *results;
    struct standings standings;
    struct buffer fitted; /* empty after a failure */
    struct error err;
};

struct ranking *ranking_new(struct contest *contest)
{
    struct ranking *ranking = alloc_zeroed(1, sizeof *ranking);
    ranking->contest = contest;
    ranking->results = results_api_new(contest->path);
    STAILQ_INIT(&ranking->askers);
    return ranking;
}

static void fit(uv_work_t *work)
{
    struct ranking *ranking = CONTAINER_OF(work, struct ranking, work);
    const char *game = ranking->contest->run.game->name;
    struct store *store = results_api_store(ranking->results, &ranking->err);
    if (!store || !standings_load(store, game, &ranking->standings, &ranking->err))
        return;
    struct standings_extras extras = {.cross = ranking->standings.count <= MOST_CROSS_ROWS,
                                      .for_page = true};
    standings_write_json(&ranking->standings, game, &extras, &ranking->fitted);
}

struct history_change {
    struct change change;
    char *standings;
};

static bool write_history(struct change *change, struct store *store, struct error *err)
{
    const struct history_change *own = CONTAINER_OF(change, struct history_change, change);
    return store_add_ratings(store, contest_now(), own->standings, err);
}

static void on_history_written(struct change *change)
{
    free(CONTAINER_OF(change, struct history_change, change)->standings);
    change_free(change);
}

static bool is_worth_noting(const struct team *team, const struct standing *row)
{
    return team->members && row->games > 0 && row->games != team->noted.count &&
           (4 * row->games >= 5 * (uint64_t)team->noted.count ||
            contest_now() - team->noted.since >= HISTORY_SECONDS);
}

static void tell_teams(struct ranking *ranking)
{
    struct contest *contest = ranking->contest;
    const struct standings *standings = &ranking->standings;
    json_auto_t *noted = json_object();
    for (const struct standing *row = standings->rows; row < standings->rows + standings->count;
         row++) {
        struct team *team = teams_find(contest, row->name);
        if (!team || !team->version || team->version_revision > ranking->revision)
            continue;
        json_decref(team->standing);
        team->standing =
            json_pack("{sI sI sI sI sf sf sf}", "version", (json_int_t)team->version->stored_id,
                      "place", (json_int_t)row->place, "of", (json_int_t)standings->count, "games",
                      (json_int_t)row->games, "elo", row->elo, "elo_low", row->elo_low, "elo_high",
                      row->elo_high);
        if (is_worth_noting(team, row)) {
            team->noted = (struct hourly){contest_now(), (unsigned)row->games};
            json_object_set(noted, team->name, team->standing);
        }
    }
    if (json_object_size(noted) == 0)
        return;
    struct history_change *own = alloc_zeroed(1, sizeof *own);
    *own = (struct history_change){{.write = write_history, .on_done = on_history_written},
                                   json_dumps(noted, JSON_COMPACT | JSON_REAL_PRECISION(8))};
    change_submit(contest, &own->change);
}

static void answer(const struct ranking *ranking, struct http_call *call)
{
    struct buffer copy = {0};
    buffer_append(&copy, ranking->kept.bytes, ranking->kept.length);
    if (copy.length > 0)
        http_answer(call, &copy);
    else
        routes_refuse(call, HTTP_UNAVAILABLE, "there are no standings yet; ask again in a moment");
}

static void answer_askers(struct ranking *ranking, uint64_t revision)
{
    for (struct asker *asker;
         (asker = STAILQ_FIRST(&ranking->askers)) && asker->revision <= revision;) {
        STAILQ_REMOVE_HEAD(&ranking->askers, link);
        answer(ranking, asker->call);
        free(asker);
    }
}

static void on_fitted(uv_work_t *work, int status)
{
    (void)status;
    struct ranking *ranking = CONTAINER_OF(work, struct ranking, work);
    ranking->is_fitting = false;
    ranking->ended_ms = uv_now(work->loop);
    ranking->took_ms = ranking->ended_ms - ranking->began_ms;
    if (ranking->fitted.length == 0) {
        contest_note_failure(ranking->contest, "the standings", ranking->err.text);
        ranking->took_ms = UNASKED_REST_MS;
    } else {
        buffer_free(&ranking->kept);
        ranking->kept = ranking->fitted;
        ranking->fitted = (struct buffer){0};
        ranking->kept_revision = ranking->revision;
        tell_teams(ranking);
        standings_free(&ranking->standings);
    }
    answer_askers(ranking, ranking->took_ms > QUICK_FIT_MS ? UINT64_MAX : ranking->revision);
}

static bool is_up_to_date(const struct ranking *ranking)
{
    return ranking->kept.length > 0 && ranking->kept_revision == ranking->contest->revision;
}

void ranking_tick(struct ranking *ranking)
{
    struct contest *contest = ranking->contest;
    if (contest->run.is_stopped) {
        answer_askers(ranking, UINT64_MAX);
        return;
    }
    uint64_t now_ms = uv_now(contest->run.loop.uv);
    uint64_t rest_ms =
        ranking->took_ms * REST_PER_FIT + (STAILQ_EMPTY(&ranking->askers) ? UNASKED_REST_MS : 0);
    if (ranking->is_fitting || is_up_to_date(ranking) || now_ms < ranking->ended_ms + rest_ms)
        return;
    ranking->is_fitting = true;
    ranking->revision = contest->revision;
    ranking->began_ms = now_ms;
    uv_queue_work(contest->run.loop.uv, &ranking->work, fit, on_fitted);
}

void ranking_get(struct contest *contest, const struct account *account, struct http_call *call,
                 const char *game)
{
    (void)account;
    struct ranking *ranking = contest->ranking;
    if (strcmp(game, contest->run.game->name) != 0) {
        routes_refuse(call, HTTP_NOT_FOUND, "the contest's game is %s", contest->run.game->name);
    } else if (is_up_to_date(ranking) || ranking->took_ms > QUICK_FIT_MS) {
        answer(ranking, call);
    } else {
        struct asker *asker = alloc_zeroed(1, sizeof *asker);
        *asker = (struct asker){.call = call, .revision = contest->revision};
        STAILQ_INSERT_TAIL(&ranking->askers, asker, link);
    }
}

void ranking_free(struct ranking *ranking)
{
    if (!ranking)
        return;
    results_api_free(ranking->results);
    buffer_free(&ranking->kept);
    free(ranking);
}
