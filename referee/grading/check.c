#include "referee/grading/check.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "protocol/fields.h"
#include "referee/runner/queue.h"

#include <stdlib.h>

enum {
    /* Far more than a scenario needs, unless the bot's own play keeps it from some situation. */
    MOST_MATCHES_IN_A_SCENARIO = 60,
};

/* One scenario's matches, played one after another. */
struct trial {
    struct check *check;
    struct scenario scenario;
    struct situations situations;
    struct check_result check_result;
    struct check_result course_rule;
    bool is_finished;

    /* The match in progress. */
    struct table *table; /* NULL if there is none */
    struct entry *opponent;
    unsigned number;
    unsigned seat;
    void *asked_state; /* when the bot was last asked; NULL once that turn has passed */
    struct buffer answer;
};

/* Trials begin, and are reported, in the game's order, whichever ends first. */
struct check {
    struct check_request request;
    struct trial *trials;
    unsigned count;
    unsigned begun;
    unsigned running;
    unsigned reported;
    char *stop_detail;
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

static void fail_check_result(const struct trial *trial, struct check_result *check_result,
                              const char *rule)
{
    check_result->passed = false;
    buffer_append_text(&check_result->rule, rule);
    buffer_printf(&check_result->match, "%s/%u", trial->scenario.name, trial->number);
}

static void note_position(const struct trial *trial, struct check_result *check_result)
{
    const struct match *match = trial->table->match;
    const char *names[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        names[seat] = match->seats[seat].name;
    struct text_style style = {
        .out = &check_result->position,
        .names = names,
        .colour = trial->check->request.colour,
    };
    if (trial->asked_state)
        trial->check->request.game->draw(trial->asked_state, &style);
    buffer_append(&check_result->answer, trial->answer.bytes, trial->answer.length);
}

static void on_server_message(struct table *table, struct match_message message)
{
    struct trial *trial = table->owner;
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
    struct trial *trial = table->owner;
    const struct game *game = trial->check->request.game;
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
    const struct trial *trial = table->owner;
    if (seat == trial->seat && trial->check->request.on_output)
        trial->check->request.on_output(trial->check->request.owner, output);
}

static void note_result(struct trial *trial, const struct result *result)
{
    const struct seat_result *bot = &result->seats[trial->seat];
    struct check_result *check_result = &trial->check_result;
    check_result->matches++;
    budget_raise_peak(&check_result->peak, bot->usage);
    if (bot->verdict == VERDICT_OK)
        return;
    AUTO_FREE char *rule = alloc_printf("%s, %s", verdict_name(bot->verdict), bot->detail);
    fail_check_result(trial, check_result, rule);
    note_position(trial, check_result);
}

static const struct check_result *judge_course_rule(const struct check *check)
{
    for (unsigned i = 0; i < check->count; i++) {
        if (!check->trials[i].course_rule.passed)
            return &check->trials[i].course_rule;
    }
    return &check->trials[0].course_rule;
}

static void finish(struct check *check)
{
    const struct check_request *request = &check->request;
    if (!check->stop_detail && check->trials[0].course_rule.title[0])
        request->on_check_result(request->owner, judge_course_rule(check));
    request->on_done(request->owner, check->stop_detail);

    for (unsigned i = 0; i < check->count; i++) {
        free_check_result(&check->trials[i].check_result);
        free_check_result(&check->trials[i].course_rule);
        buffer_free(&check->trials[i].answer);
    }
    free(check->trials);
    free(check->stop_detail);
    free(check);
}

static void begin_match(struct trial *trial, unsigned number);

static void begin_next_match(struct trial *trial)
{
    begin_match(trial, scenario_choose_match(trial->check->request.game, &trial->scenario,
                                             trial->check_result.matches, &trial->situations));
}

static void begin_trial(struct check *check)
{
    const struct game_scenarios *scenarios = check->request.game->scenarios;
    struct trial *trial = &check->trials[check->begun++];
    check->running++;
    trial->check = check;
    open_check_result(&trial->check_result, trial->scenario.title);
    open_check_result(&trial->course_rule, scenarios ? scenarios->course_rule_title : NULL);
    if (check->request.only_match)
        begin_match(trial, trial->number);
    else
        begin_next_match(trial);
}

/* Returns whether it has begun another match. */
static bool continue_trial(struct trial *trial)
{
    struct check_result *check_result = &trial->check_result;
    if (trial->check->stop_detail)
        return false;
    bool has_more_to_meet = trial->situations.count < trial->scenario.situations;
    if (!trial->check->request.only_match && check_result->passed && has_more_to_meet) {
        if (check_result->matches < MOST_MATCHES_IN_A_SCENARIO) {
            begin_next_match(trial);
            return true;
        }
        snprintf(check_result->title, sizeof check_result->title, "%.70s (only %u came up)",
                 trial->scenario.title, trial->situations.count);
    }
    trial->is_finished = true;
    return false;
}

static void begin_trials(struct check *check)
{
    unsigned slots = check->request.slots > 0 ? check->request.slots : 1;
    while (!check->stop_detail && check->begun < check->count && check->running < slots)
        begin_trial(check);
}

static void go_on(struct check *check)
{
    const struct check_request *request = &check->request;
    while (check->reported < check->count && check->trials[check->reported].is_finished)
        request->on_check_result(request->owner, &check->trials[check->reported++].check_result);
    begin_trials(check);
    if (check->running == 0)
        finish(check);
}

static const char *find_our_failure(const struct trial *trial, const struct result *result)
{
    for (unsigned seat = 0; seat < result->players && !result->detail; seat++) {
        if (seat != trial->seat && result->seats[seat].verdict != VERDICT_OK)
            return "a house bot forfeited, so the trial shows nothing";
    }
    return result->detail;
}

static void on_done(struct table *table)
{
    struct trial *trial = table->owner;
    struct result result;
    match_result(table->match, &result);
    const char *failure = find_our_failure(trial, &result);
    if (!failure)
        note_result(trial, &result);
    entry_free(trial->opponent);
    game_free_state(trial->check->request.game, trial->asked_state);
    trial->asked_state = NULL;
    trial->answer.length = 0;
    trial->table = NULL;
    if (failure)
        check_stop(trial->check, failure);
    if (!continue_trial(trial)) {
        trial->check->running--;
        go_on(trial->check);
    }
}

static void begin_match(struct trial *trial, unsigned number)
{
    static const struct table_events events = {
        .on_server_message = on_server_message,
        .on_client_message = on_client_message,
        .on_output = on_output,
        .on_done = on_done,
    };
    const struct check_request *request = &trial->check->request;
    const struct game *game = request->game;
    struct error err;
    trial->number = number;
    trial->seat = scenario_bot_seat(game, &trial->scenario, number);
    trial->opponent = entry_load_house(game, trial->scenario.opponent, &err);

    struct table_plan plan = {
        .match = {.id = "1", .timeline = scenario_timeline(game, &trial->scenario, number)},
        .failure = trial->opponent ? NULL : err.text,
        .host = request->host,
        .events = &events,
        .owner = trial,
    };
    AUTO(string_list) names = {0};
    const char *own_name = name_claim(&names, request->entry->name);
    for (unsigned seat = 0; seat < plan.match.timeline->players; seat++) {
        bool is_bot = seat == trial->seat;
        const struct budget_flags *flags = is_bot ? request->budgets : &(struct budget_flags){0};
        plan.occupants[seat].entry = is_bot ? request->entry : trial->opponent;
        plan.match.seats[seat] = (struct seat_plan){
            .name = is_bot ? own_name : name_claim(&names, trial->scenario.opponent),
            .budget = budget_flags_resolve(flags, 0, game, &trial->scenario.settings),
        };
    }
    trial->table = table_start(request->loop, &plan);
}

static bool find_match(const struct game *game, const char *text, struct trial *trial,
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

struct check *check_begin(const struct check_request *request, struct error *err)
{
    struct check *check = alloc_zeroed(1, sizeof *check);
    check->request = *request;
    struct trial trial = {0};
    if (request->only_match && !find_match(request->game, request->only_match, &trial, err)) {
        free(check);
        return NULL;
    }
    while (request->only_match ? check->count == 0
                               : scenario_at(request->game, check->count, &trial.scenario)) {
        check->trials = alloc_resize(check->trials, check->count + 1, sizeof trial);
        check->trials[check->count++] = trial;
    }
    begin_trials(check);
    return check;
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

static void stop_running_check(struct loop *loop)
{
    struct table *table = table_first(loop);
    if (table)
        check_stop(((struct trial *)table->owner)->check, LOOP_STOPPED);
}

bool check_run(struct check_request request, struct error *err)
{
    struct loop loop;
    loop_open(&loop, stop_running_check);
    request.loop = &loop;
    bool has_begun = check_begin(&request, err) != NULL;
    loop_finish(&loop);
    return has_begun;
}

void check_stop(struct check *check, const char *detail)
{
    if (!check->stop_detail)
        check->stop_detail = alloc_text(detail);
    for (unsigned i = 0; i < check->begun; i++) {
        if (check->trials[i].table)
            table_void(check->trials[i].table, detail);
    }
}
