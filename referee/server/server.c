#include "referee/server/server.h"

#include "common/base/text.h"
#include "common/io/descriptors.h"
#include "protocol/result_text.h"
#include "referee/runner/table.h"
#include "referee/server/client.h"
#include "referee/server/connection.h"
#include "referee/server/control.h"
#include "referee/server/server_log.h"

#include <stdlib.h>

enum {
    LISTEN_BACKLOG = 4096,
    SPARE_DESCRIPTORS = 32,
};

const struct cli_option encryption_options[] = {
    {.name = "tls-cert",
     .value_name = "PEM",
     .help =
         "encrypt with this certificate chain (default: with a roster, one that is made and kept)",
     .parse = cli_text,
     .offset = offsetof(struct server_config, tls_cert_path)},
    {.name = "tls-key",
     .value_name = "PEM",
     .help = "the key of --tls-cert",
     .parse = cli_text,
     .offset = offsetof(struct server_config, tls_key_path)},
    {.name = "no-tls",
     .help = "do not encrypt, and accept passwords in the clear from other machines",
     .parse = cli_switch,
     .offset = offsetof(struct server_config, no_tls)},
    {0},
};

const struct cli_option server_options[] = {
    {.name = "listen",
     .value_name = "HOST:PORT",
     .help = "where bots connect; port 0 picks a free one",
     .implied = ADDRESS_DEFAULT,
     .parse = address_parse,
     .offset = offsetof(struct server_config, address)},
    {.name = "lan",
     .help = "listen on every address of this machine, not only on the loopback",
     .parse = cli_switch,
     .offset = offsetof(struct server_config, lan)},
    {.name = "roster",
     .value_name = "CSV",
     .help = "only these may play: the columns `name` and `password`",
     .parse = cli_text,
     .offset = offsetof(struct server_config, roster_path)},
    {.name = "lag",
     .value_name = "MS",
     .help = "time in each turn that is free, for the network",
     .fallback = "50",
     .parse = cli_count,
     .offset = offsetof(struct server_config, lag_ms)},
    {.name = "grace",
     .value_name = "SECONDS",
     .help = "how long a seat may stay disconnected",
     .fallback = "30",
     .parse = cli_seconds,
     .offset = offsetof(struct server_config, grace_ms)},
    {.name = "hello-timeout",
     .value_name = "SECONDS",
     .help = "how long a new connection has to say `hello`",
     .fallback = "20",
     .parse = cli_seconds,
     .offset = offsetof(struct server_config, hello_ms)},
    {.name = "max-connections",
     .value_name = "N",
     .help = "connections in all",
     .fallback = "20000",
     .parse = cli_positive,
     .offset = offsetof(struct server_config, most_connections)},
    {.name = "max-per-address",
     .value_name = "N",
     .help = "connections from one address (default 1000, and any number from this machine)",
     .parse = cli_positive,
     .offset = offsetof(struct server_config, most_per_address)},
    {0},
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Out of descriptors, libuv would drop a client without a word. So refuse before that. */
static void share_out_descriptors(struct server *server)
{
    size_t limit = descriptors_raise_limit();
    size_t spare = SPARE_DESCRIPTORS + server->reserved_descriptors;
    size_t usable = limit > spare ? limit - spare : 0;
    server->most_hosted_bots = smaller(usable / 4 / DESCRIPTORS_PER_BOT, server->most_hosted_bots);
    server->most_connections = smaller(usable - server->most_hosted_bots * DESCRIPTORS_PER_BOT,
                                       (size_t)server->config->most_connections);
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status == 0)
        connection_accept(listener->data);
}

static struct address chosen_address(const struct server_config *config)
{
    struct address address = config->address;
    struct error ignored;
    if (!address.host[0])
        address_parse(ADDRESS_DEFAULT, &address, &ignored);
    if (config->lan && strcmp(address.host, "127.0.0.1") == 0)
        text_copy(address.host, sizeof address.host, "0.0.0.0");
    return address;
}

static bool listen_on(struct server *server, struct error *err)
{
    struct address address = chosen_address(server->config);
    struct sockaddr_storage resolved[ADDRESS_MAX_RESOLVED];
    if (address_resolve(&address, resolved, err) == 0)
        return false;
    int status = uv_tcp_bind(&server->listener, (struct sockaddr *)&resolved[0], 0);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&server->listener, LISTEN_BACKLOG, on_connection);
    if (status != 0)
        return error_set(err, status == UV_EADDRNOTAVAIL ? ERROR_INPUT : ERROR_SYSTEM,
                         "cannot listen on %s:%u: %s; choose another with --listen HOST:PORT",
                         address.host, address.port, uv_strerror(status));

    struct sockaddr_storage bound;
    int size = sizeof bound;
    uv_tcp_getsockname(&server->listener, (struct sockaddr *)&bound, &size);
    address_format(&bound, server->bound);
    server->port = (unsigned)strtoul(strrchr(server->bound, ':') + 1, NULL, 10);
    return true;
}

void server_announce(const struct server *server, FILE *stream)
{
    fprintf(stream, "listening on %s\n", server->bound);
    fflush(stream);
}

bool server_choose_certificate(const struct server_config *config, const char *bound,
                               struct certificate **certificate, struct error *err)
{
    *certificate = NULL;
    if (!config->tls_cert_path != !config->tls_key_path)
        return error_set(err, ERROR_INPUT, "give both --tls-cert and --tls-key");
    if (config->tls_cert_path && config->no_tls)
        return error_set(err, ERROR_INPUT, "give --tls-cert or --no-tls, not both");
    if (!config->tls_cert_path && (!server_needs_tls(config) || address_is_loopback(bound)))
        return true;
    *certificate = certificate_load(config->tls_cert_path, config->tls_key_path, err);
    return *certificate != NULL;
}

void server_list_addresses(const char *bound, const struct certificate *certificate,
                           struct string_list *addresses)
{
    const char *port = strrchr(bound, ':');
    uv_interface_address_t *interfaces;
    int count;
    if (certificate && certificate->trusted_name[0]) {
        string_list_adopt(addresses, alloc_printf("%s%s", certificate->trusted_name, port));
        return;
    }
    bool is_everywhere = text_starts_with(bound, "0.0.0.0:") || text_starts_with(bound, "[::]:");
    if (is_everywhere && uv_interface_addresses(&interfaces, &count) == 0) {
        for (int i = 0; i < count; i++) {
            char host[ADDRESS_TEXT_SIZE];
            const struct sockaddr_in *address = &interfaces[i].address.address4;
            if (!interfaces[i].is_internal && address->sin_family == AF_INET &&
                uv_ip4_name(address, host, sizeof host) == 0)
                string_list_adopt(addresses, alloc_printf("%s%s", host, port));
        }
        uv_free_interface_addresses(interfaces, count);
    }
    if (certificate && addresses->count == 0) /* the fingerprint has to be shown */
        string_list_add(addresses, bound);
}

char *server_client_flags(const struct server *server)
{
    const struct certificate *certificate = server->certificate;
    if (certificate && !certificate->trusted_name[0])
        return alloc_printf(" --fingerprint %s", certificate->fingerprint);
    return alloc_text(server->config->roster_path && server->config->no_tls ? " --no-tls" : "");
}

void server_give_out(const struct server *server, const char *flags, FILE *stream)
{
    AUTO(string_list) addresses = {0};
    AUTO_FREE char *tls_flags = server_client_flags(server);
    server_list_addresses(server->bound, server->certificate, &addresses);
    for (size_t i = 0; i < addresses.count; i++)
        fprintf(stream, "give out: player BOT --connect %s%s %s\n", addresses.items[i], tls_flags,
                flags);
    fflush(stream);
}

bool server_open(struct server *server, struct error *err)
{
    uv_tcp_init(server->loop->uv, &server->listener);
    server->listener.data = server;
    server->log = server_log_open();
    if (!server->log)
        return error_set(err, ERROR_SYSTEM, "cannot start a thread for the log");
    share_out_descriptors(server);
    if (!listen_on(server, err) ||
        !server_choose_certificate(server->config, server->bound, &server->certificate, err))
        return false;
    server->control = control_open(server);
    return true;
}

void server_log_beginning(struct server *server, const struct match_plan *match)
{
    struct buffer names = {0};
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        text_list_add(&names, match->seats[seat].name);
    server_log_line(server->log, "match %s began: %s with %s", match->id,
                    match->timeline->game->name, buffer_text(&names));
    buffer_free(&names);
}

void server_log_result(struct server *server, const struct match *match)
{
    struct result result;
    struct buffer summary = {0};
    match_result(match, &result);
    for (unsigned i = 0; i < result.players; i++) {
        const struct seat_result *seat = &result.seats[i];
        if (seat->detail)
            server_log_line(server->log, "match %s: %s forfeited (%s), %.300s", match->id,
                            seat->name, verdict_name(seat->verdict), seat->detail);
    }
    result_summarise(&result, match->timeline->game, &summary);
    server_log_line(server->log, "match %s ended: %s", match->id, buffer_text(&summary));
    AUTO(string_list) cause = string_list_split(result.detail ? result.detail : "", '\n');
    for (size_t i = 1; i < cause.count && *cause.items[i]; i++)
        server_log_line(server->log, "match %s: %s", match->id, cause.items[i]);
    buffer_free(&summary);
}

void server_drain(struct server *server)
{
    server->is_draining = true;
    if (!table_first(server->loop)) {
        server_stop(server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
        return;
    }
    /* The listener stays, because a seat that drops may still come back. */
    struct client *client;
    LIST_FOREACH (client, &server->clients, link) {
        if (client->connection && !client->seat.table)
            connection_dismiss(client->connection, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
    }
}

void server_stop(struct server *server, enum refusal refusal, const char *message)
{
    if (server->is_stopping)
        return;
    server->is_stopping = true;
    uv_close((uv_handle_t *)&server->listener, NULL);
    control_close(server->control);
    tables_void_all(server->loop, LOOP_STOPPED);
    connections_refuse_all(server, refusal, message);
    clients_forget_absent(server);
    if (server->events->on_stopped)
        server->events->on_stopped(server);
}

void server_close(struct server *server)
{
    if (server->log)
        server_log_close(server->log);
    certificate_free(server->certificate);
    server->certificate = NULL;
}
