/* Compiles an entry once, off the clock, where the compiler can see no other entry. */
#pragma once

#include "common/entry/languages/language.h"

struct compilation {
    const struct string_list *command;  /* its program by a whole path */
    const struct string_list *readable; /* besides the system and the entry */
    const char *folder;                 /* where it runs, and all that it may write */
};

/* If the compiler fails, that is an ERROR_INPUT that quotes it. */
bool compiler_run(const struct submission *submission, const struct compilation *compilation,
                  struct error *err);
