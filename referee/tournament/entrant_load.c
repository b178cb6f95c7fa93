#include "referee/tournament/entrant_load.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/archives.h"
#include "common/entry/house.h"

#include <stdlib.h>

enum {
    MOST_MARKED_BOTS = 32,
};

struct loading {
    struct entrants *entrants;
    const struct entrants_request *request;
    const struct upload *upload;
    const char *name;
    char *source;                 /* where its files are now; NULL for a house bot */
    struct entry_failure failure; /* of the last try */
};

struct entrant *entrants_append(struct entrants *entrants, const char *name)
{
    entrants->items = alloc_resize(entrants->items, entrants->count + 1, sizeof(struct entrant));
    struct entrant *entrant = &entrants->items[entrants->count];
    *entrant = (struct entrant){.name = alloc_text(name), .position = entrants->count++};
    text_copy(entrant->hash, sizeof entrant->hash, ENTRANT_UNLOADABLE);
    return entrant;
}

void entrant_free(struct entrant *entrant)
{
    entry_free(entrant->entry);
    string_list_free(&entrant->candidates);
    free(entrant->name);
    free(entrant->bot);
    free(entrant->choice);
    free(entrant->how_chosen);
    free(entrant->problem);
    free(entrant->hold_reason);
}

/* Another bot of the same entry is another version, and so is one that is denied a library. */
static void set_hash(struct entrant *entrant, const char *selection)
{
    const struct entry *entry = entrant->entry;
    if (!*selection && !entry->withheld) {
        text_copy(entrant->hash, sizeof entrant->hash, entry->hash);
        return;
    }
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, entry->hash);
    digest_add_text(&digest, selection);
    if (entry->withheld)
        digest_add_text(&digest, entry->withheld);
    digest_end(&digest, entrant->hash);
}

static bool load(struct loading *loading, struct entrant *entrant, struct error *err)
{
    const char *place = loading->upload->place;
    const char *selection = entrant->bot + strlen(place);
    AUTO_FREE char *word =
        alloc_printf("%s%s", loading->source ? loading->source : place, selection);
    struct entry_request request = {
        .game = loading->request->game,
        .word = word,
        .freeze = true,
        .failure = &loading->failure,
        .libraries = loading->request->libraries ? &loading->upload->libraries : NULL,
    };
    struct entry *entry = entrant->entry = entry_load(loading->request->host, &request, err);
    if (!entry)
        return false;
    free(entry->name);
    free(entry->spelled);
    entry->name = alloc_text(entrant->name);
    entry->spelled = alloc_text(entrant->bot);
    entrant->choice = alloc_text(entry->choice ? entry->choice : entrant->bot);
    set_hash(entrant, selection);
    return true;
}

/* With the entry's own name in place of its whole path, which is long and is not for students. */
static char *shorten_message(const char *source, const char *message)
{
    struct buffer shortened = {0};
    for (const char *found; source && (found = strstr(message, source));) {
        buffer_append(&shortened, message, (size_t)(found - message));
        message = found + (strrchr(source, '/') + 1 - source);
    }
    buffer_append_text(&shortened, message);
    return buffer_take(&shortened);
}

static struct entrant *add(struct loading *loading, const char *choice)
{
    struct entrant *entrant = entrants_append(loading->entrants, loading->name);
    entrant->upload = loading->upload;
    entrant->bot =
        alloc_printf("%s%s%s", loading->upload->place, choice ? ":" : "", choice ? choice : "");
    return entrant;
}

static struct entrant *last_added(const struct loading *loading)
{
    return &loading->entrants->items[loading->entrants->count - 1];
}

static void remove_last(struct loading *loading)
{
    entrant_free(last_added(loading));
    loading->entrants->count--;
}

/* Adds an entrant, whether or not it loads. Returns whether the others can go on. */
static bool try_bot(struct loading *loading, const char *choice, const char *how, struct error *err)
{
    struct entrant *entrant = add(loading, choice);
    struct entry_failure *failure = &loading->failure;
    entrant->how_chosen = how ? alloc_text(how) : NULL;
    string_list_free(&failure->bots);
    if (load(loading, entrant, err))
        return true;
    char *message = shorten_message(loading->source, err->text);
    *(failure->kind == ENTRY_BROKEN ? &entrant->problem : &entrant->hold_reason) = message;
    if (failure->kind == ENTRY_BROKEN && failure->bots.count > 0)
        entrant->choice = alloc_text(failure->bots.items[0]);
    else
        string_list_add_all(&entrant->candidates, &failure->bots);
    bool is_about_a_flag = text_starts_with(err->text, "--");
    return !is_about_a_flag && (failure->kind != ENTRY_MACHINE || loading->request->is_marking);
}

/* By its folder or file, or by its class or function. The top of an archive is not named at all. */
static bool is_named_like(const char *choice, const char *name)
{
    const char *member = strrchr(choice, ':');
    AUTO_FREE char *place = alloc_text_part(choice, strcspn(choice, ":"));
    AUTO_FREE char *last = path_last_part(place);
    bool is_like = text_same_letters(last, name);
    last[strcspn(last, ".")] = '\0';
    is_like = (is_like || text_same_letters(last, name)) && archive_ending_length(place) == 0;
    return is_like || (member && text_same_letters(member + 1, name));
}

/* NULL unless exactly one of the bots has one of the names. A repository's own name is no sign. */
static const char *find_named(const struct string_list *bots, const bool *is_loose,
                              const struct string_list *names)
{
    const char *found = NULL;
    for (size_t i = 0; i < bots->count; i++) {
        bool is_named = false;
        for (size_t j = 0; !is_loose[i] && j < names->count; j++)
            is_named |= is_named_like(bots->items[i], names->items[j]);
        if (is_named && found)
            return NULL;
        found = is_named ? bots->items[i] : found;
    }
    return found;
}

static void list_archive_names(const char *source, struct string_list *names)
{
    AUTO(string_list) files = {0};
    struct error ignored;
    string_list_adopt(names, entry_stem(source));
    folder_list(source, &files, &ignored);
    for (size_t i = 0; i < files.count; i++) {
        AUTO_FREE char *path = path_join(source, files.items[i]);
        if (archive_is_likely(path))
            string_list_adopt(names, entry_stem(path));
    }
}

/* The Cachex course asks for a module that is named after the team. */
static const char *choose_by_name(const struct loading *loading, const struct string_list *bots,
                                  const char **how)
{
    const struct upload *upload = loading->upload;
    AUTO(string_list) teams = {0};
    AUTO(string_list) archives = {0};
    /* A group's name stands where a student's would. */
    if (upload->team || upload->tag)
        string_list_add(&teams, upload->team ? upload->team : upload->name);
    list_archive_names(loading->source, &archives);
    const char *choice = find_named(bots, loading->failure.is_loose, &teams);
    *how = choice ? "named like its team" : "named like its archive";
    choice = choice ? choice : find_named(bots, loading->failure.is_loose, &archives);
    return choice;
}

/* A bot that cannot be loaded earns nothing, so it is left out unless all of them are such. */
static bool try_each(struct loading *loading, const struct string_list *bots, struct error *err)
{
    char how[64];
    snprintf(how, sizeof how, "the best of its %zu bots", bots->count);
    unsigned earlier = loading->entrants->count;
    for (size_t i = 0; i < bots->count; i++) {
        if (!try_bot(loading, bots->items[i], how, err))
            return false;
        if (!last_added(loading)->entry && loading->failure.kind != ENTRY_MACHINE)
            remove_last(loading);
    }
    return loading->entrants->count > earlier || try_bot(loading, bots->items[0], how, err);
}

static bool choose(struct loading *loading, struct error *err)
{
    const char *given = loading->upload->choice;
    const char *by = loading->upload->how_chosen;
    by = by ? by : "chosen on the command line";
    if (!try_bot(loading, given, given ? by : NULL, err))
        return false;
    if (given || loading->failure.kind != ENTRY_SEVERAL_BOTS)
        return true;

    AUTO(string_list) bots = {0};
    string_list_add_all(&bots, &last_added(loading)->candidates);
    const char *how;
    const char *named = choose_by_name(loading, &bots, &how);
    bool goes_on = true;
    if (named) {
        remove_last(loading);
        goes_on = try_bot(loading, named, how, err);
        string_list_add_all(&last_added(loading)->candidates, &bots);
    } else if (loading->request->marks_every_bot && bots.count <= MOST_MARKED_BOTS) {
        remove_last(loading);
        goes_on = try_each(loading, &bots, err);
    }
    return goes_on;
}

static bool assemble(struct loading *loading, struct error *err)
{
    const struct upload *upload = loading->upload;
    AUTO_FREE char *path = upload_assemble(upload, &loading->request->host->workspace, err);
    if (path && !(loading->source = realpath(path, NULL)))
        error_from_errno(err, ERROR_INPUT, "cannot read %s", upload->names.items[0]);
    return loading->source != NULL;
}

/* The bot runs from its frozen copy, so a download need not fill the disk twice over. */
static void remove_if_temporary(const struct host *host, const char *path)
{
    if (path && host->workspace.path && path_is_within(path, host->workspace.path))
        path_remove_tree(path);
}

bool entrant_load(struct entrants *entrants, const struct entrants_request *request,
                  const struct upload *upload, const char *name, enum entry_failure_kind *failure,
                  struct error *err)
{
    struct loading loading = {entrants, request, upload, name, .failure.kind = ENTRY_UNREADABLE};
    bool is_house = upload->paths.count == 0;
    if (!is_house && !host_check_confinement(request->host, err))
        return false;
    bool goes_on = true;
    if (is_house || assemble(&loading, err)) {
        goes_on = choose(&loading, err);
    } else {
        add(&loading, NULL)->hold_reason = alloc_text(err->text);
        goes_on = err->code == ERROR_INPUT || request->is_marking;
    }
    if (upload->tag) {
        remove_if_temporary(request->host, loading.source);
        for (size_t i = 0; i < upload->paths.count; i++)
            remove_if_temporary(request->host, upload->paths.items[i]);
    }
    *failure = loading.failure.kind;
    string_list_free(&loading.failure.bots);
    free(loading.source);
    return goes_on;
}
