/* A line to the referee. */
#include "common/base/text.h"
#include "protocol/client_message.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

/* The refusal goes into logs, records and terminals. */
static void require_safe_refusal(const struct error *err)
{
    require_refusal(err);
    const char *end = err->text + strlen(err->text);
    REQUIRE(text_is_utf8(err->text, strlen(err->text)));
    for (const char *at = err->text; at < end;)
        REQUIRE(!text_is_control(text_next_code_point(&at, end)));
}

static void require_same_meaning(const struct buffer *written, struct span other_spelling)
{
    struct client_message message;
    struct error err;
    struct buffer again = {0};
    REQUIRE(client_message_parse(other_spelling, &message, &err));
    client_message_write(&message, &again);
    REQUIRE(same_bytes(written, &again));
    client_message_free(&message);
    buffer_free(&again);
}

/* The same JSON with other spacing, which no shortcut for the usual spelling would take. */
static char *respelled(struct span line)
{
    json_t *json = json_loadb(line.bytes, line.length, JSON_REJECT_DUPLICATES, NULL);
    char *text = json ? json_dumps(json, JSON_INDENT(1)) : NULL;
    json_decref(json);
    return text;
}

static void check_accepted(const struct client_message *message, const char *other_spelling)
{
    struct buffer written = {0};
    client_message_write(message, &written);
    json_decref(require_json_line(&written));
    REQUIRE(other_spelling);
    require_same_meaning(&written, (struct span){other_spelling, strlen(other_spelling)});
    require_same_meaning(&written, (struct span){written.bytes, written.length - 1});
    REQUIRE(message->usage.cpu_ms >= UNMEASURED && message->usage.memory_kb >= UNMEASURED);
    REQUIRE(message->type != CLIENT_FORFEIT || message->forfeit.verdict != VERDICT_OK);
    buffer_free(&written);
}

void fuzz_client_message(struct span input)
{
    struct client_message message;
    struct error err = {0};
    char *other = respelled(input);
    if (client_message_parse(input, &message, &err)) {
        check_accepted(&message, other);
        client_message_free(&message);
    } else {
        require_safe_refusal(&err);
        if (other && !memchr(input.bytes, '\0', input.length))
            REQUIRE(!client_message_parse((struct span){other, strlen(other)}, &message, &err));
    }
    free(other);
}
