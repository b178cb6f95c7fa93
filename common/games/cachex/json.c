#include "common/base/writer.h"
#include "common/games/cachex/internal.h"

static bool is_word(const json_t *value, const char *word)
{
    return json_is_string(value) && json_string_length(value) == strlen(word) &&
           strcmp(json_string_value(value), word) == 0;
}

static bool read_steal(const struct cachex_state *state, const json_t *action, game_move *move,
                       struct error *err)
{
    if (json_array_size(action) != 1)
        return error_set(err, ERROR_INPUT, "STEAL takes no coordinates: it is [\"STEAL\"]");
    if (!cachex_may_steal(state))
        return error_set(err, ERROR_INPUT, "STEAL is legal only as Blue's first move");
    *move = CACHEX_STEAL;
    return true;
}

static bool check_free(const struct cachex_state *state, unsigned hex, struct error *err)
{
    unsigned content = state->board.hexes[hex];
    if (content != CACHEX_EMPTY)
        return error_set(err, ERROR_INPUT,
                         "a stone must go on an empty hex, and (%u, %u) holds a %s stone",
                         cachex_r(hex), cachex_q(hex), content == CACHEX_RED ? "red" : "blue");
    if (hex == cachex_barred_hex(state))
        return error_set(err, ERROR_INPUT,
                         "the game's first stone may not go in the centre, which is (%u, %u)",
                         cachex_r(hex), cachex_q(hex));
    return true;
}

static bool read_place(const struct cachex_state *state, const json_t *action, game_move *move,
                       struct error *err)
{
    if (json_array_size(action) != 3)
        return error_set(err, ERROR_INPUT, "PLACE takes two coordinates: it is [\"PLACE\", r, q]");
    if (!json_is_integer(json_array_get(action, 1)) || !json_is_integer(json_array_get(action, 2)))
        return error_set(err, ERROR_INPUT, "the coordinates of PLACE must be integers");

    json_int_t r = json_integer_value(json_array_get(action, 1));
    json_int_t q = json_integer_value(json_array_get(action, 2));
    int size = state->board.size;
    if (r < 0 || r >= size || q < 0 || q >= size)
        return error_set(err, ERROR_INPUT,
                         "(%lld, %lld) is off the board, where r and q go from 0 to %d", r, q,
                         size - 1);
    *move = cachex_hex((unsigned)r, (unsigned)q);
    return check_free(state, *move, err);
}

bool cachex_read_action(const void *opaque, const json_t *action, game_move *move,
                        struct error *err)
{
    const json_t *name = json_array_get(action, 0);
    if (is_word(name, "PLACE"))
        return read_place(opaque, action, move, err);
    if (is_word(name, "STEAL"))
        return read_steal(opaque, action, move, err);
    return error_set(err, ERROR_INPUT, "an action must be [\"PLACE\", r, q] or [\"STEAL\"]");
}

static char *put_coordinate(char *cursor, unsigned coordinate)
{
    *cursor++ = ',';
    if (coordinate >= 10)
        *cursor++ = '1';
    *cursor++ = (char)('0' + coordinate % 10);
    return cursor;
}

/* A `legal` list calls this for every empty hex on every turn, so it goes straight to the bytes. */
void cachex_write_action(game_move move, struct buffer *out)
{
    static const char steal[] = "[\"STEAL\"]";
    static const char place[] = "[\"PLACE\"";
    if (move == CACHEX_STEAL) {
        writer_raw(out, steal, sizeof steal - 1);
        return;
    }
    writer_separate(out);
    char *first = buffer_reserve(out, sizeof "[\"PLACE\",14,14]");
    char *cursor = mempcpy(first, place, sizeof place - 1);
    cursor = put_coordinate(cursor, cachex_r(move));
    cursor = put_coordinate(cursor, cachex_q(move));
    *cursor++ = ']';
    out->length += (size_t)(cursor - first);
}

void cachex_write_hex(unsigned hex, struct buffer *out)
{
    writer_begin_array(out);
    writer_integer(out, cachex_r(hex));
    writer_integer(out, cachex_q(hex));
    writer_end_array(out);
}

void cachex_write_captures(const struct cachex_captures *captures, struct buffer *event)
{
    writer_key(event, "captured");
    writer_begin_array(event);
    for (unsigned i = 0; i < captures->count; i++)
        cachex_write_hex(captures->hexes[i], event);
    writer_end_array(event);
}

static void write_row(const struct cachex_board *board, unsigned r, struct buffer *out)
{
    static const char letters[] = {[CACHEX_RED] = 'r', [CACHEX_BLUE] = 'b', [CACHEX_EMPTY] = '.'};
    char quoted[CACHEX_MAX_SIZE + 2];
    size_t length = 0;
    quoted[length++] = '"';
    for (unsigned q = 0; q < board->size; q++)
        quoted[length++] = letters[board->hexes[cachex_hex(r, q)]];
    quoted[length++] = '"';
    writer_raw(out, quoted, length);
}

void cachex_write_state(const void *opaque, struct buffer *out)
{
    const struct cachex_state *state = opaque;
    writer_key(out, "board");
    writer_begin_array(out);
    for (unsigned r = 0; r < state->board.size; r++)
        write_row(&state->board, r, out);
    writer_end_array(out);
}
