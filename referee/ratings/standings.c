#include "referee/ratings/standings.h"

#include "referee/ratings/ratings.h"
#include "referee/ratings/standings_notes.h"

#include <stdlib.h>

struct listed_entry {
    uint32_t id;
    uint32_t position; /* among the entries, in the order in which they were given */
    char *name;
    bool has_row;
};

struct standings_builder {
    struct listed_entry *entries;
    size_t entry_count;
    bool is_sorted_by_id;
    struct rated_games games; /* by the entries' positions, until they are given rows */
    json_t *rounds;
};

struct standings_builder *standings_begin(void)
{
    struct standings_builder *builder = alloc_zeroed(1, sizeof *builder);
    builder->entries = alloc_zeroed(1, sizeof *builder->entries);
    return builder;
}

void standings_add_entry(struct standings_builder *builder, uint32_t id, const char *name,
                         bool is_current)
{
    size_t position = builder->entry_count++;
    builder->entries =
        alloc_resize(builder->entries, builder->entry_count, sizeof *builder->entries);
    builder->entries[position] =
        (struct listed_entry){id, (uint32_t)position, alloc_text(name), is_current};
    builder->is_sorted_by_id = false;
}

static int compare_ids(const void *left, const void *right)
{
    uint32_t left_id = ((const struct listed_entry *)left)->id;
    uint32_t right_id = ((const struct listed_entry *)right)->id;
    return (left_id > right_id) - (left_id < right_id);
}

static struct listed_entry *find_entry(struct standings_builder *builder, uint32_t id)
{
    struct listed_entry *entries = builder->entries;
    if (!builder->is_sorted_by_id)
        qsort(entries, builder->entry_count, sizeof *entries, compare_ids);
    builder->is_sorted_by_id = true;
    /* Ids nearly always run from 1 without a gap. */
    if (id - 1 < builder->entry_count && entries[id - 1].id == id)
        return &entries[id - 1];
    return bsearch(&(struct listed_entry){.id = id}, entries, builder->entry_count, sizeof *entries,
                   compare_ids);
}

bool standings_add_outcome(struct standings_builder *builder, const struct outcome *outcome)
{
    struct rated_seat seats[GAME_MAX_PLAYERS];
    struct listed_entry *entries[GAME_MAX_PLAYERS];
    unsigned players = outcome->players;
    for (unsigned seat = 0; seat < players; seat++) {
        const struct placing *placing = &outcome->seats[seat];
        entries[seat] = find_entry(builder, placing->entry);
        if (!entries[seat] || entries[seat]->position >= RATED_MAX_ENTRIES || placing->rank < 1 ||
            placing->rank > GAME_MAX_PLAYERS)
            return false;
        seats[seat] = (struct rated_seat){entries[seat]->position, placing->rank,
                                          placing->verdict != VERDICT_OK};
    }
    for (unsigned seat = 0; seat < players; seat++)
        entries[seat]->has_row = true;
    if (players > 0)
        rated_games_add(&builder->games, outcome->dice_group, seats, players);
    return true;
}

void standings_set_rounds(struct standings_builder *builder, const char *note)
{
    builder->rounds = note ? json_loads(note, 0, NULL) : NULL;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct listed_entry *)left)->name,
                  ((const struct listed_entry *)right)->name);
}

/* Makes the rows in the order of their names, and lets the games speak of rows. */
static void make_rows(struct standings_builder *builder, struct standings *standings)
{
    qsort(builder->entries, builder->entry_count, sizeof *builder->entries, compare_names);
    standings->rows = alloc_zeroed(builder->entry_count, sizeof *standings->rows);
    AUTO_FREE uint32_t *row_at = alloc_zeroed(builder->entry_count, sizeof *row_at);
    const char *last_name = NULL;
    for (size_t i = 0; i < builder->entry_count; i++) {
        const struct listed_entry *entry = &builder->entries[i];
        if (!entry->has_row)
            continue;
        if (!last_name || strcmp(last_name, entry->name) != 0)
            standings->rows[standings->count++].name = alloc_text(entry->name);
        last_name = entry->name;
        row_at[entry->position] = (uint32_t)standings->count - 1;
    }
    for (size_t i = 0; i < builder->games.seat_count; i++)
        builder->games.seats[i].entry = row_at[builder->games.seats[i].entry];
}

static bool is_winner(struct rated_seat seat)
{
    return seat.rank == 1 && !seat.forfeited;
}

static void tally_game(struct standings *standings, const struct rated_seat *seats,
                       unsigned players)
{
    unsigned winners = 0;
    for (unsigned i = 0; i < players; i++)
        winners += is_winner(seats[i]);
    standings->wins += winners > 0;
    for (unsigned i = 0; i < players; i++) {
        struct standing *row = &standings->rows[seats[i].entry];
        row->games++;
        row->forfeits += seats[i].forfeited;
        if (is_winner(seats[i]))
            row->wins += 1.0 / winners;
        unsigned half_points = 0;
        for (unsigned j = 0; j < players; j++) {
            if (j == i)
                continue;
            struct meetings *met =
                &standings->cross[seats[i].entry * standings->count + seats[j].entry];
            met->ahead += seats[i].rank < seats[j].rank;
            met->level += seats[i].rank == seats[j].rank;
            met->behind += seats[i].rank > seats[j].rank;
            half_points += (seats[i].rank < seats[j].rank) + (seats[i].rank <= seats[j].rank);
        }
        if (players > 1)
            row->points += half_points / (2.0 * (players - 1));
    }
}

static void rate(struct standings *standings, const struct rated_games *games)
{
    const double steps = pow(10, STANDINGS_ELO_DECIMALS);
    AUTO(ratings) ratings = ratings_fit(games, standings->count, RATINGS_PRIOR_DRAWS);
    for (size_t i = 0; i < standings->count; i++) {
        double elo = round(steps * RATINGS_ELO_PER_UNIT * ratings.strengths[i]);
        double margin = ceil(steps * RATINGS_ELO_PER_UNIT * RATINGS_Z_95 * ratings.errors[i]);
        standings->rows[i].elo = elo / steps;
        standings->rows[i].elo_low = (elo - margin) / steps;
        standings->rows[i].elo_high = (elo + margin) / steps;
    }
}

static void read_format_places(struct standings *standings)
{
    const json_t *places = json_object_get(standings->rounds, "places");
    for (struct standing *row = standings->rows; row < standings->rows + standings->count; row++) {
        const json_t *own = json_object_get(places, row->name);
        row->place = (size_t)json_integer_value(json_object_get(own, "place"));
        row->score = json_number_value(json_object_get(own, "score"));
        row->buchholz = json_number_value(json_object_get(own, "buchholz"));
        standings->has_scores |= json_object_get(own, "score") != NULL;
    }
}

/* Below 0 if `left` did better. */
static int compare_merit(const struct standing *left, const struct standing *right)
{
    const double rounding = 1e-6;
    if ((left->games == 0) != (right->games == 0))
        return left->games == 0 ? 1 : -1;
    if (left->elo != right->elo)
        return left->elo > right->elo ? -1 : 1;
    if (fabs(left->points - right->points) > rounding)
        return left->points > right->points ? -1 : 1;
    return 0;
}

static int compare_rows(const void *left_index, const void *right_index, void *rows)
{
    const struct standing *left = (struct standing *)rows + *(const size_t *)left_index;
    const struct standing *right = (struct standing *)rows + *(const size_t *)right_index;
    if (left->place != right->place)
        return left->place < right->place ? -1 : 1;
    int order = compare_merit(left, right);
    return order != 0 ? order : strcmp(left->name, right->name);
}

static void put_best_first(struct standings *standings)
{
    size_t count = standings->count;
    AUTO_FREE size_t *order = alloc_zeroed(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, count, sizeof *order, compare_rows, standings->rows);

    struct standing *rows = alloc_zeroed(count, sizeof *rows);
    struct meetings *cross = alloc_zeroed(count * count, sizeof *cross);
    for (size_t i = 0; i < count; i++) {
        rows[i] = standings->rows[order[i]];
        bool shares_place = i > 0 && compare_merit(&rows[i - 1], &rows[i]) == 0;
        if (!standings->rounds)
            rows[i].place = shares_place ? rows[i - 1].place : i + 1;
        for (size_t j = 0; j < count; j++)
            cross[i * count + j] = standings_meetings(standings, order[i], order[j]);
    }
    free(standings->rows);
    free(standings->cross);
    standings->rows = rows;
    standings->cross = cross;
}

struct standings standings_finish(struct standings_builder *builder)
{
    struct rated_games *games = &builder->games;
    struct standings standings = {.games = games->count, .rounds = builder->rounds};
    make_rows(builder, &standings);
    rated_games_sort(games);
    standings.cross = alloc_zeroed(standings.count * standings.count, sizeof *standings.cross);
    for (size_t i = 0; i < games->count; i++)
        tally_game(&standings, rated_games_seats(games, &games->items[i]), games->items[i].players);
    rate(&standings, games);
    read_format_places(&standings);
    put_best_first(&standings);
    standings.notes = standings_notes(&standings);

    for (size_t i = 0; i < builder->entry_count; i++)
        free(builder->entries[i].name);
    free(builder->entries);
    rated_games_free(games);
    free(builder);
    return standings;
}

void standings_free(struct standings *standings)
{
    for (size_t i = 0; i < standings->count; i++)
        free(standings->rows[i].name);
    free(standings->rows);
    free(standings->cross);
    json_decref(standings->rounds);
    string_list_free(&standings->notes);
    *standings = (struct standings){0};
}
