/*
 * Draws the board. A record is checked by drawing its board again from its seed, so the number,
 * order and meaning of these draws must never change. docs/rules/chutes.md spells them out.
 */
#include "common/games/chutes/internal.h"

const char *chutes_tile_name(enum chutes_tile tile)
{
    static const char *const names[CHUTES_TILE_KINDS] = {
        [CHUTES_POT_A] = "treasurePotA",
        [CHUTES_POT_B] = "treasurePotB",
        [CHUTES_HOLD] = "Hold",
        [CHUTES_HOLD_Q] = "HoldQ",
        [CHUTES_PRIORITY_HOLD] = "PriorityHold",
        [CHUTES_JSTACK] = "JStack",
    };
    return names[tile];
}

bool chutes_may_have_tile(const struct chutes_state *state, int64_t cell)
{
    return cell > 0 && cell <= (int64_t)state->last_cell - state->width;
}

void chutes_lay_tile(struct chutes_state *state, uint32_t cell, enum chutes_tile tile,
                     int32_t factor)
{
    struct chutes_cell *laid = chutes_edit_cell(state, cell);
    laid->tile = (uint8_t)tile;
    if (chutes_is_pot(tile))
        laid->stock = state->tile_rules[tile].stock;
    else
        laid->factor = factor;
}

static enum chutes_tile draw_tile(const struct chutes_state *state, struct chance *chance)
{
    uint32_t drawn = chance_draw_setup(chance, 100 * SETTING_ONE_PERCENT);
    uint32_t threshold = 0;
    for (unsigned tile = CHUTES_POT_A; tile < CHUTES_TILE_KINDS; tile++) {
        threshold += state->tile_rules[tile].percent;
        if (drawn < threshold)
            return tile;
    }
    return CHUTES_BLANK;
}

/* The factors other than 0 are numbered in ascending order, and one is drawn. */
static int32_t draw_factor(const struct chutes_tile_rule *rule, struct chance *chance)
{
    bool spans_zero = rule->least_factor <= 0 && rule->greatest_factor >= 0;
    int32_t count = rule->greatest_factor - rule->least_factor + 1 - spans_zero;
    int32_t factor = rule->least_factor + (int32_t)chance_draw_setup(chance, (uint32_t)count);
    return spans_zero && factor >= 0 ? factor + 1 : factor;
}

void chutes_draw_setup(void *opaque, struct chance *chance)
{
    struct chutes_state *state = opaque;
    for (uint32_t cell = 1; chutes_may_have_tile(state, cell); cell++) {
        enum chutes_tile tile = draw_tile(state, chance);
        int32_t factor = 0;
        if (chutes_is_hold(tile) || tile == CHUTES_JSTACK)
            factor = draw_factor(&state->tile_rules[tile], chance);
        /* The last row is blank, so this is at least 1, and never changes a JStack. */
        int32_t to_finish = (int32_t)(state->last_cell - cell);
        chutes_lay_tile(state, cell, tile, factor < to_finish ? factor : to_finish);
    }
}
