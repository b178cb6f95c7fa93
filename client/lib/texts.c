/* Moves and positions as text, for a bot's log. */
#include "client/lib/misuse.h"

enum {
    LASTING_TEXTS = 8, /* so that one printf can show several */
};

static struct buffer *next_text(void)
{
    static _Thread_local struct buffer texts[LASTING_TEXTS];
    static _Thread_local unsigned count;
    struct buffer *text = &texts[count++ % LASTING_TEXTS];
    text->length = 0;
    return text;
}

const char *referee_move_text(const referee_position *position, referee_move move)
{
    check_position(__func__, position);
    struct buffer *text = next_text();
    position->game->rules->write_action(check_move(__func__, move), text);
    return buffer_text(text);
}

const char *referee_position_text(const referee_position *position)
{
    check_position(__func__, position);
    char labels[GAME_MAX_PLAYERS][sizeof "seat 255"];
    const char *names[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < game_progress(position->state)->players; seat++) {
        snprintf(labels[seat], sizeof labels[seat], "seat %u", seat);
        names[seat] = labels[seat];
    }
    struct buffer *text = next_text();
    position->game->draw(position->state, &(struct text_style){.out = text, .names = names});
    return buffer_text(text);
}

const char *referee_position_json(const referee_position *position)
{
    check_position(__func__, position);
    struct buffer *text = next_text();
    game_write_state(position->game, position->state, text);
    return buffer_text(text);
}
