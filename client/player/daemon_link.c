/* Time is counted in ticks, so that a `player` that was itself stopped does not blame the link. */
#include "client/player/daemon_link.h"

#include "protocol/fields.h"
#include "protocol/server_message.h"

#include <stdlib.h>

enum {
    DAEMON_LINE_MAX_BYTES = 256 << 20,
    TICK_MS = 250,
    PING_EVERY_MS = 2000,
    DEAD_AFTER_MS = 6000,
    /* Short, because the kernel's own retries of a connect back off. */
    CONNECT_AGAIN_AFTER_MS = 2000,
    FIRST_CONNECT_MS = 10000,
    /* A little over the daemon's usual grace period. */
    PATIENCE_MS = 40 * 1000,
    /* A tournament's daemon may be started again. */
    TOURNAMENT_PATIENCE_MS = 600 * 1000,
};

struct link_attempt {
    struct daemon_link *link; /* NULL once it has been abandoned */
    struct line_stream lines;
    uv_connect_t connecting;
    bool is_connected;
    bool needs_tls;
    struct error tls_failure;
    size_t bytes_pending; /* of a line that is still coming */
};

static void abandon_attempt(struct daemon_link *link)
{
    if (link->attempt) {
        link->attempt->link = NULL;
        line_stream_close(&link->attempt->lines);
    }
    link->attempt = NULL;
    link->is_welcome = false;
}

void daemon_link_close(struct daemon_link *link)
{
    if (link->is_closed)
        return;
    link->is_closed = true;
    abandon_attempt(link);
    uv_close((uv_handle_t *)&link->ticker, NULL);
    free(link->session);
    link->session = NULL;
}

static void give_up(struct daemon_link *link, const struct error *err)
{
    daemon_link_close(link);
    link->events->on_failure(link, err);
}

static void write_message(struct daemon_link *link, const struct client_message *message)
{
    AUTO(buffer) line = {0};
    client_message_write(message, &line);
    line_stream_send(&link->attempt->lines, (struct span){line.bytes, line.length});
}

void daemon_link_send(struct daemon_link *link, struct span line)
{
    if (link->is_welcome)
        line_stream_send(&link->attempt->lines, line);
}

void daemon_link_send_message(struct daemon_link *link, const struct client_message *message)
{
    if (link->is_welcome)
        write_message(link, message);
}

static void say_hello(struct daemon_link *link)
{
    struct client_message hello = link->hello;
    hello.hello.session = link->session;
    if (link->session)
        hello.hello.password = NULL;
    write_message(link, &hello);
}

static void start_attempt(struct daemon_link *link);

static void lose_attempt(struct daemon_link *link, const char *cause)
{
    bool had_connected = link->attempt->is_connected;
    if (link->is_welcome && !link->quiet)
        error_warn("%s; connecting again", cause);
    abandon_attempt(link);
    if (link->was_welcomed)
        return;
    struct error err;
    if (had_connected)
        error_set(&err, ERROR_SYSTEM, "%s; is %u the port for bots, and not the page's?", cause,
                  link->address.port);
    else
        error_set(&err, ERROR_SYSTEM,
                  "cannot connect to %s:%u: %s; is `referee serve` running there?",
                  link->address.host, link->address.port, cause);
    if (had_connected || link->attempts == link->resolved_count)
        give_up(link, &err);
    else
        start_attempt(link);
}

static void on_welcome(struct daemon_link *link, const json_t *message)
{
    const char *session = fields_text(message, "session");
    bool is_resumed = link->session != NULL;
    if (link->was_welcomed && !link->quiet)
        fputs("connected again\n", stderr);
    free(link->session);
    link->session = session ? alloc_text(session) : NULL;
    link->is_tournament = fields_text(message, "tournament") != NULL;
    link->was_welcomed = true;
    link->is_welcome = true;
    link->lost_ms = 0;
    link->events->on_welcome(link, is_resumed);
}

static bool is_refusal(const json_t *message, enum refusal refusal)
{
    const char *code = fields_text(message, "code");
    return strcmp(fields_text(message, "type"), "error") == 0 && code &&
           strcmp(code, refusal_name(refusal)) == 0;
}

static void on_message(struct daemon_link *link, json_t *message, struct span line)
{
    const char *type = fields_text(message, "type");
    /* Our own last connection may still hold the name, or the new daemon be about to stop too. */
    bool may_pass =
        is_refusal(message, REFUSAL_SHUTTING_DOWN) || is_refusal(message, REFUSAL_NAME_IN_USE);
    if (strcmp(type, "welcome") == 0) {
        on_welcome(link, message);
    } else if (strcmp(type, "ping") == 0) {
        struct client_message pong = client_message_of_type(CLIENT_PONG);
        write_message(link, &pong);
    } else if (is_refusal(message, REFUSAL_UNKNOWN_SESSION) && link->session) {
        free(link->session);
        link->session = NULL;
        say_hello(link);
    } else if (may_pass && link->is_tournament) {
        lose_attempt(link, "the tournament's referee was stopped");
    } else if (strcmp(type, "pong") != 0) {
        link->events->on_message(link, message, line);
    }
}

static struct link_attempt *attempt_of(struct line_stream *lines)
{
    return CONTAINER_OF(lines, struct link_attempt, lines);
}

static void on_nonsense(struct line_stream *lines)
{
    struct error err;
    error_set(&err, ERROR_SYSTEM,
              "what answers there is not a referee; check the address in --connect");
    give_up(attempt_of(lines)->link, &err);
}

static void on_line(struct line_stream *lines, struct span line)
{
    struct daemon_link *link = attempt_of(lines)->link;
    struct error err;
    json_auto_t *message = fields_parse_message(line, &err);
    link->silent_ms = 0;
    if (message)
        on_message(link, message, line);
    else
        on_nonsense(lines);
}

static void on_closed(struct line_stream *lines, enum line_stream_end end)
{
    (void)end;
    struct link_attempt *attempt = attempt_of(lines);
    const struct error *failure = &attempt->tls_failure;
    if (attempt->link && failure->code == ERROR_INPUT)
        give_up(attempt->link, failure);
    else if (attempt->link && failure->code != ERROR_NONE)
        lose_attempt(attempt->link, failure->text);
    else if (attempt->link)
        lose_attempt(attempt->link, "the connection to the referee was lost");
    free(attempt);
}

static void on_connected(uv_connect_t *connecting, int status)
{
    struct link_attempt *attempt = CONTAINER_OF(connecting, struct link_attempt, connecting);
    struct daemon_link *link = attempt->link;
    if (!link)
        return;
    if (status != 0) {
        lose_attempt(link, strerror(-status));
        return;
    }
    attempt->is_connected = true;
    link->silent_ms = 0;
    uv_tcp_nodelay(&attempt->lines.tcp, 1);
    line_stream_start(&attempt->lines);
    if (attempt->needs_tls)
        tls_connect(&attempt->lines, &link->trust, &attempt->tls_failure);
    say_hello(link);
}

static bool needs_tls(const struct daemon_link *link, const struct sockaddr_storage *address)
{
    char text[ADDRESS_TEXT_SIZE];
    address_format(address, text);
    return link->trust.fingerprint ||
           (link->hello.hello.password && !link->no_tls && !address_is_loopback(text));
}

static void start_attempt(struct daemon_link *link)
{
    static const struct line_stream_events events = {on_line, on_nonsense, on_closed};
    struct link_attempt *attempt = alloc_zeroed(1, sizeof *attempt);
    attempt->link = link;
    link->attempt = attempt;
    link->silent_ms = 0;
    uv_tcp_init(link->ticker.loop, &attempt->lines.tcp);
    line_stream_init(&attempt->lines, DAEMON_LINE_MAX_BYTES, &events);
    const void *address = &link->resolved[link->attempts++ % link->resolved_count];
    attempt->needs_tls = needs_tls(link, address);
    int status = uv_tcp_connect(&attempt->connecting, &attempt->lines.tcp, address, on_connected);
    if (status != 0)
        lose_attempt(link, strerror(-status));
}

static void watch_attempt(struct daemon_link *link)
{
    struct link_attempt *attempt = link->attempt;
    bool is_receiving = attempt->lines.splitter.partial.length != attempt->bytes_pending;
    attempt->bytes_pending = attempt->lines.splitter.partial.length;
    link->silent_ms = is_receiving ? 0 : link->silent_ms + TICK_MS;

    int64_t limit_ms = attempt->is_connected ? DEAD_AFTER_MS : CONNECT_AGAIN_AFTER_MS;
    if (link->silent_ms >= (link->was_welcomed ? limit_ms : FIRST_CONNECT_MS)) {
        lose_attempt(link, "the referee does not answer");
    } else if (link->silent_ms > 0 && link->silent_ms % PING_EVERY_MS == 0) {
        struct client_message ping = client_message_of_type(CLIENT_PING);
        daemon_link_send_message(link, &ping);
    }
}

static void on_tick(uv_timer_t *ticker)
{
    struct daemon_link *link = CONTAINER_OF(ticker, struct daemon_link, ticker);
    int64_t patience_ms = link->patience_ms;
    if (patience_ms < 0)
        patience_ms = link->is_tournament ? TOURNAMENT_PATIENCE_MS : PATIENCE_MS;
    if (link->was_welcomed && !link->is_welcome)
        link->lost_ms += TICK_MS;

    if (link->lost_ms > patience_ms) {
        struct error err;
        error_set(&err, ERROR_SYSTEM,
                  "the connection to the referee was lost, and did not come back within %.9g s",
                  budget_seconds(patience_ms));
        give_up(link, &err);
    } else if (link->attempt) {
        watch_attempt(link);
    } else {
        start_attempt(link);
    }
}

bool daemon_link_open(struct daemon_link *link, uv_loop_t *loop, struct error *err)
{
    link->resolved_count = address_resolve(&link->address, link->resolved, err);
    if (link->resolved_count == 0)
        return false;
    uv_timer_init(loop, &link->ticker);
    uv_timer_start(&link->ticker, on_tick, 0, TICK_MS);
    return true;
}
