#include "referee/grading/check_trial.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "protocol/fields.h"

enum {
    /* Far more than a scenario needs, unless the bot's own play keeps it from some situation. */
    MOST_MATCHES_IN_A_SCENARIO = 60,
};

static void free_check_result(struct check_result *check_result)
{
    buffer_free(&check_result->position);
    buffer_free(&check_result->answer);
    buffer_free(&check_result->rule);
    buffer_free(&check_result->match);
}

static void open_check_result(struct check_result *check_result, const char *title)
{
    free_check_result(check_result);
    *check_result = (struct check_result){.passed = true, .peak = {UNMEASURED, UNMEASURED}};
    text_copy(check_result->title, sizeof check_result->title, title ? title : "");
}

static void fail_check_result(const struct check_trial *trial, struct check_result *check_result,
                              const char *rule)
{
    check_result->passed = false;
    buffer_append_text(&check_result->rule, rule);
    buffer_printf(&check_result->match, "%s/%u", trial->scenario.name, trial->number);
}

static void note_position(const struct check_trial *trial, struct check_result *check_result)
{
    const struct match *match = trial->table->match;
    const char *names[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        names[seat] = match->seats[seat].name;
    struct text_style style = {
        .out = &check_result->position,
        .names = names,
        .colour = trial->request->colour,
    };
    if (trial->asked_state)
        trial->request->game->draw(trial->asked_state, &style);
    buffer_append(&check_result->answer, trial->answer.bytes, trial->answer.length);
}

static void on_server_message(struct table *table, struct match_message message)
{
    struct check_trial *trial = table->owner;
    const struct timeline *timeline = table->match->timeline;
    if (message.seat != trial->seat || message.type != MESSAGE_TURN)
        return;
    game_free_state(timeline->game, trial->asked_state);
    trial->asked_state = game_copy_state(timeline->game, &timeline->settings, timeline->state);
    trial->answer.length = 0;
    scenario_note_situation(&trial->scenario, timeline->state, &trial->situations);
}

static void on_client_message(struct table *table, unsigned seat,
                              const struct client_message *message)
{
    struct check_trial *trial = table->owner;
    const struct game *game = trial->request->game;
    if (seat != trial->seat || message->type != CLIENT_ACTION || !trial->asked_state)
        return;
    trial->answer.length = 0;
    fields_quote_json(&trial->answer, message->action.value);

    game_move move;
    struct error err;
    if (trial->course_rule.title[0] && trial->course_rule.passed &&
        game->rules->read_action(trial->asked_state, message->action.value, &move, &err) &&
        !game->scenarios->course_rule(trial->asked_state, message->action.value, &err)) {
        fail_check_result(trial, &trial->course_rule, err.text);
        note_position(trial, &trial->course_rule);
    }
}

static void on_output(struct table *table, unsigned seat, struct span output)
{
    const struct check_trial *trial = table->owner;
    if (seat == trial->seat && trial->request->on_output)
        trial->request->on_output(trial->request->owner, output);
}

static void note_result(struct check_trial *trial, const struct result *result)
{
    const struct seat_result *bot = &result->seats[trial->seat];
    struct check_result *check_result = &trial->result;
    check_result->matches++;
    budget_raise_peak(&check_result->peak, bot->usage);
    trial->verdict = bot->verdict;
    if (bot->verdict == VERDICT_OK)
        return;
    AUTO_FREE char *rule = alloc_printf("%s, %s", verdict_name(bot->verdict), bot->detail);
    fail_check_result(trial, check_result, rule);
    note_position(trial, check_result);
}

static const char *find_our_failure(const struct check_trial *trial, const struct result *result)
{
    for (unsigned seat = 0; seat < result->players && !result->detail; seat++) {
        if (seat != trial->seat && result->seats[seat].verdict != VERDICT_OK)
            return "a house bot forfeited, so the trial shows nothing";
    }
    return result->detail;
}

static void begin_match(struct check_trial *trial);

static void go_on(struct check_trial *trial)
{
    struct check_result *result = &trial->result;
    bool has_more_to_meet = !trial->request->only_match && result->passed &&
                            trial->situations.count < trial->scenario.situations;
    if (has_more_to_meet && result->matches < MOST_MATCHES_IN_A_SCENARIO) {
        begin_match(trial);
        return;
    }
    if (has_more_to_meet)
        snprintf(result->title, sizeof result->title, "%.70s (only %u came up)",
                 trial->scenario.title, trial->situations.count);
    job_finish(&trial->job, trial->verdict == VERDICT_CRASH);
}

static void on_done(struct table *table)
{
    struct check_trial *trial = table->owner;
    struct result result;
    match_result(table->match, &result);
    const char *failure = find_our_failure(trial, &result);
    /* A match that was already over when the queue broke off cannot be made void. */
    if (!failure && trial->job.queue->is_broken_off)
        failure = LOOP_STOPPED;
    if (!failure)
        note_result(trial, &result);
    entry_free(trial->opponent);
    game_free_state(trial->request->game, trial->asked_state);
    trial->asked_state = NULL;
    trial->answer.length = 0;
    if (failure)
        job_void(&trial->job, failure);
    else
        go_on(trial);
}

static void begin_match(struct check_trial *trial)
{
    static const struct table_events events = {
        .on_server_message = on_server_message,
        .on_client_message = on_client_message,
        .on_output = on_output,
        .on_done = on_done,
    };
    const struct check_request *request = trial->request;
    const struct game *game = request->game;
    struct error err;
    if (!request->only_match)
        trial->number = scenario_choose_match(game, &trial->scenario, trial->result.matches,
                                              &trial->situations);
    trial->seat = scenario_bot_seat(game, &trial->scenario, trial->number);
    trial->opponent = entry_load_house(game, trial->scenario.opponent, &err);

    struct table_plan plan = {
        .match = {.id = "1", .timeline = scenario_timeline(game, &trial->scenario, trial->number)},
        .failure = trial->opponent ? NULL : err.text,
        .host = request->host,
        .events = &events,
        .owner = trial,
    };
    struct budget usual =
        budget_flags_resolve(&(struct budget_flags){0}, 0, game, &trial->scenario.settings);
    AUTO(string_list) names = {0};
    const char *own_name = name_claim(&names, request->entry->name);
    for (unsigned seat = 0; seat < plan.match.timeline->players; seat++) {
        bool is_bot = seat == trial->seat;
        plan.occupants[seat].entry = is_bot ? request->entry : trial->opponent;
        plan.match.seats[seat] = (struct seat_plan){
            .name = is_bot ? own_name : name_claim(&names, trial->scenario.opponent),
            .budget = is_bot ? trial->budget : usual,
        };
    }
    trial->table = table_start(trial->job.queue->loop, &plan);
}

static struct check_trial *trial_in(struct job *job)
{
    return CONTAINER_OF(job, struct check_trial, job);
}

/* Every try starts afresh, so that a void one leaves no trace in the results. */
static bool begin(struct job *job)
{
    struct check_trial *trial = trial_in(job);
    const struct game_scenarios *scenarios = trial->request->game->scenarios;
    trial->situations = (struct situations){0};
    open_check_result(&trial->result, trial->scenario.title);
    open_check_result(&trial->course_rule, scenarios ? scenarios->course_rule_title : NULL);
    begin_match(trial);
    return true;
}

static void stop(struct job *job)
{
    table_void(trial_in(job)->table, LOOP_STOPPED);
}

static void on_void(struct job *job, const char *detail, bool was_last_try)
{
    if (was_last_try)
        trial_in(job)->void_detail = alloc_text(detail);
}

static void end(struct job *job, bool counts)
{
    struct check_trial *trial = trial_in(job);
    trial->on_end(trial, counts || trial->void_detail ? trial->void_detail : LOOP_STOPPED);
}

struct job *check_trial_job(struct check_trial *trial)
{
    static const struct job_type type = {begin, stop, on_void, end};
    trial->job.kind = &type;
    return &trial->job;
}

void check_trial_free(struct check_trial *trial)
{
    free_check_result(&trial->result);
    free_check_result(&trial->course_rule);
    buffer_free(&trial->answer);
    free(trial->void_detail);
}
