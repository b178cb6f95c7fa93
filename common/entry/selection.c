#include "common/entry/selection.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/parts.h"

#include <limits.h>
#include <stdlib.h>

/* How a text names a candidate, from the best way down. */
enum fit {
    FIT_WHOLE_PATH,
    FIT_PATH_WITH_ENTRY, /* which begins with the entry's own name */
    FIT_END_OF_PATH,
    FIT_WHOLE_FOLDER,
    FIT_END_OF_FOLDER,
    FIT_WHOLE_MEMBER,
    FIT_END_OF_MEMBER,
    FIT_NONE,
};

static char *without_ending(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? alloc_text_part(path, (size_t)(dot - path))
                                    : alloc_text(path);
}

char *selection_home_of(const struct candidate *candidate)
{
    const char *path = candidate->path;
    bool is_below_top = strchr(path, '/') != strrchr(path, '/');
    if (text_ends_with(path, "/__init__.py") ||
        (is_below_top && text_ends_with(path, "/player.py")))
        return path_parent(path);
    return without_ending(path);
}

const char *selection_member(const char *select)
{
    const char *colon = strrchr(select, ':');
    return colon ? colon + 1 : select;
}

/* A slash may be written as a module's dot, or as Windows writes it. */
static bool spells(const char *text, const char *path)
{
    for (; *text && *path; text++, path++) {
        if (*text != *path && !(*path == '/' && strchr(".\\", *text)))
            return false;
    }
    return *text == *path;
}

static bool spells_end(const char *text, const char *path, char separator)
{
    for (const char *mark = path; (mark = strchr(mark, separator)); mark++) {
        if (spells(text, mark + 1))
            return true;
    }
    return false;
}

static enum fit better(enum fit one, enum fit other)
{
    return one < other ? one : other;
}

static enum fit fit_path(const char *text, const char *path)
{
    const char *slash = strchr(path, '/');
    if (slash && spells(text, slash + 1))
        return FIT_WHOLE_PATH;
    if (spells(text, path))
        return FIT_PATH_WITH_ENTRY;
    return spells_end(text, path, '/') ? FIT_END_OF_PATH : FIT_NONE;
}

static enum fit fit_folders(const char *text, const char *path)
{
    enum fit best = FIT_NONE;
    AUTO_FREE char *folder = alloc_text(path);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        enum fit fit = fit_path(text, folder);
        if (fit != FIT_NONE)
            best = better(best, fit == FIT_WHOLE_PATH ? FIT_WHOLE_FOLDER : FIT_END_OF_FOLDER);
    }
    return best;
}

static enum fit fit_place(const char *text, const struct candidate *candidate)
{
    AUTO_FREE char *home = selection_home_of(candidate);
    AUTO_FREE char *stem = without_ending(candidate->path);
    /* A player.py that is a part of some bot does not stand for its folder. */
    bool is_stray =
        candidate->rank == CANDIDATE_FILE && text_ends_with(candidate->path, "/player.py");
    enum fit fit = is_stray ? FIT_NONE : fit_path(text, home);
    fit = better(fit, better(fit_path(text, stem), fit_path(text, candidate->path)));
    return better(fit, fit_folders(text, candidate->path));
}

static enum fit fit_member(const char *text, const struct candidate *candidate)
{
    if (*text && strcmp(text, candidate->member) == 0)
        return FIT_WHOLE_MEMBER;
    return spells_end(text, candidate->member, '.') ? FIT_END_OF_MEMBER : FIT_NONE;
}

/* For PLACE:MEMBER, where PLACE may be empty. */
static enum fit fit_both(const char *select, const struct candidate *candidate)
{
    const char *member = selection_member(select);
    if (member == select || fit_member(member, candidate) == FIT_NONE)
        return FIT_NONE;
    AUTO_FREE char *place = alloc_text_part(select, (size_t)(member - select - 1));
    return *place ? fit_place(place, candidate) : fit_member(member, candidate);
}

/* The lower the better; INT_MAX if it does not fit at all. */
static int distance(const char *select, const struct candidate *candidate)
{
    if (!select)
        return candidate->rank <= CANDIDATE_GUESS ? (int)candidate->rank : INT_MAX;
    enum fit fit = better(fit_both(select, candidate), fit_member(select, candidate));
    if (candidate->rank != CANDIDATE_MEMBER)
        fit = better(fit, fit_place(select, candidate));
    bool is_folder = fit == FIT_WHOLE_FOLDER || fit == FIT_END_OF_FOLDER;
    if (fit == FIT_NONE || (is_folder && candidate->rank == CANDIDATE_FILE))
        return INT_MAX;
    /* A bot comes before helper code, unless that is named in full and past doubt. */
    bool is_exact = fit == FIT_WHOLE_PATH &&
                    (*candidate->member || fit_path(select, candidate->path) == FIT_WHOLE_PATH);
    if (is_exact && candidate->rank > CANDIDATE_BOT)
        return (int)candidate->rank;
    return (int)((candidate->rank * FIT_NONE) + fit) * (CANDIDATE_MEMBER + 1);
}

/* As a shell completes a path: ./team/ is team. */
static char *tidy(const char *select)
{
    char *text = alloc_text(select + (text_starts_with(select, "./") ? 2 : 0));
    if (text_ends_with(text, "/"))
        text[strlen(text) - 1] = '\0';
    return text;
}

struct selection selection_make(const struct candidates *list, const char *select)
{
    struct selection selection = {alloc_zeroed(list->count + 1, sizeof(struct candidate *)), 0};
    AUTO_FREE char *text = select && *select && strcmp(select, ".") != 0 ? tidy(select) : NULL;
    int least = INT_MAX;
    for (size_t i = 0; i < list->count; i++) {
        int found = distance(text, &list->items[i]);
        if (found < least) {
            least = found;
            selection.count = 0;
        }
        if (found == least && found < INT_MAX)
            selection.items[selection.count++] = &list->items[i];
    }
    return selection;
}

/* Its ends, from the shortest. Each names the archive that it is in, and none the entry. */
static void add_ends(struct string_list *texts, const char *path, const struct candidate *candidate)
{
    const char *archive = candidate->part->archive;
    size_t length = archive ? strlen(archive) : strlen(path);
    for (size_t i = length; i > 0; i--) {
        if (path[i - 1] == '/')
            string_list_add(texts, path + i);
    }
    if (!strchr(path, '/'))
        string_list_add(texts, path);
}

static struct string_list possible_choices(const struct candidate *candidate)
{
    struct string_list texts = {0};
    AUTO_FREE char *home = selection_home_of(candidate);
    add_ends(&texts, home, candidate);
    if (*candidate->member && !candidate->part->archive && candidate->rank != CANDIDATE_FILE)
        string_list_add(&texts, candidate->member);
    add_ends(&texts, candidate->path, candidate);

    AUTO(string_list) places = {0};
    add_ends(&places, candidate->path, candidate);
    for (size_t i = 0; i < places.count && *candidate->member; i++)
        string_list_adopt(&texts, alloc_printf("%s:%s", places.items[i], candidate->member));
    return texts;
}

char *selection_choice_of(const struct candidates *list, const struct candidate *candidate)
{
    AUTO(string_list) texts = possible_choices(candidate);
    const char *text = candidate->path;
    bool is_unique = false;
    for (size_t i = 0; i < texts.count && !is_unique; i++) {
        text = texts.items[i];
        struct selection selection = selection_make(list, text);
        is_unique = selection.count == 1 && selection.items[0] == candidate;
        free((void *)selection.items);
    }
    return alloc_text(text);
}
