#include "referee/server/client.h"

#include "common/base/index.h"
#include "common/base/text.h"
#include "common/base/writer.h"
#include "referee/runner/table.h"
#include "referee/server/server_log.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    /* Sessions are found by their first half, and proved by the rest in constant time. */
    SESSION_INDEX_LENGTH = (DICE_SEED_SIZE - 1) / 2,
    /* Beyond the grace period, for fetching an `end` that was missed. */
    SESSION_KEPT_MS = 60 * 1000,
};

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct client *)left)->folded_name,
                  ((const struct client *)right)->folded_name);
}

static int compare_sessions(const void *left, const void *right)
{
    return strncmp(((const struct client *)left)->session, ((const struct client *)right)->session,
                   SESSION_INDEX_LENGTH);
}

struct client *client_find(struct server *server, const char *name)
{
    struct client key = {.folded_name = text_fold_case(name)};
    struct client *found = index_find(&server->clients_by_name, &key, compare_names);
    free(key.folded_name);
    return found;
}

static struct client *find_by_session(struct server *server, const char *session)
{
    struct client key = {0};
    if (strlen(session) != sizeof key.session - 1)
        return NULL;
    memcpy(key.session, session, sizeof key.session);
    struct client *found = index_find(&server->clients_by_session, &key, compare_sessions);
    bool is_proved = found && sodium_memcmp(found->session, session, sizeof key.session) == 0;
    return is_proved ? found : NULL;
}

static void free_client(uv_handle_t *expiry)
{
    struct client *client = CONTAINER_OF(expiry, struct client, expiry);
    buffer_free(&client->last_end);
    free(client->folded_name);
    free(client->name);
    free(client);
}

static void forget(struct client *client)
{
    LIST_REMOVE(client, link);
    index_remove(&client->server->clients_by_name, client, compare_names);
    index_remove(&client->server->clients_by_session, client, compare_sessions);
    uv_close((uv_handle_t *)&client->expiry, free_client);
}

static void on_expired(uv_timer_t *expiry)
{
    forget(CONTAINER_OF(expiry, struct client, expiry));
}

static void expire_later(struct client *client)
{
    const struct server *server = client->server;
    uint64_t wait_ms =
        server->is_stopping ? 0 : (uint64_t)server->config->grace_ms + SESSION_KEPT_MS;
    uv_timer_start(&client->expiry, on_expired, wait_ms, 0);
}

void clients_forget_absent(struct server *server)
{
    struct client *client;
    LIST_FOREACH (client, &server->clients, link) {
        if (!client->connection && !client->seat.table)
            expire_later(client);
    }
}

static struct client *client_in(struct seat *seat)
{
    return CONTAINER_OF(seat, struct client, seat);
}

static void send_line(struct seat *seat, enum match_message_type type, struct span line)
{
    struct client *client = client_in(seat);
    if (client->connection) {
        client->connection->messages_allowed++;
        connection_send(client->connection, line);
    }
    if (type == MESSAGE_END)
        buffer_append(&client->last_end, line.bytes, line.length);
}

static void describe(struct seat *seat, struct buffer *out)
{
    (void)seat;
    writer_string_field(out, "language", "remote");
}

static bool release(struct seat *seat)
{
    struct client *client = client_in(seat);
    seat->table = NULL;
    client->has_played = true;
    if (!client->connection)
        expire_later(client);
    return true;
}

static struct client *make_client(struct server *server, const char *name)
{
    static const struct seat_kind remote_kind = {
        .send = send_line,
        .describe = describe,
        .release = release,
    };
    struct client *client = alloc_zeroed(1, sizeof *client);
    client->server = server;
    client->name = alloc_text(name);
    client->folded_name = text_fold_case(name);
    client->seat.kind = &remote_kind;
    dice_random_seed(client->session);
    uv_timer_init(server->loop->uv, &client->expiry);
    LIST_INSERT_HEAD(&server->clients, client, link);
    index_add(&server->clients_by_name, client, compare_names);
    index_add(&server->clients_by_session, client, compare_sessions);
    return client;
}

static void welcome(struct client *client, struct connection *connection)
{
    client->connection = connection;
    connection->client = client;
    uv_timer_stop(&client->expiry);
    server_message_write_welcome(client->name, client->session, client->server->only_game,
                                 connection_begin_message(connection));
    connection_end_message(connection);
}

static void replace_connection(struct client *client, const char *message)
{
    struct connection *older = client->connection;
    if (!older)
        return;
    older->client = NULL;
    client->connection = NULL;
    connection_dismiss(older, REFUSAL_REPLACED, message);
}

static void resume(struct connection *connection, const char *session)
{
    struct client *client = find_by_session(connection->server, session);
    if (!client) {
        connection_refuse(connection, REFUSAL_UNKNOWN_SESSION,
                          "that session is unknown or has expired; say `hello` without one");
        return;
    }
    replace_connection(client, "a newer connection took up this session");
    server_log_line(client->server->log, "%s is back, from %s", client->name, connection->address);
    welcome(client, connection);
    if (client->seat.table)
        table_seat_resumed(&client->seat);
    else if (client->is_waiting && client->server->events->resume)
        client->server->events->resume(client);
    else if (client->is_waiting)
        client_stop_waiting(client);
    else
        connection_send(connection, (struct span){client->last_end.bytes, client->last_end.length});
}

/* A name is free as soon as its holder has hung up, unless that one may come back to a seat. */
static bool make_way(struct client *holder)
{
    if (holder->connection && line_stream_has_hung_up(&holder->connection->lines)) {
        holder->connection->client = NULL;
        line_stream_close(&holder->connection->lines);
        client_lose_connection(holder);
    }
    if (holder->yields && !holder->is_waiting && !holder->seat.table)
        replace_connection(holder, "your name has signed in somewhere else");
    if (holder->connection || holder->seat.table)
        return false;
    forget(holder);
    return true;
}

/* The name as the roster spells it, or NULL. An unknown name is answered like a wrong password. */
static const char *prove_name(struct connection *connection, const char *name, const char *password)
{
    const struct server *server = connection->server;
    const struct roster_member *member = roster_find(server->roster, name);
    uint64_t now_ms = uv_now(server->loop->uv);
    bool may_guess = !member || peer_may_guess(connection->peer, member, now_ms);
    if (roster_is_password(member, password) && member && may_guess)
        return member->name;
    if (member && may_guess)
        peer_penalise(connection->peer, member, now_ms);
    connection_penalise(connection);
    return NULL;
}

static bool may_ask_for(struct server *server, const char *name, struct error *err)
{
    return roster_check_name(name, err) &&
           (!server->events->check_name || server->events->check_name(server, name, err));
}

static void admit(struct connection *connection, const struct client_message *hello)
{
    const char *name = hello->hello.name;
    struct error err;
    if (connection->server->is_draining) {
        connection_dismiss(connection, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
        return;
    }
    if (!may_ask_for(connection->server, name ? name : "", &err)) {
        connection_refuse(connection, REFUSAL_BAD_NAME, err.text);
        return;
    }
    if (connection->server->roster->count > 0)
        name = prove_name(connection, name, hello->hello.password);
    if (!name)
        return;
    struct client *holder = client_find(connection->server, name);
    if (holder && !make_way(holder)) {
        connection_refuse(connection, REFUSAL_NAME_IN_USE, "that name is in use; choose another");
        return;
    }
    server_log_line(connection->server->log, "%s connected from %s", name, connection->address);
    struct client *client = make_client(connection->server, name);
    client->yields = hello->hello.yields;
    welcome(client, connection);
}

void client_greet(struct connection *connection, const struct client_message *hello)
{
    if (hello->hello.protocol != PROTOCOL_VERSION)
        connection_dismiss(connection, REFUSAL_BAD_PROTOCOL,
                           "this referee speaks version 1; put \"protocol\":1 in `hello`");
    else if (hello->hello.session)
        resume(connection, hello->hello.session);
    else
        admit(connection, hello);
}

void client_join(struct client *client, const struct client_message *join)
{
    if (client->is_waiting || client->seat.table)
        connection_refuse(client->connection, REFUSAL_ALREADY_JOINED,
                          "you have joined already; join again after `end`");
    else if (client->server->is_draining)
        connection_dismiss(client->connection, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
    else
        client->server->events->join(client, join);
}

void client_leave(struct client *client)
{
    client_stop_waiting(client);
    if (client->seat.table)
        table_release_if_forfeited(&client->seat);
}

void client_wait(struct client *client)
{
    buffer_free(&client->last_end);
    client->is_waiting = true;
}

void client_stop_waiting(struct client *client)
{
    if (client->is_waiting && client->server->events->leave)
        client->server->events->leave(client);
    client->is_waiting = false;
}

void client_drop(struct client *client)
{
    struct connection *connection = client->connection;
    index_remove(&client->server->clients_by_session, client, compare_sessions);
    dice_random_seed(client->session);
    index_add(&client->server->clients_by_session, client, compare_sessions);
    if (client->seat.table)
        table_fault(&client->seat, VERDICT_DISCONNECT, "the host dropped it");
    if (connection)
        connection_dismiss(connection, REFUSAL_DROPPED, "the host dropped you");
}

void client_lose_connection(struct client *client)
{
    server_log_line(client->server->log, "%s disconnected", client->name);
    client->connection = NULL;
    client_stop_waiting(client);
    if (client->seat.table)
        table_seat_away(&client->seat);
    else
        expire_later(client);
}
