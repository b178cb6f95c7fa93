/*
 * What each seat of each match means to do, and what must come of that. The network has no part in
 * it: no drop, delay or duplicate within the limits may change a single event.
 */
#pragma once

#include "referee/match/replay.h"

struct script {
    enum verdict fault;   /* VERDICT_OK for a bot that does no wrong */
    uint32_t faults_from; /* the first turn at which it would; 0 is in answer to `start` */
    uint64_t taste;
};

struct script script_for(uint64_t seed, const char *match, unsigned seat);
bool script_faults_at(const struct script *script, uint32_t turn);
size_t script_choose(const struct script *script, uint32_t turn, size_t choices);

/* Plays the recorded match's scripts by the rules alone. The caller frees the timeline. */
struct timeline *script_foretell(uint64_t seed, const char *match, const struct recorded *record);
