#include "common/io/stop_signals.h"

#include "common/base/alloc.h"

#include <stdbool.h>

static void on_signal(uv_signal_t *handle, int number)
{
    struct stop_signals *signals = handle->data;
    signals->last_signal = number;
    signals->on_stop(signals);
}

static bool is_under_nohup(void)
{
    struct sigaction current;
    return sigaction(SIGHUP, NULL, &current) == 0 && current.sa_handler == SIG_IGN;
}

void stop_signals_open(struct stop_signals *signals, uv_loop_t *loop,
                       void (*on_stop)(struct stop_signals *signals))
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    signals->on_stop = on_stop;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_t *handle = &signals->handles[i];
        uv_signal_init(loop, handle);
        handle->data = signals;
        uv_unref((uv_handle_t *)handle);
        if (numbers[i] != SIGHUP || !is_under_nohup())
            uv_signal_start(handle, on_signal, numbers[i]);
    }
}

void stop_signals_close(struct stop_signals *signals)
{
    for (size_t i = 0; i < COUNT_OF(signals->handles); i++)
        uv_close((uv_handle_t *)&signals->handles[i], NULL);
}
