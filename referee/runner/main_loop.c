#include "referee/runner/main_loop.h"

#include "common/io/descriptors.h"

static void on_signal(struct stop_signals *signals)
{
    struct main_loop *main_loop = CONTAINER_OF(signals, struct main_loop, signals);
    main_loop->on_stop(main_loop->owner);
}

void main_loop_open(struct main_loop *main_loop, void (*on_stop)(void *owner), void *owner)
{
    descriptors_raise_limit();
    *main_loop = (struct main_loop){.on_stop = on_stop, .owner = owner};
    loop_open(&main_loop->loop, uv_default_loop());
    stop_signals_open(&main_loop->signals, uv_default_loop(), on_signal);
}

void main_loop_run(struct main_loop *main_loop)
{
    uv_run(main_loop->loop.uv, UV_RUN_DEFAULT);
    stop_signals_close(&main_loop->signals);
    loop_close(&main_loop->loop);
    uv_run(main_loop->loop.uv, UV_RUN_DEFAULT);
}
