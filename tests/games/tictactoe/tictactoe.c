/* The least that a game must have. Squares are numbered by rows, from 0 at the top left. */
#include "tests/games/tictactoe/tictactoe.h"

#include "common/base/writer.h"

enum {
    SIDE = 3,
    SQUARES = SIDE * SIDE,
};

enum {
    ENDED_BY_LINE = 1,
    ENDED_FULL,
};

struct tictactoe_state {
    struct progress progress;
    uint8_t squares[SQUARES]; /* 0, or 1 + the seat that has it */
};

static const char MARKS[] = ".XO";

static unsigned players(const struct settings *settings)
{
    (void)settings;
    return 2;
}

static size_t state_size(const struct settings *settings)
{
    (void)settings;
    return sizeof(struct tictactoe_state);
}

/* A zeroed board is an empty one. */
static void start(void *state, const struct settings *settings)
{
    (void)state;
    (void)settings;
}

static bool has_line(const struct tictactoe_state *state, unsigned seat)
{
    static const uint8_t lines[][SIDE] = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6},
    };
    for (size_t line = 0; line < COUNT_OF(lines); line++) {
        unsigned held = 0;
        for (size_t i = 0; i < SIDE; i++)
            held += state->squares[lines[line][i]] == 1 + seat;
        if (held == SIDE)
            return true;
    }
    return false;
}

static size_t legal_moves(const void *opaque, game_move moves[static GAME_MAX_MOVES])
{
    const struct tictactoe_state *state = opaque;
    size_t count = 0;
    for (game_move square = 0; square < SQUARES; square++) {
        if (!state->squares[square])
            moves[count++] = square;
    }
    return count;
}

static void play(void *opaque, game_move move, struct chance *chance, struct buffer *event)
{
    (void)chance;
    (void)event;
    struct tictactoe_state *state = opaque;
    state->squares[move] = 1 + state->progress.seat;
    if (has_line(state, state->progress.seat))
        state->progress.ending = ENDED_BY_LINE;
    else if (state->progress.turns_played == SQUARES - 1)
        state->progress.ending = ENDED_FULL;
}

static int64_t score(const void *state, unsigned seat)
{
    return has_line(state, seat) ? GAME_SCORE_UNIT : 0;
}

static bool read_action(const void *opaque, const json_t *action, game_move *move,
                        struct error *err)
{
    const struct tictactoe_state *state = opaque;
    json_int_t square = json_integer_value(action);
    if (!json_is_integer(action) || square < 0 || square >= SQUARES)
        return error_set(err, ERROR_INPUT, "an action must be a square from 0 to 8");
    if (state->squares[square])
        return error_set(err, ERROR_INPUT, "a mark must go on an empty square");
    *move = (game_move)square;
    return true;
}

static void write_action(game_move move, struct buffer *out)
{
    writer_integer(out, move);
}

static void write_state(const void *opaque, struct buffer *out)
{
    const struct tictactoe_state *state = opaque;
    writer_key(out, "squares");
    writer_begin_array(out);
    for (size_t square = 0; square < SQUARES; square++)
        writer_integer(out, state->squares[square]);
    writer_end_array(out);
}

static void draw(const void *opaque, const struct text_style *style)
{
    const struct tictactoe_state *state = opaque;
    for (size_t square = 0; square < SQUARES; square++) {
        unsigned mark = state->squares[square];
        style_paint(style, mark ? seat_colour(mark - 1) : COLOUR_FAINT, "%c", MARKS[mark]);
        buffer_append_char(style->out, square % SIDE == SIDE - 1 ? '\n' : ' ');
    }
}

static void describe_event(const json_t *event, struct buffer *out)
{
    buffer_printf(out, "marks square %lld", json_integer_value(json_object_get(event, "action")));
}

static const char *const endings[] = {[ENDED_BY_LINE] = "line", [ENDED_FULL] = "full", NULL};
static const struct setting no_settings[] = {{0}};

static const struct game_rules rules = {
    .start = start,
    .legal_moves = legal_moves,
    .read_action = read_action,
    .write_action = write_action,
    .play = play,
};

const struct game tictactoe_game = {
    .name = "tictactoe",
    .title = "Tic-tac-toe",
    .endings = endings,
    .settings = no_settings,
    .players = players,
    .turn_limit = SQUARES,
    .cpu_seconds = 5,
    .rules = &rules,
    .state_size = state_size,
    .score = score,
    .write_state = write_state,
    .draw = draw,
    .describe_event = describe_event,
};
