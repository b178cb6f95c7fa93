/* The budgets as command-line flags. */
#pragma once

#include "common/base/budget.h"
#include "common/base/cli.h"
#include "common/games/game.h"

/* One value for all bots, or one for each. */
struct budget_list {
    size_t count;
    int64_t values[GAME_MAX_PLAYERS];
};

struct budget_flags {
    struct budget_list cpu_ms;
    struct budget_list wall_ms;
    struct budget_list memory_kb;
};

/* For a struct budget_flags. */
extern const struct cli_option budget_options[];

/* For cli_option.parse, with a struct budget_list. */
bool budget_parse_seconds(const char *text, void *list, struct error *err);
bool budget_parse_megabytes(const char *text, void *list, struct error *err);

int64_t budget_list_value(const struct budget_list *list, size_t bot, int64_t fallback);
bool budget_flags_check(const struct budget_flags *flags, size_t bots, struct error *err);
/* What the flags leave open takes its default. */
struct budget budget_flags_resolve(const struct budget_flags *flags, size_t bot,
                                   const struct game *game, const struct settings *settings);
