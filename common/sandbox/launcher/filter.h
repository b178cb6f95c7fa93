/* The seccomp filters, which the build compiles from calls.c. */
#pragma once

#include <linux/filter.h>
#include <stdbool.h>

/* A filter's form is any sum of the first four. */
enum {
    FILTER_ASKS_HOST = 1,
    FILTER_ALLOWS_THREADS = 2,
    FILTER_ALLOWS_PROCESSES = 4,
    FILTER_WATCHES_RENAMES = 8,
    FILTER_FORMS = 16,
    /* Stands for the bot's pid. No pid is this large, and no other constant has this value. */
    FILTER_OWN_PID = 0x7EADBEE5,
};

extern const struct sock_fprog filters[FILTER_FORMS];
