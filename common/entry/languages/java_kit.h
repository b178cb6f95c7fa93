/* What Java bots run on: a JDK, and our adapter compiled by it. */
#pragma once

#include "common/entry/languages/language.h"

struct java_kit {
    char *home;
    char *adapter; /* a jar, which holds the API too */
    struct string_list readable;
};

/* Fails only with ERROR_SYSTEM. Free the kit either way. */
bool java_kit_open(struct java_kit *kit, const struct submission *submission, struct error *err);
void java_kit_free(struct java_kit *kit);

/* The beginning of a command that runs "java", "javac" or "jar" for a moment. */
struct string_list java_kit_tool(const struct java_kit *kit, const char *name);
/* Runs it confined in `folder`. Our tools never fail over an entry, so this is ERROR_SYSTEM. */
bool java_kit_run(const struct java_kit *kit, const struct submission *submission,
                  const struct string_list *command, const char *folder, struct error *err);
