#include "referee/web/listener.h"

#include "common/base/budget.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    BACKLOG = 4096,
    /* Each may cost a handshake, for which the players' input waits. */
    MOST_ACCEPTED_AT_ONCE = 10,
};

static void watch(struct listener *listener, int operation, int descriptor, uint32_t events)
{
    epoll_ctl(listener->events, operation, descriptor, &(struct epoll_event){.events = events});
}

bool listener_bind(struct listener *listener, const struct address *address, size_t most,
                   struct error *err)
{
    *listener = (struct listener){.socket = -1, .events = -1, .most_connections = most};
    struct sockaddr_storage resolved[ADDRESS_MAX_RESOLVED];
    if (address_resolve(address, resolved, err) == 0)
        return false;
    struct sockaddr *wanted = (struct sockaddr *)&resolved[0];
    socklen_t size = sizeof resolved[0];
    int yes = 1;
    int port = socket(wanted->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    listener->socket = port;
    if (port < 0 || setsockopt(port, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(port, wanted, size) != 0 || listen(port, BACKLOG) != 0 ||
        getsockname(port, wanted, &size) != 0 ||
        (listener->events = epoll_create1(EPOLL_CLOEXEC)) < 0)
        return error_set(err, errno == EADDRNOTAVAIL ? ERROR_INPUT : ERROR_SYSTEM,
                         "cannot serve the page on %s:%u: %s; choose another with --web PORT",
                         address->host, address->port, strerror(errno));
    /* Connections inherit it, so a reader whose link is cut is dropped. */
    unsigned patience_ms = LISTENER_IDLE_SECONDS * MS_PER_SECOND;
    setsockopt(port, IPPROTO_TCP, TCP_USER_TIMEOUT, &patience_ms, sizeof patience_ms);
    address_format(&resolved[0], listener->bound);
    watch(listener, EPOLL_CTL_ADD, port, EPOLLIN);
    return true;
}

bool listener_add(struct listener *listener, struct MHD_Daemon *daemon, struct error *err)
{
    if (!daemon)
        return error_set(err, ERROR_SYSTEM, "cannot start the web server");
    listener->daemons[listener->daemon_count++] = daemon;
    watch(listener, EPOLL_CTL_ADD, MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
          EPOLLIN);
    /* The kernel then holds a connection back until its first byte has come. */
    if (listener->daemon_count > 1)
        setsockopt(listener->socket, IPPROTO_TCP, TCP_DEFER_ACCEPT, &(int){LISTENER_IDLE_SECONDS},
                   sizeof(int));
    return true;
}

static bool has_room(struct listener *listener)
{
    size_t count = 0;
    for (size_t i = 0; i < listener->daemon_count; i++)
        count += MHD_get_daemon_info(listener->daemons[i], MHD_DAEMON_INFO_CURRENT_CONNECTIONS)
                     ->num_connections;
    return count < listener->most_connections;
}

static bool accept_one(struct listener *listener)
{
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    int client =
        accept4(listener->socket, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (client < 0)
        return false;
    char first = TLS_FIRST_BYTE;
    recv(client, &first, 1, MSG_PEEK);
    size_t chosen = first == TLS_FIRST_BYTE ? listener->daemon_count - 1 : 0;
    MHD_add_connection(listener->daemons[chosen], client, (struct sockaddr *)&peer, size);
    return true;
}

void listener_run(struct listener *listener)
{
    for (int i = 0; i < MOST_ACCEPTED_AT_ONCE && has_room(listener); i++) {
        if (!accept_one(listener))
            break;
    }
    for (size_t i = 0; i < listener->daemon_count; i++)
        MHD_run(listener->daemons[i]);
    watch(listener, EPOLL_CTL_MOD, listener->socket, has_room(listener) ? EPOLLIN : 0);
}

uint64_t listener_wait_ms(struct listener *listener)
{
    uint64_t least_ms = (uint64_t)LISTENER_IDLE_SECONDS * MS_PER_SECOND;
    for (size_t i = 0; i < listener->daemon_count; i++) {
        MHD_UNSIGNED_LONG_LONG wait_ms;
        if (MHD_get_timeout(listener->daemons[i], &wait_ms) == MHD_YES && wait_ms < least_ms)
            least_ms = wait_ms;
    }
    return least_ms;
}

void listener_close(struct listener *listener)
{
    while (listener->daemon_count > 0)
        MHD_stop_daemon(listener->daemons[--listener->daemon_count]);
    if (listener->socket >= 0)
        close(listener->socket);
    if (listener->events >= 0)
        close(listener->events);
}
