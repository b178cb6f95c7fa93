/* referee check */
#include "common/base/text.h"
#include "common/games/registry.h"
#include "common/sandbox/live_output.h"
#include "referee/cli/commands.h"
#include "referee/grading/check_result_text.h"
#include "referee/runner/main_loop.h"

enum {
    /* One slip often fails every trial, and its story need not be told each time. */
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

struct check {
    struct check *check;
    struct buffer command; /* that repeats this check */
    struct live_output output;
    unsigned passed;
    unsigned failed;
    struct usage peak;
    bool is_done;
    bool is_void;
    struct error *err;
};

static void on_check_result(void *owner, const struct check_result *check_result)
{
    struct check *check = owner;
    struct buffer text = {0};
    live_output_finish(&check->output);
    check_result_write_line(
        check_result, &(struct text_style){.out = &text, .colour = stream_wants_colour(stdout)});
    if (check_result->passed)
        check->passed++;
    else if (++check->failed <= FAILURES_TOLD_IN_FULL || check_result->matches == 0)
        check_result_write_cause(check_result, buffer_text(&check->command), &text);
    else
        check_result_write_brief_cause(check_result, buffer_text(&check->command), &text);
    budget_raise_peak(&check->peak, check_result->peak);
    fputs(buffer_text(&text), stdout);
    fflush(stdout);
    buffer_free(&text);
}

static void on_output(void *owner, struct span output)
{
    struct check *check = owner;
    live_output_add(&check->output, output);
}

static void on_done(void *owner, const char *void_detail)
{
    struct check *check = owner;
    live_output_finish(&check->output);
    check->is_done = true;
    check->is_void = void_detail != NULL;
    if (void_detail)
        error_set(check->err, ERROR_SYSTEM, "the check could not be finished: %s", void_detail);
}

static void on_stop(void *owner)
{
    const struct check *check = owner;
    if (!check->is_done && check->check)
        check_stop(check->check, LOOP_STOPPED);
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

static bool sum_up(const struct check *check, const char *name)
{
    if (check->is_void)
        return false;
    printf("\n%s: %u passed, %u failed. At most %.2f s of CPU and %.2f MB in a match.\n", name,
           check->passed, check->failed, budget_seconds(check->peak.cpu_ms),
           budget_megabytes(check->peak.memory_kb));
    return check->failed == 0 ||
           error_set(check->err, ERROR_SYSTEM, "%s is not ready to hand in", name);
}

static bool examine(struct check *check, struct check_request request)
{
    struct main_loop main_loop;
    main_loop_open(&main_loop, on_stop, check);
    request.loop = &main_loop.loop;
    request.on_check_result = on_check_result;
    request.on_output = request.only_match ? on_output : NULL;
    request.on_done = on_done;
    request.owner = check;
    check->output.name = request.entry->name;
    check->check = check_begin(&request, check->err);
    main_loop_run(&main_loop);
    return check->check && sum_up(check, request.entry->name);
}

static bool check_bot(struct check *check, const struct check_config *config,
                      const struct string_list *words)
{
    const struct game *game = game_find(words->items[0], check->err);
    if (!game || !budget_flags_check(&config->budgets, 1, check->err))
        return false;
    struct host host;
    struct entry_request wanted = {
        .game = game,
        .word = words->items[1],
        .freeze = config->freeze,
        .libraries = &config->libraries,
    };
    struct entry *entry =
        host_open(&host, &config->host, check->err) ? entry_load(&host, &wanted, check->err) : NULL;
    struct check_request request = {
        .host = &host,
        .game = game,
        .entry = entry,
        .budgets = &config->budgets,
        .only_match = config->only_match,
        .colour = stream_wants_colour(stdout),
    };
    bool passed = entry && examine(check, request);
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
    struct string_list words = {0};
    struct error err;
    struct check check = {.err = &err};
    write_command(argc, argv, &check.command);
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 2 || cli_refuse(&syntax, &err, "name a game and one bot")) &&
                check_bot(&check, &config, &words);
    buffer_free(&check.command);
    string_list_free(&words);
    library_rule_free(&config.libraries);
    return cli_exit_status(done, &err);
}
