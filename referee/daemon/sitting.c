#include "referee/daemon/sitting.h"

#include "common/host/descriptors.h"

static void on_signal(struct stop_signals *signals)
{
    struct sitting *sitting = CONTAINER_OF(signals, struct sitting, signals);
    sitting->on_stop(sitting->owner);
}

void sitting_open(struct sitting *sitting, void (*on_stop)(void *owner), void *owner)
{
    descriptors_raise_limit();
    *sitting = (struct sitting){.on_stop = on_stop, .owner = owner};
    hall_open(&sitting->hall, uv_default_loop());
    stop_signals_open(&sitting->signals, uv_default_loop(), on_signal);
}

void sitting_run(struct sitting *sitting)
{
    uv_run(sitting->hall.loop, UV_RUN_DEFAULT);
    stop_signals_close(&sitting->signals);
    hall_close(&sitting->hall);
    uv_run(sitting->hall.loop, UV_RUN_DEFAULT);
}
