#include "common/base/dice.h"

#include "common/base/alloc.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 64,
    WORDS_PER_BLOCK = BLOCK_BYTES / 4,
    STREAMS_PER_SEAT = 2,
};

struct stream {
    unsigned char block[BLOCK_BYTES];
    uint64_t words_used;
};

struct dice {
    struct chance chance;
    unsigned char key[DICE_KEY_BYTES];
    struct stream setup;
    struct stream seats[][STREAMS_PER_SEAT];
};

static void hash_text(unsigned char *hash, size_t size, const char *text, const unsigned char *key)
{
    crypto_generichash_blake2b(hash, size, (const unsigned char *)text, strlen(text), key,
                               key ? DICE_KEY_BYTES : 0);
}

static uint32_t next_word(const struct dice *dice, struct stream *stream, const char *name,
                          unsigned seat)
{
    size_t place = stream->words_used % WORDS_PER_BLOCK;
    if (place == 0) {
        char label[64];
        snprintf(label, sizeof label, "%s/%u/%" PRIu64, name, seat,
                 stream->words_used / WORDS_PER_BLOCK);
        hash_text(stream->block, sizeof stream->block, label, dice->key);
    }
    stream->words_used++;
    const unsigned char *bytes = &stream->block[4 * place];
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t draw(struct chance *chance, enum chance_stream kind, unsigned seat, uint32_t bound)
{
    static const char *const names[] = {
        [CHANCE_TURN] = "turn",
        [CHANCE_EXTRA] = "extra",
        [CHANCE_SETUP] = "setup",
    };
    struct dice *dice = CONTAINER_OF(chance, struct dice, chance);
    struct stream *stream = kind == CHANCE_SETUP ? &dice->setup : &dice->seats[seat][kind];

    /* Words past the last whole multiple of the bound would favour the low faces. */
    uint64_t words = UINT64_C(1) << 32;
    uint64_t fair_words = words - words % bound;
    uint32_t word;
    do {
        word = next_word(dice, stream, names[kind], seat);
    } while (word >= fair_words);
    return word % bound;
}

struct dice *dice_new(const char *seed, unsigned players)
{
    struct dice *dice = alloc_zeroed(1, sizeof *dice + players * sizeof dice->seats[0]);
    dice->chance.draw = draw;
    hash_text(dice->key, sizeof dice->key, seed, NULL);
    return dice;
}

void dice_free(struct dice *dice)
{
    free(dice);
}

struct chance *dice_chance(struct dice *dice)
{
    return &dice->chance;
}

uint32_t dice_bot_seed(const struct dice *dice, unsigned seat)
{
    struct stream stream = {0};
    return next_word(dice, &stream, "bot", seat) >> 1;
}

void dice_random_seed(char seed[static DICE_SEED_SIZE])
{
    unsigned char bytes[DICE_KEY_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(seed, DICE_SEED_SIZE, bytes, sizeof bytes);
}

void dice_derive_seed(const char *parent, const char *purpose, char seed[static DICE_SEED_SIZE])
{
    unsigned char key[DICE_KEY_BYTES];
    unsigned char bytes[DICE_KEY_BYTES];
    hash_text(key, sizeof key, parent, NULL);
    hash_text(bytes, sizeof bytes, purpose, key);
    sodium_bin2hex(seed, DICE_SEED_SIZE, bytes, sizeof bytes);
}
