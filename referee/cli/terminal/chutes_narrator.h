/* Tells a match as the Chutes and Ladders course does: on a terminal, keys step through it. */
#pragma once

#include "referee/cli/terminal/narrator.h"

struct chutes_narrator {
    struct narrator narrator;
    bool is_stepping;
    uint32_t round_allowed;
};

struct chutes_narrator chutes_narrator(const struct viewer_config *config);
