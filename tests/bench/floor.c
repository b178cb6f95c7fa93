/*
 * bench-floor BYTES: the least that a referee could do for a move. It pairs its connections, and
 * for each line from one sends a line of BYTES to the other.
 */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    MOST_DESCRIPTORS = 4096,
    MOST_LINE_BYTES = 65536,
    MOST_EVENTS = 1024,
};

static int partners[MOST_DESCRIPTORS];

static void watch(int poller, int descriptor)
{
    struct epoll_event event = {.events = EPOLLIN, .data.fd = descriptor};
    epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &event);
}

static int open_listener(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0)
        exit(1);
    printf("listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

static void accept_pair(int poller, int listener)
{
    int pair[] = {accept(listener, NULL, NULL), accept(listener, NULL, NULL)};
    for (int i = 0; i < 2; i++) {
        if (pair[i] < 0 || pair[i] >= MOST_DESCRIPTORS)
            exit(1);
        setsockopt(pair[i], IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        partners[pair[i]] = pair[1 - i];
        watch(poller, pair[i]);
    }
}

int main(int argc, char **argv)
{
    static char line[MOST_LINE_BYTES];
    static char input[MOST_LINE_BYTES];
    size_t length = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (length < 2 || length > sizeof line) {
        fputs("usage: bench-floor BYTES\n", stderr);
        return 2;
    }
    memset(line, 'x', length);
    line[length - 1] = '\n';

    int listener = open_listener();
    int poller = epoll_create1(0);
    watch(poller, listener);
    for (;;) {
        struct epoll_event events[MOST_EVENTS];
        int count = epoll_wait(poller, events, MOST_EVENTS, -1);
        for (int i = 0; i < count; i++) {
            int descriptor = events[i].data.fd;
            if (descriptor == listener)
                accept_pair(poller, listener);
            else if (read(descriptor, input, sizeof input) <= 0 ||
                     write(partners[descriptor], line, length) < 0)
                close(descriptor);
        }
    }
}
