#include "referee/runner/rematch.h"

#include "common/base/text.h"
#include "common/base/writer.h"
#include "protocol/fields.h"

#include <stdlib.h>
#include <unistd.h>

static bool find_bots(struct rematch *rematch, const char *match, struct error *err)
{
    bool found = true;
    for (unsigned seat = 0; found && seat < rematch->stored.players; seat++) {
        AUTO(buffer) bot = {0};
        found = store_get_bot(rematch->store, match, seat, &bot, err);
        string_list_add(&rematch->bots, buffer_text(&bot));
    }
    return found;
}

/* Whether `word` is NAME=BOT with this name, which may hold a "=" itself. */
static bool has_name(const char *word, const char *name, const char **bot)
{
    bool is_same = false;
    for (const char *sign = strchr(word, '='); sign && !is_same; sign = strchr(sign + 1, '=')) {
        AUTO_FREE char *given = alloc_text_part(word, (size_t)(sign - word));
        is_same = text_equal_ignoring_case(given, name);
        *bot = sign + 1;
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

static bool restore_terms(struct rematch *rematch, struct local_match_config *config,
                          struct error *err)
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
    config->origin_path = store_path(rematch->store);
    config->as_stored = (struct stored_seating){
        .match = fields_text(root, "match"),
        .names = rematch->names,
        .hashes = rematch->hashes,
        .interpreter_versions = rematch->interpreter_versions,
        .libraries = rematch->libraries,
    };

    /* --no-sandbox is the user's to give: a file must not be able to switch the sandbox off. */
    char *allowances;
    if (!store_get_term(rematch->store, "allowances", &allowances, err))
        return false;
    config->host.allow_threads |= allowances && strstr(allowances, "--allow-threads");
    config->host.allow_globals |= allowances && strstr(allowances, "--allow-globals");
    if (allowances && strstr(allowances, "--no-sandbox") && !config->host.no_sandbox)
        error_warn("the stored match was played with --no-sandbox, and this one is not");
    free(allowances);
    return true;
}

static bool read_stored(struct rematch *rematch, const char *path, const char *id,
                        struct error *err)
{
    struct buffer *text = &rematch->text;
    rematch->store = store_open(path, STORE_READ, err);
    return rematch->store && store_get_record(rematch->store, id, text, err) &&
           recorded_parse((struct span){text->bytes, text->length}, &rematch->record, err) &&
           (replay_verify(&rematch->record, &rematch->stored, err) ||
            error_prefix(err, "the stored record does not hold"));
}

struct timeline *rematch_open(struct rematch *rematch, struct local_match_config *config,
                              const struct string_list *words, struct error *err)
{
    bool is_ready = read_stored(rematch, words->items[0], words->items[1], err) &&
                    restore_terms(rematch, config, err) && find_bots(rematch, words->items[1], err);
    for (size_t i = 2; is_ready && i < words->count; i++)
        is_ready = substitute(rematch, words->items[i], err);
    if (!is_ready || !check_none_is_remote(rematch, err))
        return NULL;
    json_int_t opening = json_integer_value(json_object_get(rematch->record.root, "opening_turns"));
    return replay_until(&rematch->record, (uint32_t)opening + 1, err);
}

bool rematch_went_the_same(const struct rematch *rematch, const struct timeline *timeline,
                           const struct result *result)
{
    char digest[DIGEST_TEXT_SIZE];
    record_digest(timeline, result, digest);
    const char *stored_digest = fields_text(rematch->record.root, "digest");
    AUTO(buffer) hidden = {0};
    writer_json_fields(&hidden, json_object_get(rematch->record.root, "hidden_actions"));
    return stored_digest && strcmp(digest, stored_digest) == 0 &&
           hidden.length == timeline->hidden_actions.length &&
           (hidden.length == 0 ||
            memcmp(hidden.bytes, timeline->hidden_actions.bytes, hidden.length) == 0);
}

void rematch_close(struct rematch *rematch)
{
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++)
        library_rule_free(&rematch->rules[seat]);
    string_list_free(&rematch->bots);
    recorded_free(&rematch->record);
    buffer_free(&rematch->text);
    store_close(rematch->store);
}
