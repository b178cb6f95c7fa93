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
 * alarms ring after the poll.
 */
#include "referee/daemon/hall.h"

#include "common/base/budget.h"
#include "common/host/procfs.h"

#include <unistd.h>

enum {
    HEARTBEAT_MS = 10,
    LONGEST_GAP_MS = 15,
    SHORT_GAP_NS = 100 * 1000, /* not worth a call to the kernel */
};

/* How much of the time since the last reading of the clock went on waiting for a core. */
static int64_t waited_within(struct hall *hall, int64_t gap_ns)
{
    if (gap_ns < SHORT_GAP_NS || hall->schedstat_file < 0)
        return 0;
    int64_t before_ns = hall->waited_ns;
    hall->waited_ns = procfs_read_waited_ns(hall->schedstat_file);
    return hall->waited_ns - before_ns < gap_ns ? hall->waited_ns - before_ns : gap_ns;
}

int64_t hall_now_ns(struct hall *hall)
{
    uint64_t real_ns = uv_hrtime();
    int64_t gap_ns = (int64_t)(real_ns - hall->real_ns);
    hall->real_ns = real_ns;
    if (gap_ns > LONGEST_GAP_MS * NS_PER_MS)
        gap_ns = LONGEST_GAP_MS * NS_PER_MS;
    hall->fair_ns += gap_ns;
    int64_t waited_ns = waited_within(hall, gap_ns);
    if (hall->woke_at_ns < 0)
        hall->woke_at_ns = hall->fair_ns - waited_ns;
    return hall->fair_ns;
}

int64_t hall_lateness_ns(const struct hall *hall, int64_t now_ns)
{
    return hall->last_busy_ns + now_ns - hall->woke_at_ns;
}

static void on_heartbeat(uv_timer_t *timer)
{
    CONTAINER_OF(timer, struct hall, heartbeat)->beat_is_due = true;
}

static void before_poll(uv_prepare_t *prepare)
{
    struct hall *hall = CONTAINER_OF(prepare, struct hall, before_poll);
    int64_t now_ns = hall_now_ns(hall);
    hall->last_busy_ns = now_ns - hall->woke_at_ns;
    hall->woke_at_ns = -1;
}

static void after_poll(uv_check_t *check)
{
    struct hall *hall = CONTAINER_OF(check, struct hall, after_poll);
    /* Read in every pass, so that the work of the timers, which come next, counts as ours. */
    int64_t now_ns = hall_now_ns(hall);
    if (!hall->beat_is_due)
        return;
    hall->beat_is_due = false;
    for (struct hall_alarm *alarm = LIST_FIRST(&hall->alarms), *next; alarm; alarm = next) {
        next = LIST_NEXT(alarm, link);
        if (now_ns > alarm->at_ns)
            alarm->ring(alarm);
    }
}

void hall_open(struct hall *hall, uv_loop_t *loop)
{
    *hall = (struct hall){.loop = loop, .real_ns = uv_hrtime()};
    hall->schedstat_file = procfs_open(gettid(), "schedstat");
    uv_timer_init(loop, &hall->heartbeat);
    uv_prepare_init(loop, &hall->before_poll);
    uv_check_init(loop, &hall->after_poll);
    uv_prepare_start(&hall->before_poll, before_poll);
    uv_check_start(&hall->after_poll, after_poll);
    uv_unref((uv_handle_t *)&hall->before_poll);
    uv_unref((uv_handle_t *)&hall->after_poll);
}

void hall_close(struct hall *hall)
{
    uv_close((uv_handle_t *)&hall->heartbeat, NULL);
    uv_close((uv_handle_t *)&hall->before_poll, NULL);
    uv_close((uv_handle_t *)&hall->after_poll, NULL);
    buffer_free(&hall->outgoing);
    if (hall->schedstat_file >= 0)
        close(hall->schedstat_file);
    hall->schedstat_file = -1;
}

void hall_add_alarm(struct hall *hall, struct hall_alarm *alarm)
{
    if (LIST_EMPTY(&hall->alarms))
        uv_timer_start(&hall->heartbeat, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    LIST_INSERT_HEAD(&hall->alarms, alarm, link);
}

void hall_remove_alarm(struct hall *hall, struct hall_alarm *alarm)
{
    LIST_REMOVE(alarm, link);
    if (LIST_EMPTY(&hall->alarms))
        uv_timer_stop(&hall->heartbeat);
}
