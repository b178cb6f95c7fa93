/*
 * Counts how often each board has occurred. A draw hangs on this count, so whole boards are stored
 * and compared; the hash only says where to look.
 */
#include "common/games/cachex/internal.h"

#include <assert.h>

enum {
    BITS_PER_HEX = 2,
    HEXES_PER_WORD = 64 / BITS_PER_HEX,
    MAX_WORDS = (CACHEX_MAX_SIZE * CACHEX_MAX_SIZE + HEXES_PER_WORD - 1) / HEXES_PER_WORD,
};

static_assert(CACHEX_HISTORY_SLOTS > CACHEX_MAX_TURNS, "a search for a slot ends at an empty one");

struct packed_board {
    size_t word_count;
    uint64_t words[MAX_WORDS];
};

static size_t words_for(unsigned size)
{
    return (size * size + HEXES_PER_WORD - 1) / HEXES_PER_WORD;
}

size_t cachex_history_bytes(unsigned size, unsigned boards)
{
    return boards * words_for(size) * sizeof(uint64_t);
}

/* Each word ends up as the last 32 hexes shifted into it, so together they hold every hex. */
static struct packed_board pack(const struct cachex_board *board)
{
    struct packed_board packed = {.word_count = words_for(board->size)};
    uint64_t word = 0;
    unsigned count = 0;
    for (unsigned r = 0; r < board->size; r++) {
        const uint8_t *row = &board->hexes[cachex_hex(r, 0)];
        for (unsigned q = 0; q < board->size; q++) {
            word = word << BITS_PER_HEX | row[q];
            packed.words[count++ / HEXES_PER_WORD] = word;
        }
    }
    return packed;
}

static unsigned first_slot(const struct packed_board *packed)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < packed->word_count; i++)
        hash = (hash ^ hash >> 32 ^ packed->words[i]) * 0x9E3779B97F4A7C15U;
    return (unsigned)(hash >> (64 - CACHEX_HISTORY_SLOT_BITS));
}

/* The slot that holds this board, or the empty one where it belongs. */
static unsigned find_slot(const struct cachex_state *state, const struct packed_board *packed)
{
    unsigned slot = first_slot(packed);
    while (state->slots[slot]) {
        const uint64_t *seen = &state->seen_boards[(state->slots[slot] - 1) * packed->word_count];
        if (memcmp(seen, packed->words, packed->word_count * sizeof *seen) == 0)
            break;
        slot = (slot + 1) % CACHEX_HISTORY_SLOTS;
    }
    return slot;
}

unsigned cachex_occurrences(const struct cachex_state *state, const struct cachex_board *board)
{
    struct packed_board packed = pack(board);
    unsigned entry = state->slots[find_slot(state, &packed)];
    return entry ? state->occurrences[entry - 1] : 0;
}

unsigned cachex_history_add(struct cachex_state *state)
{
    struct packed_board packed = pack(&state->board);
    uint16_t *entry = &state->slots[find_slot(state, &packed)];
    if (*entry == 0) {
        assert(state->seen_count < CACHEX_MAX_TURNS);
        memcpy(&state->seen_boards[state->seen_count * packed.word_count], packed.words,
               packed.word_count * sizeof packed.words[0]);
        *entry = ++state->seen_count;
    }
    return ++state->occurrences[*entry - 1];
}
