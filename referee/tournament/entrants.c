#include "referee/tournament/entrants.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/bot_word.h"
#include "common/entry/house.h"
#include "common/io/progress.h"
#include "referee/course/download.h"
#include "referee/course/partners.h"
#include "referee/tournament/entrant_load.h"

#include <stdlib.h>

enum {
    MOST_ENTRIES = 4096,
    MOST_FILES_SHOWN = 10,
};

const struct cli_option entrants_options[] = {
    {.name = "entries",
     .value_name = "DOWNLOAD",
     .help = "Canvas's, Moodle's or Gradescope's download, zipped or not, or a folder of entries; "
             "may be repeated",
     .parse = cli_texts,
     .offset = offsetof(struct entrants_config, folders)},
    {.name = "class-list",
     .value_name = "CSV",
     .help = "for entries by their `file` or their student's `id`: the `name`, the `team`, the bot "
             "inside (`package`), and `exclude`",
     .parse = cli_text,
     .offset = offsetof(struct entrants_config, class_list)},
    {0},
};

static char *name_after_file(const char *path)
{
    AUTO_FREE char *resolved = realpath(path, NULL);
    bool is_dots = strspn(path, "./") == strlen(path);
    return entry_stem(is_dots && resolved ? resolved : path);
}

static void add_path(struct uploads *uploads, const struct bot_word *word)
{
    AUTO_FREE char *stem = name_after_file(word->target);
    AUTO_FREE char *file = path_last_part(word->target);
    struct upload *upload = uploads_add(uploads, word->name ? word->name : stem);
    upload_add_file(upload, word->target, file);
    upload->place = path_destination(word->target);
    upload->choice = word->select ? alloc_text(word->select) : NULL;
}

static bool add_house_bot(struct uploads *uploads, const struct game *game,
                          const struct bot_word *word, struct error *err)
{
    struct house_choice choice;
    if (!house_parse(game, word->bot, &choice, err))
        return false;
    bool has_prefix = text_starts_with(word->bot, HOUSE_PREFIX);
    uploads_add(uploads, word->name ? word->name : choice.name)->place =
        alloc_printf("%s%s", has_prefix ? "" : HOUSE_PREFIX, word->bot);
    return true;
}

static bool add_word(struct uploads *uploads, const struct game *game, const char *text,
                     struct error *err)
{
    struct bot_word word;
    bool is_known = bot_word_parse(game, text, &word, err);
    if (is_known && word.kind == BOT_WORD_PERSON)
        is_known = error_set(err, ERROR_INPUT,
                             "a human joins a tournament as a remote entry: see --listen");
    else if (is_known && word.kind == BOT_WORD_MODULE)
        is_known = error_set(err, ERROR_INPUT,
                             "%s is a module, which cannot be frozen; give its folder, as in "
                             "FOLDER:%s",
                             word.target, word.bot);
    else if (is_known && word.kind == BOT_WORD_HOUSE)
        is_known = add_house_bot(uploads, game, &word, err);
    else if (is_known)
        add_path(uploads, &word);
    if (is_known) {
        struct upload *upload = uploads->items[uploads->count - 1];
        upload->is_named = word.name != NULL;
        upload_add_student(upload, upload->name, "", "");
    }
    bot_word_free(&word);
    return is_known;
}

/* A stored entry may lie in a download, which is read once for all of them. */
static bool add_words(struct uploads *uploads, const struct entrants_request *request,
                      struct error *err)
{
    AUTO(download_cache) cache = {.workspace = &request->host->workspace};
    bool added = true;
    for (size_t i = 0; added && i < request->word_count; i++) {
        const char *word = request->words[i];
        added = download_is_in_word(word) ? download_add_word(&cache, word, uploads, err)
                                          : add_word(uploads, request->game, word, err);
    }
    return added;
}

/*
 * Match ids follow from a name. So it holds a download's id, which keeps it the same when a
 * namesake turns up. It never comes from a gradebook, nor in a marking of a download from the class
 * list, since those may be given only later.
 */
static char *own_name(const struct upload *upload, bool is_marking)
{
    const struct class_row *row = upload->students[0].row;
    const char *listed_name = row && row->in_list ? row->in_list->cells[CLASS_NAME] : "";
    bool is_listed = *listed_name;
    bool is_alone = upload->student_count == 1;
    if (upload->is_named)
        return alloc_text(upload->name);
    if (upload->team && (upload->tag || !is_alone || !is_listed))
        return name_from_text(upload->team);
    if (upload->tag)
        return name_with_tag(is_listed && is_alone && !is_marking ? listed_name : upload->name,
                             upload->tag);
    if (!is_listed)
        return alloc_text(upload->name);
    const char *id = row->in_list->cells[CLASS_ID];
    return row->has_namesake_in_list && *id ? name_with_tag(listed_name, id)
                                            : alloc_text(listed_name);
}

/* A gradebook's id only parts entries that could not both have played without it. */
static char *stored_name(const struct uploads *uploads, const struct upload *upload,
                         bool is_marking)
{
    AUTO_FREE char *name = own_name(upload, is_marking);
    const struct class_row *row = upload->students[0].row;
    bool can_be_parted = row && row->has_namesake_in_list && *row->id &&
                         strcmp(name, row->in_list->cells[CLASS_NAME]) == 0 && !upload->is_named;
    for (size_t i = 0; can_be_parted && i < uploads->count; i++) {
        AUTO_FREE char *other = own_name(uploads->items[i], is_marking);
        if (uploads->items[i] != upload && text_equal_ignoring_case(name, other))
            return name_with_tag(name, row->id);
    }
    return alloc_text(name);
}

static void put_name(json_t *table, const char *name, json_t *value)
{
    AUTO_FREE char *folded = text_fold_case(name);
    json_object_set_new_nocheck(table, folded, value);
}

static const json_t *get_name(const json_t *table, const char *name)
{
    AUTO_FREE char *folded = text_fold_case(name);
    const json_t *value = json_object_get(table, folded);
    return value;
}

/* Whoever is in this run, under whatever name, and whoever it excludes. */
static void cover(struct entrants *entrants, const struct uploads *uploads)
{
    for (size_t i = 0; i < uploads->count; i++) {
        const struct upload *upload = uploads->items[i];
        if (!upload->tag && upload->place)
            put_name(entrants->covered_names, upload->name, json_true());
        for (size_t j = 0; j < upload->student_count; j++) {
            const struct student *student = &upload->students[j];
            if (!*student->id || !get_name(entrants->covered_names, student->name))
                put_name(entrants->covered_names, student->name, json_boolean(!*student->id));
            json_object_set_new_nocheck(entrants->covered_ids, student_id_key(student->id),
                                        json_true());
        }
    }
}

void entrants_cover_name(struct entrants *entrants, const char *name)
{
    put_name(entrants->covered_names, name, json_true());
}

bool entrants_cover(const struct entrants *entrants, const char *name, const char *id)
{
    const json_t *is_without_id = get_name(entrants->covered_names, name);
    if (!*id)
        return is_without_id || entrants_find(entrants, name);
    return json_is_true(is_without_id) ||
           json_object_get(entrants->covered_ids, student_id_key(id));
}

static void allow_libraries(struct upload *upload, const struct library_rule *common)
{
    upload->libraries.allows_any = common->allows_any;
    upload->libraries.allows_course_list = common->allows_course_list;
    string_list_add_all(&upload->libraries.names, &common->names);
    for (size_t i = 0; i < upload->student_count; i++) {
        const struct class_row *row = upload->students[i].row;
        if (row && !text_equal_ignoring_case(row->libraries, "none"))
            library_rule_add_words(&upload->libraries, row->libraries);
    }
}

/* Then a row that fits nobody may have been meant for that student. */
static bool has_unlisted(const struct uploads *uploads)
{
    for (size_t i = 0; i < uploads->count; i++) {
        for (size_t j = 0; j < uploads->items[i]->student_count; j++) {
            if (!uploads->items[i]->students[j].row)
                return true;
        }
    }
    return false;
}

static bool gather(struct entrants *entrants, const struct entrants_request *request,
                   struct error *err)
{
    const struct entrants_config *config = request->config;
    struct uploads *uploads = &entrants->uploads;
    bool is_read = class_list_read(config->class_list, config->gradebook.path, config->deadline,
                                   &entrants->class_list, err);
    is_read = is_read && add_words(uploads, request, err);
    for (size_t i = 0; is_read && i < config->folders.count; i++) {
        const char *path = config->folders.items[i];
        host_hide(request->host, path);
        if (!path_is_folder(path))
            string_list_add(&entrants->sources, path);
        is_read =
            download_read(path, request->own_files, &request->host->workspace, uploads, err) ||
            error_prefix(err, "--entries");
    }
    if (!is_read)
        return false;
    for (size_t i = 0; i < uploads->count; i++)
        string_list_add_all(&entrants->sources, &uploads->items[i]->paths);

    AUTO(uploads) left = {0};
    partners_settle(uploads, &entrants->class_list, &left);
    for (size_t i = 0; request->libraries && i < uploads->count; i++)
        allow_libraries(uploads->items[i], request->libraries);
    cover(entrants, uploads);
    cover(entrants, &left);
    bool may_be_mistyped =
        request->is_marking &&
        (config->gradebook.path || (config->folders.count > 0 && has_unlisted(uploads)));
    return class_list_check_unclaimed(&entrants->class_list, may_be_mistyped, err);
}

static bool claim_name(json_t *owners, const char *name, const char *place, struct error *err)
{
    const json_t *other = get_name(owners, name);
    if (other)
        return error_set(err, ERROR_INPUT,
                         "%s and %s are both called \"%s\"; name them apart, with NAME=BOT or "
                         "--class-list",
                         json_string_value(other), place, name);
    put_name(owners, name, json_string_nocheck(place));
    return true;
}

static void hold_namesake(struct entrants *entrants, struct upload *upload, const char *name)
{
    free(upload->problem);
    upload->problem = alloc_printf(
        "another entry is called \"%s\" too; name them apart, or exclude one, in a --class-list",
        name);
    upload->is_named = true;
    free(upload->name);
    free(upload->students[0].name);
    upload->name = name_from_text(upload->names.items[0]);
    upload->students[0].name = alloc_text(upload->name);
    entrants_cover_name(entrants, name);
    entrants_cover_name(entrants, upload->name);
}

/* Such as ada.py and ada.zip, which are then listed by their files' whole names. */
static void hold_namesakes(struct entrants *entrants)
{
    json_auto_t *firsts = json_object();
    for (size_t i = 0; i < entrants->uploads.count; i++) {
        struct upload *upload = entrants->uploads.items[i];
        if (upload->paths.count == 0)
            continue;
        AUTO_FREE char *name = stored_name(&entrants->uploads, upload, true);
        const json_t *place = get_name(firsts, name);
        struct upload *first = place ? entrants->uploads.items[json_integer_value(place)] : NULL;
        if (!first) {
            put_name(firsts, name, json_integer((json_int_t)i));
        } else if (strcmp(first->place, upload->place) != 0) {
            hold_namesake(entrants, first, name);
            hold_namesake(entrants, upload, name);
        }
    }
}

/* Before the slow work of loading begins. */
static bool check_names(const struct uploads *uploads, const struct entrants_request *request,
                        struct error *err)
{
    const struct roster *roster = request->roster;
    if (uploads->count + roster->count > MOST_ENTRIES)
        return error_set(err, ERROR_INPUT, "there are %zu entries, over the limit of %d",
                         uploads->count + roster->count, MOST_ENTRIES);
    json_auto_t *owners = json_object();
    bool are_apart = true;
    for (size_t i = 0; are_apart && i < uploads->count; i++) {
        AUTO_FREE char *name = stored_name(uploads, uploads->items[i], request->is_marking);
        are_apart = claim_name(owners, name, uploads->items[i]->place, err);
    }
    for (size_t i = 0; are_apart && i < roster->count; i++)
        are_apart = claim_name(owners, roster->members[i].name, ENTRANT_REMOTE, err);
    return are_apart;
}

/* Most likely another assignment's download. */
static bool refuse_botless(const struct uploads *uploads, struct error *err)
{
    AUTO(buffer) found = {0};
    size_t count = 0;
    for (size_t i = 0; i < uploads->count; i++) {
        for (size_t j = 0; j < uploads->items[i]->names.count; j++) {
            if (count++ < MOST_FILES_SHOWN)
                text_list_add(&found, uploads->items[i]->names.items[j]);
        }
    }
    return error_set(err, ERROR_INPUT, "--entries: no entry holds a bot for this game; found %s%s",
                     buffer_text(&found), count > MOST_FILES_SHOWN ? ", and more" : "");
}

static bool load_all(struct entrants *entrants, const struct entrants_request *request,
                     struct error *err)
{
    const struct uploads *uploads = &entrants->uploads;
    struct progress_meter progress = progress_begin("entries read", uploads->count, 0);
    uint64_t unshown_ns = progress.shown_ns;
    size_t botless = 0;
    size_t handed_in = 0;
    bool goes_on = true;
    for (; goes_on && progress.done < uploads->count; progress.done++) {
        const struct upload *upload = uploads->items[progress.done];
        AUTO_FREE char *name = stored_name(uploads, upload, request->is_marking);
        enum entry_failure_kind failure = ENTRY_UNREADABLE;
        progress_show(&progress);
        goes_on = entrant_load(entrants, request, upload, name, &failure, err);
        botless += failure == ENTRY_NO_BOT;
        handed_in += upload->paths.count > 0;
    }
    if (progress.shown_ns != unshown_ns)
        progress_end(&progress);
    bool is_botless = request->config->folders.count > 0 && botless > 0 && botless == handed_in;
    return goes_on && (!is_botless || refuse_botless(uploads, err));
}

static void add_remote(struct entrants *entrants, const char *name)
{
    struct entrant *entrant = entrants_append(entrants, name);
    entrant->bot = alloc_text(ENTRANT_REMOTE);
    entrant->is_remote = true;
    text_copy(entrant->hash, sizeof entrant->hash, ENTRANT_REMOTE);
}

/* Where no note will say so. */
static void tell_choice(const struct entrant *entrant)
{
    if (entrant->entry && entrant->how_chosen && !entrant->upload->choice)
        error_warn("%s plays %s, which is %s", entrant->name, entrant->choice, entrant->how_chosen);
}

static void index_names(struct entrants *entrants)
{
    json_object_clear(entrants->places);
    for (unsigned i = 0; i < entrants->count; i++)
        put_name(entrants->places, entrants->items[i].name, json_integer(i));
}

void entrants_drop_held(struct entrants *entrants)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < entrants->count; i++) {
        if (entrants->items[i].hold_reason)
            entrant_free(&entrants->items[i]);
        else
            entrants->items[kept++] = entrants->items[i];
    }
    entrants->left_out_count += entrants->count - kept;
    entrants->count = kept;
    index_names(entrants);
}

/* A tournament holds nothing: an entry is left out, or else staff must choose its bot first. */
static bool settle_held(struct entrants *entrants, struct error *err)
{
    unsigned ambiguous = 0;
    for (unsigned i = 0; i < entrants->count; i++) {
        const struct entrant *entrant = &entrants->items[i];
        const char *reason = entrant->hold_reason;
        bool is_ambiguous = reason && entrant->candidates.count > 0;
        ambiguous += is_ambiguous;
        tell_choice(entrant);
        if (reason)
            error_warn("%s%s: %.*s", entrant->name, is_ambiguous ? "" : " is left out",
                       (int)strcspn(reason, "\n"), reason);
    }
    entrants_drop_held(entrants);
    return ambiguous == 0 ||
           error_set(err, ERROR_INPUT,
                     "nothing was played: choose the bot of the %u entr%s above, as ENTRY:BOT or "
                     "in the column `package` of a --class-list",
                     ambiguous, ambiguous == 1 ? "y" : "ies");
}

static int compare_names(const void *left, const void *right)
{
    const struct entrant *a = left;
    const struct entrant *b = right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

bool entrants_load(struct entrants *entrants, const struct entrants_request *request,
                   struct error *err)
{
    entrants->places = json_object();
    entrants->covered_names = json_object();
    entrants->covered_ids = json_object();
    if (!gather(entrants, request, err))
        return false;
    if (request->is_marking)
        hold_namesakes(entrants);
    if (!check_names(&entrants->uploads, request, err) || !load_all(entrants, request, err))
        return false;
    for (size_t i = 0; i < request->roster->count; i++)
        add_remote(entrants, request->roster->members[i].name);
    if (!request->is_marking && !settle_held(entrants, err))
        return false;
    if (entrants->count > 1)
        qsort(entrants->items, entrants->count, sizeof *entrants->items, compare_names);
    index_names(entrants);
    return true;
}

bool entrants_add_opponent(struct entrants *entrants, struct host *host, const struct game *game,
                           const char *name, const char *bot, struct error *err)
{
    if (entrants_find(entrants, name))
        return error_set(err, ERROR_INPUT, "an entry is called \"%s\" too; name it otherwise",
                         name);
    if (!add_word(&entrants->uploads, game, bot, err))
        return false;
    const struct upload *upload = entrants->uploads.items[entrants->uploads.count - 1];
    struct entrants_request request = {.host = host, .game = game};
    enum entry_failure_kind failure;
    string_list_add_all(&entrants->sources, &upload->paths);
    if (!entrant_load(entrants, &request, upload, name, &failure, err))
        return false;
    struct entrant *opponent = &entrants->items[entrants->count - 1];
    opponent->is_opponent = true;
    put_name(entrants->places, name, json_integer(entrants->count - 1));
    tell_choice(opponent);
    return opponent->entry != NULL;
}

const struct entrant *entrants_find(const struct entrants *entrants, const char *name)
{
    const json_t *place = get_name(entrants->places, name);
    return place ? &entrants->items[json_integer_value(place)] : NULL;
}

const struct entrant *entrants_find_student(const struct entrants *entrants, const char *text)
{
    const struct entrant *found = NULL;
    for (unsigned i = 0; *text && i < entrants->count; i++) {
        const struct upload *upload = entrants->items[i].upload;
        for (size_t j = 0; upload && j < upload->student_count; j++) {
            const struct student *student = &upload->students[j];
            if (strcmp(student->id, text) != 0 && !text_equal_ignoring_case(student->name, text))
                continue;
            if (found && found->upload != upload)
                return NULL;
            found = &entrants->items[i];
        }
    }
    return found;
}

bool entrant_is_opponent(const char *name)
{
    return text_starts_with(name, "house/") || text_starts_with(name, "staff/");
}

void entrant_hold(struct entrant *entrant, const char *reason)
{
    if (entrant->hold_reason)
        return;
    entrant->hold_reason = alloc_printf("this machine could not run it: %s", reason);
    error_warn("%s is not played: %s", entrant->name, entrant->hold_reason);
}

void entrants_free(struct entrants *entrants)
{
    for (unsigned i = 0; i < entrants->count; i++)
        entrant_free(&entrants->items[i]);
    free(entrants->items);
    uploads_free(&entrants->uploads);
    class_list_free(&entrants->class_list);
    string_list_free(&entrants->sources);
    json_decref(entrants->places);
    json_decref(entrants->covered_names);
    json_decref(entrants->covered_ids);
    *entrants = (struct entrants){0};
}
