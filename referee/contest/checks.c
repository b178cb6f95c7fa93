/*
 * The submissions that await their verdict, one of each team at a time. One that this machine fails
 * to check is not rejected: it is tried again, ever more rarely.
 */
#include "referee/contest/internal.h"

#include "common/base/text.h"
#include "common/base/writer.h"
#include "referee/grading/findings.h"

#include <inttypes.h>

enum {
    FIRST_RETRY_SECONDS = 5,
    FIRST_LEVEL_SECONDS = 5,
    LEVEL_GROWTH = 4,
};

struct waiting {
    TAILQ_ENTRY(waiting) link;
    struct contest *contest;
    struct team *team;
    int64_t submission;
    int64_t time;
    struct version *version; /* while it is being checked */
    struct check *check;     /* once that has loaded */
    struct findings findings;
    char *failure; /* this machine's last, or NULL */
    int64_t retry_at;
    int64_t retry_seconds;
};

struct verdict_change {
    struct change change;
    struct waiting *waiting;
    struct buffer problem; /* empty if it is accepted */
    struct buffer bots;
    const char *findings;
};

void checks_add(struct contest *contest, struct team *team, int64_t submission, int64_t time)
{
    struct waiting *waiting = alloc_zeroed(1, sizeof *waiting);
    *waiting =
        (struct waiting){.contest = contest, .team = team, .submission = submission, .time = time};
    TAILQ_INSERT_TAIL(&contest->waiting, waiting, link);
    contest->waiting_count++;
}

static void end_try(struct waiting *waiting)
{
    waiting->team->is_being_checked = false;
    version_release(waiting->contest, waiting->version);
    waiting->version = NULL;
    check_free(waiting->check);
    waiting->check = NULL;
    findings_free(&waiting->findings);
}

static void remove_waiting(struct waiting *waiting)
{
    end_try(waiting);
    TAILQ_REMOVE(&waiting->contest->waiting, waiting, link);
    waiting->contest->waiting_count--;
    free(waiting->failure);
    free(waiting);
}

static void postpone(struct waiting *waiting, const char *cause)
{
    AUTO_FREE char *who = alloc_printf("submission %" PRId64 " of %s waits", waiting->submission,
                                       waiting->team->name);
    if (!waiting->failure && !waiting->contest->run.is_stopped)
        contest_note_failure(waiting->contest, who, cause);
    free(waiting->failure);
    waiting->failure = alloc_text(cause);
    if (waiting->retry_seconds < SECONDS_PER_HOUR / 2)
        waiting->retry_seconds = 2 * waiting->retry_seconds + FIRST_RETRY_SECONDS;
    waiting->retry_at = contest_now() + waiting->retry_seconds;
}

static bool write_verdict(struct change *change, struct store *store, struct error *err)
{
    struct verdict_change *own = CONTAINER_OF(change, struct verdict_change, change);
    struct submission_verdict verdict = {
        .problem = own->problem.length ? buffer_text(&own->problem) : NULL,
        .bots = buffer_text(&own->bots),
        .findings = own->findings,
    };
    if (!verdict.problem) {
        const struct entrant *entrant = change->version->entrant;
        struct stored_entry entry = {
            .name = change->team->name, .hash = entrant->hash, .bot = entrant->bot};
        if (!store_put_entry(store, &entry, err))
            return false;
        verdict.entry = entry.id;
    }
    return store_judge_submission(store, own->waiting->submission, &verdict, err);
}

static void on_verdict_written(struct change *change)
{
    struct verdict_change *own = CONTAINER_OF(change, struct verdict_change, change);
    remove_waiting(own->waiting);
    buffer_free(&own->problem);
    buffer_free(&own->bots);
    change_free(change);
}

static void judge(struct waiting *waiting, const char *problem, const struct string_list *bots)
{
    struct verdict_change *own = alloc_zeroed(1, sizeof *own);
    *own = (struct verdict_change){
        .change = {write_verdict, on_verdict_written, .team = waiting->team,
                   .version = version_use(waiting->version)},
        .waiting = waiting,
        .findings = findings_finish(&waiting->findings),
    };
    text_append_printable(&own->problem, problem, strlen(problem), TEXT_MANY_LINES);
    writer_begin_array(&own->bots);
    for (size_t i = 0; bots && i < bots->count; i++)
        writer_string(&own->bots, bots->items[i]);
    writer_end_array(&own->bots);
    change_submit(waiting->contest, &own->change);
}

static void on_check_result(void *owner, const struct check_result *result)
{
    struct waiting *waiting = owner;
    findings_add(&waiting->findings, result);
}

static void on_checked(void *owner, const char *void_detail)
{
    struct waiting *waiting = owner;
    if (void_detail) {
        postpone(waiting, void_detail);
        end_try(waiting);
    } else if (check_is_cut_short(waiting->check)) {
        judge(waiting, "it ran out of time, so the rest of the check was not played", NULL);
    } else {
        judge(waiting, waiting->findings.has_failure ? "it did not pass the check" : "", NULL);
    }
}

static void on_loaded(struct contest *contest, void *owner, const struct load_failure *failure)
{
    struct waiting *waiting = owner;
    if (failure && failure->is_ours) {
        postpone(waiting, failure->text);
        end_try(waiting);
    } else if (failure) {
        judge(waiting, failure->text, failure->bots);
    } else {
        struct check_request request = {
            .host = &contest->run.host,
            .game = contest->run.game,
            .entry = waiting->version->entrant->entry,
            .budgets = &contest->config->budgets,
            .own_settings = &contest->variants,
            .ends_at_timeout = true,
            .on_check_result = on_check_result,
            .on_done = on_checked,
            .owner = waiting,
        };
        struct error unreached;
        waiting->check = check_open(&request, &unreached);
    }
}

/* 0 until a scenario has ended. Then it grows with the logarithm of the time that it has had. */
static unsigned level_of(const struct check *check)
{
    uint64_t spent_ns = check_effort(check).spent_ns;
    unsigned level = spent_ns > 0;
    for (uint64_t ns = FIRST_LEVEL_SECONDS * NS_PER_SECOND; ns <= spent_ns; ns *= LEVEL_GROWTH)
        level++;
    return level;
}

static bool has_had_less(const struct check *check, const struct check *other)
{
    unsigned own = check_effort(check).running;
    unsigned others = check_effort(other).running;
    return own != others ? own < others : level_of(check) < level_of(other);
}

/*
 * A real bot's check takes minutes, so this is a multilevel feedback queue: a quick or a broken
 * upload does not wait for the slow ones. Within a level the oldest goes first, or else a crowd of
 * like uploads would all end last.
 */
struct job *checks_next(struct contest *contest)
{
    int64_t now = contest_now();
    struct check *next = NULL;
    struct waiting *waiting;
    TAILQ_FOREACH (waiting, &contest->waiting, link) {
        struct check *check = waiting->check;
        if (check && check_has_job(check) && (!next || has_had_less(check, next)))
            next = check;
        if (waiting->team->is_being_checked || waiting->retry_at > now)
            continue;
        if (next && check_effort(next).running == 0 && level_of(next) == 0)
            break;
        waiting->team->is_being_checked = true;
        waiting->version = version_new(waiting->submission, 0);
        return version_load(contest, waiting->version, on_loaded, waiting);
    }
    return next ? check_next_job(next) : NULL;
}

unsigned checks_count_waiting(const struct contest *contest, const struct team *team)
{
    unsigned count = 0;
    const struct waiting *waiting;
    TAILQ_FOREACH (waiting, &contest->waiting, link)
        count += waiting->team == team;
    return count;
}

void checks_retry_now(struct contest *contest)
{
    struct waiting *waiting;
    TAILQ_FOREACH (waiting, &contest->waiting, link)
        waiting->retry_at = 0;
}

json_t *checks_describe(const struct contest *contest)
{
    json_t *list = json_array();
    const struct waiting *waiting;
    TAILQ_FOREACH (waiting, &contest->waiting, link)
        json_array_append_new(
            list,
            json_pack("{sI ss sI sb so?}", "submission", (json_int_t)waiting->submission, "team",
                      waiting->team->name, "time", (json_int_t)waiting->time, "running",
                      waiting->version != NULL, "failure", json_string_nocheck(waiting->failure)));
    return list;
}

void checks_free(struct contest *contest)
{
    for (struct waiting *waiting = TAILQ_FIRST(&contest->waiting), *next; waiting; waiting = next) {
        next = TAILQ_NEXT(waiting, link);
        remove_waiting(waiting);
    }
}
