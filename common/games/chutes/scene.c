/* What the page needs for its picture, beyond the setup and the state. */
#include "common/games/chutes/internal.h"

#include "common/base/writer.h"

void chutes_write_scene(const void *opaque, struct buffer *out)
{
    const struct chutes_state *state = opaque;
    writer_key(out, "pots");
    writer_begin_object(out);
    writer_integer_field(out, chutes_tile_name(CHUTES_POT_A),
                         (int64_t)state->tile_rules[CHUTES_POT_A].stock *
                             state->pieces_per_removal);
    writer_integer_field(out, chutes_tile_name(CHUTES_POT_B),
                         state->tile_rules[CHUTES_POT_B].stock);
    writer_end_object(out);
}

void chutes_write_event_scene(const void *opaque, const json_t *event, struct buffer *out)
{
    if (json_number_value(json_object_get(event, "treasure")) <= 0)
        return;
    uint32_t cell = (uint32_t)json_number_value(json_object_get(event, "to"));
    writer_key(out, "pot");
    writer_begin_object(out);
    writer_integer_field(out, "cell", cell);
    writer_integer_field(out, "left", chutes_pot_pieces(opaque, cell));
    writer_end_object(out);
}
