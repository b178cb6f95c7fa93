/* What the launcher tells the host, as single packets on a socket that closes at the exec. */
#pragma once

#include <stdint.h>
#include <sys/personality.h>

enum {
    LAUNCH_REPORT_DESCRIPTOR = 3,
    /* The host's own input and error streams, for a person's seat alone. */
    LAUNCH_KEYBOARD_DESCRIPTOR = 4,
    LAUNCH_SCREEN_DESCRIPTOR = 5,
    LAUNCH_FAILED_STATUS = 127,
    /* The same addresses in every run. In the newer layout they move with the stack's limit. */
    LAUNCH_PERSONALITY = PER_LINUX | ADDR_NO_RANDOMIZE | ADDR_COMPAT_LAYOUT,
};

enum launch_news {
    LAUNCH_CONFINED, /* the exec comes next; the seccomp listener, if any, is attached */
    LAUNCH_SETUP_FAILED,
    LAUNCH_EXEC_FAILED,
};

struct launch_report {
    enum launch_news news;
    int error_number;
    int64_t cpu_ns;        /* the launcher's own, which is not the bot's */
    uint32_t short_limits; /* a bit for each RLIMIT_ that is lower than the bot's due */
    char step[200];
};

/* The exit status of `referee-launch --probe` is this plus an enum launch_seccomp. */
enum {
    LAUNCH_PROBE_STATUS = 10,
    LAUNCH_PROBE_LISTENER_TAKEN = 20, /* in place of that */
};

enum launch_seccomp {
    LAUNCH_SECCOMP_OFF,
    LAUNCH_SECCOMP_PLAIN,   /* the kernel alone refuses calls */
    LAUNCH_SECCOMP_WATCHED, /* the host is asked, so it can tell stages apart and name attempts */
};
