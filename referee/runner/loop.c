/*
 * Two things must never be billed to a bot.
 *
 * One is a referee that is not running. The heartbeat reads the clock every 10 ms, so a much longer
 * gap between two readings means that we were stopped, and most of that gap is left out.
 *
 * The other is a referee that is busy with other matches. An answer that this poll delivered may
 * have arrived at any time since the last poll returned, so all the work since then is excused. So
 * is the time for which we waited for a core after the poll woke us.
 *
 * libuv runs timers before it reads input. A timer therefore only notes that a beat is due, and the
 * deadlines expire after the poll.
 */
#include "referee/runner/loop.h"

#include "common/base/budget.h"
#include "common/io/descriptors.h"
#include "common/sandbox/procfs.h"

#include <unistd.h>

enum {
    HEARTBEAT_MS = 10,
    LONGEST_GAP_MS = 15,
    SHORT_GAP_NS = 100 * 1000, /* not worth a call to the kernel */
};

/* How much of the time since the last reading of the clock went on waiting for a core. */
static int64_t waited_within(struct loop *loop, int64_t gap_ns)
{
    if (gap_ns < SHORT_GAP_NS || loop->schedstat_file < 0)
        return 0;
    int64_t before_ns = loop->waited_ns;
    loop->waited_ns = procfs_read_waited_ns(loop->schedstat_file);
    return loop->waited_ns - before_ns < gap_ns ? loop->waited_ns - before_ns : gap_ns;
}

int64_t loop_now_ns(struct loop *loop)
{
    uint64_t real_ns = uv_hrtime();
    int64_t gap_ns = (int64_t)(real_ns - loop->real_ns);
    loop->real_ns = real_ns;
    if (gap_ns > LONGEST_GAP_MS * NS_PER_MS)
        gap_ns = LONGEST_GAP_MS * NS_PER_MS;
    loop->fair_ns += gap_ns;
    int64_t waited_ns = waited_within(loop, gap_ns);
    if (loop->woke_at_ns < 0)
        loop->woke_at_ns = loop->fair_ns - waited_ns;
    return loop->fair_ns;
}

int64_t loop_lateness_ns(const struct loop *loop, int64_t now_ns)
{
    return loop->last_busy_ns + now_ns - loop->woke_at_ns;
}

static void on_heartbeat(uv_timer_t *timer)
{
    CONTAINER_OF(timer, struct loop, heartbeat)->beat_is_due = true;
}

static void before_poll(uv_prepare_t *prepare)
{
    struct loop *loop = CONTAINER_OF(prepare, struct loop, before_poll);
    int64_t now_ns = loop_now_ns(loop);
    loop->last_busy_ns = now_ns - loop->woke_at_ns;
    loop->woke_at_ns = -1;
}

static void after_poll(uv_check_t *check)
{
    struct loop *loop = CONTAINER_OF(check, struct loop, after_poll);
    /* Read in every pass, so that the work of the timers, which come next, counts as ours. */
    int64_t now_ns = loop_now_ns(loop);
    if (!loop->beat_is_due)
        return;
    loop->beat_is_due = false;
    for (struct loop_deadline *deadline = LIST_FIRST(&loop->deadlines), *next; deadline;
         deadline = next) {
        next = LIST_NEXT(deadline, link);
        if (now_ns > deadline->at_ns)
            deadline->expired(deadline);
    }
}

static void on_signal(struct stop_signals *signals)
{
    struct loop *loop = CONTAINER_OF(signals, struct loop, signals);
    loop->on_stop(loop);
}

void loop_open(struct loop *loop, void (*on_stop)(struct loop *loop))
{
    descriptors_raise_limit();
    uv_loop_t *uv = uv_default_loop();
    *loop = (struct loop){.uv = uv, .on_stop = on_stop, .real_ns = uv_hrtime()};
    stop_signals_open(&loop->signals, uv, on_signal);
    loop->schedstat_file = procfs_open(gettid(), "schedstat");
    uv_timer_init(uv, &loop->heartbeat);
    uv_prepare_init(uv, &loop->before_poll);
    uv_check_init(uv, &loop->after_poll);
    uv_prepare_start(&loop->before_poll, before_poll);
    uv_check_start(&loop->after_poll, after_poll);
    uv_unref((uv_handle_t *)&loop->before_poll);
    uv_unref((uv_handle_t *)&loop->after_poll);
}

void loop_finish(struct loop *loop)
{
    uv_run(loop->uv, UV_RUN_DEFAULT);
    stop_signals_close(&loop->signals);
    uv_close((uv_handle_t *)&loop->heartbeat, NULL);
    uv_close((uv_handle_t *)&loop->before_poll, NULL);
    uv_close((uv_handle_t *)&loop->after_poll, NULL);
    buffer_free(&loop->outgoing);
    if (loop->schedstat_file >= 0)
        close(loop->schedstat_file);
    loop->schedstat_file = -1;
    uv_run(loop->uv, UV_RUN_DEFAULT);
}

void loop_add_deadline(struct loop *loop, struct loop_deadline *deadline)
{
    if (LIST_EMPTY(&loop->deadlines))
        uv_timer_start(&loop->heartbeat, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    LIST_INSERT_HEAD(&loop->deadlines, deadline, link);
}

void loop_remove_deadline(struct loop *loop, struct loop_deadline *deadline)
{
    LIST_REMOVE(deadline, link);
    if (LIST_EMPTY(&loop->deadlines))
        uv_timer_stop(&loop->heartbeat);
}
