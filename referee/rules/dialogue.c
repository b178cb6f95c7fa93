#include "referee/rules/dialogue.h"

#include "common/games/staff/description.h"
#include "referee/rules/process.h"

#include <stdlib.h>

struct rules_dialogue {
    uv_loop_t loop;
    struct rules_process *process;
    json_t *answer;
    struct error failure;
};

static void on_answer(void *owner, json_t *answer)
{
    ((struct rules_dialogue *)owner)->answer = json_incref(answer);
}

static void on_failure(void *owner, const struct error *failure)
{
    ((struct rules_dialogue *)owner)->failure = *failure;
}

static void on_gone(void *owner)
{
    (void)owner;
}

struct rules_dialogue *rules_dialogue_open(struct rules_source *source, unsigned answer_seconds,
                                           bool shows_output, struct error *err)
{
    static const struct rules_process_events events = {on_answer, on_failure, on_gone};
    struct rules_dialogue *dialogue = alloc_zeroed(1, sizeof *dialogue);
    int status = uv_loop_init(&dialogue->loop);
    if (status != 0) {
        error_set(err, ERROR_SYSTEM, "cannot start the rules: %s", uv_strerror(status));
        free(dialogue);
        return NULL;
    }
    struct rules_process_request request = {
        .loop = &dialogue->loop,
        .source = source,
        .answer_seconds = answer_seconds,
        .shows_output = shows_output,
        .events = &events,
        .owner = dialogue,
    };
    dialogue->process = rules_process_start(&request, err);
    if (dialogue->process)
        return dialogue;
    rules_dialogue_close(dialogue);
    return NULL;
}

void rules_dialogue_close(struct rules_dialogue *dialogue)
{
    if (!dialogue)
        return;
    if (dialogue->process)
        rules_process_release(dialogue->process);
    uv_run(&dialogue->loop, UV_RUN_DEFAULT);
    uv_loop_close(&dialogue->loop);
    free(dialogue);
}

json_t *rules_dialogue_ask(struct rules_dialogue *dialogue, struct span line, struct error *err)
{
    rules_process_ask(dialogue->process, line);
    while (!dialogue->answer && dialogue->failure.code == ERROR_NONE)
        uv_run(&dialogue->loop, UV_RUN_ONCE);
    json_t *answer = dialogue->answer;
    dialogue->answer = NULL;
    if (!answer)
        *err = dialogue->failure;
    return answer;
}

bool rules_dialogue_settle(struct rules_dialogue *dialogue, struct timeline *timeline,
                           struct error *err)
{
    struct buffer line = {0};
    bool is_sound = true;
    while (is_sound && timeline->is_waiting) {
        line.length = 0;
        timeline_write_question(timeline, &line);
        json_t *answer = rules_dialogue_ask(dialogue, (struct span){line.bytes, line.length}, err);
        is_sound = answer ? timeline_take_answer(timeline, answer, err)
                          : timeline_blame_step(timeline, err);
        json_decref(answer);
    }
    buffer_free(&line);
    return is_sound;
}

bool rules_verify(const struct recorded *record, struct error *err)
{
    struct timeline *timeline = replay_whole(record, err);
    if (!timeline)
        return false;
    struct rules_dialogue *dialogue = rules_dialogue_open(
        rules_source_of(record->game), staff_game(record->game)->answer_seconds, false, err);
    bool holds = dialogue && rules_dialogue_settle(dialogue, timeline, err) &&
                 replay_compare(record, timeline, err);
    rules_dialogue_close(dialogue);
    timeline_free(timeline);
    return holds;
}
