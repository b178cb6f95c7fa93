/* What a call holds. Only for http.c, http_answers.c and http_visitor.c. */
#pragma once

#include "referee/web/http.h"

#include <microhttpd.h>

#define JSON_TYPE "application/json"

struct http_call {
    struct http *http;
    struct MHD_Connection *connection;
    char peer[ADDRESS_TEXT_SIZE];
    struct peer *visitor; /* NULL unless it came through the proxy */
    bool is_https;        /* on the visitor's side of any proxy */
    bool is_local;
    struct buffer body;
    size_t received_bytes;
    struct http_receiver *receiver;
    char *cookie;  /* to be set */
    bool is_taken; /* at its headers */
    bool is_past_headers;
    bool is_handed_on;
    bool is_answered;
    bool is_asleep;
    enum http_status status;
    struct MHD_Response *response;
    size_t unsent_bytes;
    struct http_stream *stream;
};

/* Until http_wake. */
void http_put_to_sleep(struct http_call *call);
void http_redirect_to_https(struct http_call *call, const char *path);

/* Sets `peer`, `visitor`, `is_https` and `is_local`. */
void http_find_visitor(struct http_call *call, const char *version);
bool http_is_our_host(const struct http *http, const char *host);
bool http_is_from_another_site(const struct http_call *call, bool is_post);
