#include "common/entry/choice.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/selection.h"

#include <stdlib.h>

static const struct language *const languages[] = {
    &python_language, &java_language, &c_language, &r_language, &executable_language,
};

struct search {
    const struct submission *whole; /* the entry's own files */
    struct candidates found;
    /* Why something could not be searched that may hold the bot, and something that hardly does. */
    struct error trouble;
    struct error slight_trouble;
};

static bool has_sign_of_bot(const struct language *language, const struct string_list *paths)
{
    bool found = !language->may_be_bot;
    for (size_t i = 0; i < paths->count && !found; i++)
        found = language->may_be_bot(paths->items[i]);
    return found;
}

static void search_part(struct search *search, const struct part *part,
                        const struct language *language)
{
    struct candidates *found = &search->found;
    size_t first = found->count;
    struct error err;
    AUTO(string_list) paths = submission_list(&part->submission, language->claims);
    if (paths.count > 0 && !language->find(&part->submission, found, &err)) {
        bool is_grave = has_sign_of_bot(language, &paths);
        *(is_grave ? &search->trouble : &search->slight_trouble) = err;
    }
    for (size_t i = first; i < found->count; i++) {
        found->items[i].language = language;
        found->items[i].part = part;
        found->items[i].path = part_name_of(part, found->items[i].file);
    }
}

static bool is_bot_in_another_form(const char *path)
{
    static const char *const endings[] = {".ipynb", ".pyw",    ".rmd",   ".cpp",     ".cc",
                                          ".cxx",   ".py.txt", ".c.txt", ".java.txt"};
    static const char signs[] = "def (action|choose) *\\( *self|referee_run *\\(|\"ready\\\\?\"|"
                                "choose_action *(<-|=)|implements .*Strategy";
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_with(path, endings[i]))
            return contents_match(path, signs);
    }
    return false;
}

/* Such a file cannot play, but a leftover must not play in its place. */
static void note_other_forms(struct search *search, const struct part *part)
{
    AUTO(string_list) paths = submission_list(&part->submission, is_bot_in_another_form);
    if (paths.count > 0 && !search->trouble.code)
        error_set(&search->trouble, ERROR_INPUT,
                  "%s looks like a bot, in a form that cannot be run: save it as a .py, .R, .java "
                  "or .c file, or build it",
                  strrchr(paths.items[0], '/') + 1);
}

static bool has_built_bot(const struct candidates *found)
{
    for (size_t i = 0; i < found->count; i++) {
        const struct candidate *bot = &found->items[i];
        if (bot->language == &executable_language && bot->rank <= CANDIDATE_GUESS)
            return true;
    }
    return false;
}

static void search_parts(struct search *search, const struct parts *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        for (size_t j = 0; j < COUNT_OF(languages); j++)
            search_part(search, parts->items[i], languages[j]);
    }
    executable_settle_ranks(&search->found);
    for (size_t i = 0; i < parts->count && !has_built_bot(&search->found); i++)
        note_other_forms(search, parts->items[i]);
}

static bool is_loose(const struct selection *bots, const struct candidate *bot)
{
    AUTO_FREE char *home = selection_home_of(bot);
    bool holds_others = false;
    for (size_t i = 0; i < bots->count; i++)
        holds_others |= bots->items[i] != bot && path_is_within(bots->items[i]->path, home);
    return holds_others && text_ends_with(bot->path, "/player.py");
}

static bool refuse_several(const struct search *search, const struct selection *bots,
                           struct entry_failure *failure, struct error *err)
{
    const char *shown = search->whole->shown;
    if (bots->count > ENTRY_MAX_BOTS)
        return error_set(err, ERROR_INPUT, "%s holds over %d bots; name one after a colon", shown,
                         ENTRY_MAX_BOTS);
    AUTO(buffer) words = {0};
    for (size_t i = 0; i < bots->count; i++) {
        char *choice = selection_choice_of(&search->found, bots->items[i]);
        AUTO_FREE char *word = alloc_printf("%s:%s", shown, choice);
        buffer_append_text(&words, i > 0 ? "," : "");
        text_append_shell_word(&words, word);
        string_list_adopt(&failure->bots, choice);
        failure->is_loose[i] = is_loose(bots, bots->items[i]);
    }
    failure->kind = ENTRY_SEVERAL_BOTS;
    return error_set(err, ERROR_INPUT, "%s holds %zu bots: choose one of %s", shown, bots->count,
                     buffer_text(&words) + (buffer_text(&words)[0] == ' '));
}

static bool refuse_selection(const struct search *search, struct error *err)
{
    struct selection bots = selection_make(&search->found, NULL);
    AUTO(buffer) choices = {0};
    for (size_t i = 0; i < bots.count && i < ENTRY_MAX_BOTS; i++) {
        AUTO_FREE char *choice = selection_choice_of(&search->found, bots.items[i]);
        text_list_add(&choices, choice);
    }
    error_set(err, ERROR_INPUT, "%s has no bot called %s; %s%s", search->whole->shown,
              search->whole->select, bots.count ? "choose from " : "check the name after the colon",
              buffer_text(&choices));
    free((void *)bots.items);
    return false;
}

static bool refuse_botless(const struct search *search, struct entry_failure *failure,
                           struct error *err)
{
    failure->kind = ENTRY_NO_BOT;
    if (search->found.reason)
        return error_set(err, ERROR_INPUT, "%s", search->found.reason);
    AUTO(buffer) sought = {0};
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        text_list_add(&sought, languages[i]->sought);
    return error_set(err, ERROR_INPUT,
                     "%s is not a bot: give %s; or a folder, .zip or .tar.gz with one",
                     search->whole->shown, buffer_text(&sought));
}

static bool refuse_unsearched(const struct search *search, const struct selection *bots,
                              struct entry_failure *failure, struct error *err)
{
    *err = search->trouble;
    if (bots->count == 0)
        return false;
    char *choice = selection_choice_of(&search->found, bots->items[0]);
    error_prefix(err, "%s:%s may not be the only bot", search->whole->shown, choice);
    string_list_adopt(&failure->bots, choice);
    return false;
}

static bool check_one(const struct search *search, const struct selection *bots,
                      struct entry_failure *failure, struct error *err)
{
    const char *select = search->whole->select;
    if (search->trouble.code && (!select || bots->count == 0))
        return refuse_unsearched(search, bots, failure, err);
    if (bots->count > 0)
        return bots->count == 1 || refuse_several(search, bots, failure, err);
    if (search->slight_trouble.code) {
        *err = search->slight_trouble;
        return false;
    }
    return select ? refuse_selection(search, err) : refuse_botless(search, failure, err);
}

/* After what was selected, since two bots of one entry may meet. */
static char *selected_name(const struct candidate *bot, const char *select)
{
    const char *member = selection_member(select);
    AUTO_FREE char *home = selection_home_of(bot);
    AUTO_FREE char *last = path_last_part(home);
    bool is_by_member = *member && text_ends_with(bot->member, member);
    return name_from_text(is_by_member && bot->language != &python_language ? member : last);
}

static bool prepare(const struct search *search, const struct candidate *bot, struct entry *entry,
                    struct entry_failure *failure, struct error *err)
{
    entry->language = bot->language->name;
    entry->is_guess = bot->rank == CANDIDATE_GUESS && !*bot->member && !search->whole->select;
    entry->choice = selection_choice_of(&search->found, bot);
    if (!entry->name)
        entry->name = selected_name(bot, search->whole->select);
    enum preparation outcome = bot->language->prepare(&bot->part->submission, bot, entry, err);
    if (outcome == PREPARATION_BROKEN) {
        failure->kind = ENTRY_BROKEN;
        string_list_add(&failure->bots, entry->choice);
    }
    return outcome == PREPARATION_DONE;
}

const struct part *choice_prepare(const struct parts *parts, struct entry *entry,
                                  struct entry_failure *failure, struct error *err)
{
    struct search search = {.whole = &parts->items[0]->submission, .trouble = parts->trouble};
    search_parts(&search, parts);
    struct selection bots = selection_make(&search.found, search.whole->select);
    bool prepared = check_one(&search, &bots, failure, err) &&
                    prepare(&search, bots.items[0], entry, failure, err);
    const struct part *part = prepared ? bots.items[0]->part : NULL;
    free((void *)bots.items);
    candidates_free(&search.found);
    return part;
}
