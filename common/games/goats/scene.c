/* What the page needs for its picture, beyond the state. */
#include "common/games/goats/internal.h"

#include "common/base/writer.h"

void goats_write_scene(const void *opaque, struct buffer *out)
{
    (void)opaque;
    writer_key(out, "mountains");
    writer_begin_array(out);
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++) {
        writer_begin_object(out);
        writer_integer_field(out, "number", GOATS_LOWEST_SUM + mountain);
        writer_integer_field(out, "steps", goats_heights[mountain]);
        writer_end_object(out);
    }
    writer_end_array(out);
    writer_key(out, "bonuses");
    writer_begin_array(out);
    for (unsigned bonus = 0; bonus < GOATS_BONUSES; bonus++)
        writer_integer(out, goats_bonus_values[bonus]);
    writer_end_array(out);
}
