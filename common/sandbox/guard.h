/* The host's side of the seccomp filter: it rules on the calls that the filter hands over. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <sys/types.h>

struct guard {
    pid_t pid;
    const char *scratch; /* or NULL */
    bool is_sealed;      /* the bot's own code may be running; until then all is allowed */
    bool may_exec;
    bool used_scratch;
    bool may_signal_itself; /* it has sent a signal, or set a timer or a limit that sends one */
    unsigned attempts;      /* a bit for each kind of call that was refused */
    /* Called while the bot waits to exec, which would wipe its peak memory. */
    void (*before_exec)(struct guard *guard);
};

/* Answers the call that is waiting, if any. False once no call can come any more. */
bool guard_answer(struct guard *guard, int listener);
/* Appends a sentence about what the bot tried, and the flag that allows it; or nothing. */
void guard_explain(const struct guard *guard, struct buffer *out);
