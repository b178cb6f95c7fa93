#include "common/io/descriptors.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MOST_WANTED = 1 << 20,
    LEAST_SPARE = 16,
};

bool descriptors_fill_standard(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            return false;
    }
    return true;
}

bool descriptors_check_spare(struct error *err)
{
    long limit = sysconf(_SC_OPEN_MAX);
    int spare = 0;
    for (int descriptor = 0; descriptor < limit && spare < LEAST_SPARE; descriptor++)
        spare += fcntl(descriptor, F_GETFD) < 0;
    return spare == LEAST_SPARE ||
           error_set(err, ERROR_SYSTEM,
                     "the limit of %ld open files leaves too few; raise it with `ulimit -n`",
                     limit);
}

size_t descriptors_raise_limit(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = limit;
    raised.rlim_cur = limit.rlim_max < MOST_WANTED ? limit.rlim_max : MOST_WANTED;
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}
