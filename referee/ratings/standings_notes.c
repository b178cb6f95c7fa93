/*
 * Games settle every rating exactly when each entry leads to every other by a chain of "finished
 * level with or ahead of" (Ford's condition). Otherwise some entries never met the rest, or some
 * tier of them never lost to the rest or never scored against it.
 */
#include "referee/ratings/standings_notes.h"

#include <stdlib.h>

enum {
    MOST_NAMES = 5, /* in one list */
};

typedef bool (*relation)(struct meetings meetings);

static bool has_met(struct meetings meetings)
{
    return meetings_count(meetings) > 0;
}

static bool has_scored(struct meetings meetings)
{
    return meetings.ahead + meetings.level > 0;
}

static bool has_conceded(struct meetings meetings)
{
    return meetings.behind + meetings.level > 0;
}

/* Some of the rows. */
struct party {
    bool *has;
    size_t size;
};

static struct party party_new(const struct standings *standings)
{
    return (struct party){.has = alloc_zeroed(standings->count, sizeof(bool))};
}

static void party_add(struct party *party, size_t row)
{
    party->size += !party->has[row];
    party->has[row] = true;
}

/* The rows that chains of the relation reach from `start`, which is one of them. */
static struct party reach(const struct standings *standings, size_t start, relation leads)
{
    struct party party = party_new(standings);
    AUTO_FREE size_t *queue = alloc_zeroed(standings->count, sizeof *queue);
    queue[0] = start;
    party_add(&party, start);
    for (size_t next = 0; next < party.size; next++) {
        for (size_t row = 0; row < standings->count; row++) {
            if (party.has[row] || !leads(standings_meetings(standings, queue[next], row)))
                continue;
            queue[party.size] = row;
            party_add(&party, row);
        }
    }
    return party;
}

static void append_names(struct buffer *out, const struct standings *standings,
                         const struct party *party)
{
    size_t named = party->size > MOST_NAMES ? MOST_NAMES - 1 : party->size;
    for (size_t row = 0, written = 0; written < named; row++) {
        if (!party->has[row])
            continue;
        if (written > 0)
            buffer_append_text(out, written + 1 == party->size ? " and " : ", ");
        buffer_append_text(out, standings->rows[row].name);
        written++;
    }
    if (named < party->size)
        buffer_printf(out, " and %zu others", party->size - named);
}

static void add_note(struct string_list *notes, const struct standings *standings,
                     const struct party *party, const char *of_one, const char *of_several)
{
    struct buffer note = {0};
    append_names(&note, standings, party);
    buffer_printf(&note, " %s", party->size == 1 ? of_one : of_several);
    string_list_adopt(notes, buffer_take(&note));
}

static void note_idle(struct string_list *notes, const struct standings *standings)
{
    struct party idle = party_new(standings);
    for (size_t row = 0; row < standings->count; row++) {
        if (standings->rows[row].games == 0)
            party_add(&idle, row);
    }
    if (idle.size > 0)
        add_note(notes, standings, &idle, "has played no games, so its rating means nothing.",
                 "have played no games, so their ratings mean nothing.");
    free(idle.has);
}

static void note_unconnected(struct string_list *notes, const struct standings *standings)
{
    struct party seen = party_new(standings);
    AUTO(buffer) groups = {0};
    size_t count = 0;
    for (size_t row = 0; row < standings->count; row++) {
        if (seen.has[row] || standings->rows[row].games == 0)
            continue;
        struct party group = reach(standings, row, has_met);
        for (size_t i = 0; i < standings->count; i++)
            seen.has[i] |= group.has[i];
        if (++count <= MOST_NAMES) {
            buffer_append_text(&groups, count > 1 ? "; " : "");
            append_names(&groups, standings, &group);
        }
        free(group.has);
    }
    if (count > 1)
        string_list_adopt(notes, alloc_printf("No game connects these %zu groups, so compare "
                                              "ratings only within each: %s%s.",
                                              count, buffer_text(&groups),
                                              count > MOST_NAMES ? "; and so on" : ""));
    free(seen.has);
}

/* Marks the tier of `row` as seen, and adds it to `top` or `bottom` if it is one. */
static void sort_tier(const struct standings *standings, size_t row, struct party *seen,
                      struct party *top, struct party *bottom)
{
    struct party below = reach(standings, row, has_scored);
    struct party above = reach(standings, row, has_conceded);
    size_t size = 0;
    for (size_t i = 0; i < standings->count; i++)
        size += below.has[i] && above.has[i];
    bool is_top = above.size == size && below.size > size;
    bool is_bottom = below.size == size && above.size > size;
    /* That most of a class beat one broken entry is news about that entry, and not about them. */
    bool is_minority = 2 * size <= below.size + above.size - size;
    for (size_t i = 0; i < standings->count; i++) {
        if (!below.has[i] || !above.has[i])
            continue;
        party_add(seen, i);
        if (is_minority && (is_top || is_bottom))
            party_add(is_top ? top : bottom, i);
    }
    free(below.has);
    free(above.has);
}

static void note_perfect(struct string_list *notes, const struct standings *standings)
{
    struct party seen = party_new(standings);
    struct party top = party_new(standings);
    struct party bottom = party_new(standings);
    for (size_t row = 0; row < standings->count; row++) {
        if (!seen.has[row])
            sort_tier(standings, row, &seen, &top, &bottom);
    }
    if (top.size > 0)
        add_note(notes, standings, &top,
                 "has a perfect score, so its true rating may be far higher.",
                 "have a perfect score against the rest, so their true ratings may be far higher.");
    if (bottom.size > 0)
        add_note(notes, standings, &bottom, "scored nothing, so its true rating may be far lower.",
                 "scored nothing against the rest, so their true ratings may be far lower.");
    free(seen.has);
    free(top.has);
    free(bottom.has);
}

struct string_list standings_notes(const struct standings *standings)
{
    struct string_list notes = {0};
    note_perfect(&notes, standings);
    note_unconnected(&notes, standings);
    note_idle(&notes, standings);
    return notes;
}
