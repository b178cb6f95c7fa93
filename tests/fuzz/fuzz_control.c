/* A line for the control socket of a daemon at which one client waits. */
#include "common/base/text.h"
#include "referee/server/control.h"
#include "referee/web/serve.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/running.h"

#include <unistd.h>

#define HELLO "{\"type\":\"hello\",\"protocol\":1,\"name\":\"ada\"}\n"

static bool run(const char *folder, struct error *err)
{
    AUTO_FREE char *db = alloc_printf("%s/results.db", folder);
    struct serve_config config = {.db = db};
    struct cli_syntax syntax = {.groups = {{"", server_options, &config.server}}};
    AUTO(string_list) words = {0};
    return cli_parse(&syntax, 1, (char *[]){"--listen=127.0.0.1:0", NULL}, &words, err) &&
           serve(&config, err);
}

static void ask(unsigned port, struct span line, struct buffer *answer)
{
    struct sockaddr_un address;
    socklen_t length = control_address(port, &address);
    AUTO(buffer) request = {0};
    buffer_append(&request, line.bytes, line.length);
    buffer_append_text(&request, "\nlist\n");
    running_exchange(&address, length, span_of(&request), answer);
}

static int join(unsigned port)
{
    struct sockaddr_in address = running_address(port);
    int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    char first;
    REQUIRE(connect(client, (struct sockaddr *)&address, sizeof address) == 0 &&
            write(client, HELLO, strlen(HELLO)) > 0 && read(client, &first, 1) == 1);
    return client;
}

void fuzz_control(struct span input)
{
    static unsigned port;
    static int client;
    if (!port) {
        port = running_start(run);
        client = join(port);
    }
    AUTO(buffer) answer = {0};
    ask(port, input, &answer);
    const char *text = buffer_text(&answer);
    REQUIRE(!*text || text_starts_with(text, "ok\n") || text_starts_with(text, "no\n"));
    if (text_starts_with(text, "ok\ndropped ")) {
        close(client);
        client = join(port);
    }
    /* Only a `drop` that says so may cost the client its place. */
    answer.length = 0;
    ask(port, (struct span){"list", strlen("list")}, &answer);
    REQUIRE(text_starts_with(buffer_text(&answer), "ok\n") && strstr(answer.bytes, "client ada:"));
}
