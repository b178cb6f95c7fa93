#include "referee/grading/check.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "protocol/fields.h"

#include <stdlib.h>

enum {
    /* Far more than a scenario needs, unless the bot's own play keeps it from some situation. */
    MOST_MATCHES_IN_A_SCENARIO = 60,
};

struct check {
    struct check_request request;
    unsigned scenario_index;
    struct scenario scenario;
    struct situations situations;
    struct check_result check_result;
    struct check_result course_rule;
    char *stop_detail;

    /* The match in progress. */
    struct table *table;
    struct entry *opponent;
    unsigned number;
    unsigned seat;
    void *asked_state; /* when the bot was last asked; NULL once that turn has passed */
    struct buffer answer;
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

static void fail_check_result(const struct check *check, struct check_result *check_result,
                              const char *rule)
{
    check_result->passed = false;
    buffer_append_text(&check_result->rule, rule);
    buffer_printf(&check_result->match, "%s/%u", check->scenario.name, check->number);
}

static void note_position(const struct check *check, struct check_result *check_result)
{
    const struct match *match = check->table->match;
    const char *names[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        names[seat] = match->seats[seat].name;
    struct text_style style = {
        .out = &check_result->position,
        .names = names,
        .colour = check->request.colour,
    };
    if (check->asked_state)
        check->request.game->draw(check->asked_state, &style);
    buffer_append(&check_result->answer, check->answer.bytes, check->answer.length);
}

static void on_server_message(struct table *table, struct match_message message)
{
    struct check *check = table->owner;
    const struct timeline *timeline = table->match->timeline;
    if (message.seat != check->seat || message.type != MESSAGE_TURN)
        return;
    game_free_state(timeline->game, check->asked_state);
    check->asked_state = game_copy_state(timeline->game, &timeline->settings, timeline->state);
    check->answer.length = 0;
    scenario_note_situation(&check->scenario, timeline->state, &check->situations);
}

static void on_client_message(struct table *table, unsigned seat,
                              const struct client_message *message)
{
    struct check *check = table->owner;
    const struct game *game = check->request.game;
    if (seat != check->seat || message->type != CLIENT_ACTION || !check->asked_state)
        return;
    check->answer.length = 0;
    fields_quote_json(&check->answer, message->action.value);

    game_move move;
    struct error err;
    if (check->course_rule.title[0] && check->course_rule.passed &&
        game->rules->read_action(check->asked_state, message->action.value, &move, &err) &&
        !game->scenarios->course_rule(check->asked_state, message->action.value, &err)) {
        fail_check_result(check, &check->course_rule, err.text);
        note_position(check, &check->course_rule);
    }
}

static void on_output(struct table *table, unsigned seat, struct span output)
{
    const struct check *check = table->owner;
    if (seat == check->seat && check->request.on_output)
        check->request.on_output(check->request.owner, output);
}

static void note_result(struct check *check, const struct result *result)
{
    const struct seat_result *bot = &result->seats[check->seat];
    struct check_result *check_result = &check->check_result;
    check_result->matches++;
    budget_raise_peak(&check_result->peak, bot->usage);
    if (bot->verdict == VERDICT_OK)
        return;
    char *rule = alloc_printf("%s, %s", verdict_name(bot->verdict), bot->detail);
    fail_check_result(check, check_result, rule);
    note_position(check, check_result);
    free(rule);
}

static void finish(struct check *check, const char *void_detail)
{
    const struct check_request *request = &check->request;
    if (!void_detail && check->course_rule.title[0])
        request->on_check_result(request->owner, &check->course_rule);
    request->on_done(request->owner, void_detail);

    free_check_result(&check->check_result);
    free_check_result(&check->course_rule);
    buffer_free(&check->answer);
    free(check->stop_detail);
    free(check);
}

static void begin_match(struct check *check, unsigned number);

static void begin_scenario(struct check *check)
{
    check->situations = (struct situations){0};
    open_check_result(&check->check_result, check->scenario.title);
    begin_match(
        check, scenario_choose_match(check->request.game, &check->scenario, 0, &check->situations));
}

static void go_on(struct check *check)
{
    const struct check_request *request = &check->request;
    struct check_result *check_result = &check->check_result;
    bool has_more_to_meet = check->situations.count < check->scenario.situations;
    if (!request->only_match && check_result->passed && has_more_to_meet) {
        if (check_result->matches < MOST_MATCHES_IN_A_SCENARIO) {
            begin_match(check, scenario_choose_match(request->game, &check->scenario,
                                                     check_result->matches, &check->situations));
            return;
        }
        snprintf(check_result->title, sizeof check_result->title, "%.70s (only %u came up)",
                 check->scenario.title, check->situations.count);
    }
    request->on_check_result(request->owner, check_result);
    if (!request->only_match &&
        scenario_at(request->game, ++check->scenario_index, &check->scenario))
        begin_scenario(check);
    else
        finish(check, NULL);
}

static const char *find_our_failure(const struct check *check, const struct result *result)
{
    for (unsigned seat = 0; seat < result->players && !result->detail; seat++) {
        if (seat != check->seat && result->seats[seat].verdict != VERDICT_OK)
            return "a house bot forfeited, so the trial shows nothing";
    }
    return check->stop_detail ? check->stop_detail : result->detail;
}

static void on_done(struct table *table)
{
    struct check *check = table->owner;
    struct result result;
    match_result(table->match, &result);
    const char *failure = find_our_failure(check, &result);
    if (!failure)
        note_result(check, &result);
    entry_free(check->opponent);
    game_free_state(check->request.game, check->asked_state);
    check->asked_state = NULL;
    check->answer.length = 0;
    if (failure)
        finish(check, failure);
    else
        go_on(check);
}

static void begin_match(struct check *check, unsigned number)
{
    static const struct table_events events = {
        .on_server_message = on_server_message,
        .on_client_message = on_client_message,
        .on_output = on_output,
        .on_done = on_done,
    };
    const struct check_request *request = &check->request;
    const struct game *game = request->game;
    struct error err;
    check->number = number;
    check->seat = scenario_bot_seat(game, &check->scenario, number);
    check->opponent = entry_load_house(game, check->scenario.opponent, &err);

    struct table_plan plan = {
        .match = {.id = "1", .timeline = scenario_timeline(game, &check->scenario, number)},
        .failure = check->opponent ? NULL : err.text,
        .host = request->host,
        .events = &events,
        .owner = check,
    };
    struct string_list names = {0};
    const char *own_name = name_claim(&names, request->entry->name);
    for (unsigned seat = 0; seat < plan.match.timeline->players; seat++) {
        bool is_bot = seat == check->seat;
        const struct budget_flags *flags = is_bot ? request->budgets : &(struct budget_flags){0};
        plan.occupants[seat].entry = is_bot ? request->entry : check->opponent;
        plan.match.seats[seat] = (struct seat_plan){
            .name = is_bot ? own_name : name_claim(&names, check->scenario.opponent),
            .budget = budget_flags_resolve(flags, 0, game, &check->scenario.settings),
        };
    }
    check->table = table_start(request->loop, &plan);
    string_list_free(&names);
}

static bool find_match(struct check *check, const char *text, unsigned *number, struct error *err)
{
    size_t name_length = strcspn(text, "/");
    char *end = NULL;
    unsigned long parsed = text[name_length] ? strtoul(text + name_length + 1, &end, 10) : 0;
    *number = (unsigned)parsed;
    struct buffer known = {0};
    bool found = false;
    for (unsigned i = 0; !found && scenario_at(check->request.game, i, &check->scenario); i++) {
        text_list_add(&known, check->scenario.name);
        found = strlen(check->scenario.name) == name_length &&
                strncmp(check->scenario.name, text, name_length) == 0 && (!end || !*end) &&
                parsed == *number;
    }
    if (!found)
        error_set(err, ERROR_INPUT, "there is no case \"%.64s\"; give TRIAL/NUMBER, with one of %s",
                  text, buffer_text(&known));
    buffer_free(&known);
    return found;
}

struct check *check_begin(const struct check_request *request, struct error *err)
{
    struct check *check = alloc_zeroed(1, sizeof *check);
    const struct game_scenarios *scenarios = request->game->scenarios;
    unsigned number = 0;
    check->request = *request;
    if (request->only_match && !find_match(check, request->only_match, &number, err)) {
        free(check);
        return NULL;
    }
    open_check_result(&check->course_rule, scenarios ? scenarios->course_rule_title : NULL);
    if (request->only_match) {
        open_check_result(&check->check_result, check->scenario.title);
        begin_match(check, number);
    } else {
        scenario_at(request->game, 0, &check->scenario);
        begin_scenario(check);
    }
    return check;
}

static void stop_running_check(struct loop *loop)
{
    struct table *table = table_first(loop);
    if (table)
        check_stop(table->owner, LOOP_STOPPED);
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
    table_void(check->table, detail);
}
