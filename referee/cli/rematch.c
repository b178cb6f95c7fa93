/* referee rematch: plays a stored match again, for an appeal. */
#include "common/base/text.h"
#include "protocol/fields.h"
#include "protocol/result_text.h"
#include "referee/cli/commands.h"
#include "referee/cli/terminal/local_match.h"
#include "referee/match/replay.h"
#include "referee/store/store.h"

#include <stdlib.h>
#include <unistd.h>

struct rematch {
    struct narrator narrator;
    struct recorded record;
    struct result stored;
    struct string_list bots;
    bool is_remote[GAME_MAX_PLAYERS]; /* until a bot is given for that seat */
    const char *names[GAME_MAX_PLAYERS];
    const char *hashes[GAME_MAX_PLAYERS];
    const char *interpreter_versions[GAME_MAX_PLAYERS];
    struct library_rule rules[GAME_MAX_PLAYERS];
    const struct library_rule *libraries[GAME_MAX_PLAYERS];
    const struct string_list *more_libraries;
};

static const struct cli_option library_flags[] = {
    {.name = "allow-library",
     .value_name = "NAME",
     .help = "allow this library besides those of the stored match; may be repeated",
     .parse = cli_texts},
    {0},
};

static bool find_bots(struct rematch *rematch, struct store *store, const char *match,
                      struct error *err)
{
    bool found = true;
    for (unsigned seat = 0; found && seat < rematch->stored.players; seat++) {
        struct buffer bot = {0};
        found = store_get_bot(store, match, seat, &bot, err);
        string_list_add(&rematch->bots, buffer_text(&bot));
        buffer_free(&bot);
    }
    return found;
}

/* Whether `word` is NAME=BOT with this name, which may hold a "=" itself. */
static bool has_name(const char *word, const char *name, const char **bot)
{
    bool is_same = false;
    for (const char *sign = strchr(word, '='); sign && !is_same; sign = strchr(sign + 1, '=')) {
        char *given = alloc_text_part(word, (size_t)(sign - word));
        is_same = text_equal_ignoring_case(given, name);
        *bot = sign + 1;
        free(given);
    }
    return is_same;
}

static bool substitute(struct rematch *rematch, const char *word, struct error *err)
{
    for (unsigned seat = 0; seat < rematch->stored.players; seat++) {
        const char *bot;
        if (has_name(word, rematch->names[seat], &bot)) {
            free(rematch->bots.items[seat]);
            rematch->bots.items[seat] = alloc_text(bot);
            rematch->hashes[seat] = NULL;
            rematch->is_remote[seat] = false;
            return true;
        }
    }
    return error_set(err, ERROR_INPUT, "\"%.100s\" is not NAME=BOT with a name from this match",
                     word);
}

static bool check_none_is_remote(const struct rematch *rematch, struct error *err)
{
    for (unsigned seat = 0; seat < rematch->stored.players; seat++) {
        const char *name = rematch->names[seat];
        if (rematch->is_remote[seat])
            return error_set(err, ERROR_INPUT,
                             "%s played from another machine; give its bot as \"%s=BOT\"", name,
                             name);
    }
    return true;
}

static void restore_libraries(struct rematch *rematch, unsigned seat, const json_t *entry)
{
    const char *words = fields_text(entry, "allowed_libraries");
    if (!words)
        return;
    library_rule_add_words(&rematch->rules[seat], words);
    for (size_t i = 0; i < rematch->more_libraries->count; i++)
        library_rule_add_words(&rematch->rules[seat], rematch->more_libraries->items[i]);
    rematch->libraries[seat] = &rematch->rules[seat];
}

/* An interpreter runs unconfined to look into an entry, so a file may not name just any program. */
static bool is_interpreter(const char *path)
{
    const char *name = strrchr(path, '/');
    return path[0] == '/' && access(path, X_OK) == 0 &&
           (text_starts_with(name, "/python") || text_starts_with(name, "/pypy") ||
            strcmp(name, "/Rscript") == 0);
}

static void restore_interpreter(const json_t *entry, struct host_config *host)
{
    const char *path = fields_text(entry, "interpreter");
    const char *language = fields_text(entry, "language");
    const char **chosen = language && strcmp(language, "r") == 0 ? &host->rscript : &host->python;
    if (!path || *chosen)
        return;
    if (is_interpreter(path))
        *chosen = path;
    else
        error_warn("the stored match was played with %.200s, which is no interpreter here, so the "
                   "usual one plays",
                   path);
}

static bool restore_terms(struct rematch *rematch, struct store *store,
                          struct local_match_config *config, struct error *err)
{
    const json_t *root = rematch->record.root;
    struct budget_flags *flags = &config->budgets;
    for (unsigned seat = 0; seat < rematch->stored.players; seat++) {
        struct budget budget;
        if (!fields_read_budget(json_array_get(json_object_get(root, "budgets"), seat), &budget,
                                err))
            return false;
        flags->cpu_ms.values[flags->cpu_ms.count++] = budget.cpu_ms;
        flags->wall_ms.values[flags->wall_ms.count++] = budget.wall_ms;
        flags->memory_kb.values[flags->memory_kb.count++] = budget.memory_kb;
        rematch->names[seat] = rematch->stored.seats[seat].name;
        const json_t *entry = json_array_get(json_object_get(root, "entries"), seat);
        const char *language = fields_text(entry, "language");
        rematch->hashes[seat] = fields_text(entry, "hash");
        rematch->is_remote[seat] = language && strcmp(language, "remote") == 0;
        rematch->interpreter_versions[seat] = fields_text(entry, "interpreter_version");
        restore_interpreter(entry, &config->host);
        restore_libraries(rematch, seat, entry);
    }
    config->freeze = true;
    config->origin_path = store_path(store);
    config->as_stored = (struct stored_seating){
        .match = fields_text(root, "match"),
        .names = rematch->names,
        .hashes = rematch->hashes,
        .interpreter_versions = rematch->interpreter_versions,
        .libraries = rematch->libraries,
    };

    /* --no-sandbox is the user's to give: a file must not be able to switch the sandbox off. */
    char *allowances;
    if (!store_get_term(store, "allowances", &allowances, err))
        return false;
    config->host.allow_threads |= allowances && strstr(allowances, "--allow-threads");
    config->host.allow_globals |= allowances && strstr(allowances, "--allow-globals");
    if (allowances && strstr(allowances, "--no-sandbox") && !config->host.no_sandbox)
        error_warn("the stored match was played with --no-sandbox, and this one is not");
    free(allowances);
    return true;
}

static void compare(struct narrator *narrator, struct viewer *viewer, const struct result *result,
                    const struct timeline *timeline)
{
    const struct rematch *rematch = CONTAINER_OF(narrator, struct rematch, narrator);
    plain_narrator.end(narrator, viewer, result, timeline);
    char digest[DIGEST_TEXT_SIZE];
    record_digest(timeline, result, digest);
    const char *stored_digest = fields_text(rematch->record.root, "digest");
    if (stored_digest && strcmp(digest, stored_digest) == 0) {
        puts("Every event is the same as in the stored match.");
        return;
    }
    struct buffer summary = {0};
    result_summarise(&rematch->stored, &summary);
    printf("This differs from the stored match, which still stands: %s.\n", buffer_text(&summary));
    buffer_free(&summary);
}

static bool play_again(struct rematch *rematch, struct store *store,
                       struct local_match_config *config, const struct string_list *words,
                       struct error *err)
{
    if (!replay_verify(&rematch->record, &rematch->stored, err))
        return error_prefix(err, "the stored record does not hold");
    bool is_ready = restore_terms(rematch, store, config, err) &&
                    find_bots(rematch, store, words->items[1], err);
    for (size_t i = 2; is_ready && i < words->count; i++)
        is_ready = substitute(rematch, words->items[i], err);
    is_ready = is_ready && check_none_is_remote(rematch, err);
    json_int_t opening = json_integer_value(json_object_get(rematch->record.root, "opening_turns"));
    struct timeline *timeline =
        is_ready ? replay_until(&rematch->record, (uint32_t)opening + 1, err) : NULL;
    return timeline &&
           local_match_play(config, timeline, rematch->bots.items, &rematch->narrator, err);
}

static bool run(struct local_match_config *config, const struct string_list *more_libraries,
                const struct string_list *words, struct error *err)
{
    if (config->seed)
        return error_set(err, ERROR_INPUT,
                         "the seed comes from the stored match; leave out --seed");
    struct store *store = store_open(words->items[0], STORE_READ, err);
    struct buffer text = {0};
    struct rematch rematch = {.narrator = plain_narrator, .more_libraries = more_libraries};
    rematch.narrator.end = compare;
    bool played = store && store_get_record(store, words->items[1], &text, err) &&
                  recorded_parse((struct span){text.bytes, text.length}, &rematch.record, err) &&
                  play_again(&rematch, store, config, words, err);
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++)
        library_rule_free(&rematch.rules[seat]);
    string_list_free(&rematch.bots);
    recorded_free(&rematch.record);
    buffer_free(&text);
    store_close(store);
    return played;
}

int command_rematch(int argc, char **argv)
{
    struct local_match_config config = {0};
    struct string_list more_libraries = {0};
    const struct cli_syntax syntax = {
        .command = "referee rematch",
        .arguments = "DB ID [NAME=BOT]...",
        .summary =
            "Plays a stored match again, with its seed, budgets, entries, interpreters and "
            "libraries, and says\nwhether it went the same way. Nothing is stored. NAME=BOT takes "
            "that entry from another place, or\nin another version.",
        .example = "referee rematch class.db 3f2a9c0d1b7e4a55 --logs appeal",
        .groups = {{"Options", local_match_options, &config},
                   {"Libraries", library_flags, &more_libraries},
                   {"Display", viewer_options, &config.viewer},
                   {"Hosting", host_options, &config.host}},
    };
    struct string_list words = {0};
    struct error err;
    bool done =
        cli_parse(&syntax, argc, argv, &words, &err) &&
        (words.count >= 2 || cli_refuse(&syntax, &err, "name a results file and a match's id")) &&
        run(&config, &more_libraries, &words, &err);
    string_list_free(&words);
    string_list_free(&more_libraries);
    return cli_exit_status(done, &err);
}
