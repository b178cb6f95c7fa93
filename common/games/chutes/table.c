#include "common/games/chutes/internal.h"

static const char *const endings[] = {
    [CHUTES_FINISH] = "finish",
    [CHUTES_ROUND_LIMIT] = "round-limit",
    NULL,
};

static const char *const ending_phrases[] = {
    [CHUTES_FINISH] = " on points, after a token reached the last cell",
    [CHUTES_ROUND_LIMIT] = " on points, at the limit on rounds",
};

static const struct house_option expert_options[] = {
    {"nodes", "looks at about N landings a turn at most, whatever the clocks say", 0, INT32_MAX},
    {0},
};

static const struct house_bot house_bots[] = {
    {
        .name = "greedy",
        .help = "takes the most points now, and then moves to the furthest cell",
        .version = 1,
    },
    {
        .name = "sprinter",
        .help = "races its leading token to finish first, and ignores treasure",
        .version = 1,
    },
    {
        .name = "treasure",
        .help = "collects the most pieces, and finishes only to win",
        .version = 1,
    },
    {
        .name = "cautious",
        .help = "keeps out of holds, and leaves them as soon as it may",
        .version = 1,
    },
    {
        .name = "blocker",
        .help = "takes the heads of queues, and keeps the others waiting there",
        .version = 1,
    },
    {
        .name = "expert",
        .help = "plays for the win, with a value for every cell and a short search",
        .version = 1,
        .options = expert_options,
    },
    {0},
};

static unsigned players(const struct settings *settings)
{
    return (unsigned)settings->values[CHUTES_SETTING_PLAYERS];
}

static uint64_t most_turns(const struct settings *settings)
{
    return players(settings) * (uint64_t)settings->values[CHUTES_SETTING_MAX_ROUNDS];
}

static const struct game_rules rules = {
    .roll_fields = {[CHANCE_TURN] = "roll", [CHANCE_EXTRA] = "exit_roll"},
    .start = chutes_start,
    .draw_setup = chutes_draw_setup,
    .roll = chutes_roll,
    .legal_moves = chutes_legal_moves,
    .read_action = chutes_read_action,
    .write_action = chutes_write_action,
    .play = chutes_play,
    .write_skip = chutes_write_roll,
    .end_round = chutes_end_round,
    .withdraw = chutes_withdraw,
};

const struct game chutes_game = {
    .name = "chutes",
    .title = "Chutes and Ladders",
    .endings = endings,
    .ending_phrases = ending_phrases,
    .house_bots = house_bots,
    .scenarios = &chutes_scenarios,
    .move_input = &chutes_move_input,
    .measures = chutes_measures,
    .settings = chutes_settings,
    .check_settings = chutes_check_settings,
    .players = players,
    .most_turns = most_turns,
    .cpu_seconds = 30,
    .rules = &rules,
    .state_size = chutes_state_size,
    .write_setup = chutes_write_setup,
    .read_setup = chutes_read_setup,
    .score = chutes_score,
    .write_state = chutes_write_state,
    .draw = chutes_draw,
    .describe_event = chutes_describe_event,
    .write_scene = chutes_write_scene,
    .write_event_scene = chutes_write_event_scene,
};
