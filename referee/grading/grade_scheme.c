/* Finding and reading the scheme. */
#include "referee/grading/grade.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/entry/entry.h"

#include <stdlib.h>

static char *find_staff_scheme(const struct game *game, struct error *err)
{
    char *own = path_join(game->folder, "marking.ini");
    if (path_exists(own))
        return own;
    free(own);
    struct entry *mcts = entry_load_house(game, "mcts", err);
    const char *name = mcts ? "staff/marking.ini" : "staff/marking-no-search.ini";
    entry_free(mcts);
    return installation_game_data(name, err);
}

char *grade_default_scheme(const struct game *game, struct error *err)
{
    if (!game->rules)
        return find_staff_scheme(game, err);
    AUTO_FREE char *name = path_join(game->name, "marking.ini");
    char *path = installation_game_data(name, err);
    if (!path)
        error_prefix(err, "%s has no scheme of its own, so give --scheme FILE", game->name);
    return path;
}

static bool read_overrides(struct grade_config *config, const struct game *game,
                           struct scheme_overrides *overrides, struct error *err)
{
    if (!budget_flags_check(&config->budgets, 1, err) ||
        !setting_flags_apply(&config->settings, game, 0, &overrides->settings, err))
        return false;
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        const char *given = setting->kind == SETTING_LINE
                                ? config->settings.config_path
                                : *setting_flags_value(&config->settings, setting->name);
        for (unsigned i = 0; i < setting_part_count(setting); i++)
            overrides->is_set[setting->index + i] = given != NULL;
    }
    overrides->budget = (struct budget){
        .cpu_ms = budget_list_value(&config->budgets.cpu_ms, 0, 0),
        .wall_ms = budget_list_value(&config->budgets.wall_ms, 0, 0),
        .memory_kb = budget_list_value(&config->budgets.memory_kb, 0, 0),
    };
    return true;
}

bool grade_read_scheme(struct grading *grading, struct error *err)
{
    const struct game *game = grading->run.game;
    struct scheme_overrides overrides = {0};
    if (!read_overrides(grading->config, game, &overrides, err))
        return false;
    AUTO_FREE char *text = file_read_text(grading->scheme_path, GRADE_SCHEME_MAX_BYTES, err);
    return text && (scheme_parse(game, text, &overrides, &grading->scheme, err) ||
                    error_prefix(err, "%s", grading->scheme_path));
}

static struct budget_list list_of(int64_t limit)
{
    return (struct budget_list){.count = limit != 0, .values = {limit}};
}

struct budget_flags grade_budget_flags(struct budget budget)
{
    return (struct budget_flags){
        .cpu_ms = list_of(budget.cpu_ms),
        .wall_ms = list_of(budget.wall_ms),
        .memory_kb = list_of(budget.memory_kb),
    };
}
