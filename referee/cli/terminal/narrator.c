#include "referee/cli/terminal/narrator.h"

#include "common/sandbox/live_output.h"

#include <uv.h>

struct narration {
    struct match_watcher watcher;
    struct narrator *narrator;
    const struct viewer_config *display;
    struct viewer viewer;
    struct live_output outputs[GAME_MAX_PLAYERS];
};

static void on_begin(struct match_watcher *watcher, const struct timeline *timeline,
                     const char *const *names)
{
    struct narration *narration = CONTAINER_OF(watcher, struct narration, watcher);
    struct viewer *viewer = &narration->viewer;
    for (unsigned seat = 0; seat < timeline->players; seat++)
        narration->outputs[seat] = (struct live_output){.name = names[seat], .seat = seat};
    viewer_open(viewer, narration->display, timeline->game, &timeline->settings, timeline->seed,
                timeline->setup, names);
    for (json_t *event; (event = viewer_next_event(viewer, timeline));) {
        viewer_follow(viewer, event);
        json_decref(event);
    }
    narration->narrator->begin(narration->narrator, viewer, timeline);
}

static void on_progress(struct match_watcher *watcher, const struct timeline *timeline)
{
    struct narration *narration = CONTAINER_OF(watcher, struct narration, watcher);
    for (json_t *event; (event = viewer_next_event(&narration->viewer, timeline));) {
        narration->narrator->event(narration->narrator, &narration->viewer, event);
        json_decref(event);
    }
    fflush(stdout);
}

static void on_output(struct match_watcher *watcher, unsigned seat, struct span output)
{
    live_output_add(&CONTAINER_OF(watcher, struct narration, watcher)->outputs[seat], output);
}

static void on_end(struct match_watcher *watcher, const struct timeline *timeline,
                   const struct result *result)
{
    struct narration *narration = CONTAINER_OF(watcher, struct narration, watcher);
    for (unsigned seat = 0; seat < result->players; seat++)
        live_output_finish(&narration->outputs[seat]);
    narration->narrator->end(narration->narrator, &narration->viewer, result, timeline);
}

bool narrator_play(struct narrator *narrator, const struct viewer_config *display,
                   const struct local_match_config *config, struct timeline *timeline,
                   char *const *bots, struct error *err)
{
    struct narration narration = {
        .watcher = {on_begin, on_progress, display->quiet ? NULL : on_output, on_end},
        .narrator = narrator,
        .display = display,
    };
    bool played = local_match_play(config, timeline, bots, &narration.watcher, err);
    viewer_close(&narration.viewer);
    return played;
}

void narrator_show_event(struct viewer *viewer, const json_t *event)
{
    viewer_show_event(viewer, event);
    if (viewer->config.delay_ms > 0 && !viewer->config.quiet) {
        fflush(stdout);
        uv_sleep((unsigned)viewer->config.delay_ms);
    }
}

static void begin_plainly(struct narrator *narrator, struct viewer *viewer,
                          const struct timeline *timeline)
{
    (void)narrator;
    viewer_show_heading(viewer, &timeline->settings);
    if (timeline_turn(timeline) > 1 && !viewer->config.quiet)
        viewer_show_position(viewer);
}

static void tell_plainly(struct narrator *narrator, struct viewer *viewer, const json_t *event)
{
    (void)narrator;
    narrator_show_event(viewer, event);
}

static void end_plainly(struct narrator *narrator, struct viewer *viewer,
                        const struct result *result, const struct timeline *timeline)
{
    (void)narrator;
    viewer_show_result(viewer, result, timeline->seed);
}

const struct narrator plain_narrator = {
    .begin = begin_plainly,
    .event = tell_plainly,
    .end = end_plainly,
};
