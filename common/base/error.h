/* A code for programs and a sentence for people. The caller owns it; only the top prints it. */
#pragma once

#include "common/base/alloc.h"

#include <stdbool.h>

enum error_code {
    ERROR_NONE,
    ERROR_INPUT,  /* what a user or a bot gave us is wrong */
    ERROR_SYSTEM, /* we or the machine failed: never a bot's fault */
};

struct error {
    enum error_code code;
    char text[2048];
    size_t attached_length; /* of the lines at the end of `text` that follow the sentence */
};

/* Each returns false, so that a failing function can end with `return error_set(...)`. */
bool error_set(struct error *err, enum error_code code, const char *format, ...) PRINTF_LIKE(3);
/* Appends ": " and the meaning of errno. A shortage or an I/O error is always an ERROR_SYSTEM. */
bool error_from_errno(struct error *err, enum error_code code, const char *format, ...)
    PRINTF_LIKE(3);
/* Puts context and ": " before the sentence. */
bool error_prefix(struct error *err, const char *format, ...) PRINTF_LIKE(2);

/* Adds what a tool printed, which is shown with its own line breaks below the sentence. */
void error_attach(struct error *err, const char *lines);

/* Takes all that follows the first line of its text as such lines. */
void error_attach_rest(struct error *err);

/* Prints one line on standard error, and returns the exit status: 2 for bad input, else 1. */
int error_report(const struct error *err);
/* Prints one line on standard error, marked as a warning. */
void error_warn(const char *format, ...) PRINTF_LIKE(1);
/* The same for an error, with what is attached to it. */
void error_warn_of(const struct error *err);
