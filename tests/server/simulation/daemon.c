#include "tests/server/simulation/daemon.h"

#include "referee/server/connection.h"
#include "referee/server/server_log.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

struct simulation simulation;

static struct loop loop;
static struct lobby_store file;
static uint64_t clock_ns;
static uint64_t sleep_ns;

/* Replaces libuv's for the loop. Time passes only in the poll, so none is excused as our work. */
uint64_t uv_hrtime(void)
{
    if (loop.woke_at_ns < 0) {
        clock_ns += sleep_ns;
        sleep_ns = 0;
    }
    return clock_ns;
}

/* These three replace the daemon's log, which would go to standard error. */
struct server_log *server_log_open(void)
{
    return (struct server_log *)&simulation.log;
}

void server_log_line(struct server_log *log, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_printf((struct buffer *)log, "%u: %s\n", (unsigned)simulation.tick, text);
}

void server_log_close(struct server_log *log)
{
    (void)log;
}

static void on_signal(struct loop *stopped)
{
    (void)stopped;
    abort();
}

void simulation_open(uint64_t seed)
{
    static struct host host;
    static const struct roster anybody;
    static const struct lobby_config lobby = {.budgets.wall_ms = {1, {WALL_MS}},
                                              .seed = "simulation"};
    static const struct server_config config = {
        .address = {.host = "127.0.0.1", .port = 0},
        .lag_ms = LAG_MS,
        .grace_ms = GRACE_MS,
        .hello_ms = INT32_MAX, /* it runs on the real clock */
        .most_connections = INT32_MAX,
    };
    signal(SIGPIPE, SIG_IGN);
    simulation = (struct simulation){
        .seed = seed,
        .lobby = {.server = {.config = &config, .loop = &loop, .roster = &anybody},
                  .config = &lobby,
                  .host = &host,
                  .store = &file},
    };
    loop_open(&loop, on_signal);
    /* Waiting for a core is real time too. */
    close(loop.schedstat_file);
    loop.schedstat_file = -1;

    struct error err;
    simulation.store = store_open(NULL, STORE_WRITE, &err);
    CHECK(simulation.store);
    file.writer = store_writer_open(simulation.store, &err);
    CHECK(file.writer && lobby_open(&simulation.lobby, &err));
}

int simulation_connect(void)
{
    int ends[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    connection_adopt(&simulation.lobby.server, ends[0], "127.0.0.1:1");
    return ends[1];
}

void simulation_tick(int64_t stall_ms)
{
    simulation.tick++;
    sleep_ns = (uint64_t)((TICK_MS + stall_ms) * NS_PER_MS);
    loop.beat_is_due = true;
    uv_run(loop.uv, UV_RUN_NOWAIT);
}

void simulation_stop(void)
{
    struct error err;
    server_stop(&simulation.lobby.server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
    loop_finish(&loop);
    server_close(&simulation.lobby.server);
    CHECK(uv_loop_close(loop.uv) == 0);
    CHECK(LIST_EMPTY(&simulation.lobby.server.clients) &&
          simulation.lobby.server.connection_count == 0);
    CHECK(store_writer_close(file.writer, &err));
}

void simulation_close(void)
{
    store_close(simulation.store);
    buffer_free(&simulation.log);
}
