#include "common/base/digest.h"

#include <string.h>

void digest_begin(struct digest *digest)
{
    crypto_generichash_blake2b_init(&digest->state, NULL, 0, crypto_generichash_blake2b_BYTES);
}

void digest_add_bytes(struct digest *digest, const void *bytes, size_t length)
{
    if (length > 0)
        crypto_generichash_blake2b_update(&digest->state, bytes, length);
}

void digest_add_text(struct digest *digest, const char *text)
{
    digest_add_bytes(digest, text, strlen(text) + 1);
}

void digest_end(struct digest *digest, char hexadecimal[static DIGEST_TEXT_SIZE])
{
    unsigned char hash[crypto_generichash_blake2b_BYTES];
    crypto_generichash_blake2b_final(&digest->state, hash, sizeof hash);
    sodium_bin2hex(hexadecimal, DIGEST_TEXT_SIZE, hash, sizeof hash);
}
