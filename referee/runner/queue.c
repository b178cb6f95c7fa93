#include "referee/runner/queue.h"

#include "common/base/budget.h"
#include "common/base/text.h"
#include "common/io/cores.h"
#include "common/io/descriptors.h"

#include <stdlib.h>

enum {
    TICK_MS = 100,
    TRIES = 3,
    CRASH_HELD_MS = 500,
    SPARE_DESCRIPTORS = 32,
    INTERPRETER_MB = 100,
};

static void free_slot(struct job *job)
{
    TAILQ_REMOVE(&job->queue->active, job, link);
    job->queue->active_count--;
}

static void end_due_crashes(struct queue *queue)
{
    uint64_t now_ns = queue->is_stopped ? UINT64_MAX : uv_hrtime();
    for (struct job *job; (job = TAILQ_FIRST(&queue->crashed)) && job->counts_at_ns <= now_ns;) {
        TAILQ_REMOVE(&queue->crashed, job, link);
        job->kind->end(job, !queue->is_stopped);
    }
}

static void break_off(struct queue *queue)
{
    queue->is_exhausted = true;
    queue->is_broken_off = true;
    for (struct job *job = TAILQ_FIRST(&queue->active), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (job->is_running) {
            job->kind->stop(job);
        } else {
            free_slot(job);
            job->kind->end(job, false);
        }
    }
}

static struct job *take_job(struct queue *queue)
{
    struct job *job = NULL;
    enum job_supply supply = queue->is_exhausted ? JOB_NO_MORE : queue->next(queue->owner, &job);
    queue->is_exhausted = supply == JOB_NO_MORE;
    if (supply == JOB_BREAK_OFF)
        break_off(queue);
    return supply == JOB_GIVEN ? job : NULL;
}

static void begin_try(struct job *job)
{
    job->is_running = job->kind->begin(job);
    job->tries += job->is_running;
}

static void on_closed(uv_handle_t *ticker)
{
    CONTAINER_OF(ticker, struct queue, ticker)->is_closed = true;
}

static void fill_slots(struct queue *queue)
{
    struct job *job;
    while (!queue->is_broken_off && queue->active_count < queue->slots && (job = take_job(queue))) {
        job->queue = queue;
        TAILQ_INSERT_TAIL(&queue->active, job, link);
        queue->active_count++;
        begin_try(job);
    }
    if (queue->is_exhausted && queue->active_count == 0 && TAILQ_EMPTY(&queue->crashed))
        uv_close((uv_handle_t *)&queue->ticker, on_closed);
}

static void on_tick(uv_timer_t *ticker)
{
    struct queue *queue = CONTAINER_OF(ticker, struct queue, ticker);
    end_due_crashes(queue);
    if (queue->on_tick)
        queue->on_tick(queue);
    struct job *job;
    TAILQ_FOREACH (job, &queue->active, link) {
        if (!job->is_running)
            begin_try(job);
    }
    fill_slots(queue);
}

void queue_open(struct queue *queue)
{
    TAILQ_INIT(&queue->active);
    TAILQ_INIT(&queue->crashed);
    uv_timer_init(queue->loop->uv, &queue->ticker);
    queue_wake(queue);
}

void queue_wake(struct queue *queue)
{
    if (!uv_is_closing((uv_handle_t *)&queue->ticker))
        uv_timer_start(&queue->ticker, on_tick, 0, TICK_MS);
}

void queue_stop(struct queue *queue)
{
    if (uv_is_closing((uv_handle_t *)&queue->ticker))
        return;
    queue->is_stopped = true;
    break_off(queue);
}

void job_finish(struct job *job, bool has_crash)
{
    struct queue *queue = job->queue;
    free_slot(job);
    if (has_crash) {
        job->counts_at_ns = uv_hrtime() + (uint64_t)CRASH_HELD_MS * NS_PER_MS;
        TAILQ_INSERT_TAIL(&queue->crashed, job, link);
    } else {
        job->kind->end(job, true);
    }
    fill_slots(queue);
}

void job_void(struct job *job, const char *detail)
{
    struct queue *queue = job->queue;
    if (!queue->is_broken_off)
        job->kind->on_void(job, detail, job->tries == TRIES);
    job->is_running = false;
    if (queue->is_broken_off || job->tries == TRIES) {
        free_slot(job);
        job->kind->end(job, false);
    }
    fill_slots(queue);
}

/* What can be had without swapping, page cache included; and a container's own limit. */
static uint64_t available_memory_kb(void)
{
    unsigned long long available = UINT64_MAX;
    char line[128];
    FILE *file = fopen("/proc/meminfo", "re");
    while (file && fgets(line, sizeof line, file)) {
        if (text_starts_with(line, "MemAvailable:"))
            available = strtoull(strchr(line, ':') + 1, NULL, 10);
    }
    if (file)
        fclose(file);
    uint64_t allowed = uv_get_constrained_memory() / 1024;
    return allowed > 0 && allowed < available ? allowed : available;
}

static unsigned lower_to(unsigned jobs, uint64_t affordable, const char *resource)
{
    unsigned lowered = affordable > 0 ? (unsigned)affordable : 1;
    if (affordable >= jobs || lowered == jobs)
        return jobs;
    error_warn("playing %u at once, not %u, to stay within %s", lowered, jobs, resource);
    return lowered;
}

unsigned queue_fit_slots(unsigned wanted, unsigned players, int64_t memory_kb)
{
    unsigned jobs = wanted ? wanted : cores_available();
    size_t descriptors = descriptors_raise_limit();
    size_t usable = descriptors > SPARE_DESCRIPTORS ? descriptors - SPARE_DESCRIPTORS : 0;
    jobs = lower_to(jobs, usable / DESCRIPTORS_PER_BOT / players, "the limit on open files");
    uint64_t bot_kb =
        (uint64_t)(memory_kb > 0 ? memory_kb : 0) + (uint64_t)INTERPRETER_MB * KB_PER_MB;
    return lower_to(jobs, available_memory_kb() / bot_kb / players, "the free memory");
}
