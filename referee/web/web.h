/* The page and its API, served from a command's loop. docs/web-api.md specifies them. */
#pragma once

#include "referee/web/origin.h"
#include "referee/web/overview.h"

struct web_config {
    struct address address; /* its host is empty without --web */
    bool names_host;
    struct public_url public_url;
};

/* For a struct web_config. */
extern const struct cli_option web_options[];

static inline bool web_is_wanted(const struct web_config *config)
{
    return config->address.host[0] != '\0';
}

/* How many descriptors it may come to hold, beside the server's. */
size_t web_descriptors(const struct web_config *config);
/* For a run without --db: a results file that goes with the host's workspace. The caller frees it.
 */
char *web_temporary_store(struct host *host, struct error *err);

struct http_routes;

struct web_plan {
    const struct web_config *config;
    const struct server_config *network; /* for --lan, the roster and TLS */
    const char *store_path;
    bool is_store_temporary;
    struct loop *loop;
    struct server *server;                    /* open; NULL if nobody can join */
    const struct tournament_view *tournament; /* may be NULL */
    enum phase phase;
    struct http_routes *contest; /* its routes; NULL if there is no contest */
};

struct web;

/* NULL on failure. The other functions accept that. */
struct web *web_open(const struct web_plan *plan, struct error *err);
/* Prints `web on URL`, and the addresses to give out. */
void web_announce(const struct web *web, FILE *stream);
void web_set_phase(struct web *web, enum phase phase);
/* Lets go of the loop. Stop the server first, so that browsers hear why. Safe to call twice. */
void web_stop(struct web *web);
/* The same, but first whoever is watching gets time to see the last results, unless by Ctrl-C. */
void web_finish(struct web *web);
/* After the loop has ended. */
void web_close(struct web *web);
