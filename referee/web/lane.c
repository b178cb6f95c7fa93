#include "referee/web/lane.h"

#include "referee/match/audience.h"
#include "referee/web/thread_cpu.h"

#include <stdlib.h>

#define BUSY "the referee is busy; ask again in a moment"

enum {
    MOST_ERRANDS = 1024,
    RETRY_MS = 50,
    PATIENCE_SECONDS = 10,
};

static void start_next(struct lane *lane);

void lane_open(struct lane *lane, uv_loop_t *loop, void *context, unsigned rest_per_work)
{
    *lane = (struct lane){.context = context, .rest_per_work = rest_per_work};
    STAILQ_INIT(&lane->waiting);
    STAILQ_INIT(&lane->postponed);
    uv_timer_init(loop, &lane->rest);
    uv_timer_init(loop, &lane->retry);
}

static void settle(struct lane *lane, struct errand *errand, enum errand_outcome outcome)
{
    if (outcome == ERRAND_ANSWERED)
        http_answer(errand->call, &errand->answer);
    else if (outcome == ERRAND_NOT_FOUND)
        http_refuse(errand->call, HTTP_NOT_FOUND, errand->error.text);
    else if (outcome == ERRAND_FAILED)
        http_refuse(errand->call, HTTP_UNAVAILABLE,
                    audience_failure((struct audience){0}, errand->error.text));
    else
        http_refuse(errand->call, HTTP_UNAVAILABLE, BUSY);
    lane->count--;
    buffer_free(&errand->answer);
    free(errand->subject);
    free(errand);
}

static void on_rested(uv_timer_t *timer)
{
    start_next(CONTAINER_OF(timer, struct lane, rest));
}

static void on_retry(uv_timer_t *timer)
{
    struct lane *lane = CONTAINER_OF(timer, struct lane, retry);
    STAILQ_CONCAT(&lane->waiting, &lane->postponed);
    start_next(lane);
}

/* Not again for the same cause, because every page asks every second. */
static void warn_of_failure(struct lane *lane, const struct error *failure)
{
    if (strcmp(failure->text, lane->last_failure.text) != 0)
        error_warn("the page got no answer: %s", failure->text);
    lane->last_failure = *failure;
}

static void work(uv_work_t *request)
{
    struct lane *lane = CONTAINER_OF(request, struct lane, work);
    uint64_t began_ns = thread_cpu_ns();
    lane->outcome = lane->current->kind->work(lane->context, lane->current);
    if (lane->outcome == ERRAND_FAILED)
        warn_of_failure(lane, &lane->current->error);
    lane->rest_owed_ns += (thread_cpu_ns() - began_ns) * lane->rest_per_work;
}

static void after_work(uv_work_t *request, int status)
{
    (void)status;
    struct lane *lane = CONTAINER_OF(request, struct lane, work);
    struct errand *errand = lane->current;
    lane->current = NULL;
    bool may_wait =
        !lane->is_stopped && uv_hrtime() - errand->asked_at_ns < PATIENCE_SECONDS * NS_PER_SECOND;
    if (lane->outcome == ERRAND_AGAIN && may_wait) {
        STAILQ_INSERT_TAIL(&lane->waiting, errand, link);
    } else if (lane->outcome == ERRAND_LATER && may_wait) {
        if (STAILQ_EMPTY(&lane->postponed))
            uv_timer_start(&lane->retry, on_retry, RETRY_MS, 0);
        STAILQ_INSERT_TAIL(&lane->postponed, errand, link);
    } else {
        settle(lane, errand, lane->outcome);
    }

    if (lane->rest_owed_ns >= NS_PER_MS && !lane->is_stopped)
        uv_timer_start(&lane->rest, on_rested, lane->rest_owed_ns / NS_PER_MS, 0);
    lane->rest_owed_ns %= NS_PER_MS;
    start_next(lane);
}

static void start_next(struct lane *lane)
{
    struct errand *errand = STAILQ_FIRST(&lane->waiting);
    if (!errand || lane->current || uv_is_active((uv_handle_t *)&lane->rest))
        return;
    STAILQ_REMOVE_HEAD(&lane->waiting, link);
    lane->current = errand;
    errand->answer.length = 0;
    if (errand->kind->prepare)
        errand->kind->prepare(lane->context, errand);
    uv_queue_work(lane->rest.loop, &lane->work, work, after_work);
}

void lane_add(struct lane *lane, const struct errand_kind *kind, struct http_call *call,
              const char *subject, struct paging paging)
{
    if (lane->count == MOST_ERRANDS) {
        http_refuse(call, HTTP_UNAVAILABLE, BUSY);
        return;
    }
    struct errand *errand = alloc_zeroed(1, sizeof *errand);
    errand->kind = kind;
    errand->call = call;
    errand->subject = alloc_text(subject);
    errand->paging = paging;
    errand->asked_at_ns = uv_hrtime();
    lane->count++;
    STAILQ_INSERT_TAIL(&lane->waiting, errand, link);
    start_next(lane);
}

void lane_stop(struct lane *lane)
{
    lane->is_stopped = true;
    uv_close((uv_handle_t *)&lane->rest, NULL);
    uv_close((uv_handle_t *)&lane->retry, NULL);
    STAILQ_CONCAT(&lane->waiting, &lane->postponed);
    for (struct errand *errand = STAILQ_FIRST(&lane->waiting), *next; errand; errand = next) {
        next = STAILQ_NEXT(errand, link);
        settle(lane, errand, ERRAND_LATER);
    }
    STAILQ_INIT(&lane->waiting);
}
