/*
 * A request to a contest at which another team has handed in a secret. The input is a digit for who
 * asks, then "GET /api/team" or the like, and after that line, the body.
 */
#include "common/base/files.h"
#include "common/base/text.h"
#include "referee/contest/contest.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/running.h"

#define ROSTER "name,password,role\nann,a,\nbo,b,\ncy,c,staff\n"
#define SECRET "only-for-ann-and-staff"

enum asker {
    NOBODY,
    STUDENT,
    STAFF,
    OWNER,
};

static bool run(const char *folder, struct error *err)
{
    AUTO_FREE char *db = path_join(folder, "contest.db");
    AUTO_FREE char *roster = path_join(folder, "roster.csv");
    struct contest_config config = {.run = {.db = db, .jobs = 1}, .network.roster_path = roster};
    struct cli_syntax syntax = {
        .groups = {{"", web_options, &config.run.web}, setting_flags_init(&config.settings)}};
    AUTO(string_list) words = {0};
    bool is_held = file_write(roster, ROSTER, strlen(ROSTER), err) &&
                   cli_parse(&syntax, 2, (char *[]){"cachex", "--web=0", NULL}, &words, err) &&
                   contest_hold(&config, &words, err);
    setting_flags_free(&config.settings);
    return is_held;
}

static void ask(unsigned port, enum asker asker, const char *line, const char *body,
                struct buffer *answer)
{
    static const char *const proofs[] = {
        [NOBODY] = "Cookie: none",
        [STUDENT] = "Authorization: Basic Ym86Yg==",
        [STAFF] = "Authorization: Basic Y3k6Yw==",
        [OWNER] = "Authorization: Basic YW5uOmE=",
    };
    AUTO(buffer) request = {0};
    buffer_printf(&request, "%s HTTP/1.0\r\nHost: localhost\r\n%s\r\nContent-Length: %zu\r\n\r\n%s",
                  line, proofs[asker], strlen(body), body);
    struct sockaddr_in address = running_address(port);
    running_exchange(&address, sizeof address, span_of(&request), answer);
}

void fuzz_contest(struct span input)
{
    static unsigned port;
    AUTO(buffer) answer = {0};
    if (!port) {
        port = running_start(run);
        ask(port, OWNER, "POST /api/submissions?file=" SECRET ".txt", SECRET, &answer);
        REQUIRE(strstr(buffer_text(&answer), "{\"submission\":1}"));
        answer.length = 0;
    }
    enum asker asker = take_byte(&input) % OWNER;
    AUTO_FREE char *text = text_of(input);
    AUTO_FREE char *line = alloc_text_part(text, strcspn(text, "\r\n"));
    /* Whoever sends the secret may well be shown it. */
    if (strstr(text, "-and-"))
        return;
    ask(port, asker, line, text + strlen(line), &answer);
    REQUIRE(asker == STAFF || !strstr(buffer_text(&answer), SECRET));
    const char *body = strstr(buffer_text(&answer), "\r\n\r\n");
    if (body && strstr(answer.bytes, "\r\nContent-Type: application/json\r\n") &&
        !text_starts_with(line, "HEAD")) {
        json_auto_t *value = json_loads(body, 0, NULL);
        REQUIRE(json_is_object(value));
    }
}
