/*
 * The rules of one match, as a confined process on the loop. No function here calls back. After
 * on_failure, or once it is released, only on_gone follows.
 */
#pragma once

#include "common/base/lines.h"
#include "referee/rules/source.h"

#include <uv.h>

struct rules_process;

struct rules_process_events {
    void (*on_answer)(void *owner, json_t *answer); /* borrowed */
    /* They raised, hung, crashed or passed their budget. Any traceback is attached. */
    void (*on_failure)(void *owner, const struct error *failure);
    void (*on_gone)(void *owner);
};

struct rules_process_request {
    uv_loop_t *loop;
    struct rules_source *source;
    unsigned answer_seconds;
    bool shows_output; /* what they print goes to standard error */
    const struct rules_process_events *events;
    void *owner;
};

struct rules_process *rules_process_start(const struct rules_process_request *request,
                                          struct error *err);
/* One line, which gets one answer. */
void rules_process_ask(struct rules_process *process, struct span line);
bool rules_process_is_asked(const struct rules_process *process);
void rules_process_release(struct rules_process *process);
