#include "tests/client/bots/positions.h"

#include "tests/support/playout.h"

struct cachex_state *set_board(const char *rows, unsigned seat)
{
    unsigned size = (unsigned)strcspn(rows, " ");
    playout_start_with(&cachex_game, &(struct settings){{[CACHEX_SETTING_SIZE] = size}});
    struct cachex_state *state = playout.state;
    state->progress.turns_played = 10 + seat;
    state->progress.seat = (uint8_t)seat;
    for (unsigned r = 0; r < size; r++) {
        for (unsigned q = 0; q < size; q++) {
            char letter = rows[r * (size + 1) + q];
            if (letter != '.')
                state->board.hexes[cachex_hex(r, q)] = letter == 'r' ? CACHEX_RED : CACHEX_BLUE;
        }
    }
    return state;
}

struct chutes_state *set_tokens(uint32_t first, uint32_t second, uint32_t third)
{
    playout_start(&chutes_game, "{}");
    playout_setup("{'tiles':[{'cell':12,'tile':'treasurePotA'},"
                  "{'cell':32,'tile':'JStack','factor':1},{'cell':52,'tile':'Hold','factor':-3},"
                  "{'cell':72,'tile':'HoldQ','factor':2},"
                  "{'cell':92,'tile':'PriorityHold','factor':1}]}");
    playout_roll("2");
    struct chutes_state *state = playout.state;
    state->tokens[0].cell = first;
    state->tokens[1].cell = second;
    state->tokens[2].cell = third;
    return state;
}
