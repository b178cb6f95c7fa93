#include "referee/runner/queue.h"

#include <criterion/criterion.h>

/* Each try lasts until the test ends it. */
struct fake_job {
    struct job job;
    bool is_unready;
    unsigned begun;
    unsigned stopped;
    unsigned voids;
    unsigned last_tries;
    unsigned counted;
    unsigned dropped;
};

static struct loop loop;
static struct queue queue;
static struct fake_job jobs[4];
static unsigned released; /* so many jobs the source may give */
static unsigned given;
static enum job_supply otherwise;

static struct fake_job *fake(struct job *job)
{
    return CONTAINER_OF(job, struct fake_job, job);
}

static bool begin(struct job *job)
{
    fake(job)->begun += !fake(job)->is_unready;
    return !fake(job)->is_unready;
}

static void stop(struct job *job)
{
    fake(job)->stopped++;
}

static void on_void(struct job *job, const char *detail, bool was_last_try)
{
    cr_assert_str_eq(detail, "why");
    fake(job)->voids++;
    fake(job)->last_tries += was_last_try;
}

static void end(struct job *job, bool counts)
{
    fake(job)->counted += counts;
    fake(job)->dropped += !counts;
}

static enum job_supply next(void *owner, struct job **job)
{
    (void)owner;
    if (given == released)
        return otherwise;
    *job = &jobs[given++].job;
    return JOB_GIVEN;
}

static void tick(void)
{
    queue_wake(&queue);
    uv_run(loop.uv, UV_RUN_NOWAIT);
}

static void open_queue(unsigned slots, unsigned job_count, enum job_supply then)
{
    static const struct job_type kind = {begin, stop, on_void, end};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        jobs[i].job.kind = &kind;
    released = job_count;
    otherwise = then;
    loop_open(&loop, NULL);
    queue = (struct queue){.loop = &loop, .slots = slots, .next = next};
    queue_open(&queue);
    tick();
}

static void finish(void)
{
    loop_finish(&loop);
    cr_assert(queue.is_closed);
}

TestSuite(queue, .timeout = 60);

Test(queue, a_source_may_wait_for_a_round_to_end)
{
    open_queue(2, 1, JOB_NOT_YET);
    job_finish(&jobs[0].job, false);
    tick();
    cr_assert(jobs[0].counted == 1 && jobs[1].begun == 0 && !queue.is_closed);

    released = 4;
    otherwise = JOB_NO_MORE;
    tick();
    cr_assert(jobs[1].begun == 1 && jobs[2].begun == 1 && jobs[3].begun == 0);
    job_finish(&jobs[2].job, false);
    cr_assert_eq(jobs[3].begun, 1);
    job_finish(&jobs[1].job, false);
    job_finish(&jobs[3].job, false);
    finish();
}

Test(queue, a_void_job_has_three_tries_and_waiting_costs_none)
{
    open_queue(1, 1, JOB_NO_MORE);
    for (unsigned tries = 1; tries <= 3; tries++) {
        cr_assert(jobs[0].begun == tries && jobs[0].last_tries == 0);
        job_void(&jobs[0].job, "why");
        jobs[0].is_unready = true;
        tick();
        jobs[0].is_unready = false;
        tick();
    }
    finish();
    cr_assert(jobs[0].begun == 3 && jobs[0].voids == 3 && jobs[0].last_tries == 1);
    cr_assert(jobs[0].dropped == 1 && jobs[0].counted == 0);
}

Test(queue, a_crash_frees_its_slot_and_counts_later)
{
    open_queue(1, 2, JOB_BREAK_OFF);
    job_finish(&jobs[0].job, true);
    cr_assert(jobs[0].counted == 0 && jobs[1].begun == 1);
    job_finish(&jobs[1].job, false);
    finish();
    cr_assert(jobs[0].counted == 1 && queue.is_broken_off);
}

Test(queue, a_signal_drops_a_recent_crash_and_all_that_is_unfinished)
{
    open_queue(1, 3, JOB_NO_MORE);
    job_finish(&jobs[0].job, true);
    queue_stop(&queue);
    cr_assert_eq(jobs[1].stopped, 1);
    job_void(&jobs[1].job, LOOP_STOPPED);
    finish();
    cr_assert(jobs[0].dropped == 1 && jobs[1].dropped == 1);
    cr_assert(jobs[1].voids == 0 && jobs[2].begun == 0);
}
