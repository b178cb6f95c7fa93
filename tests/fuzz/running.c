#include "tests/fuzz/running.h"

#include "common/base/files.h"
#include "tests/fuzz/fuzz.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sodium.h>
#include <unistd.h>

static char folder[] = "/tmp/referee-fuzz-XXXXXX";
static pthread_t thread;
static bool (*chosen)(const char *folder, struct error *err);

static void *run_chosen(void *unused)
{
    struct error err;
    if (!chosen(folder, &err))
        fuzz_fail(__FILE__, __LINE__, err.text);
    return unused;
}

static void stop(void)
{
    pthread_kill(thread, SIGINT);
    pthread_join(thread, NULL);
    path_remove_tree(folder);
}

unsigned running_start(bool (*run)(const char *folder, struct error *err))
{
    int ends[2];
    REQUIRE(sodium_init() >= 0 && mkdtemp(folder) && pipe2(ends, O_CLOEXEC) == 0);
    REQUIRE(dup2(ends[1], STDOUT_FILENO) >= 0);
    chosen = run;
    REQUIRE(pthread_create(&thread, NULL, run_chosen, NULL) == 0 && atexit(stop) == 0);
    char line[256] = "";
    REQUIRE(read(ends[0], line, sizeof line - 1) > 0);
    line[strcspn(line, "\n")] = '\0';
    return (unsigned)strtoul(strrchr(line, ':') + 1, NULL, 10);
}

struct sockaddr_in running_address(unsigned port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

void running_exchange(const void *address, socklen_t length, struct span request,
                      struct buffer *answer)
{
    int link = socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    REQUIRE(connect(link, address, length) == 0);
    send(link, request.bytes, request.length, MSG_NOSIGNAL);
    file_read_all(link, SIZE_MAX / 2, answer);
    close(link);
}
