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

static bool find_match(const struct game *game, const char *text, struct check_trial *trial,
                       struct error *err)
{
    size_t name_length = strcspn(text, "/");
    char *end = NULL;
    unsigned long parsed = text[name_length] ? strtoul(text + name_length + 1, &end, 10) : 0;
    trial->number = (unsigned)parsed;
    AUTO(buffer) known = {0};
    bool found = false;
    for (unsigned i = 0; !found && scenario_at(game, i, &trial->scenario); i++) {
        text_list_add(&known, trial->scenario.name);
        found = strlen(trial->scenario.name) == name_length &&
                strncmp(trial->scenario.name, text, name_length) == 0 && (!end || !*end) &&
                parsed == trial->number;
    }
    if (!found)
        error_set(err, ERROR_INPUT, "there is no case \"%.64s\"; give TRIAL/NUMBER, with one of %s",
                  text, buffer_text(&known));
    return found;
}

struct check *check_open(const struct check_request *request, struct error *err)
{
    struct step step = {.trial.on_end = on_trial_end};
    if (request->only_match && !find_match(request->game, request->only_match, &step.trial, err))
        return NULL;
    struct check *check = alloc_zeroed(1, sizeof *check);
    check->request = *request;
    step.check = check;
    step.trial.request = &check->request;
    while (request->only_match ? check->count == 0
                               : scenario_at(request->game, check->count, &step.trial.scenario)) {
        check->steps = alloc_resize(check->steps, check->count + 1, sizeof step);
        check->steps[check->count++] = step;
    }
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
