#include "client/player/legal_player.h"

#include "client/lib/streams.h"
#include "common/base/prng.h"
#include "protocol/envelope.h"
#include "protocol/fields.h"

static void answer(const json_t *message, struct prng *prng, struct buffer *out)
{
    const json_t *legal = json_object_get(message, "legal");
    if (strcmp(fields_text(message, "type"), "start") == 0) {
        *prng = prng_seeded((uint64_t)json_integer_value(json_object_get(message, "seed")));
        envelope_open(out, "ready");
        envelope_close(out);
    } else if (legal) {
        envelope_open(out, "action");
        writer_key(out, "action");
        writer_json(out, json_array_get(legal, prng_below(prng, (uint32_t)json_array_size(legal))));
        envelope_close(out);
    }
}

int legal_player_run(void)
{
    struct streams streams = {0};
    struct prng prng = {0};
    struct buffer out = {0};
    struct span line;
    struct error err;
    bool going = streams_take(&streams, &err);
    while (going && streams_read(&streams, &line)) {
        json_t *message = fields_parse_message(line, &err);
        if (message)
            answer(message, &prng, &out);
        going = message && (out.length == 0 || streams_send(&streams, &out, &err));
        json_decref(message);
    }
    buffer_free(&out);
    streams_close(&streams);
    return going ? 0 : error_report(&err);
}
