/* The bot's side of a match whose rules the library need not know. */
#include "client/lib/include/referee/json.h"

#include "client/lib/luck.h"
#include "client/lib/misuse.h"
#include "client/lib/streams.h"
#include "protocol/client_message.h"
#include "protocol/fields.h"

#include <stdlib.h>

static void write_ready(const json_t *start, struct buffer *out)
{
    uint32_t seed = (uint32_t)json_integer_value(json_object_get(start, "seed"));
    srand(seed);
    luck_seed(seed);
    struct client_message ready = client_message_of_type(CLIENT_READY);
    client_message_write(&ready, out);
}

static void write_answer(const json_t *legal, size_t index, struct buffer *out)
{
    json_t *action = json_array_get(legal, index);
    struct client_message answer = client_message_of_type(action ? CLIENT_ACTION : CLIENT_FORFEIT);
    struct error flaw;
    if (action) {
        answer.action.value = action;
    } else {
        error_set(&flaw, ERROR_INPUT,
                  "choose() returned %zu: return an index into \"legal\", from 0 to %zu", index,
                  json_array_size(legal) - 1);
        answer.forfeit.verdict = VERDICT_ILLEGAL_ACTION;
        answer.forfeit.detail = flaw.text;
    }
    client_message_write(&answer, out);
}

int referee_run_json(referee_json_choose *choose, void *context)
{
    if (!choose)
        misuse(__func__, "it was given NULL as its choose function");
    struct streams streams = {0};
    json_auto_t *start = NULL;
    AUTO(buffer) out = {0};
    struct span line;
    struct error err;
    bool going = streams_take(&streams, &err);
    while (going && streams_read(&streams, &line)) {
        json_auto_t *message = fields_parse_message(line, &err);
        const char *type = message ? fields_text(message, "type") : "";
        if (strcmp(type, "end") == 0)
            break;
        if (strcmp(type, "turn") == 0) {
            write_answer(json_object_get(message, "legal"), choose(start, message, context), &out);
        } else if (!start && strcmp(type, "start") == 0) {
            start = json_incref(message);
            write_ready(start, &out);
        }
        going = message && (out.length == 0 || streams_send(&streams, &out, &err));
    }
    streams_close(&streams);
    return going ? 0 : error_report(&err);
}
