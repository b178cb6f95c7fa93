/*
 * libmicrohttpd does its work in listener_run, when a descriptor or a timeout calls for it.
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
#include "referee/server/peer_limits.h"
#include "referee/web/thread_cpu.h"

#include <ctype.h>
#include <microhttpd.h>
#include <stdlib.h>

#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-.:"
#define JSON_TYPE "application/json"

enum {
    MOST_CONNECTIONS = 4096,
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
    {"X-Accel-Buffering", "no"}, /* or nginx would hold events back */
    {"Referrer-Policy", "no-referrer"},
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
};

struct forwarding {
    const char *address;
    const char *scheme;
};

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

static void find_direct_peer(const struct http_call *call, char peer[static ADDRESS_TEXT_SIZE])
{
    const struct sockaddr *given =
        MHD_get_connection_info(call->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    struct sockaddr_storage address = {0};
    memcpy(&address, given,
           given->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in));
    address_format(&address, peer);
}

/* A proxy adds its word after whatever the visitor claimed: in the same header, or in another. */
static enum MHD_Result note_forwarding(void *context, enum MHD_ValueKind kind, const char *name,
                                       const char *value)
{
    (void)kind;
    struct forwarding *forwarding = context;
    const char *comma = value ? strrchr(value, ',') : NULL;
    const char *last = comma ? comma + 1 + strspn(comma + 1, " ") : value;
    if (strcasecmp(name, "X-Forwarded-For") == 0)
        forwarding->address = last;
    else if (strcasecmp(name, "X-Forwarded-Proto") == 0)
        forwarding->scheme = last;
    return MHD_YES;
}

/* Only a proxy on this machine is believed, and only with --public-url. */
static void find_visitor(struct http_call *call, const char *version)
{
    const struct public_url *url = call->http->public_url;
    const char *host = http_header(call, "Host");
    struct forwarding told = {0};
    MHD_get_connection_values(call->connection, MHD_HEADER_KIND, note_forwarding, &told);
    find_direct_peer(call, call->peer);
    call->is_https = MHD_get_connection_info(call->connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
    if (!address_is_loopback(call->peer))
        return;
    /* One that sets no header is known by the name that it asks for, or by nginx's usual version.
     */
    bool has_proxy = url->origin[0] != '\0';
    bool seems_proxy =
        strcmp(version, MHD_HTTP_VERSION_1_0) == 0 || (host && strcasecmp(host, url->host) == 0);
    call->is_local = !told.address && !told.scheme && !(has_proxy && seems_proxy);
    if (call->is_local)
        return;
    call->is_https = has_proxy && told.scheme && strcmp(told.scheme, "https") == 0;
    if (!has_proxy)
        return;
    struct sockaddr_storage address = {0};
    if (!told.address || (uv_ip4_addr(told.address, 0, (struct sockaddr_in *)&address) != 0 &&
                          uv_ip6_addr(told.address, 0, (struct sockaddr_in6 *)&address) != 0))
        address = (struct sockaddr_storage){.ss_family = AF_INET}; /* all such count as one */
    address_format(&address, call->peer);
    call->visitor = peer_arrive(&call->http->visitors, call->peer);
}

void http_peer(const struct http_call *call, char peer[static ADDRESS_TEXT_SIZE])
{
    text_copy(peer, ADDRESS_TEXT_SIZE, call->peer);
}

bool http_is_secure(const struct http_call *call)
{
    return call->is_https || call->is_local || call->http->network->no_tls;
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
    call->cookie = alloc_printf("%s=%s; Max-Age=%u; HttpOnly; SameSite=Strict%s", name, value,
                                seconds, call->is_https ? "; Secure" : "");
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

static bool is_our_host(const struct http *http, const char *host)
{
    if (origin_host_is_ours(&http->names, host))
        return true;
    if (!host || !http->network->tls_cert_path || host[strspn(host, HOST_CHARACTERS)])
        return false;
    AUTO_FREE char *name = alloc_text_part(host, strcspn(host, ":"));
    return certificate_has_name(http->certificate, name);
}

static bool is_from_another_site(const struct http_call *call, bool is_post)
{
    const char *site = http_header(call, "Sec-Fetch-Site");
    const char *origin = http_header(call, "Origin");
    bool is_public = origin && *origin && strcmp(origin, call->http->public_url->origin) == 0;
    return !(is_public || origin_is_same(origin, http_header(call, "Host"))) ||
           (is_post && site && strcmp(site, "same-origin") != 0);
}

static void append_escaped(struct buffer *url, const char *text)
{
    for (; text && *text; text++) {
        bool is_plain = isalnum((unsigned char)*text) || strchr("/-._~", *text);
        buffer_printf(url, is_plain ? "%c" : "%%%02X", (unsigned char)*text);
    }
}

static enum MHD_Result append_argument(void *url, enum MHD_ValueKind kind, const char *name,
                                       const char *value)
{
    (void)kind;
    buffer_append_char(url, strchr(buffer_text(url), '?') ? '&' : '?');
    append_escaped(url, name);
    buffer_append_char(url, '=');
    append_escaped(url, value);
    return MHD_YES;
}

static void redirect_to_https(struct http_call *call, const char *path)
{
    AUTO(buffer) url = {0};
    buffer_printf(&url, "https://%s/", http_header(call, "Host"));
    append_escaped(&url, path + (*path == '/'));
    MHD_get_connection_values(call->connection, MHD_GET_ARGUMENT_KIND, append_argument, &url);
    http_refuse(call, HTTP_REDIRECT, "this referee encrypts; use https:// in place of http://");
    if (call->response)
        MHD_add_response_header(call->response, "Location", buffer_text(&url));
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
    if (!is_our_host(http, http_header(call, "Host")))
        http_refuse(call, HTTP_FORBIDDEN, "the referee does not go by that name; use its address");
    else if (http->certificate && !call->is_https && !call->visitor &&
             !address_is_loopback(call->peer))
        redirect_to_https(call, path);
    else if (call->visitor && call->visitor->connections > http->listener.most_connections / 2)
        http_refuse(call, HTTP_TOO_MANY, "too many requests from your address are open");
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
    struct http_call *call = *slot;
    path = below_public_path(context, path);
    if (!call) {
        *slot = call = alloc_zeroed(1, sizeof *call);
        call->http = context;
        call->connection = connection;
        call->http->calls++;
        find_visitor(call, version);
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
