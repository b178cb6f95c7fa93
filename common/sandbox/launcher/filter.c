#include "common/sandbox/launcher/filter.h"

#include "common/sandbox/launcher/launcher.h"

#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

bool restrict_calls(const struct launch *launch, int *listener)
{
    bool asks_host = launch->seccomp == LAUNCH_SECCOMP_WATCHED;
    unsigned form = (asks_host ? FILTER_ASKS_HOST : 0) |
                    (launch->allow_threads ? FILTER_ALLOWS_THREADS : 0) |
                    (launch->allow_processes ? FILTER_ALLOWS_PROCESSES : 0) |
                    (launch->landlock_abi == 1 ? FILTER_WATCHES_RENAMES : 0);
    const struct sock_fprog *program = &filters[form];
    for (unsigned i = 0; i < program->len; i++) {
        if (program->filter[i].k == FILTER_OWN_PID)
            program->filter[i].k = (unsigned)getpid();
    }
    long result = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                          asks_host ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0, program);
    *listener = asks_host ? (int)result : -1;
    return result >= 0;
}
