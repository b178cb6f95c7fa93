/* referee check */
#include "common/base/text.h"
#include "common/games/registry.h"
#include "common/sandbox/live_output.h"
#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"
#include "referee/grading/check_result_text.h"

enum {
    /* One slip often fails every scenario, and its story need not be told each time. */
    FAILURES_TOLD_IN_FULL = 3,
};

struct check_config {
    const char *only_match;
    struct library_rule libraries;
    bool freeze;
    struct budget_flags budgets;
    struct host_config host;
};

static const struct cli_option options[] = {
    {.name = "case",
     .value_name = "TRIAL/N",
     .help = "play only this match again, and show what the bot prints",
     .parse = cli_text,
     .offset = offsetof(struct check_config, only_match)},
    {.name = "freeze",
     .help = "run a private read-only copy, as marking does",
     .parse = cli_switch,
     .offset = offsetof(struct check_config, freeze)},
    {0},
};

struct report {
    struct buffer command; /* that repeats this check */
    struct live_output output;
    unsigned passed;
    unsigned failed;
    struct usage peak;
    bool is_complete;
    struct error *err;
};

static void on_check_result(void *owner, const struct check_result *check_result)
{
    struct report *report = owner;
    AUTO(buffer) text = {0};
    live_output_finish(&report->output);
    check_result_write_line(
        check_result, &(struct text_style){.out = &text, .colour = stream_wants_colour(stdout)});
    if (check_result->passed)
        report->passed++;
    else if (++report->failed <= FAILURES_TOLD_IN_FULL || check_result->matches == 0)
        check_result_write_cause(check_result, buffer_text(&report->command), &text);
    else
        check_result_write_brief_cause(check_result, buffer_text(&report->command), &text);
    budget_raise_peak(&report->peak, check_result->peak);
    fputs(buffer_text(&text), stdout);
    fflush(stdout);
}

static void on_output(void *owner, struct span output)
{
    struct report *report = owner;
    live_output_add(&report->output, output);
}

static void note_unfinished(struct report *report, const char *detail)
{
    error_set(report->err, ERROR_SYSTEM, "the check could not be finished: %s", detail);
}

static void on_done(void *owner, const char *void_detail)
{
    struct report *report = owner;
    live_output_finish(&report->output);
    report->is_complete = !void_detail;
    if (void_detail)
        note_unfinished(report, void_detail);
}

static void write_command(int argc, char **argv, struct buffer *command)
{
    buffer_append_text(command, "referee check");
    for (int i = 0; i < argc; i++) {
        if (strcmp(argv[i], "--case") == 0)
            i++;
        else if (!text_starts_with(argv[i], "--case="))
            text_append_shell_word(command, argv[i]);
    }
}

static bool sum_up(const struct report *report, const char *name)
{
    if (!report->is_complete)
        return false;
    printf("\n%s: %u passed, %u failed. At most %.2f s of CPU and %.2f MB in a match.\n", name,
           report->passed, report->failed, budget_seconds(report->peak.cpu_ms),
           budget_megabytes(report->peak.memory_kb));
    return report->failed == 0 ||
           error_set(report->err, ERROR_SYSTEM, "%s is not ready to hand in", name);
}

struct playing {
    struct loop loop;
    struct queue queue;
};

static void on_stop(struct loop *loop)
{
    queue_stop(&CONTAINER_OF(loop, struct playing, loop)->queue);
}

static enum job_supply next_job(void *check, struct job **job)
{
    *job = check_next_job(check);
    return *job ? JOB_GIVEN : JOB_NO_MORE;
}

static bool play(const struct check_request *request, struct report *report)
{
    struct check *check = check_open(request, report->err);
    if (!check)
        return false;
    /* A signal between two scenarios brings no on_done. */
    note_unfinished(report, LOOP_STOPPED);
    struct playing playing = {
        .queue = {.loop = &playing.loop,
                  .slots =
                      check_fit_slots(request->only_match ? 1 : 0, request->game, request->budgets),
                  .next = next_job,
                  .owner = check},
    };
    loop_open(&playing.loop, on_stop);
    queue_open(&playing.queue);
    loop_finish(&playing.loop);
    check_free(check);
    return sum_up(report, request->entry->name);
}

static bool check_bot(struct report *report, const struct check_config *config,
                      const struct string_list *words)
{
    const struct game *game = game_find(words->items[0], report->err);
    if (!game || !budget_flags_check(&config->budgets, 1, report->err))
        return false;
    struct host host;
    struct entry_request wanted = {
        .game = game,
        .word = words->items[1],
        .freeze = config->freeze,
        .libraries = &config->libraries,
    };
    struct entry *entry = host_open(&host, &config->host, report->err)
                              ? entry_load(&host, &wanted, report->err)
                              : NULL;
    struct check_request request = {
        .host = &host,
        .game = game,
        .entry = entry,
        .budgets = &config->budgets,
        .only_match = config->only_match,
        .colour = stream_wants_colour(stdout),
        .on_check_result = on_check_result,
        .on_output = config->only_match ? on_output : NULL,
        .on_done = on_done,
        .owner = report,
    };
    report->output.name = entry ? entry->name : NULL;
    bool passed = entry && play(&request, report);
    entry_free(entry);
    host_close(&host);
    return passed;
}

int command_check(int argc, char **argv)
{
    struct check_config config = {.libraries.allows_course_list = true};
    const struct cli_syntax syntax = {
        .command = "referee check",
        .arguments = "GAME BOT",
        .summary =
            "Tries a bot in every seat, and in the situations that most often break one. The "
            "exit status is 1\nif it fails anywhere.",
        .example = "referee check goats playerSmith.R",
        .groups = {{"Options", options, &config},
                   {"Libraries", library_options, &config.libraries},
                   {"Budgets", budget_options, &config.budgets},
                   {"Hosting", host_options, &config.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    struct report report = {.err = &err};
    write_command(argc, argv, &report.command);
    bool done = game_argument_parse(&syntax, argc, argv, NULL, &words, &err) &&
                (words.count == 2 || cli_refuse(&syntax, &err, "name a game and one bot")) &&
                check_bot(&report, &config, &words);
    buffer_free(&report.command);
    library_rule_free(&config.libraries);
    return cli_exit_status(done, &err);
}
