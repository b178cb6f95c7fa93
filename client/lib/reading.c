#include "client/lib/reading.h"

#include "protocol/fields.h"
#include "protocol/plain_json.h"

enum {
    /* As one tree, the tiles of a large board would take more than a bot's usual memory. */
    TILE_BYTES_AT_ONCE = 2048,
};

/* What follows the first `mark`. Its bytes are NULL if there is none. */
static struct span after(struct span text, const char *mark)
{
    const char *found = text.bytes ? memmem(text.bytes, text.length, mark, strlen(mark)) : NULL;
    if (!found)
        return (struct span){0};
    const char *rest = found + strlen(mark);
    return (struct span){rest, text.length - (size_t)(rest - text.bytes)};
}

static json_t *parse(const struct buffer *text)
{
    json_t *value = plain_json_parse((struct span){text->bytes, text->length});
    return value ? value : json_loadb(text->bytes, text->length, 0, NULL);
}

/*
 * Only a roll is ever taken from a turn's state, so the line is cut after that. NULL unless all
 * that a turn needs came before the cut.
 */
static json_t *parse_turn(const struct game *game, struct span line)
{
    struct span rest = after(line, ",\"state\":{");
    if (game->rules->roll) {
        char key[32];
        snprintf(key, sizeof key, "\"%s\":", game->rules->roll_fields[CHANCE_TURN]);
        rest = after(rest, key);
        rest = after(rest, rest.length > 0 && *rest.bytes == '[' ? "]," : ",");
    }
    if (!rest.bytes)
        return NULL;
    AUTO(buffer) head = {0};
    buffer_append(&head, line.bytes, line.length - rest.length - (game->rules->roll ? 1 : 0));
    buffer_append_text(&head, "}}");
    json_t *turn = parse(&head);
    const char *type = fields_text(turn, "type");
    if (type && strcmp(type, "turn") == 0 && json_object_get(turn, "events") &&
        json_object_get(turn, "cpu_left_ms") && json_object_get(turn, "wall_left_ms"))
        return turn;
    json_decref(turn);
    return NULL;
}

json_t *reading_parse(const struct game *game, struct span line, struct span *tiles,
                      struct error *err)
{
    *tiles = (struct span){0};
    if (game) {
        json_t *turn = parse_turn(game, line);
        return turn ? turn : fields_parse_message(line, err);
    }
    struct span list = after(after(line, "\"game\":\"chutes\""), ",\"setup\":{\"tiles\":[");
    struct span rest = after(list, "]");
    if (!rest.bytes)
        return fields_parse_message(line, err);
    *tiles = (struct span){list.bytes, list.length - rest.length - 1};
    AUTO(buffer) shorter = {0};
    buffer_append(&shorter, line.bytes, line.length - list.length);
    buffer_append(&shorter, rest.bytes - 1, rest.length + 1);
    return fields_parse_message((struct span){shorter.bytes, shorter.length}, err);
}

bool reading_lay_tiles(const struct game *game, void *state, struct span tiles, struct error *err)
{
    AUTO(buffer) text = {0};
    while (tiles.length > 0) {
        size_t least = tiles.length < TILE_BYTES_AT_ONCE ? tiles.length : TILE_BYTES_AT_ONCE;
        struct span rest = after((struct span){tiles.bytes + least, tiles.length - least}, "},");
        text.length = 0;
        buffer_append_text(&text, "{\"tiles\":[");
        buffer_append(&text, tiles.bytes, tiles.length - rest.length - (rest.bytes ? 1 : 0));
        buffer_append_text(&text, "]}");
        json_auto_t *setup = parse(&text);
        if (!game->read_setup(state, setup, err))
            return false;
        tiles = rest;
    }
    return true;
}
