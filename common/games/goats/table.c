#include "common/games/goats/internal.h"

static const char *const rules_names[] = {
    [GOATS_COURSE] = "course",
    [GOATS_PUBLISHED] = "published",
    NULL,
};

static const struct setting declared_settings[] = {
    {
        .name = "players",
        .help = "seats at the table",
        .kind = SETTING_NUMBER,
        .index = GOATS_SETTING_PLAYERS,
        .parts = {{"players", SETTING_WHOLE, 2, GOATS_MAX_PLAYERS, .fallback = 2}},
    },
    {
        .name = "rules",
        .help = "the course's rules, or those of the published board game",
        .kind = SETTING_CHOICE,
        .index = GOATS_SETTING_RULES,
        .parts = {{"rules", SETTING_WHOLE, GOATS_COURSE, GOATS_PUBLISHED,
                   .fallback = GOATS_COURSE}},
        .choices = rules_names,
    },
    {
        .name = "max_rounds",
        .help = "rounds after which the game ends in any case",
        .kind = SETTING_NUMBER,
        .index = GOATS_SETTING_MAX_ROUNDS,
        .parts = {{"max_rounds", SETTING_WHOLE, 1, 1000000, .fallback = 200}},
    },
    {0},
};

static const char *const endings[] = {
    [GOATS_BONUSES_GONE] = "bonuses",
    [GOATS_MOUNTAINS_EMPTY] = "mountains",
    [GOATS_ROUND_LIMIT] = "round-limit",
    NULL,
};

static const char *const ending_phrases[] = {
    [GOATS_BONUSES_GONE] = " on points, after the last bonus was taken",
    [GOATS_MOUNTAINS_EMPTY] = " on points, after three mountains ran out of tokens",
    [GOATS_ROUND_LIMIT] = " on points, at the limit on rounds",
};

static const struct house_option expert_options[] = {
    {"nodes", "judges about N positions a turn at most, whatever the clocks say", 0, INT32_MAX},
    {0},
};

static const struct house_bot house_bots[] = {
    {
        .name = "greedy",
        .help = "takes the most points now, and then the largest sums that still have tokens",
        .version = 1,
    },
    {
        .name = "expert",
        .help = "plays for the win, with a network learned by self-play and a short search",
        .version = 1,
        .options = expert_options,
    },
    {0},
};

static unsigned players(const struct settings *settings)
{
    return (unsigned)settings->values[GOATS_SETTING_PLAYERS];
}

static uint64_t most_turns(const struct settings *settings)
{
    return players(settings) * (uint64_t)settings->values[GOATS_SETTING_MAX_ROUNDS];
}

static size_t state_size(const struct settings *settings)
{
    (void)settings;
    return sizeof(struct goats_state);
}

static const struct game_rules rules = {
    .roll_fields = {[CHANCE_TURN] = "dice"},
    .start = goats_start,
    .roll = goats_roll,
    .legal_moves = goats_legal_moves,
    .read_action = goats_read_action,
    .write_action = goats_write_action,
    .play = goats_play,
    .end_round = goats_end_round,
    .withdraw = goats_withdraw,
};

const struct game goats_game = {
    .name = "goats",
    .title = "Mountain Goats",
    .endings = endings,
    .ending_phrases = ending_phrases,
    .house_bots = house_bots,
    .scenarios = &goats_scenarios,
    .move_input = &goats_move_input,
    .settings = declared_settings,
    .players = players,
    .most_turns = most_turns,
    .cpu_seconds = 30,
    .rules = &rules,
    .state_size = state_size,
    .score = goats_score,
    .tie_break = goats_tie_break,
    .write_state = goats_write_state,
    .draw = goats_draw,
    .describe_event = goats_describe_event,
    .write_scene = goats_write_scene,
};
