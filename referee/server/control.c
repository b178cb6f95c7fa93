/* A caller sends one line, and gets "ok" or "no" on a line of its own, and then text for a person.
 */
#include "referee/server/control.h"
#include "referee/match/audience.h"

#include "common/base/text.h"
#include "referee/runner/table.h"
#include "referee/server/client.h"
#include "referee/server/server_log.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    COMMAND_MAX_BYTES = 1024,
    BACKLOG = 8,
};

struct caller {
    LIST_ENTRY(caller) link;
    struct line_stream lines;
    struct server *server;
};

struct control {
    uv_pipe_t listener;
    struct server *server;
    LIST_HEAD(, caller) callers;
};

socklen_t control_address(unsigned port, struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    int length =
        snprintf(address->sun_path + 1, sizeof address->sun_path - 1, "referee/control/%u", port);
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
}

/* Whether the other end is this user, or root. */
static bool trusts_peer(int descriptor)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           (peer.uid == geteuid() || peer.uid == 0);
}

static bool list_everybody(struct server *server, struct buffer *reply)
{
    if (server->is_paused)
        buffer_append_text(reply, "paused: " SERVER_PAUSED "\n");
    struct client *client;
    LIST_FOREACH (client, &server->clients, link) {
        buffer_printf(reply, "client %s: %s, %s%s\n", client->name,
                      client->connection ? client->connection->address : "away",
                      client->seat.table   ? "in match "
                      : client->is_waiting ? "waiting"
                                           : "idle",
                      client->seat.table ? client->seat.table->match->id : "");
    }
    for (struct table *table = table_first(server->loop); table; table = table_next(table)) {
        const struct match *match = table->match;
        buffer_printf(reply, "match %s: %s, turn %" PRIu32, match->id, match->timeline->game->name,
                      timeline_turn(match->timeline));
        for (unsigned seat = 0; seat < match->timeline->players; seat++)
            buffer_printf(reply, ", %s", match->seats[seat].name);
        buffer_append_char(reply, '\n');
    }
    return true;
}

static bool drop_client(struct server *server, const char *name, struct buffer *reply)
{
    struct client *client = client_find(server, name);
    if (!client) {
        buffer_printf(reply, "no client is called \"%s\"; `list` shows them\n", name);
        return false;
    }
    server_log_line(server->log, "the host dropped %s", client->name);
    buffer_printf(reply, "dropped %s\n", client->name);
    client_drop(client);
    return true;
}

static bool void_match(struct server *server, const char *id, struct buffer *reply)
{
    for (struct table *table = table_first(server->loop); table; table = table_next(table)) {
        if (strcmp(table->match->id, id) == 0 && table->match->phase != MATCH_OVER) {
            table_void(table, VOIDED_BY_HOST);
            buffer_printf(reply, "match %s is void\n", id);
            return true;
        }
    }
    struct error err = {0};
    if (server->events->uncount && server->events->uncount(server, id, &err)) {
        server_log_line(server->log, "the host made the finished match %s void", id);
        buffer_printf(reply, "match %s has finished, and no longer counts\n", id);
        return true;
    }
    if (err.code == ERROR_NONE)
        error_set(&err, ERROR_INPUT,
                  "no match \"%s\" is running or stored; `list` shows those that are running", id);
    buffer_printf(reply, "%s\n", err.text);
    return false;
}

static bool obey(struct server *server, const char *command, struct buffer *reply)
{
    const char *argument = command + strcspn(command, " ");
    argument += *argument == ' ';
    if (strcmp(command, "list") == 0)
        return list_everybody(server, reply);
    if (text_starts_with(command, "drop "))
        return drop_client(server, argument, reply);
    if (text_starts_with(command, "void "))
        return void_match(server, argument, reply);
    buffer_append_text(reply, "give list, drop NAME or void MATCH\n");
    return false;
}

static void on_line(struct line_stream *lines, struct span line)
{
    char *command = alloc_text_part(line.bytes, line.length);
    struct buffer reply = {0};
    buffer_append_text(&reply, "ok\n");
    if (!obey(CONTAINER_OF(lines, struct caller, lines)->server, command, &reply))
        memcpy(reply.bytes, "no", 2);
    line_stream_send(lines, (struct span){reply.bytes, reply.length});
    line_stream_finish(lines);
    buffer_free(&reply);
    free(command);
}

static void on_closed(struct line_stream *lines, enum line_stream_end end)
{
    (void)end;
    struct caller *caller = CONTAINER_OF(lines, struct caller, lines);
    if (caller->server)
        LIST_REMOVE(caller, link);
    free(caller);
}

static void on_call(uv_stream_t *listener, int status)
{
    static const struct line_stream_events events = {on_line, line_stream_close, on_closed};
    if (status != 0)
        return;
    struct control *control = listener->data;
    struct caller *caller = alloc_zeroed(1, sizeof *caller);
    caller->server = control->server;
    LIST_INSERT_HEAD(&control->callers, caller, link);
    uv_pipe_init(listener->loop, &caller->lines.pipe, 0);
    line_stream_init(&caller->lines, COMMAND_MAX_BYTES, &events);
    uv_os_fd_t descriptor;
    if (uv_accept(listener, &caller->lines.stream) == 0 &&
        uv_fileno(&caller->lines.handle, &descriptor) == 0 && trusts_peer(descriptor))
        line_stream_start(&caller->lines);
    else
        line_stream_close(&caller->lines);
}

struct control *control_open(struct server *server)
{
    struct sockaddr_un address;
    socklen_t length = control_address(server->port, &address);
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || bind(descriptor, (struct sockaddr *)&address, length) != 0) {
        server_log_line(server->log, "`referee control` will not work: %s", strerror(errno));
        if (descriptor >= 0)
            close(descriptor);
        return NULL;
    }
    struct control *control = alloc_zeroed(1, sizeof *control);
    control->server = server;
    uv_pipe_init(server->loop->uv, &control->listener, 0);
    uv_pipe_open(&control->listener, descriptor);
    control->listener.data = control;
    uv_listen((uv_stream_t *)&control->listener, BACKLOG, on_call);
    return control;
}

static void free_control(uv_handle_t *listener)
{
    free(listener->data);
}

void control_close(struct control *control)
{
    if (!control)
        return;
    struct caller *caller;
    LIST_FOREACH (caller, &control->callers, link) {
        caller->server = NULL;
        line_stream_close(&caller->lines);
    }
    uv_close((uv_handle_t *)&control->listener, free_control);
}
