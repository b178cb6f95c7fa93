#include "common/games/cachex/internal.h"

static const struct setting declared_settings[] = {
    {
        .name = "size",
        .help = "hexes along each side of the board",
        .kind = SETTING_NUMBER,
        .index = CACHEX_SETTING_SIZE,
        .parts = {{"size", SETTING_WHOLE, CACHEX_MIN_SIZE, CACHEX_MAX_SIZE, .fallback = 8}},
    },
    {0},
};

static const char *const endings[] = {
    [CACHEX_CONNECTION] = "connection",
    [CACHEX_REPETITION] = "repetition",
    [CACHEX_TURN_LIMIT] = "turn-limit",
    NULL,
};

static const char *const ending_phrases[] = {
    [CACHEX_CONNECTION] = " by joining two opposite sides",
    [CACHEX_REPETITION] = ", as the same position came up seven times",
    [CACHEX_TURN_LIMIT] = ", as nobody joined their sides within the limit on turns",
};

static const struct house_option expert_options[] = {
    {"nodes", "search about N positions a turn, whatever the clocks say", 1, 1000000000},
    {"victim", "what a stone that it could capture is worth, in hundredths of a stone", 0, 100},
    {0},
};

static const struct house_bot house_bots[] = {
    {
        .name = "greedy",
        .help = "makes its shortest path to a win as short as it can against the opponent's",
        .version = 1,
    },
    {
        .name = "thief",
        .help = "always steals as Blue, and otherwise plays as greedy does",
        .version = 1,
    },
    {
        .name = "greedy-stones",
        .help = "takes the most stones now, and never looks at paths",
        .version = 1,
    },
    {
        .name = "search2",
        .help = "searches two moves deep for shorter paths and more stones",
        .version = 1,
    },
    {
        .name = "search3",
        .help = "searches three moves deep for shorter paths and more stones",
        .version = 1,
    },
    {
        .name = "search4",
        .help = "searches four moves deep for shorter paths and more stones",
        .version = 1,
    },
    {
        .name = "expert",
        .help = "searches as deep as its clock allows, and follows every fight to its end",
        .version = 1,
        .options = expert_options,
    },
    {0},
};

static unsigned players(const struct settings *settings)
{
    (void)settings;
    return 2;
}

static unsigned default_cpu_seconds(const struct settings *settings)
{
    unsigned size = (unsigned)settings->values[CACHEX_SETTING_SIZE];
    return size * size;
}

static const struct game_rules rules = {
    .bytes_in_use = cachex_bytes_in_use,
    .start = cachex_start,
    .legal_moves = cachex_legal_moves,
    .is_legal = cachex_is_legal,
    .read_action = cachex_read_action,
    .write_action = cachex_write_action,
    .play = cachex_play,
};

const struct game cachex_game = {
    .name = "cachex",
    .title = "Cachex",
    .endings = endings,
    .ending_phrases = ending_phrases,
    .seat_names = (const char *const[]){[CACHEX_RED] = "Red", [CACHEX_BLUE] = "Blue"},
    .house_bots = house_bots,
    .scenarios = &cachex_scenarios,
    .move_input = &cachex_move_input,
    .settings = declared_settings,
    .players = players,
    .turn_limit = CACHEX_MAX_TURNS,
    .default_cpu_seconds = default_cpu_seconds,
    .rules = &rules,
    .state_size = cachex_state_size,
    .score = cachex_score,
    .write_state = cachex_write_state,
    .draw = cachex_draw,
    .describe_event = cachex_describe_event,
    .write_event_scene = cachex_write_event_scene,
};
