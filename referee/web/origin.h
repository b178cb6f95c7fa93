/*
 * Keeps other sites' pages out. A browser names such a page in Origin. One whose own name was
 * pointed at this machine (DNS rebinding) gives itself away in Host.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/string_list.h"

/* Where visitors find the page, behind a proxy. All are empty without one. */
struct public_url {
    char origin[288]; /* as a browser writes it: https://HOST[:PORT] */
    char host[256];
    char path[256]; /* with a / at both ends */
};

/* For cli_option.parse. */
bool public_url_parse(const char *text, void *url, struct error *err);

struct own_names {
    struct string_list list;
};

/* `chosen` is the host that the operator asked to listen on. */
void own_names_find(struct own_names *names, const char *chosen);
void own_names_free(struct own_names *names);

/* Each takes headers' values, with NULL for one that is absent. */
bool origin_host_is_ours(const struct own_names *names, const char *host);
bool origin_is_same(const char *origin, const char *host);
