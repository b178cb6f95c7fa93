/* A sequential test of whether one bot is stronger than another, on pairs of games. */
#pragma once

#include <stdint.h>

enum {
    SPRT_PAIR_SCORES = 5,
};

struct sprt {
    double elo0;
    double elo1;
    uint64_t pairs[SPRT_PAIR_SCORES]; /* by the first bot's half points in a pair, 0 to 4 */
};

enum sprt_decision {
    SPRT_UNDECIDED,
    SPRT_ELO0,
    SPRT_ELO1,
};

struct paired_elo {
    double elo;
    double margin; /* half the 95% interval */
};

/* With logistic Elo. Finite for any counts, and 0 for none. */
double sprt_log_likelihood_ratio(const struct sprt *sprt);
/* The test ends once the ratio reaches this, or its negative: both errors are 5%. */
double sprt_bound(void);
enum sprt_decision sprt_decide(const struct sprt *sprt);
/* Finite for any counts. */
struct paired_elo sprt_paired_elo(const struct sprt *sprt);
