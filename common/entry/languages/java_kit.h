/* What Java bots run on: a JDK, and our adapter. */
#pragma once

#include "common/base/error.h"
#include "common/base/string_list.h"

#define JAVA_NEEDED "a JDK of version 17 or later (apt install default-jdk-headless)"

struct java_kit {
    char *home;
    char *adapter; /* a jar, which holds the API too */
    struct string_list readable;
};

/* Fails only with ERROR_SYSTEM. Free the kit either way. */
bool java_kit_open(struct java_kit *kit, struct error *err);
void java_kit_free(struct java_kit *kit);
