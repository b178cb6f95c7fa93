#include "protocol/budget_flags.h"

#include "common/base/number.h"

enum {
    DEFAULT_MEMORY_MB = 100,
    WALL_PER_CPU = 2,
    WALL_EXTRA_MS = 10000,
    LARGEST_VALUE = 1000000,
};

struct unit {
    const char *name;
    int64_t scale; /* how many of the stored unit make one */
};

static bool parse_value(const char *text, struct unit unit, int64_t *value, struct error *err)
{
    if (strcmp(text, "none") == 0) {
        *value = NO_LIMIT;
        return true;
    }
    int64_t thousandths;
    enum number_status status = number_parse(text, 3, &thousandths);
    if ((status != NUMBER_OK && status != NUMBER_ROUNDED) || thousandths <= 0 ||
        thousandths > LARGEST_VALUE * INT64_C(1000))
        return error_set(err, ERROR_INPUT,
                         "give %s (a number from 0.001 to %d) or \"none\", not \"%.40s\"",
                         unit.name, LARGEST_VALUE, text);
    *value = (thousandths * unit.scale + 500) / 1000;
    return true;
}

static bool parse_list(const char *text, struct unit unit, struct budget_list *list,
                       struct error *err)
{
    struct string_list words = string_list_split(text, ',');
    bool parsed = words.count <= GAME_MAX_PLAYERS ||
                  error_set(err, ERROR_INPUT, "give at most %d values", GAME_MAX_PLAYERS);
    for (size_t i = 0; parsed && i < words.count; i++)
        parsed = parse_value(words.items[i], unit, &list->values[i], err);
    list->count = words.count;
    string_list_free(&words);
    return parsed;
}

bool budget_parse_seconds(const char *text, void *list, struct error *err)
{
    return parse_list(text, (struct unit){"seconds", MS_PER_SECOND}, list, err);
}

bool budget_parse_megabytes(const char *text, void *list, struct error *err)
{
    return parse_list(text, (struct unit){"megabytes", KB_PER_MB}, list, err);
}

const struct cli_option budget_options[] = {
    {.name = "cpu",
     .value_name = "SECONDS",
     .help = "CPU time for each bot in each match (default: the game's). Each budget is one value, "
             "or one for each bot (6.4,64); \"none\" is no limit",
     .parse = budget_parse_seconds,
     .offset = offsetof(struct budget_flags, cpu_ms)},
    {.name = "wall",
     .value_name = "SECONDS",
     .help = "time on the clock for all of a bot's turns (default: twice the CPU and 10 more)",
     .parse = budget_parse_seconds,
     .offset = offsetof(struct budget_flags, wall_ms)},
    {.name = "memory",
     .value_name = "MB",
     .help = "peak memory, without the interpreter and libraries (default 100)",
     .parse = budget_parse_megabytes,
     .offset = offsetof(struct budget_flags, memory_kb)},
    {0},
};

static bool check_count(const char *flag, const struct budget_list *list, size_t bots,
                        struct error *err)
{
    if (list->count <= 1 || list->count == bots)
        return true;
    if (bots == 1)
        return error_set(err, ERROR_INPUT, "--%s takes one value here, not %zu", flag, list->count);
    return error_set(err, ERROR_INPUT,
                     "--%s has %zu values; give one, or one for each of the %zu bots", flag,
                     list->count, bots);
}

bool budget_flags_check(const struct budget_flags *flags, size_t bots, struct error *err)
{
    return check_count("cpu", &flags->cpu_ms, bots, err) &&
           check_count("wall", &flags->wall_ms, bots, err) &&
           check_count("memory", &flags->memory_kb, bots, err);
}

int64_t budget_list_value(const struct budget_list *list, size_t bot, int64_t fallback)
{
    if (list->count == 0)
        return fallback;
    return list->values[list->count == 1 ? 0 : bot];
}

struct budget budget_flags_resolve(const struct budget_flags *flags, size_t bot,
                                   const struct game *game, const struct settings *settings)
{
    int64_t default_cpu_ms = (int64_t)game_cpu_seconds(game, settings) * MS_PER_SECOND;
    int64_t cpu_ms = budget_list_value(&flags->cpu_ms, bot, default_cpu_ms);
    int64_t default_wall_ms = cpu_ms == NO_LIMIT ? NO_LIMIT : WALL_PER_CPU * cpu_ms + WALL_EXTRA_MS;
    return (struct budget){
        .cpu_ms = cpu_ms,
        .wall_ms = budget_list_value(&flags->wall_ms, bot, default_wall_ms),
        .memory_kb =
            budget_list_value(&flags->memory_kb, bot, (int64_t)DEFAULT_MEMORY_MB * KB_PER_MB),
    };
}
