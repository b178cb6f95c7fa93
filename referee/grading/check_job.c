#include "referee/grading/check_job.h"

#include "common/base/writer.h"
#include "referee/grading/grade.h"

static struct check_job *check_in(struct job *job)
{
    return CONTAINER_OF(job, struct check_job, job);
}

static void on_check_result(void *owner, const struct check_result *result)
{
    struct check_job *job = owner;
    job->has_failure |= !result->passed;
    grade_checks_write(result, &job->results);
}

static void on_done(void *owner, const char *void_detail)
{
    struct check_job *job = owner;
    writer_end_array(&job->results);
    if (void_detail)
        job_void(&job->job, void_detail);
    else
        job_finish(&job->job, job->has_failure);
}

static bool begin(struct job *base)
{
    struct check_job *job = check_in(base);
    struct check_request request = job->request;
    request.loop = base->queue->loop;
    request.on_check_result = on_check_result;
    request.on_done = on_done;
    request.owner = job;
    job->has_failure = false;
    job->results.length = 0;
    writer_begin_array(&job->results);
    struct error unused;
    job->check = check_begin(&request, &unused);
    return true;
}

static void stop(struct job *job)
{
    check_stop(check_in(job)->check, LOOP_STOPPED);
}

static void on_void(struct job *job, const char *detail, bool was_last_try)
{
    if (was_last_try)
        check_in(job)->on_given_up(check_in(job), detail);
}

static void end(struct job *job, bool counts)
{
    check_in(job)->on_end(check_in(job), counts);
}

struct job *check_job_ready(struct check_job *job)
{
    static const struct job_type type = {begin, stop, on_void, end};
    job->job.kind = &type;
    return &job->job;
}
