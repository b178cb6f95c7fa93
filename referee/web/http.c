/*
 * libmicrohttpd gives us one epoll descriptor and a timeout, and does its work in MHD_run.
 *
 * A call that has no answer yet, or a stream with nothing to say, is put to sleep. The library then
 * neither times it out nor notices a hang-up, so whoever holds the call can rely on it. It cannot
 * be stopped while any call sleeps.
 */
#include "referee/web/http.h"

#include "common/base/budget.h"
#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/io/descriptors.h"
#include "protocol/client_message.h"
#include "referee/web/thread_cpu.h"

#include <ctype.h>
#include <errno.h>
#include <microhttpd.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <unistd.h>

#define JSON_TYPE "application/json"

enum {
    MOST_CONNECTIONS = 4096,
    IDLE_SECONDS = 20,
    HEADER_BYTES = 32 * 1024,
    /* Closing with input unread would destroy the refusal, so a body is read this far. */
    MOST_DISCARDED_BYTES = 1 << 20,
    MOST_DISCARDED_UPLOAD_BYTES = 128 << 20,
    /* While so much waits for slow readers, only small answers are given. */
    MOST_UNSENT_BYTES = 256 << 20,
    SMALL_ANSWER_BYTES = 64 * 1024,
    STREAM_BLOCK_BYTES = 16 * 1024,
    /* However many requests come, they get a fifth of the loop's time. */
    REST_PER_WORK = 4,
    LAST_WORDS_MS = 1000,
    STOPPING_POLL_MS = 20,
};

static const char *const common_headers[][2] = {
    {"X-Content-Type-Options", "nosniff"},
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
};

struct http_call {
    struct http *http;
    struct MHD_Connection *connection;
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

static void on_timer(uv_timer_t *timer);
static void on_readable(uv_poll_t *poll, int status, int events);

static void put_to_sleep(struct http_call *call)
{
    call->is_asleep = true;
    call->http->calls_asleep++;
    MHD_suspend_connection(call->connection);
}

void http_wake(struct http_call *call)
{
    if (!call->is_asleep)
        return;
    call->is_asleep = false;
    call->http->calls_asleep--;
    MHD_resume_connection(call->connection);
    if (!call->http->is_resting)
        uv_timer_start(&call->http->timer, on_timer, 0, 0);
}

static void respond(struct http_call *call, enum http_status status, const char *type,
                    struct MHD_Response *response)
{
    call->is_answered = true;
    call->status = status;
    call->response = response;
    if (response) {
        MHD_add_response_header(response, "Content-Type", type);
        for (size_t i = 0; i < COUNT_OF(common_headers); i++)
            MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
        if (call->cookie)
            MHD_add_response_header(response, "Set-Cookie", call->cookie);
    }
    http_wake(call);
}

static void respond_with_bytes(struct http_call *call, enum http_status status, const char *type,
                               struct buffer *bytes)
{
    call->unsent_bytes = bytes->length;
    call->http->unsent_bytes += bytes->length;
    respond(call, status, type,
            MHD_create_response_from_buffer(call->unsent_bytes, buffer_take(bytes),
                                            MHD_RESPMEM_MUST_FREE));
}

void http_answer_with(struct http_call *call, enum http_status status, struct buffer *json)
{
    respond_with_bytes(call, status, JSON_TYPE, json);
}

void http_refuse(struct http_call *call, enum http_status status, const char *reason)
{
    struct buffer json = {0};
    writer_begin_object(&json);
    writer_string_field(&json, "error", reason);
    writer_end_object(&json);
    http_answer_with(call, status, &json);
    /* A browser would ask for the password in a box of its own, and never forget it. */
    const char *agent = http_header(call, "User-Agent");
    if (call->response && status == HTTP_UNAUTHORIZED &&
        !(agent && text_starts_with(agent, "Mozilla")))
        MHD_add_response_header(call->response, "WWW-Authenticate", "Basic realm=\"referee\"");
}

static bool answer_if_room(struct http_call *call, const char *type, struct buffer *bytes)
{
    if (bytes->length <= SMALL_ANSWER_BYTES || call->http->unsent_bytes < MOST_UNSENT_BYTES) {
        respond_with_bytes(call, HTTP_OK, type, bytes);
        return true;
    }
    buffer_free(bytes);
    http_refuse(call, HTTP_UNAVAILABLE, "too much is being sent to others; ask again in a moment");
    return false;
}

void http_answer(struct http_call *call, struct buffer *json)
{
    answer_if_room(call, JSON_TYPE, json);
}

static void name_download(struct MHD_Response *response, const char *name)
{
    AUTO(buffer) value = {0};
    buffer_append_text(&value, "attachment; filename=\"");
    for (; *name; name++)
        buffer_append_char(&value,
                           isalnum((unsigned char)*name) || strchr(".-", *name) ? *name : '_');
    buffer_append_char(&value, '"');
    if (response)
        MHD_add_response_header(response, "Content-Disposition", buffer_text(&value));
}

void http_answer_download(struct http_call *call, struct buffer *bytes, const char *name)
{
    if (answer_if_room(call, "application/octet-stream", bytes))
        name_download(call->response, name);
}

void http_answer_file(struct http_call *call, struct span bytes, const char *type,
                      const char *download)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(bytes.length, (void *)bytes.bytes, MHD_RESPMEM_PERSISTENT);
    if (download)
        name_download(response, download);
    respond(call, HTTP_OK, type, response);
}

static ssize_t read_stream(void *context, uint64_t position, char *bytes, size_t room)
{
    (void)position;
    struct http_call *call = context;
    ssize_t length = call->stream->read(call->stream, bytes, room);
    if (length == 0)
        put_to_sleep(call);
    return length < 0 ? MHD_CONTENT_READER_END_OF_STREAM : length;
}

void http_answer_events(struct http_call *call, struct http_stream *stream)
{
    call->stream = stream;
    respond(call, HTTP_OK, "text/event-stream",
            MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, read_stream,
                                              call, NULL));
}

struct span http_body(const struct http_call *call)
{
    return (struct span){call->body.bytes, call->body.length};
}

const char *http_query(const struct http_call *call, const char *name)
{
    return MHD_lookup_connection_value(call->connection, MHD_GET_ARGUMENT_KIND, name);
}

void http_peer(const struct http_call *call, char peer[static ADDRESS_TEXT_SIZE])
{
    const struct sockaddr *given =
        MHD_get_connection_info(call->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    struct sockaddr_storage address = {0};
    memcpy(&address, given,
           given->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in));
    address_format(&address, peer);
}

const char *http_header(const struct http_call *call, const char *name)
{
    return MHD_lookup_connection_value(call->connection, MHD_HEADER_KIND, name);
}

char *http_credentials(const struct http_call *call)
{
    char *password = NULL;
    char *name = MHD_basic_auth_get_username_password(call->connection, &password);
    char *both = name && password ? alloc_printf("%s:%s", name, password) : NULL;
    MHD_free(name);
    MHD_free(password);
    return both;
}

/* A browser sends a host's cookies to all its ports, so each referee names its own. */
static char *cookie_name(const struct http_call *call)
{
    return alloc_printf("referee-%u", call->http->port);
}

const char *http_session(const struct http_call *call)
{
    AUTO_FREE char *name = cookie_name(call);
    return MHD_lookup_connection_value(call->connection, MHD_COOKIE_KIND, name);
}

/* With no Path, it holds for the folder of the path that set it, under any proxy's prefix. */
void http_set_session(struct http_call *call, const char *value, unsigned seconds)
{
    AUTO_FREE char *name = cookie_name(call);
    call->cookie =
        alloc_printf("%s=%s; Max-Age=%u; HttpOnly; SameSite=Strict", name, value, seconds);
}

char *http_fit_path(const char *pattern, const char *path)
{
    const char *star = strchr(pattern, '*');
    if (!star)
        return strcmp(pattern, path) == 0 ? alloc_text("") : NULL;
    size_t before = (size_t)(star - pattern);
    if (strncmp(pattern, path, before) != 0)
        return NULL;
    size_t length = strcspn(path + before, "/");
    bool fits = length > 0 && strcmp(path + before + length, star + 1) == 0;
    return fits ? alloc_text_part(path + before, length) : NULL;
}

void http_receive(struct http_call *call, struct http_receiver *receiver)
{
    call->receiver = receiver;
}

/* No form can send this type, and another site's script would first have to ask with OPTIONS. */
static bool is_json(const char *type)
{
    return type && strcspn(type, "; ") == strlen(JSON_TYPE) &&
           strncasecmp(type, JSON_TYPE, strlen(JSON_TYPE)) == 0;
}

static bool is_from_another_site(const struct http_call *call, bool is_post)
{
    const char *site = http_header(call, "Sec-Fetch-Site");
    return !origin_is_same(http_header(call, "Origin"), http_header(call, "Host")) ||
           (is_post && site && strcmp(site, "same-origin") != 0);
}

static void look_at_headers(struct http_call *call, const char *method, const char *path)
{
    struct http *http = call->http;
    bool is_post = strcmp(method, "POST") == 0;
    if (!origin_host_is_ours(&http->names, http_header(call, "Host")))
        http_refuse(call, HTTP_FORBIDDEN, "the referee does not go by that name; use its address");
    else if (!is_post && strcmp(method, "GET") != 0)
        http_refuse(call, HTTP_BAD_METHOD, "only GET and POST are answered");
    else if (is_from_another_site(call, is_post))
        http_refuse(call, HTTP_FORBIDDEN, "another site's page may not use the referee");
    else if (http->routes && !http->is_stopping)
        call->is_taken = http->routes->take(http->routes, call, path, is_post);
    call->is_handed_on = call->is_taken || call->is_answered;
}

static void hand_on(struct http_call *call, bool is_post, const char *path)
{
    struct http *http = call->http;
    call->is_handed_on = true;
    if (is_post && !is_json(http_header(call, "Content-Type")))
        http_refuse(call, HTTP_BAD_TYPE, "a POST needs Content-Type: " JSON_TYPE);
    else if (call->received_bytes > CLIENT_MESSAGE_MAX_BYTES)
        http_refuse(call, HTTP_TOO_LARGE, "a body may have at most 16384 bytes");
    else if (http->is_stopping)
        http_refuse(call, HTTP_UNAVAILABLE, "the referee is shutting down");
    else
        http->on_request(http, call, path, is_post);
}

static void end_receiving(struct http_call *call, bool is_whole)
{
    struct http_receiver *receiver = call->receiver;
    call->receiver = NULL;
    if (receiver)
        receiver->on_end(receiver, is_whole);
}

static enum MHD_Result receive(struct http_call *call, const char *bytes, size_t *length)
{
    call->received_bytes += *length;
    if (call->receiver && !call->receiver->write(call->receiver, (struct span){bytes, *length}))
        end_receiving(call, false);
    if (!call->is_handed_on && call->received_bytes <= CLIENT_MESSAGE_MAX_BYTES)
        buffer_append(&call->body, bytes, *length);
    *length = 0;
    size_t most = call->is_taken ? MOST_DISCARDED_UPLOAD_BYTES : MOST_DISCARDED_BYTES;
    return call->received_bytes <= most ? MHD_YES : MHD_NO;
}

/* A client that waits to be asked for its body is refused at once. Any other is heard out. */
static enum MHD_Result pass_headers(struct http_call *call)
{
    if (call->is_taken && !call->is_answered && !call->receiver) {
        put_to_sleep(call);
        return MHD_YES;
    }
    call->is_past_headers = true;
    return call->is_answered && http_header(call, "Expect")
               ? MHD_queue_response(call->connection, call->status, call->response)
               : MHD_YES;
}

/* Called for the headers, for each part of the body, at its end, and again after a sleep. */
static enum MHD_Result on_progress(void *context, struct MHD_Connection *connection,
                                   const char *path, const char *method, const char *version,
                                   const char *bytes, size_t *length, void **slot)
{
    (void)version;
    struct http_call *call = *slot;
    if (!call) {
        *slot = call = alloc_zeroed(1, sizeof *call);
        call->http = context;
        call->connection = connection;
        call->http->calls++;
        look_at_headers(call, method, path);
    }
    if (!call->is_past_headers)
        return pass_headers(call);
    if (*length > 0)
        return receive(call, bytes, length);
    end_receiving(call, true);
    if (!call->is_handed_on)
        hand_on(call, strcmp(method, "POST") == 0, path);
    if (call->is_answered)
        return MHD_queue_response(connection, call->status, call->response);
    put_to_sleep(call);
    return MHD_YES;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **slot,
                         enum MHD_RequestTerminationCode why)
{
    (void)connection;
    (void)why;
    struct http *http = context;
    struct http_call *call = *slot;
    if (!call)
        return;
    end_receiving(call, false);
    if (call->stream)
        call->stream->on_gone(call->stream);
    if (call->response)
        MHD_destroy_response(call->response);
    http->calls--;
    http->unsent_bytes -= call->unsent_bytes;
    buffer_free(&call->body);
    free(call->cookie);
    free(call);
    *slot = NULL;
}

static void close_server(struct http *http)
{
    uv_close((uv_handle_t *)&http->poll, NULL);
    uv_close((uv_handle_t *)&http->timer, NULL);
    MHD_stop_daemon(http->daemon);
    http->daemon = NULL;
    own_names_free(&http->names);
}

static void plan_next_run(struct http *http)
{
    uint64_t rest_ms = http->rest_owed_ns / NS_PER_MS;
    http->rest_owed_ns %= NS_PER_MS;
    if (rest_ms > 0)
        uv_poll_stop(&http->poll);
    else if (http->is_resting)
        uv_poll_start(&http->poll, UV_READABLE, on_readable);
    http->is_resting = rest_ms > 0;

    MHD_UNSIGNED_LONG_LONG wait_ms;
    if (MHD_get_timeout(http->daemon, &wait_ms) != MHD_YES)
        wait_ms = (uint64_t)IDLE_SECONDS * MS_PER_SECOND;
    if (http->is_stopping && wait_ms > STOPPING_POLL_MS)
        wait_ms = STOPPING_POLL_MS;
    /* Never 0: libuv would run such a timer again at once, before any player's input. */
    uv_update_time(http->timer.loop);
    uv_timer_start(&http->timer, on_timer, rest_ms > 0 ? rest_ms : wait_ms + 1, 0);
}

static void run(struct http *http)
{
    uint64_t began_ns = thread_cpu_ns();
    MHD_run(http->daemon);
    http->rest_owed_ns += (thread_cpu_ns() - began_ns) * REST_PER_WORK;
    bool is_overdue = uv_now(http->timer.loop) >= http->stop_by_ms;
    if (http->is_stopping && http->calls_asleep == 0 && (http->calls == 0 || is_overdue))
        close_server(http);
    else
        plan_next_run(http);
}

static void on_timer(uv_timer_t *timer)
{
    run(CONTAINER_OF(timer, struct http, timer));
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    run(CONTAINER_OF(poll, struct http, poll));
}

size_t http_most_connections(void)
{
    size_t share = descriptors_raise_limit() / 8;
    return share < MOST_CONNECTIONS ? share : MOST_CONNECTIONS;
}

/* The listening socket, or -1. */
static int listen_on(struct http *http, const struct address *address, struct error *err)
{
    struct sockaddr_storage resolved[ADDRESS_MAX_RESOLVED];
    if (address_resolve(address, resolved, err) == 0)
        return -1;
    struct sockaddr *wanted = (struct sockaddr *)&resolved[0];
    socklen_t size = sizeof resolved[0];
    int yes = 1;
    /* Connections inherit it, so a reader whose link is cut is dropped. */
    unsigned patience_ms = IDLE_SECONDS * MS_PER_SECOND;
    int listener = socket(wanted->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        bind(listener, wanted, size) == 0 && listen(listener, MOST_CONNECTIONS) == 0 &&
        getsockname(listener, wanted, &size) == 0) {
        setsockopt(listener, IPPROTO_TCP, TCP_USER_TIMEOUT, &patience_ms, sizeof patience_ms);
        address_format(&resolved[0], http->bound);
        http->port = (unsigned)strtoul(strrchr(http->bound, ':') + 1, NULL, 10);
        return listener;
    }
    error_set(err, errno == EADDRNOTAVAIL ? ERROR_INPUT : ERROR_SYSTEM,
              "cannot serve the page on %s:%u: %s; choose another with --web PORT", address->host,
              address->port, strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

bool http_open(struct http *http, uv_loop_t *loop, const struct address *address, struct error *err)
{
    int listener = listen_on(http, address, err);
    if (listener < 0)
        return false;
    unsigned most = (unsigned)http_most_connections();
    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_progress, http,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_CONNECTION_LIMIT, most,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, most / 2,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES,
        MHD_OPTION_END);
    // clang-format on
    if (!http->daemon)
        return error_set(err, ERROR_SYSTEM, "cannot start the web server");
    own_names_find(&http->names, address->host);
    uv_timer_init(loop, &http->timer);
    uv_poll_init(loop, &http->poll,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&http->poll, UV_READABLE, on_readable);
    uv_timer_start(&http->timer, on_timer, 0, 0);
    return true;
}

void http_stop(struct http *http)
{
    http->is_stopping = true;
    http->stop_by_ms = uv_now(http->timer.loop) + LAST_WORDS_MS;
    uv_timer_start(&http->timer, on_timer, 0, 0);
}
