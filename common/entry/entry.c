#include "common/entry/entry.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/entry/archives.h"
#include "common/entry/bot_word.h"
#include "common/entry/choice.h"
#include "common/entry/contents.h"
#include "common/entry/house.h"
#include "common/entry/rules_entry.h"

#include <stdlib.h>

static bool prepare_house_player(const struct game *game, const char *word, struct entry *entry,
                                 struct error *err)
{
    char *player = installation_house_player(err);
    if (!player)
        return false;
    string_list_add(&entry->readable, player);
    string_list_adopt(&entry->command, player);
    string_list_adopt(&entry->command, alloc_printf(HOUSE_PREFIX "%s", word));
    if (!game->rules)
        string_list_add(&entry->command, "--from-legal");
    return true;
}

static bool prepare_house(const struct game *game, struct entry *entry, struct error *err)
{
    struct house_choice choice;
    if (!house_parse(game, entry->spelled, &choice, err))
        return false;
    bool has_prefix = text_starts_with(entry->spelled, HOUSE_PREFIX);
    const char *bare = entry->spelled + (has_prefix ? strlen(HOUSE_PREFIX) : 0);
    bool is_mcts = !game->rules && choice.bot == game->house_bots;
    if (!(is_mcts ? rules_entry_prepare_mcts(game, choice.options[0], entry, err)
                  : prepare_house_player(game, bare, entry, err)))
        return false;
    entry->language = "house";
    entry->house_version = choice.bot->version;
    if (!entry->name)
        entry->name = alloc_text(choice.name);

    AUTO_FREE char *identity = alloc_printf("%s/%s/%u", game->name, bare, entry->house_version);
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, identity);
    digest_end(&digest, entry->hash);
    return true;
}

static bool prepare_person(const struct entry_request *request, struct entry *entry,
                           struct error *err)
{
    if (!request->may_be_person)
        return error_set(err, ERROR_INPUT, "a human can play only in `referee play` and `player`");
    char *player = installation_player(err);
    if (!player)
        return false;
    entry->language = BOT_WORD_HUMAN;
    entry->is_person = true;
    if (!entry->name)
        entry->name = alloc_text(BOT_WORD_HUMAN);
    string_list_add(&entry->readable, player);
    string_list_adopt(&entry->command, player);
    string_list_add(&entry->command, PERSON_SEAT_FLAG);
    string_list_adopt(&entry->environment,
                      alloc_printf("REFEREE_COLOUR=%d", stream_wants_colour(stderr)));
    return true;
}

char *entry_stem(const char *path)
{
    char *name = path_last_part(path);
    char *dot = strrchr(name, '.');
    if (path_is_folder(path))
        return name;
    if (archive_ending_length(name) > 0 && archive_ending_length(name) < strlen(name))
        name[strlen(name) - archive_ending_length(name)] = '\0';
    else if (dot && dot != name)
        *dot = '\0';
    return name;
}

static void note_copies_in(const struct host *host, const char *root, struct entry *entry)
{
    AUTO(string_list) files = {0};
    struct error ignored;
    if (host->workspace.path && path_is_within(root, host->workspace.path))
        contents_list(root, &files, &ignored);
    for (size_t i = 0; i < files.count; i++)
        string_list_adopt(&entry->copies, contents_path(root, files.items[i]));
}

static void note_copies(const struct submission *submission, struct entry *entry)
{
    note_copies_in(submission->host, submission->path, entry);
    for (size_t i = 0; i < entry->readable.count; i++) {
        if (strcmp(entry->readable.items[i], submission->path) != 0)
            note_copies_in(submission->host, entry->readable.items[i], entry);
    }
}

static bool prepare_path(const struct submission *submission, const struct entry_request *request,
                         struct entry *entry, struct error *err)
{
    entry->source = realpath(submission->path, NULL);
    if (!entry->source)
        return error_from_errno(err, ERROR_INPUT, "cannot read %s", submission->shown);
    if (!entry->name && !submission->select) {
        AUTO_FREE char *stem = entry_stem(entry->source);
        AUTO_FREE char *plain = contents_plain_name(stem);
        entry->name = name_from_text(plain);
    }

    AUTO(parts) parts = {0};
    const struct part *chosen = NULL;
    if (parts_take_in(&parts, submission, request->freeze, entry, err))
        chosen = choice_prepare(&parts, entry, request->failure, err);
    else
        error_prefix(err, "%s", submission->shown);
    if (chosen)
        note_copies(&chosen->submission, entry);
    return chosen != NULL;
}

static bool prepare_module(const struct submission *submission, bool wants_copy,
                           struct entry *entry, struct error *err)
{
    if (wants_copy)
        return error_set(err, ERROR_INPUT,
                         "%s is a module, which cannot be frozen; give its folder, as in FOLDER:%s",
                         submission->shown, entry->spelled);
    if (!python_prepare_module(submission, entry, err))
        return false;
    if (!entry->name)
        entry->name = name_from_text(submission->shown);
    entry->choice = alloc_text(submission->select ? submission->select : submission->shown);
    entry->source = alloc_text(entry->code);
    return contents_hash(entry->source, entry->hash, err);
}

static bool prepare(struct host *host, const struct entry_request *request,
                    const struct bot_word *word, struct entry *entry, struct error *err)
{
    if (word->kind == BOT_WORD_PERSON)
        return prepare_person(request, entry, err);
    if (word->kind == BOT_WORD_HOUSE)
        return prepare_house(request->game, entry, err);
    if (!host_check_confinement(host, err))
        return false;
    entry->reads_around = word->kind == BOT_WORD_MODULE || host->config.opens_folders;
    AUTO_FREE char *select =
        word->select && *word->select ? contents_plain_name(word->select) : NULL;
    AUTO_FREE char *shown = contents_plain_name(word->target);
    struct submission submission = {
        .host = host,
        .game = request->game,
        .path = word->target,
        .select = select,
        .shown = shown,
        .libraries = request->libraries,
    };
    return word->kind == BOT_WORD_PATH ? prepare_path(&submission, request, entry, err)
                                       : prepare_module(&submission, request->freeze, entry, err);
}

static struct entry *keep_if(bool prepared, struct entry *entry)
{
    if (prepared)
        return entry;
    entry_free(entry);
    return NULL;
}

struct entry *entry_load(struct host *host, const struct entry_request *request, struct error *err)
{
    struct entry_failure unwanted = {0};
    struct entry_request asked = *request;
    asked.failure = request->failure ? request->failure : &unwanted;
    asked.failure->kind = ENTRY_UNREADABLE;

    struct bot_word word;
    struct entry *entry = alloc_zeroed(1, sizeof *entry);
    bool prepared = bot_word_parse(request->game, request->word, &word, err);
    if (prepared) {
        entry->name = word.name ? alloc_text(word.name) : NULL;
        entry->spelled = alloc_text(word.bot);
        prepared = prepare(host, &asked, &word, entry, err);
    }
    if (!prepared && err->code == ERROR_SYSTEM)
        asked.failure->kind = ENTRY_MACHINE;
    string_list_free(&unwanted.bots);
    bot_word_free(&word);
    return keep_if(prepared, entry);
}

struct entry *entry_load_house(const struct game *game, const char *word, struct error *err)
{
    struct entry *entry = alloc_zeroed(1, sizeof *entry);
    entry->spelled = alloc_text(word);
    return keep_if(prepare_house(game, entry, err), entry);
}

void entry_free(struct entry *entry)
{
    if (!entry)
        return;
    string_list_free(&entry->command);
    string_list_free(&entry->environment);
    string_list_free(&entry->readable);
    string_list_free(&entry->copies);
    free(entry->name);
    free(entry->spelled);
    free(entry->source);
    free(entry->choice);
    free(entry->code);
    free(entry->folder);
    free(entry->interpreter);
    free(entry->interpreter_version);
    free(entry->library_rule);
    free(entry->withheld);
    free(entry);
}
