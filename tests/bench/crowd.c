/* bench-crowd: many clients on the loopback, which play legal moves as cheaply as they can. */
#include "common/base/cli.h"
#include "common/base/prng.h"
#include "common/io/descriptors.h"
#include "common/io/tls.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

enum {
    LINE_MAX_BYTES = 64 << 20,
    MOST_ACTIONS = 256,
};

struct crowd_config {
    int64_t port;
    int64_t tables;
    int64_t matches;
    int64_t moves;
    int64_t think_ms;
    int64_t floor_bytes;
    const char *game;
    const char *settings;
    const char *fingerprint;
    bool first;
};

#define OPTION(flag, parser, field, text)                                     \
    {                                                                         \
        .name = (flag), .value_name = "X", .help = (text), .parse = (parser), \
        .offset = offsetof(struct crowd_config, field)                        \
    }

static const struct cli_option options[] = {
    OPTION("port", cli_positive, port, "on 127.0.0.1"),
    OPTION("tables", cli_positive, tables, "matches at once, of two clients each"),
    OPTION("matches", cli_positive, matches, "stop after so many have ended"),
    OPTION("moves", cli_positive, moves, "stop after so many moves"),
    OPTION("think", cli_count, think_ms, "milliseconds before each answer"),
    OPTION("floor", cli_positive, floor_bytes, "talk to bench-floor, in lines of so many bytes"),
    OPTION("game", cli_text, game, "what to join"),
    OPTION("settings", cli_text, settings, "as JSON"),
    OPTION("fingerprint", tls_parse_fingerprint, fingerprint, "use TLS"),
    {.name = "first",
     .help = "play the first legal action, not a random one",
     .parse = cli_switch,
     .offset = offsetof(struct crowd_config, first)},
    {0},
};

struct member {
    struct line_stream lines;
    uv_connect_t connecting;
    uv_timer_t thinking;
    struct buffer line;
    unsigned number;
};

static struct {
    struct crowd_config config;
    struct member *members;
    struct prng prng;
    struct tls_trust trust;
    struct error tls_failure;
    int64_t moves;
    int64_t ends;
    int64_t errors;
    int64_t bytes_in;
    int64_t bytes_out;
} crowd = {.config = {.tables = 1, .game = "", .settings = "{}"}};

static void send_line(struct member *member)
{
    line_stream_send(&member->lines, (struct span){member->line.bytes, member->line.length});
    member->line.length = 0;
}

static void connect_next(unsigned number);

static void join(struct member *member)
{
    buffer_printf(&member->line,
                  "{\"type\":\"join\",\"game\":\"%s\",\"settings\":%s,\"table\":\"%u\"}\n",
                  crowd.config.game, crowd.config.settings, member->number / 2);
    send_line(member);
}

/* `legal` is a turn's last field. */
static struct span choose(struct span turn)
{
    static const char key[] = "\"legal\":[";
    const char *starts[MOST_ACTIONS + 1] = {memmem(turn.bytes, turn.length, key, strlen(key))};
    if (!starts[0])
        abort();
    starts[0] += strlen(key);
    uint32_t count = 0;
    int depth = 0;
    for (const char *at = starts[0]; depth >= 0; at++) {
        depth += (*at == '[') - (*at == ']');
        if (depth < 0 || (depth == 0 && *at == ','))
            starts[++count] = at + 1;
    }
    uint32_t index = crowd.config.first ? 0 : prng_below(&crowd.prng, count);
    return (struct span){starts[index], (size_t)(starts[index + 1] - starts[index] - 1)};
}

static void on_thought(uv_timer_t *timer)
{
    send_line(CONTAINER_OF(timer, struct member, thinking));
}

static void answer(struct member *member, struct span turn)
{
    if (crowd.config.floor_bytes > 0) {
        buffer_repeat(&member->line, 'x', (size_t)crowd.config.floor_bytes - 1);
    } else {
        struct span action = choose(turn);
        buffer_append_text(&member->line, "{\"type\":\"action\",\"action\":");
        buffer_append(&member->line, action.bytes, action.length);
        buffer_append_char(&member->line, '}');
    }
    buffer_append_char(&member->line, '\n');
    crowd.moves++;
    crowd.bytes_in += (int64_t)turn.length + 1;
    crowd.bytes_out += (int64_t)member->line.length;
    if (crowd.config.think_ms > 0)
        uv_timer_start(&member->thinking, on_thought, (uint64_t)crowd.config.think_ms, 0);
    else
        send_line(member);
}

static bool has_type(struct span line, const char *type)
{
    size_t before = strlen("{\"type\":\"");
    return line.length > before + strlen(type) &&
           memcmp(line.bytes + before, type, strlen(type)) == 0;
}

static void on_line(struct line_stream *lines, struct span line)
{
    struct member *member = CONTAINER_OF(lines, struct member, lines);
    if (crowd.config.floor_bytes > 0 || has_type(line, "turn")) {
        answer(member, line);
    } else if (has_type(line, "start")) {
        buffer_append_text(&member->line, "{\"type\":\"ready\"}\n");
        send_line(member);
    } else if (has_type(line, "welcome") || has_type(line, "end")) {
        crowd.ends += has_type(line, "end");
        uv_timer_stop(&member->thinking);
        member->line.length = 0;
        join(member);
    } else if (has_type(line, "error")) {
        crowd.errors++;
        fprintf(stderr, "%.*s\n", (int)line.length, line.bytes);
    }
    if (crowd.moves == crowd.config.moves ||
        (crowd.ends > 0 && crowd.ends == 2 * crowd.config.matches))
        uv_stop(uv_default_loop());
}

static void on_closed(struct line_stream *lines, enum line_stream_end end)
{
    (void)lines;
    (void)end;
    fputs("bench-crowd: a connection failed\n", stderr);
    _Exit(1);
}

static void on_connected(uv_connect_t *connecting, int status)
{
    struct member *member = CONTAINER_OF(connecting, struct member, connecting);
    if (status != 0)
        on_closed(&member->lines, LINE_STREAM_HUNG_UP);
    uv_tcp_nodelay(&member->lines.tcp, 1);
    line_stream_start(&member->lines);
    crowd.trust.fingerprint = crowd.config.fingerprint;
    if (crowd.trust.fingerprint)
        tls_connect(&member->lines, &crowd.trust, &crowd.tls_failure);
    if (crowd.config.floor_bytes == 0) {
        buffer_printf(&member->line, "{\"type\":\"hello\",\"protocol\":1,\"name\":\"%d-%u\"}\n",
                      uv_os_getpid(), member->number);
        send_line(member);
    } else if (member->number % 2 == 1) {
        answer(member, (struct span){"", 0});
    }
    connect_next(member->number + 1);
}

/* One at a time, which keeps them in order and the listener's queue short. */
static void connect_next(unsigned number)
{
    static const struct line_stream_events events = {on_line, line_stream_close, on_closed};
    if (number == 2 * crowd.config.tables)
        return;
    struct member *member = &crowd.members[number];
    struct sockaddr_in address;
    member->number = number;
    uv_ip4_addr("127.0.0.1", (int)crowd.config.port, &address);
    uv_timer_init(uv_default_loop(), &member->thinking);
    uv_tcp_init(uv_default_loop(), &member->lines.tcp);
    line_stream_init(&member->lines, LINE_MAX_BYTES, &events);
    if (uv_tcp_connect(&member->connecting, &member->lines.tcp, (struct sockaddr *)&address,
                       on_connected) != 0)
        on_closed(&member->lines, LINE_STREAM_HUNG_UP);
}

int main(int argc, char **argv)
{
    const struct cli_syntax syntax = {
        .command = "bench-crowd",
        .arguments = "",
        .summary =
            "Plays many matches at a referee on the loopback, and prints its counts as JSON.",
        .example = "bench-crowd --port 7420 --game goats --tables 64 --moves 100000",
        .groups = {{"Options", options, &crowd.config}},
    };
    static struct string_list words;
    struct error err;
    if (!cli_parse(&syntax, argc - 1, argv + 1, &words, &err) ||
        (crowd.config.moves == 0 && crowd.config.matches == 0 &&
         !cli_refuse(&syntax, &err, "give --moves or --matches")))
        return cli_exit_status(false, &err);
    if (crowd.config.moves == 0)
        crowd.config.moves = -1;
    signal(SIGPIPE, SIG_IGN);
    descriptors_raise_limit();
    crowd.prng = prng_seeded(1);
    crowd.members = alloc_zeroed(2 * (size_t)crowd.config.tables, sizeof *crowd.members);
    connect_next(0);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    printf("{\"moves\":%" PRId64 ",\"matches\":%" PRId64 ",\"errors\":%" PRId64
           ",\"bytes_in\":%" PRId64 ",\"bytes_out\":%" PRId64 "}\n",
           crowd.moves, crowd.ends / 2, crowd.errors, crowd.bytes_in, crowd.bytes_out);
    return 0;
}
