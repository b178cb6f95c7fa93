/*
 * An HTTP server on the libuv loop: libmicrohttpd, with our limits and our headers. A request is
 * handed on once its body is whole, and may be answered at once or later. A `struct http_routes`
 * gets the first look, as soon as the headers are there.
 */
#pragma once

#include "common/base/lines.h"
#include "referee/server/server.h"
#include "referee/web/listener.h"
#include "referee/web/origin.h"

#include <uv.h>

#define HTTP_NOT_SECURE                                                                    \
    "a password is accepted only over https; a proxy must set X-Forwarded-Proto, and the " \
    "referee needs its --public-url"

enum http_status {
    HTTP_OK = 200,
    HTTP_ACCEPTED = 202,
    HTTP_REDIRECT = 307,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_TOO_LARGE = 413,
    HTTP_BAD_TYPE = 415,
    HTTP_TOO_MANY = 429,
    HTTP_UNAVAILABLE = 503,
    HTTP_NO_ROOM = 507,
};

struct http_call;

/* Its owner embeds it. */
struct http_routes {
    /* Whether it takes the call. It then answers it, or calls http_receive. No body is kept. */
    bool (*take)(struct http_routes *routes, struct http_call *call, const char *path,
                 bool is_post);
};

/* Takes a body as it comes. Its owner embeds it. */
struct http_receiver {
    /* False once it has refused the call, and wants no more. */
    bool (*write)(struct http_receiver *receiver, struct span bytes);
    /* The last call. Only a body that is whole is to be answered. */
    void (*on_end)(struct http_receiver *receiver, bool is_whole);
};

/* Its owner sets the first group, and zeroes the rest. */
struct http {
    /* Only GET and POST come here, and none from another site. */
    void (*on_request)(struct http *http, struct http_call *call, const char *path, bool is_post);
    struct http_routes *routes; /* may be NULL */
    const struct server_config *network;
    const struct public_url *public_url;

    struct listener listener;
    struct certificate *certificate; /* NULL without TLS */
    void *visitors;                  /* who come through the proxy: see peer_limits.h */
    unsigned port;
    struct own_names names;
    uv_poll_t poll;
    uv_timer_t timer;
    size_t calls;
    size_t calls_asleep;
    size_t unsent_bytes;
    uint64_t rest_owed_ns;
    bool is_resting;
    bool is_stopping;
    uint64_t stop_by_ms;
};

/* An answer that is made bit by bit. Its owner embeds it. */
struct http_stream {
    /* How many bytes it gave. After 0, it is asked again at http_wake. -1 ends the stream. */
    ssize_t (*read)(struct http_stream *stream, char *bytes, size_t room);
    /* The last call: the stream has ended, or its reader has gone. */
    void (*on_gone)(struct http_stream *stream);
};

/* How many connections the limit on open files leaves room for. */
size_t http_most_connections(void);
/* After a failure there is nothing to stop. */
bool http_open(struct http *http, uv_loop_t *loop, const struct address *address,
               struct error *err);
/* Refuses new requests, and lets go of the loop once every call has been answered. */
void http_stop(struct http *http);

struct span http_body(const struct http_call *call);
/* NULL if the query does not have it. */
const char *http_query(const struct http_call *call, const char *name);
const char *http_header(const struct http_call *call, const char *name);
/* Basic authentication's NAME:PASSWORD, which the caller frees; or NULL. */
char *http_credentials(const struct http_call *call);
/* The value of the one cookie that we set, or NULL. */
const char *http_session(const struct http_call *call);
/* Before the answer. No script can read it, and no other site's request carries it. */
void http_set_session(struct http_call *call, const char *value, unsigned seconds);
/* What the * in `pattern` stands for, which the caller frees; or NULL if the path does not fit. */
char *http_fit_path(const char *pattern, const char *path);
void http_receive(struct http_call *call, struct http_receiver *receiver);
/* HOST:PORT. Behind the proxy, it is the visitor's. */
void http_peer(const struct http_call *call, char peer[static ADDRESS_TEXT_SIZE]);
/* Whether a password may be accepted. If not, refuse with HTTP_NOT_SECURE. */
bool http_is_secure(const struct http_call *call);

/* Each call must get one of these answers. Only one with a stream is still valid afterwards. */
void http_answer(struct http_call *call, struct buffer *json); /* takes its bytes */
void http_answer_with(struct http_call *call, enum http_status status, struct buffer *json);
/* Takes its bytes. `name` is the one to save it under. */
void http_answer_download(struct http_call *call, struct buffer *bytes, const char *name);
void http_refuse(struct http_call *call, enum http_status status, const char *reason);
/* The bytes are not copied. `download` is NULL, or the name to save it under. */
void http_answer_file(struct http_call *call, struct span bytes, const char *type,
                      const char *download);
void http_answer_events(struct http_call *call, struct http_stream *stream);
void http_wake(struct http_call *call);
