#include "referee/match/viewer.h"

#include "common/base/text.h"
#include "common/games/follow.h"
#include "protocol/fields.h"
#include "protocol/result_text.h"

#include <stdlib.h>

const struct cli_option viewer_options[] = {
    {.name = "quiet",
     .letter = 'q',
     .help = "show only the result",
     .parse = cli_switch,
     .offset = offsetof(struct viewer_config, quiet)},
    {.name = "boards",
     .help = "draw the position after every turn, not only at the end",
     .parse = cli_switch,
     .offset = offsetof(struct viewer_config, boards)},
    {.name = "unicode",
     .help = "draw with symbols beyond ASCII",
     .parse = cli_switch,
     .offset = offsetof(struct viewer_config, unicode)},
    {.name = "delay",
     .value_name = "SECONDS",
     .help = "pause after every turn",
     .parse = cli_seconds,
     .offset = offsetof(struct viewer_config, delay_ms)},
    {0},
};

void viewer_open(struct viewer *viewer, const struct viewer_config *config, const struct game *game,
                 const struct settings *settings, const char *seed, const json_t *setup,
                 const char *const *names)
{
    *viewer = (struct viewer){.config = *config, .game = game};
    viewer->state = timeline_first_state(game, settings, seed, setup);
    for (unsigned seat = 0; seat < game->players(settings); seat++) {
        struct buffer name = {0};
        text_append_printable(&name, names[seat], strlen(names[seat]), TEXT_ONE_LINE);
        string_list_adopt(&viewer->names, buffer_take(&name));
    }
    viewer->style = (struct text_style){
        .out = &viewer->text,
        .names = (const char *const *)viewer->names.items,
        .colour = !config->keeps_text && stream_wants_colour(stdout),
        .unicode = config->unicode,
    };
}

void viewer_open_record(struct viewer *viewer, const struct viewer_config *config,
                        const struct recorded *record, const struct result *result)
{
    const char *names[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++)
        names[seat] = seat < result->players ? result->seats[seat].name : "";
    viewer_open(viewer, config, record->game, &record->settings, record->seed,
                json_object_get(record->root, "setup"), names);
}

void viewer_close(struct viewer *viewer)
{
    string_list_free(&viewer->names);
    buffer_free(&viewer->text);
    game_free_state(viewer->game, viewer->state);
    viewer->state = NULL;
}

static void print_text(struct viewer *viewer)
{
    if (viewer->config.keeps_text)
        return;
    fputs(buffer_text(&viewer->text), stdout);
    viewer->text.length = 0;
}

static void paint_name(struct viewer *viewer, unsigned seat)
{
    style_paint(&viewer->style, seat_colour(seat), "%s", viewer->names.items[seat]);
}

void viewer_show_heading(struct viewer *viewer, const struct settings *settings)
{
    if (viewer->config.quiet)
        return;
    struct buffer *out = &viewer->text;
    style_paint(&viewer->style, COLOUR_BOLD, "%s", viewer->game->title);
    const char *separator = " (";
    for (const struct setting *setting = viewer->game->settings; setting->name; setting++) {
        if (setting->kind == SETTING_LINE)
            continue;
        buffer_printf(out, "%s%s ", separator, setting->name);
        settings_describe(setting, settings, out);
        separator = ", ";
    }
    buffer_append_text(out, separator[0] == ',' ? "): " : ": ");
    for (unsigned seat = 0; seat < viewer->names.count; seat++) {
        buffer_append_text(out, seat > 0 ? ", " : "");
        paint_name(viewer, seat);
    }
    buffer_append_text(out, "\n\n");
    print_text(viewer);
}

void viewer_follow(struct viewer *viewer, const json_t *event)
{
    /* Only the referee's own events come here, or those of a record that was verified. */
    struct error unexpected;
    if (!game_follow_event(viewer->game, viewer->state, event, &unexpected))
        error_warn("cannot show an event: %s", unexpected.text);
}

void viewer_show_position(struct viewer *viewer)
{
    buffer_append_char(&viewer->text, '\n');
    viewer->game->draw(viewer->state, &viewer->style);
    buffer_append_char(&viewer->text, '\n');
    print_text(viewer);
}

void viewer_show_event(struct viewer *viewer, const json_t *event)
{
    viewer_follow(viewer, event);
    if (viewer->config.quiet)
        return;
    struct buffer *out = &viewer->text;
    style_paint(&viewer->style, COLOUR_FAINT, "%4lld  ",
                (long long)json_number_value(json_object_get(event, "turn")));
    paint_name(viewer, (unsigned)json_number_value(json_object_get(event, "seat")));
    buffer_append_char(out, ' ');
    if (fields_text(event, "forfeit"))
        buffer_printf(out, "forfeits (%s)", fields_text(event, "forfeit"));
    else
        viewer->game->describe_event(event, out);
    buffer_append_char(out, '\n');
    print_text(viewer);

    if (viewer->config.boards && !game_is_over(viewer->state))
        viewer_show_position(viewer);
}

void viewer_show_result(struct viewer *viewer, const struct result *result, const char *seed)
{
    if (!viewer->config.quiet)
        viewer_show_position(viewer);
    if (!viewer->config.quiet && seed) {
        AUTO(buffer) printable = {0};
        text_append_printable(&printable, seed, strlen(seed), TEXT_ONE_LINE);
        style_paint(&viewer->style, COLOUR_FAINT, "Seed: %s", buffer_text(&printable));
        buffer_append_text(&viewer->text, "\n\n");
    }
    result_draw(result, viewer->game, &viewer->style);
    print_text(viewer);
}

json_t *viewer_next_event(struct viewer *viewer, const struct timeline *timeline)
{
    const struct buffer *events = &timeline->events;
    if (viewer->offset == events->length)
        return NULL;
    json_error_t end;
    viewer->offset += events->bytes[viewer->offset] == ',';
    json_t *event = json_loadb(events->bytes + viewer->offset, events->length - viewer->offset,
                               JSON_DISABLE_EOF_CHECK, &end);
    viewer->offset += (size_t)end.position;
    return event;
}
