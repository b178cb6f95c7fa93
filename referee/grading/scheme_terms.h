/* The keys of a scheme that say how games are played. They may stand at any of its levels. */
#pragma once

#include "referee/grading/scheme.h"

struct scheme_terms {
    struct settings settings;
    struct budget budget;
    struct budget opponent_budget;
    uint32_t seats; /* a bit for each; 0 for all */
    int64_t games;  /* 0 for one in each seat */
};

/* `other_keys` are those that the caller would have taken, for the error about an unknown one. */
bool scheme_terms_set(const struct game *game, const char *key, const char *value,
                      const char *other_keys, struct scheme_terms *terms, struct error *err);
/* Sets the KEY=VALUE words of a `play` line. */
bool scheme_terms_set_all(const struct game *game, const char *text, struct scheme_terms *terms,
                          struct error *err);
void scheme_terms_override(const struct scheme_overrides *overrides, struct scheme_terms *terms);
