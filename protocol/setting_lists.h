/* Settings whose flags may each be a list (--size 8,9): every combination is played. */
#pragma once

#include "protocol/setting_flags.h"

/* A zeroed one is empty. */
struct setting_variants {
    struct settings *items; /* all different */
    size_t count;
};

/* Free the variants either way. */
bool setting_variants_expand(const struct setting_flags *flags, const struct game *game,
                             struct setting_variants *variants, struct error *err);
/* The same text for the same variants, whatever order they were given in. */
void setting_variants_write(const struct setting_variants *variants, const struct game *game,
                            struct buffer *out);
void setting_variants_free(struct setting_variants *variants);
