/* A BLAKE2b-256 hash over a sequence of fields. */
#pragma once

#include <sodium.h>

enum {
    DIGEST_TEXT_SIZE = 2 * crypto_generichash_blake2b_BYTES + 1,
};

struct digest {
    crypto_generichash_blake2b_state state;
};

void digest_begin(struct digest *digest);
void digest_add_bytes(struct digest *digest, const void *bytes, size_t length);
/* Adds the terminator too, so that neighbouring fields cannot run together. */
void digest_add_text(struct digest *digest, const char *text);
void digest_end(struct digest *digest, char hexadecimal[static DIGEST_TEXT_SIZE]);
