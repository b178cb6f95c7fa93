#include "referee/grading/check.h"

#include "common/base/text.h"
#include "referee/grading/check_trial.h"

#include <stdlib.h>

struct step {
    struct check_trial trial;
    struct check *check;
    uint64_t began_ns;
    bool is_finished;
};

/* Scenarios begin, and are reported, in the game's order, whichever ends first. */
struct check {
    struct check_request request;
    struct step *steps;
    unsigned count;
    unsigned begun;
    unsigned reported;
    struct check_effort effort;
    const char *void_detail;
    bool is_cut_short;
};

static void report(const struct check *check, const struct check_result *result)
{
    check->request.on_check_result(check->request.owner, result);
}

static void report_course_rule(const struct check *check)
{
    const struct check_result *result = &check->steps[0].trial.course_rule;
    for (unsigned i = 0; i < check->begun && result->passed; i++)
        result = &check->steps[i].trial.course_rule;
    if (result->title[0])
        report(check, result);
}

bool check_has_job(const struct check *check)
{
    return check->begun < check->count && !check->void_detail && !check->is_cut_short;
}

static void on_trial_end(struct check_trial *trial, const char *void_detail)
{
    struct step *step = CONTAINER_OF(trial, struct step, trial);
    struct check *check = step->check;
    check->effort.running--;
    check->effort.spent_ns += uv_hrtime() - step->began_ns;
    step->is_finished = !void_detail;
    if (!check->void_detail)
        check->void_detail = void_detail;
    check->is_cut_short |= check->request.ends_at_timeout && trial->verdict == VERDICT_TIME;
    while (check->reported < check->count && check->steps[check->reported].is_finished)
        report(check, &check->steps[check->reported++].trial.result);
    if (check->effort.running > 0 || check_has_job(check))
        return;
    if (!check->void_detail)
        report_course_rule(check);
    check->request.on_done(check->request.owner, check->void_detail);
}

struct job *check_next_job(struct check *check)
{
    if (!check_has_job(check))
        return NULL;
    struct step *step = &check->steps[check->begun++];
    step->began_ns = uv_hrtime();
    check->effort.running++;
    return check_trial_job(&step->trial);
}

struct check_effort check_effort(const struct check *check)
{
    return check->effort;
}

bool check_is_cut_short(const struct check *check)
{
    return check->is_cut_short && check->begun < check->count;
}

static bool find_match(const struct game *game, const char *text, struct scenario *scenario,
                       unsigned *number, struct error *err)
{
    size_t name_length = strcspn(text, "/");
    char *end = NULL;
    unsigned long parsed = text[name_length] ? strtoul(text + name_length + 1, &end, 10) : 0;
    *number = (unsigned)parsed;
    AUTO(buffer) known = {0};
    bool found = false;
    for (unsigned i = 0; !found && scenario_at(game, i, scenario); i++) {
        text_list_add(&known, scenario->name);
        found = strlen(scenario->name) == name_length &&
                strncmp(scenario->name, text, name_length) == 0 && (!end || !*end) &&
                parsed == *number;
    }
    if (!found)
        error_set(err, ERROR_INPUT, "there is no case \"%.64s\"; give TRIAL/NUMBER, with one of %s",
                  text, buffer_text(&known));
    return found;
}

static bool are_same(const struct settings *one, const struct settings *other)
{
    return memcmp(one, other, sizeof *one) == 0;
}

static int64_t more_generous(int64_t one, int64_t other)
{
    return one == NO_LIMIT || (other != NO_LIMIT && one > other) ? one : other;
}

static struct budget budget_for(const struct check_request *request,
                                const struct settings *settings)
{
    const struct setting_variants *own = request->own_settings;
    struct budget given = budget_flags_resolve(request->budgets, 0, request->game, settings);
    bool is_meant = !own;
    for (size_t i = 0; own && i < own->count; i++)
        is_meant = is_meant || are_same(&own->items[i], settings);
    if (is_meant)
        return given;
    struct budget usual =
        budget_flags_resolve(&(struct budget_flags){0}, 0, request->game, settings);
    return (struct budget){
        .cpu_ms = more_generous(given.cpu_ms, usual.cpu_ms),
        .wall_ms = more_generous(given.wall_ms, usual.wall_ms),
        .memory_kb = more_generous(given.memory_kb, usual.memory_kb),
    };
}

static void add_step(struct check *check, const struct scenario *scenario, unsigned number)
{
    check->steps = alloc_resize(check->steps, check->count + 1, sizeof *check->steps);
    check->steps[check->count++] = (struct step){
        .trial = {.request = &check->request,
                  .scenario = *scenario,
                  .budget = budget_for(&check->request, &scenario->settings),
                  .number = number,
                  .on_end = on_trial_end},
        .check = check,
    };
}

static bool has_scenario_with(const struct game *game, const struct settings *settings)
{
    struct scenario scenario;
    for (unsigned i = 0; scenario_at(game, i, &scenario); i++) {
        if (are_same(&scenario.settings, settings))
            return true;
    }
    return false;
}

static void add_own_settings(struct check *check, const struct setting_variants *own)
{
    const struct game *game = check->request.game;
    for (size_t i = 0; i < own->count; i++) {
        if (has_scenario_with(game, &own->items[i]))
            continue;
        for (unsigned seat = 0; seat < game->players(&own->items[i]); seat++) {
            struct scenario scenario = {
                .settings = own->items[i], .seat = seat, .opponent = "random"};
            snprintf(scenario.name, sizeof scenario.name, "own-%zu-seat-%u", i + 1, seat);
            snprintf(scenario.title, sizeof scenario.title, "the contest's settings, in seat %u",
                     seat);
            add_step(check, &scenario, 0);
        }
    }
}

struct check *check_open(const struct check_request *request, struct error *err)
{
    struct scenario scenario;
    unsigned number = 0;
    if (request->only_match &&
        !find_match(request->game, request->only_match, &scenario, &number, err))
        return NULL;
    struct check *check = alloc_zeroed(1, sizeof *check);
    check->request = *request;
    if (request->only_match) {
        add_step(check, &scenario, number);
        return check;
    }
    if (request->own_settings)
        add_own_settings(check, request->own_settings);
    for (unsigned i = 0; scenario_at(request->game, i, &scenario); i++)
        add_step(check, &scenario, 0);
    return check;
}

void check_free(struct check *check)
{
    if (!check)
        return;
    for (unsigned i = 0; i < check->count; i++)
        check_trial_free(&check->steps[i].trial);
    free(check->steps);
    free(check);
}

unsigned check_fit_slots(unsigned wanted, const struct game *game,
                         const struct budget_flags *budgets)
{
    unsigned most_players = 1;
    int64_t memory_kb = 0;
    struct scenario scenario;
    for (unsigned i = 0; scenario_at(game, i, &scenario); i++) {
        unsigned players = game->players(&scenario.settings);
        most_players = players > most_players ? players : most_players;
        memory_kb = budget_flags_resolve(budgets, 0, game, &scenario.settings).memory_kb;
    }
    return queue_fit_slots(wanted, most_players, memory_kb);
}
