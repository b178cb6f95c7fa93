/* What the page needs for its picture, beyond the state. */
#include "common/games/cachex/internal.h"

#include "common/base/writer.h"

void cachex_write_event_scene(const void *opaque, const json_t *event, struct buffer *out)
{
    const struct cachex_state *state = opaque;
    if (json_object_get(event, "action")) {
        writer_key(out, "last");
        cachex_write_hex(state->last_hex, out);
    }
    if (state->progress.ending != CACHEX_CONNECTION)
        return;
    bool chain[CACHEX_GRID] = {0};
    cachex_board_trace_chain(&state->board, state->last_hex, chain);
    writer_key(out, "chain");
    writer_begin_array(out);
    for (unsigned hex = 0; hex < CACHEX_GRID; hex++) {
        if (chain[hex])
            cachex_write_hex(hex, out);
    }
    writer_end_array(out);
}
