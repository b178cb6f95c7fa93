#include "referee/cli/terminal/chutes_narrator.h"

#include "common/games/chutes/chutes.h"
#include "referee/cli/terminal/keys.h"

#include <ctype.h>
#include <unistd.h>

static void show(struct viewer *viewer,
                 void (*draw)(const struct chutes_state *, const struct text_style *))
{
    draw(viewer->state, &viewer->style);
    fputs(buffer_text(&viewer->text), stdout);
    viewer->text.length = 0;
}

/* Returns once another round may be played. */
static void obey_keys(struct chutes_narrator *stepper, struct viewer *viewer)
{
    uint32_t round = game_progress(viewer->state)->round;
    for (bool needs_prompt = true; stepper->is_stepping && stepper->round_allowed < round;) {
        if (needs_prompt)
            printf("Before round %u: p board, r players, c one round, i to the end\n", round);
        int key = keys_read();
        key = key == KEYS_ENDED ? 'i' : tolower(key);
        needs_prompt = !isspace(key);
        if (key == 'p')
            show(viewer, chutes_draw_floors);
        else if (key == 'r')
            show(viewer, chutes_draw_players);
        else if (key == 'c')
            stepper->round_allowed = round;
        else if (key == 'i')
            stepper->is_stepping = false;
    }
}

static void step(struct narrator *narrator, struct viewer *viewer, const json_t *event)
{
    if (!game_is_over(viewer->state))
        obey_keys(CONTAINER_OF(narrator, struct chutes_narrator, narrator), viewer);
    narrator_show_event(viewer, event);
}

struct chutes_narrator chutes_narrator(const struct viewer_config *config)
{
    struct chutes_narrator stepper = {
        .narrator = plain_narrator,
        .is_stepping = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && !config->quiet,
    };
    stepper.narrator.event = step;
    return stepper;
}
