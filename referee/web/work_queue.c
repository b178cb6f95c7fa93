#include "referee/web/work_queue.h"

#include "referee/match/audience.h"
#include "referee/web/thread_cpu.h"

#include <stdlib.h>

#define BUSY "the referee is busy; ask again in a moment"

enum {
    MOST_JOBS = 1024,
    RETRY_MS = 50,
    PATIENCE_SECONDS = 10,
};

static void start_next(struct work_queue *queue);

void work_queue_open(struct work_queue *queue, uv_loop_t *loop, void *context,
                     unsigned rest_per_work)
{
    *queue = (struct work_queue){.context = context, .rest_per_work = rest_per_work};
    STAILQ_INIT(&queue->waiting);
    STAILQ_INIT(&queue->postponed);
    uv_timer_init(loop, &queue->rest);
    uv_timer_init(loop, &queue->retry);
}

static void settle(struct work_queue *queue, struct work_job *job, enum job_outcome outcome)
{
    if (outcome == JOB_ANSWERED && job->download)
        http_answer_download(job->call, &job->answer, job->download);
    else if (outcome == JOB_ANSWERED)
        http_answer(job->call, &job->answer);
    else if (outcome == JOB_NOT_FOUND)
        http_refuse(job->call, HTTP_NOT_FOUND, job->error.text);
    else if (outcome == JOB_FAILED)
        http_refuse(job->call, HTTP_UNAVAILABLE,
                    audience_failure((struct audience){0}, job->error.text));
    else
        http_refuse(job->call, HTTP_UNAVAILABLE, BUSY);
    queue->count--;
    buffer_free(&job->answer);
    free(job->download);
    free(job->subject);
    free(job);
}

static void on_rested(uv_timer_t *timer)
{
    start_next(CONTAINER_OF(timer, struct work_queue, rest));
}

static void on_retry(uv_timer_t *timer)
{
    struct work_queue *queue = CONTAINER_OF(timer, struct work_queue, retry);
    STAILQ_CONCAT(&queue->waiting, &queue->postponed);
    start_next(queue);
}

/* Not again for the same cause, because every page asks every second. */
static void warn_of_failure(struct work_queue *queue, const struct error *failure)
{
    if (strcmp(failure->text, queue->last_failure.text) != 0)
        error_warn("the page got no answer: %s", failure->text);
    queue->last_failure = *failure;
}

static void work(uv_work_t *request)
{
    struct work_queue *queue = CONTAINER_OF(request, struct work_queue, work);
    uint64_t began_ns = thread_cpu_ns();
    queue->outcome = queue->current->kind->work(queue->context, queue->current);
    if (queue->outcome == JOB_FAILED)
        warn_of_failure(queue, &queue->current->error);
    queue->rest_owed_ns += (thread_cpu_ns() - began_ns) * queue->rest_per_work;
}

static void share_answer(struct work_queue *queue, const struct buffer *answer)
{
    for (struct work_job *job;
         (job = STAILQ_FIRST(&queue->waiting)) && job->asked_at_ns <= queue->began_at_ns;) {
        STAILQ_REMOVE_HEAD(&queue->waiting, link);
        buffer_append(&job->answer, answer->bytes, answer->length);
        settle(queue, job, JOB_ANSWERED);
    }
}

static void after_work(uv_work_t *request, int status)
{
    (void)status;
    struct work_queue *queue = CONTAINER_OF(request, struct work_queue, work);
    struct work_job *job = queue->current;
    queue->current = NULL;
    if (queue->shares_answers && queue->outcome == JOB_ANSWERED)
        share_answer(queue, &job->answer);
    bool may_wait =
        !queue->is_stopped && uv_hrtime() - job->asked_at_ns < PATIENCE_SECONDS * NS_PER_SECOND;
    if (queue->outcome == JOB_AGAIN && may_wait) {
        STAILQ_INSERT_TAIL(&queue->waiting, job, link);
    } else if (queue->outcome == JOB_LATER && may_wait) {
        if (STAILQ_EMPTY(&queue->postponed))
            uv_timer_start(&queue->retry, on_retry, RETRY_MS, 0);
        STAILQ_INSERT_TAIL(&queue->postponed, job, link);
    } else {
        settle(queue, job, queue->outcome);
    }

    if (queue->rest_owed_ns >= NS_PER_MS && !queue->is_stopped)
        uv_timer_start(&queue->rest, on_rested, queue->rest_owed_ns / NS_PER_MS, 0);
    queue->rest_owed_ns %= NS_PER_MS;
    start_next(queue);
}

static void start_next(struct work_queue *queue)
{
    struct work_job *job = STAILQ_FIRST(&queue->waiting);
    if (!job || queue->current || uv_is_active((uv_handle_t *)&queue->rest))
        return;
    STAILQ_REMOVE_HEAD(&queue->waiting, link);
    queue->current = job;
    queue->began_at_ns = uv_hrtime();
    job->answer.length = 0;
    if (job->kind->prepare)
        job->kind->prepare(queue->context, job);
    uv_queue_work(queue->rest.loop, &queue->work, work, after_work);
}

void work_queue_add(struct work_queue *queue, const struct job_kind *kind, struct http_call *call,
                    const char *subject, struct paging paging)
{
    if (queue->count == MOST_JOBS) {
        http_refuse(call, HTTP_UNAVAILABLE, BUSY);
        return;
    }
    struct work_job *job = alloc_zeroed(1, sizeof *job);
    job->kind = kind;
    job->call = call;
    job->subject = alloc_text(subject);
    job->paging = paging;
    job->asked_at_ns = uv_hrtime();
    queue->count++;
    STAILQ_INSERT_TAIL(&queue->waiting, job, link);
    start_next(queue);
}

void work_queue_stop(struct work_queue *queue)
{
    queue->is_stopped = true;
    uv_close((uv_handle_t *)&queue->rest, NULL);
    uv_close((uv_handle_t *)&queue->retry, NULL);
    STAILQ_CONCAT(&queue->waiting, &queue->postponed);
    for (struct work_job *job = STAILQ_FIRST(&queue->waiting), *next; job; job = next) {
        next = STAILQ_NEXT(job, link);
        settle(queue, job, JOB_LATER);
    }
    STAILQ_INIT(&queue->waiting);
}
