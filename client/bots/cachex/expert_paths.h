/* The shortest ways for a seat to join its sides. */
#pragma once

#include "client/bots/cachex/position.h"

enum {
    EXPERT_LONGEST_PATH = 24, /* stands for any longer one, and for none */
};

struct expert_paths {
    int length;           /* the stones that it must add */
    struct hex_set hexes; /* the empty hexes of every path of that length */
    int narrows;          /* how many of them all those paths share */
};

struct expert_paths expert_paths_of(const struct cachex_position *position, unsigned seat);
