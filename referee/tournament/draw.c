/*
 * A table gives each of its k entries k games, one in each seat. Tables go to the entries that are
 * owed the most games, for as long as k of them are owed k or more. Single games, whose luck does
 * not cancel, make up the rest.
 */
#include "referee/tournament/draw.h"

#include "common/games/game.h"
#include "referee/tournament/seating.h"

#include <stdlib.h>

uint32_t *group_list_at(const struct group_list *list, size_t index)
{
    return &list->entries[index * list->seats];
}

void group_list_add(struct group_list *list, const uint32_t *group)
{
    if ((list->count & (list->count - 1)) == 0)
        list->entries =
            alloc_resize(list->entries, (2 * list->count + 1) * list->seats, sizeof *group);
    memcpy(group_list_at(list, list->count++), group, list->seats * sizeof *group);
}

static void group_list_remove(struct group_list *list, size_t index)
{
    list->count--;
    memmove(group_list_at(list, index), group_list_at(list, index + 1),
            (list->count - index) * list->seats * sizeof *list->entries);
}

void group_list_free(struct group_list *list)
{
    free(list->entries);
    *list = (struct group_list){.seats = list->seats};
}

struct drawing {
    struct draw *draw;
    unsigned entries;
    unsigned seats;
    int64_t *owed;
    int32_t *meetings; /* entries by entries */
    struct prng *prng;
};

static void account(struct drawing *drawing, const uint32_t *group, int games)
{
    for (unsigned i = 0; i < drawing->seats; i++) {
        drawing->owed[group[i]] -= games;
        for (unsigned j = 0; j < drawing->seats; j++)
            drawing->meetings[(size_t)group[i] * drawing->entries + group[j]] += games;
    }
}

static bool holds(const uint32_t *group, unsigned count, uint32_t entry)
{
    for (unsigned i = 0; i < count; i++) {
        if (group[i] == entry)
            return true;
    }
    return false;
}

/* Who is owed the most; then who has met those at the table least; then by lot. */
static uint32_t choose_next(struct drawing *drawing, const uint32_t *group, unsigned count)
{
    uint32_t best = 0;
    int64_t best_owed = INT64_MIN;
    int64_t best_meetings = 0;
    uint32_t ties = 0;
    for (uint32_t entry = 0; entry < drawing->entries; entry++) {
        int64_t owed = drawing->owed[entry];
        if (owed < best_owed || holds(group, count, entry))
            continue;
        int64_t meetings = 0;
        for (unsigned i = 0; i < count; i++)
            meetings += drawing->meetings[(size_t)group[i] * drawing->entries + entry];
        if (owed > best_owed || meetings < best_meetings)
            ties = 0;
        else if (meetings > best_meetings)
            continue;
        best_owed = owed;
        best_meetings = meetings;
        if (prng_below(drawing->prng, ++ties) == 0)
            best = entry;
    }
    return best;
}

static void choose_group(struct drawing *drawing, uint32_t *group)
{
    for (unsigned count = 0; count < drawing->seats; count++)
        group[count] = choose_next(drawing, group, count);
}

static void add_tables(struct drawing *drawing)
{
    for (;;) {
        uint32_t group[GAME_MAX_PLAYERS] = {0};
        choose_group(drawing, group);
        if (drawing->owed[group[drawing->seats - 1]] < drawing->seats)
            return;
        group_list_add(&drawing->draw->tables, group);
        account(drawing, group, (int)drawing->seats);
    }
}

static uint32_t most_owed(const struct drawing *drawing)
{
    uint32_t most = 0;
    for (uint32_t entry = 1; entry < drawing->entries; entry++) {
        if (drawing->owed[entry] > drawing->owed[most])
            most = entry;
    }
    return most;
}

/* Frees others to meet `entry`. False if every table holds it already. */
static bool break_up_table_without(struct drawing *drawing, uint32_t entry)
{
    struct group_list *tables = &drawing->draw->tables;
    for (size_t i = tables->count; i-- > 0;) {
        if (!holds(group_list_at(tables, i), drawing->seats, entry)) {
            account(drawing, group_list_at(tables, i), -(int)drawing->seats);
            group_list_remove(tables, i);
            return true;
        }
    }
    return false;
}

/* Whether single games can settle what is owed, with nobody more than one game over. */
static bool singles_suffice(const struct drawing *drawing)
{
    int64_t games = drawing->owed[most_owed(drawing)];
    int64_t places = 0;
    for (uint32_t entry = 0; entry < drawing->entries; entry++)
        places += drawing->owed[entry] < games ? drawing->owed[entry] + 1 : games;
    return places >= games * drawing->seats;
}

static void add_singles(struct drawing *drawing)
{
    while (drawing->owed[most_owed(drawing)] > 0) {
        uint32_t group[GAME_MAX_PLAYERS] = {0};
        choose_group(drawing, group);
        group_list_add(&drawing->draw->singles, group);
        account(drawing, group, 1);
    }
}

/* Who was a game over in the draws before this one is owed a game less. */
static void complete(struct drawing *drawing, struct draw *draw, unsigned games_each)
{
    drawing->draw = draw;
    drawing->seats = draw->tables.seats;
    for (unsigned entry = 0; entry < drawing->entries; entry++)
        drawing->owed[entry] += games_each;
    for (size_t i = 0; i < draw->tables.count; i++)
        account(drawing, group_list_at(&draw->tables, i), (int)drawing->seats);

    add_tables(drawing);
    while (drawing->owed[most_owed(drawing)] >= 2 * (int64_t)drawing->seats &&
           break_up_table_without(drawing, most_owed(drawing)))
        add_tables(drawing);
    while (!singles_suffice(drawing) && break_up_table_without(drawing, most_owed(drawing)))
        continue;
    add_singles(drawing);
}

static void seat_singles(struct draw *draws, size_t count, unsigned seats, unsigned entries)
{
    AUTO(group_list) all = {.seats = seats};
    for (const struct draw *draw = draws; draw < draws + count; draw++) {
        for (size_t i = 0; draw->singles.seats == seats && i < draw->singles.count; i++)
            group_list_add(&all, group_list_at(&draw->singles, i));
    }
    seating_balance(&all, entries);
    size_t next = 0;
    for (struct draw *draw = draws; draw < draws + count; draw++) {
        for (size_t i = 0; draw->singles.seats == seats && i < draw->singles.count; i++)
            memcpy(group_list_at(&draw->singles, i), group_list_at(&all, next++),
                   seats * sizeof *all.entries);
    }
}

void draws_complete(struct draw *draws, size_t count, unsigned entries, unsigned games_each,
                    struct prng *prng)
{
    struct drawing drawing = {
        .entries = entries,
        .owed = alloc_zeroed(entries, sizeof *drawing.owed),
        .meetings = alloc_zeroed((size_t)entries * entries, sizeof *drawing.meetings),
        .prng = prng,
    };
    for (size_t i = 0; i < count; i++)
        complete(&drawing, &draws[i], games_each);
    for (unsigned seats = 2; seats <= GAME_MAX_PLAYERS; seats++)
        seat_singles(draws, count, seats, entries);
    free(drawing.meetings);
    free(drawing.owed);
}
