#include "referee/cli/terminal/cachex_narrator.h"

#include "common/base/text.h"
#include "common/games/cachex/cachex.h"
#include "referee/cli/terminal/keys.h"

#include <uv.h>

static const char *const colours[] = {[CACHEX_RED] = "red", [CACHEX_BLUE] = "blue"};

static struct cachex_narrator *teller_of(struct narrator *narrator)
{
    return CONTAINER_OF(narrator, struct cachex_narrator, narrator);
}

static void print_marked(const char *mark, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%s %.*s\n", mark, length, text);
        text += length + (text[length] == '\n');
    }
}

static void comment(const struct cachex_narrator *teller, const char *mark, const char *text)
{
    if (teller->verbosity >= CACHEX_COMMENTARY)
        print_marked(mark, text);
}

static void show_board(const struct cachex_narrator *teller, struct viewer *viewer)
{
    if (teller->verbosity < CACHEX_BOARDS)
        return;
    AUTO(buffer) board = {0};
    struct text_style style = viewer->style;
    style.out = &board;
    style.colour = teller->colour;
    style.coordinates = teller->verbosity == CACHEX_LABELLED_BOARDS;
    cachex_game.draw(viewer->state, &style);
    print_marked("*  ", buffer_text(&board));
}

static void begin(struct narrator *narrator, struct viewer *viewer, const struct timeline *timeline)
{
    (void)timeline;
    const struct cachex_narrator *teller = teller_of(narrator);
    AUTO_FREE char *text =
        alloc_printf("red is %s, and blue is %s", viewer->names.items[CACHEX_RED],
                     viewer->names.items[CACHEX_BLUE]);
    comment(teller, "*", text);
    comment(teller, "**", "game start!");
    show_board(teller, viewer);
}

static void pause_after_turn(struct cachex_narrator *teller)
{
    fflush(stdout);
    if (teller->delay_ms > 0)
        uv_sleep((unsigned)teller->delay_ms);
    if (teller->delay_ms >= 0)
        return;
    comment(teller, "*", "(press enter to continue)");
    int key;
    do {
        key = keys_read();
    } while (key != '\n' && key != KEYS_ENDED);
    if (key == KEYS_ENDED)
        teller->delay_ms = 0;
}

static void tell(struct narrator *narrator, struct viewer *viewer, const json_t *event)
{
    struct cachex_narrator *teller = teller_of(narrator);
    const json_t *action = json_object_get(event, "action");
    json_int_t turn = json_integer_value(json_object_get(event, "turn"));
    const char *colour = colours[json_integer_value(json_object_get(event, "seat"))];
    viewer_follow(viewer, event);
    if (!action)
        return;

    AUTO(buffer) text = {0};
    buffer_printf(&text, "Turn %lld", turn);
    comment(teller, "**", buffer_text(&text));
    text.length = 0;
    if (json_array_size(action) == 1)
        buffer_printf(&text, "%s: STEAL first move", colour);
    else
        buffer_printf(&text, "%s: PLACE token in cell (%lld, %lld)", colour,
                      json_integer_value(json_array_get(action, 1)),
                      json_integer_value(json_array_get(action, 2)));
    comment(teller, "*", buffer_text(&text));
    buffer_printf(&teller->log, "turn %lld: %s\n", turn, buffer_text(&text));
    show_board(teller, viewer);
    pause_after_turn(teller);
}

static const char *error_words(enum verdict verdict)
{
    if (verdict == VERDICT_TIME || verdict == VERDICT_MEMORY)
        return "resource limit exceeded";
    return verdict == VERDICT_ILLEGAL_ACTION ? "invalid action" : "player failed";
}

static void tell_forfeit(struct cachex_narrator *teller, unsigned seat,
                         const struct seat_result *result)
{
    AUTO(buffer) detail = {0};
    buffer_printf(&detail, "%s forfeits (%s), ", colours[seat], verdict_name(result->verdict));
    text_append_printable(&detail, result->detail, strlen(result->detail), TEXT_MANY_LINES);
    comment(teller, "**", "game error!");
    if (teller->verbosity > CACHEX_SILENT)
        printf("* error: %s!\n", error_words(result->verdict));
    /* The course's referee always shows a crash's traceback. */
    if (teller->verbosity >= CACHEX_COMMENTARY)
        print_marked("*", buffer_text(&detail));
    else if (result->verdict == VERDICT_CRASH)
        fprintf(stderr, "%s\n", buffer_text(&detail));

    bool is_illegal = result->verdict == VERDICT_ILLEGAL_ACTION;
    buffer_printf(&teller->log, "error: %s: %s (", colours[seat],
                  is_illegal ? "illegal action" : error_words(result->verdict));
    text_append_printable(&teller->log, result->detail, strcspn(result->detail, "\n"),
                          TEXT_ONE_LINE);
    buffer_append_text(&teller->log, ")\n");
}

/* NULL if nobody won, and it was no draw either. */
static const char *closing_line(const struct result *result, const struct timeline *timeline)
{
    bool red_won = result_is_winner(result, CACHEX_RED);
    bool blue_won = result_is_winner(result, CACHEX_BLUE);
    if (red_won != blue_won)
        return red_won ? "winner: red" : "winner: blue";
    if (!red_won)
        return NULL;
    /* The run of spaces is in the course's line too. */
    if (game_progress(timeline->state)->ending == CACHEX_REPETITION)
        return "draw: same game state occurred                 7 times";
    return "draw: maximum number of turns reached";
}

static void end(struct narrator *narrator, struct viewer *viewer, const struct result *result,
                const struct timeline *timeline)
{
    (void)viewer;
    struct cachex_narrator *teller = teller_of(narrator);
    for (unsigned seat = 0; seat < COUNT_OF(colours); seat++) {
        if (result->seats[seat].verdict != VERDICT_OK)
            tell_forfeit(teller, seat, &result->seats[seat]);
    }
    const char *line = closing_line(result, timeline);
    if (!line)
        return;
    comment(teller, "**", "game over!");
    if (teller->verbosity > CACHEX_SILENT)
        print_marked("*", line);
    buffer_printf(&teller->log, "%s\n", line);
}

void cachex_narrator_init(struct cachex_narrator *narrator)
{
    narrator->narrator = (struct narrator){.begin = begin, .event = tell, .end = end};
}
