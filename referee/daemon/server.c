#include "referee/daemon/server.h"

#include "common/host/descriptors.h"
#include "referee/daemon/client.h"
#include "referee/daemon/connection.h"
#include "referee/daemon/served_match.h"
#include "referee/daemon/server_log.h"

#include <stdio.h>

enum {
    LISTEN_BACKLOG = 4096,
    MOST_HOUSE_BOTS = 256,
    SPARE_DESCRIPTORS = 32,
};

/* Out of descriptors, libuv would drop a client without a word. So refuse before that. */
static void share_out_descriptors(struct server *server)
{
    size_t limit = descriptors_raise_limit();
    size_t usable = limit > SPARE_DESCRIPTORS ? limit - SPARE_DESCRIPTORS : 0;
    size_t affordable = usable / 4 / DESCRIPTORS_PER_BOT;
    server->most_house_bots = affordable < MOST_HOUSE_BOTS ? affordable : MOST_HOUSE_BOTS;
    server->most_connections = usable - server->most_house_bots * DESCRIPTORS_PER_BOT;
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status == 0)
        connection_accept(listener->data);
}

static bool listen_on(struct server *server, struct error *err)
{
    const struct address *address = &server->config.address;
    struct sockaddr_storage resolved[ADDRESS_MAX_RESOLVED];
    if (address_resolve(address, resolved, err) == 0)
        return false;
    int status = uv_tcp_bind(&server->listener, (struct sockaddr *)&resolved[0], 0);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&server->listener, LISTEN_BACKLOG, on_connection);
    if (status != 0)
        return error_set(err, status == UV_EADDRNOTAVAIL ? ERROR_INPUT : ERROR_SYSTEM,
                         "cannot listen on %s:%u: %s; choose another with --listen HOST:PORT",
                         address->host, address->port, uv_strerror(status));

    struct sockaddr_storage bound;
    int size = sizeof bound;
    char text[ADDRESS_TEXT_SIZE];
    uv_tcp_getsockname(&server->listener, (struct sockaddr *)&bound, &size);
    address_format(&bound, text);
    printf("listening on %s\n", text);
    fflush(stdout);
    return true;
}

static void stop(struct server *server)
{
    if (server->is_stopping)
        return;
    server->is_stopping = true;
    uv_close((uv_handle_t *)&server->listener, NULL);
    served_matches_void_all(server, "the referee was stopped");
    connections_refuse_all(server, REFUSAL_SHUTTING_DOWN, "the referee is shutting down");
    clients_forget_absent(server);
}

static void on_stop_signal(struct stop_signals *signals)
{
    struct server *server = CONTAINER_OF(signals, struct server, signals);
    server_log_line(server->log, "stopping");
    stop(server);
}

bool server_run(const struct server_config *config, struct host *host, struct error *err)
{
    struct server server = {.config = *config, .host = host, .log = server_log_open()};
    if (!server.log)
        return error_set(err, ERROR_SYSTEM, "cannot start a thread for the log");
    share_out_descriptors(&server);

    uv_loop_t *loop = uv_default_loop();
    hall_open(&server.hall, loop);
    stop_signals_open(&server.signals, loop, on_stop_signal);
    uv_tcp_init(loop, &server.listener);
    server.listener.data = &server;
    bool listening = listen_on(&server, err);
    if (!listening)
        stop(&server);
    uv_run(loop, UV_RUN_DEFAULT);

    stop_signals_close(&server.signals);
    hall_close(&server.hall);
    uv_run(loop, UV_RUN_DEFAULT);
    server_log_close(server.log);
    return listening;
}
