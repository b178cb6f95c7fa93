#include "referee/daemon/examination.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "protocol/fields.h"
#include "referee/daemon/hosted_seat.h"

#include <stdlib.h>

enum {
    /* Far more than a trial needs, unless the bot's own play keeps it from some situation. */
    MOST_MATCHES_IN_A_TRIAL = 60,
};

struct examination {
    struct examination_request request;
    unsigned trial_index;
    struct trial trial;
    struct situations situations;
    struct finding finding;
    struct finding scruple;
    char *stop_detail;

    /* The match in progress. */
    struct table *table;
    struct entry *opponent;
    unsigned number;
    unsigned seat;
    void *asked_state; /* when the bot was last asked; NULL once that turn has passed */
    struct buffer answer;
};

static void free_finding(struct finding *finding)
{
    buffer_free(&finding->position);
    buffer_free(&finding->answer);
    buffer_free(&finding->rule);
    buffer_free(&finding->match);
}

static void open_finding(struct finding *finding, const char *title)
{
    free_finding(finding);
    *finding = (struct finding){.passed = true, .peak = {UNMEASURED, UNMEASURED}};
    text_copy(finding->title, sizeof finding->title, title ? title : "");
}

static void fail_finding(const struct examination *exam, struct finding *finding, const char *rule)
{
    finding->passed = false;
    buffer_append_text(&finding->rule, rule);
    buffer_printf(&finding->match, "%s/%u", exam->trial.name, exam->number);
}

static void note_position(const struct examination *exam, struct finding *finding)
{
    const struct match *match = exam->table->match;
    const char *names[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        names[seat] = match->seats[seat].name;
    struct picture picture = {
        .out = &finding->position,
        .names = names,
        .colour = exam->request.colour,
    };
    if (exam->asked_state)
        exam->request.game->draw(exam->asked_state, &picture);
    buffer_append(&finding->answer, exam->answer.bytes, exam->answer.length);
}

static void on_notice(struct table *table, struct match_notice notice)
{
    struct examination *exam = table->owner;
    const struct timeline *timeline = table->match->timeline;
    if (notice.seat != exam->seat || notice.type != NOTICE_TURN)
        return;
    size_t size = timeline->game->state_size(&timeline->settings);
    exam->asked_state = memcpy(alloc_resize(exam->asked_state, 1, size), timeline->state, size);
    exam->answer.length = 0;
    trial_note_situation(&exam->trial, timeline->state, &exam->situations);
}

static void on_request(struct table *table, unsigned seat, const struct request *request)
{
    struct examination *exam = table->owner;
    const struct game *game = exam->request.game;
    if (seat != exam->seat || request->type != REQUEST_ACTION || !exam->asked_state)
        return;
    exam->answer.length = 0;
    fields_quote_json(&exam->answer, request->action.value);

    game_move move;
    struct error err;
    if (exam->scruple.title[0] && exam->scruple.passed &&
        game->read_action(exam->asked_state, request->action.value, &move, &err) &&
        !game->trials->scruple(exam->asked_state, request->action.value, &err)) {
        fail_finding(exam, &exam->scruple, err.text);
        note_position(exam, &exam->scruple);
    }
}

static void on_output(struct table *table, unsigned seat, struct span output)
{
    const struct examination *exam = table->owner;
    if (seat == exam->seat && exam->request.on_output)
        exam->request.on_output(exam->request.owner, output);
}

static void note_result(struct examination *exam, const struct result *result)
{
    const struct seat_result *bot = &result->seats[exam->seat];
    struct finding *finding = &exam->finding;
    finding->matches++;
    budget_raise_peak(&finding->peak, bot->usage);
    if (bot->verdict == VERDICT_OK)
        return;
    char *rule = alloc_printf("%s, %s", verdict_name(bot->verdict), bot->detail);
    fail_finding(exam, finding, rule);
    note_position(exam, finding);
    free(rule);
}

static void finish(struct examination *exam, const char *void_detail)
{
    const struct examination_request *request = &exam->request;
    if (!void_detail && exam->scruple.title[0])
        request->on_finding(request->owner, &exam->scruple);
    request->on_done(request->owner, void_detail);

    free_finding(&exam->finding);
    free_finding(&exam->scruple);
    buffer_free(&exam->answer);
    free(exam->stop_detail);
    free(exam);
}

static void begin_match(struct examination *exam, unsigned number);

static void begin_trial(struct examination *exam)
{
    exam->situations = (struct situations){0};
    open_finding(&exam->finding, exam->trial.title);
    begin_match(exam, trial_choose_match(exam->request.game, &exam->trial, 0, &exam->situations));
}

static void go_on(struct examination *exam)
{
    const struct examination_request *request = &exam->request;
    struct finding *finding = &exam->finding;
    bool has_more_to_meet = exam->situations.count < exam->trial.situations;
    if (!request->only_match && finding->passed && has_more_to_meet) {
        if (finding->matches < MOST_MATCHES_IN_A_TRIAL) {
            begin_match(exam, trial_choose_match(request->game, &exam->trial, finding->matches,
                                                 &exam->situations));
            return;
        }
        snprintf(finding->title, sizeof finding->title, "%.70s (only %u came up)",
                 exam->trial.title, exam->situations.count);
    }
    request->on_finding(request->owner, finding);
    if (!request->only_match && trial_at(request->game, ++exam->trial_index, &exam->trial))
        begin_trial(exam);
    else
        finish(exam, NULL);
}

static const char *find_our_failure(const struct examination *exam, const struct result *result)
{
    for (unsigned seat = 0; seat < result->players && !result->detail; seat++) {
        if (seat != exam->seat && result->seats[seat].verdict != VERDICT_OK)
            return "a house bot forfeited, so the trial shows nothing";
    }
    return exam->stop_detail ? exam->stop_detail : result->detail;
}

static void on_done(struct table *table)
{
    struct examination *exam = table->owner;
    struct result result;
    match_result(table->match, &result);
    const char *failure = find_our_failure(exam, &result);
    if (!failure)
        note_result(exam, &result);
    entry_free(exam->opponent);
    free(exam->asked_state);
    exam->asked_state = NULL;
    exam->answer.length = 0;
    if (failure)
        finish(exam, failure);
    else
        go_on(exam);
}

static void begin_match(struct examination *exam, unsigned number)
{
    static const struct table_events events = {
        .on_notice = on_notice,
        .on_request = on_request,
        .on_output = on_output,
        .on_done = on_done,
    };
    const struct examination_request *request = &exam->request;
    const struct game *game = request->game;
    struct error err;
    exam->number = number;
    exam->seat = trial_bot_seat(game, &exam->trial, number);
    exam->opponent = entry_load_house(game, exam->trial.opponent, &err);

    struct match_plan plan = {.id = "1", .timeline = trial_timeline(game, &exam->trial, number)};
    const struct entry *entries[GAME_MAX_PLAYERS] = {0};
    struct string_list names = {0};
    const char *own_name = name_claim(&names, request->entry->name);
    for (unsigned seat = 0; seat < plan.timeline->players; seat++) {
        bool is_bot = seat == exam->seat;
        const struct budget_flags *flags = is_bot ? request->budgets : &(struct budget_flags){0};
        entries[seat] = is_bot ? request->entry : exam->opponent;
        plan.seats[seat] = (struct seat_plan){
            .name = is_bot ? own_name : name_claim(&names, exam->trial.opponent),
            .budget = budget_flags_resolve(flags, 0, game, &exam->trial.settings),
            .is_metered = true,
        };
    }
    exam->table = table_new(request->hall, &plan, &events, exam);
    string_list_free(&names);
    if (!exam->opponent)
        table_void(exam->table, err.text);
    hosted_seats_fill(exam->table, request->host, entries);
    table_begin(exam->table);
}

static bool find_match(struct examination *exam, const char *text, unsigned *number,
                       struct error *err)
{
    size_t name_length = strcspn(text, "/");
    char *end = NULL;
    unsigned long parsed = text[name_length] ? strtoul(text + name_length + 1, &end, 10) : 0;
    *number = (unsigned)parsed;
    struct buffer known = {0};
    bool found = false;
    for (unsigned i = 0; !found && trial_at(exam->request.game, i, &exam->trial); i++) {
        text_list_add(&known, exam->trial.name);
        found = strlen(exam->trial.name) == name_length &&
                strncmp(exam->trial.name, text, name_length) == 0 && (!end || !*end) &&
                parsed == *number;
    }
    if (!found)
        error_set(err, ERROR_INPUT, "there is no case \"%.64s\"; give TRIAL/NUMBER, with one of %s",
                  text, buffer_text(&known));
    buffer_free(&known);
    return found;
}

struct examination *examination_begin(const struct examination_request *request, struct error *err)
{
    struct examination *exam = alloc_zeroed(1, sizeof *exam);
    const struct game_trials *trials = request->game->trials;
    unsigned number = 0;
    exam->request = *request;
    if (request->only_match && !find_match(exam, request->only_match, &number, err)) {
        free(exam);
        return NULL;
    }
    open_finding(&exam->scruple, trials ? trials->scruple_title : NULL);
    if (request->only_match) {
        open_finding(&exam->finding, exam->trial.title);
        begin_match(exam, number);
    } else {
        trial_at(request->game, 0, &exam->trial);
        begin_trial(exam);
    }
    return exam;
}

void examination_stop(struct examination *exam, const char *detail)
{
    if (!exam->stop_detail)
        exam->stop_detail = alloc_text(detail);
    table_void(exam->table, detail);
}
