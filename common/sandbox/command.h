/* Runs a tool to its end, unconfined. It blocks, so it is for preparing entries before play. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/base/string_list.h"

enum {
    COMMAND_OUTPUT_MAX_BYTES = 4 << 20, /* what comes after that is dropped */
};

struct command_outcome {
    int status; /* the exit status, or 128 plus the signal */
    struct buffer output;
    struct buffer errors;
};

/*
 * The program is looked up on PATH. Fails, with ERROR_SYSTEM and errno, only if it cannot be
 * started or does not end in time. Free the outcome either way.
 */
bool command_run(const struct string_list *command, struct command_outcome *outcome,
                 struct error *err);
/* The same, but what it prints on standard error is passed on as it comes. */
bool command_run_aloud(const struct string_list *command, struct command_outcome *outcome,
                       struct error *err);
/* By a signal, or for taking too long: more likely its input's doing than the machine's. */
bool command_was_killed(const struct command_outcome *outcome);
void command_outcome_free(struct command_outcome *outcome);
/* The canonical path of a program on PATH (or of one named with a slash), or NULL. */
char *command_find(const char *name);
