/*
 * libmicrohttpd does its work in listener_run, when a descriptor or a timeout calls for it.
 *
 * A call that has no answer yet, or a stream with nothing to say, is put to sleep. The library then
 * neither times it out nor notices a hang-up, so whoever holds the call can rely on it. It cannot
 * be stopped while any call sleeps.
 */
#include "referee/web/http_call.h"

#include "common/base/budget.h"
#include "common/base/text.h"
#include "common/io/descriptors.h"
#include "protocol/client_message.h"
#include "referee/server/peer_limits.h"
#include "referee/web/thread_cpu.h"

#include <stdlib.h>

enum {
    MOST_CONNECTIONS = 4096,
    HEADER_BYTES = 32 * 1024,
    /* Closing with input unread would destroy the refusal, so a body is read this far. */
    MOST_DISCARDED_BYTES = 1 << 20,
    MOST_DISCARDED_UPLOAD_BYTES = 128 << 20,
    /* However many requests come, they get a fifth of the loop's time. */
    REST_PER_WORK = 4,
    LAST_WORDS_MS = 1000,
    STOPPING_POLL_MS = 20,
};

static void on_timer(uv_timer_t *timer);
static void on_readable(uv_poll_t *poll, int status, int events);

void http_put_to_sleep(struct http_call *call)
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

struct span http_body(const struct http_call *call)
{
    return (struct span){call->body.bytes, call->body.length};
}

const char *http_query(const struct http_call *call, const char *name)
{
    return MHD_lookup_connection_value(call->connection, MHD_GET_ARGUMENT_KIND, name);
}

const char *http_header(const struct http_call *call, const char *name)
{
    return MHD_lookup_connection_value(call->connection, MHD_HEADER_KIND, name);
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

/* A proxy may pass its sub-path on, or take it off. */
static const char *below_public_path(const struct http *http, const char *path)
{
    const char *prefix = http->public_url->path;
    bool has_prefix = *prefix && text_starts_with(path, prefix) && strcmp(prefix, "/api/") != 0;
    return has_prefix ? path + strlen(prefix) - 1 : path;
}

static void look_at_headers(struct http_call *call, const char *method, const char *path)
{
    struct http *http = call->http;
    bool is_post = strcmp(method, "POST") == 0;
    if (!http_is_our_host(http, http_header(call, "Host")))
        http_refuse(call, HTTP_FORBIDDEN, "the referee does not go by that name; use its address");
    else if (http->certificate && !call->is_https && !call->visitor &&
             !address_is_loopback(call->peer))
        http_redirect_to_https(call, path);
    else if (call->visitor && call->visitor->connections > http->listener.most_connections / 2)
        http_refuse(call, HTTP_TOO_MANY, "too many requests from your address are open");
    else if (!is_post && strcmp(method, "GET") != 0)
        http_refuse(call, HTTP_BAD_METHOD, "only GET and POST are answered");
    else if (http_is_from_another_site(call, is_post))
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
        http_put_to_sleep(call);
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
    struct http_call *call = *slot;
    path = below_public_path(context, path);
    if (!call) {
        *slot = call = alloc_zeroed(1, sizeof *call);
        call->http = context;
        call->connection = connection;
        call->http->calls++;
        http_find_visitor(call, version);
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
    http_put_to_sleep(call);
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
    if (call->visitor)
        peer_leave(&http->visitors, call->visitor);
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
    listener_close(&http->listener);
    certificate_free(http->certificate);
    http->certificate = NULL;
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

    uint64_t wait_ms = listener_wait_ms(&http->listener);
    if (http->is_stopping && wait_ms > STOPPING_POLL_MS)
        wait_ms = STOPPING_POLL_MS;
    /* Never 0: libuv would run such a timer again at once, before any player's input. */
    uv_update_time(http->timer.loop);
    uv_timer_start(&http->timer, on_timer, rest_ms > 0 ? rest_ms : wait_ms + 1, 0);
}

static void run(struct http *http)
{
    uint64_t began_ns = thread_cpu_ns();
    listener_run(&http->listener);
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

static struct MHD_Daemon *start_daemon(struct http *http, const struct certificate *certificate)
{
    unsigned most = (unsigned)http->listener.most_connections;
    bool is_only_for_proxy =
        http->public_url->origin[0] && address_is_loopback(http->listener.bound);
    unsigned most_per_address = is_only_for_proxy ? 0 : most / (http->certificate ? 4 : 2);
    struct MHD_OptionItem tls[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, certificate ? certificate->chain_pem : NULL},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, certificate ? certificate->key_pem : NULL},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, TLS_PRIORITIES},
        {MHD_OPTION_END, 0, NULL},
    };
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_NO_LISTEN_SOCKET |
            (certificate ? MHD_USE_TLS : 0),
        0, NULL, NULL, on_progress, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_CONNECTION_LIMIT, most,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, most_per_address,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)LISTENER_IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES,
        MHD_OPTION_ARRAY, certificate ? tls : &tls[COUNT_OF(tls) - 1],
        MHD_OPTION_END);
    // clang-format on
}

bool http_open(struct http *http, uv_loop_t *loop, const struct address *address, struct error *err)
{
    struct listener *listener = &http->listener;
    if (!listener_bind(listener, address, http_most_connections(), err) ||
        !server_choose_certificate(http->network, listener->bound, &http->certificate, err) ||
        !listener_add(listener, start_daemon(http, NULL), err) ||
        (http->certificate &&
         !listener_add(listener, start_daemon(http, http->certificate), err))) {
        listener_close(listener);
        certificate_free(http->certificate);
        return false;
    }
    http->port = (unsigned)strtoul(strrchr(listener->bound, ':') + 1, NULL, 10);
    own_names_find(&http->names, address->host);
    if (http->public_url->host[0])
        string_list_add(&http->names.list, http->public_url->host);
    uv_timer_init(loop, &http->timer);
    uv_poll_init(loop, &http->poll, listener->events);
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
