/* Asks the rules and waits for the answer: for the commands that have no loop running. */
#pragma once

#include "referee/match/replay.h"
#include "referee/rules/source.h"

struct rules_dialogue;

struct rules_dialogue *rules_dialogue_open(struct rules_source *source, unsigned answer_seconds,
                                           bool shows_output, struct error *err);
/* NULL is ignored. */
void rules_dialogue_close(struct rules_dialogue *dialogue);

/* A new reference, or NULL. */
json_t *rules_dialogue_ask(struct rules_dialogue *dialogue, struct span line, struct error *err);
/* Answers the timeline's questions until it has no more. */
bool rules_dialogue_settle(struct rules_dialogue *dialogue, struct timeline *timeline,
                           struct error *err);

/* Holds a record that replay_verify has passed against its rules, which were loaded. */
bool rules_verify(const struct recorded *record, struct error *err);
