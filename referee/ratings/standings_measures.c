#include "referee/ratings/standings_measures.h"

#include "common/base/text.h"
#include "referee/match/replay.h"

#include <stdlib.h>

#define NO_ROW UINT32_MAX

struct listed_entry {
    uint32_t id;
    uint32_t row;
};

struct listed_match {
    char id[STORE_KEY_SIZE];
    int64_t dice_group;
    unsigned players;
    uint32_t rows[GAME_MAX_PLAYERS];
};

/* All is listed before any record is read, so that no lock is held against a running tournament. */
struct listing {
    const struct standings *standings;
    struct buffer entries; /* of struct listed_entry */
    struct buffer matches; /* of struct listed_match */
};

static void list_entry(void *context, const struct stored_entry *entry)
{
    struct listing *listing = context;
    for (uint32_t row = 0; row < listing->standings->count; row++) {
        struct listed_entry listed = {entry->id, row};
        if (strcmp(listing->standings->rows[row].name, entry->name) == 0)
            buffer_append(&listing->entries, &listed, sizeof listed);
    }
}

static uint32_t find_row(const struct listing *listing, uint32_t id)
{
    const struct listed_entry *entries = (const void *)listing->entries.bytes;
    for (size_t i = 0; i < listing->entries.length / sizeof *entries; i++) {
        if (entries[i].id == id)
            return entries[i].row;
    }
    return NO_ROW;
}

static void list_match(void *context, const struct outcome *outcome)
{
    struct listing *listing = context;
    struct listed_match match = {.dice_group = outcome->dice_group, .players = outcome->players};
    text_copy(match.id, sizeof match.id, outcome->match);
    for (unsigned seat = 0; seat < outcome->players; seat++)
        match.rows[seat] = find_row(listing, outcome->seats[seat].entry);
    buffer_append(&listing->matches, &match, sizeof match);
}

/* It brings shared dice together, and makes the sums the same in whatever order games were played.
 */
static int compare_matches(const void *left, const void *right)
{
    const struct listed_match *a = left;
    const struct listed_match *b = right;
    if (a->dice_group != b->dice_group)
        return a->dice_group < b->dice_group ? -1 : 1;
    return strcmp(a->id, b->id);
}

static bool read_record(struct span text, unsigned players, const struct measures *measures,
                        struct readings *readings, struct error *err)
{
    struct recorded record;
    if (!recorded_parse(text, &record, err))
        return false;
    bool fits = record.game == measures->game && record.game->players(&record.settings) == players;
    bool read = (fits || error_set(err, ERROR_INPUT, "its record is of another match")) &&
                replay_measure(&record, measures, readings, err);
    recorded_free(&record);
    return read;
}

static bool sample_match(struct store *store, const struct listed_match *match,
                         const struct measures *measures, struct sample *samples, struct error *err)
{
    AUTO(buffer) text = {0};
    struct readings readings;
    bool read = store_get_record(store, match->id, &text, err) &&
                (read_record((struct span){text.bytes, text.length}, match->players, measures,
                             &readings, err) ||
                 error_prefix(err, "%s is damaged: match %s", store_path(store), match->id));
    for (unsigned seat = 0; read && seat < match->players; seat++) {
        if (match->rows[seat] != NO_ROW)
            sample_add(&samples[match->rows[seat]], &readings, seat);
    }
    return read;
}

static bool tally_matches(struct store *store, struct listing *listing,
                          const struct measures *measures, struct tally *tallies, struct error *err)
{
    struct listed_match *matches = (void *)listing->matches.bytes;
    size_t count = listing->matches.length / sizeof *matches;
    if (count == 0)
        return true;
    qsort(matches, count, sizeof *matches, compare_matches);

    size_t rows = listing->standings->count;
    AUTO_FREE struct sample *samples = alloc_zeroed(rows, sizeof *samples);
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        read = sample_match(store, &matches[i], measures, samples, err);
        if (i + 1 < count && matches[i + 1].dice_group == matches[i].dice_group)
            continue;
        for (size_t row = 0; row < rows; row++)
            tally_add(&tallies[row], &samples[row]);
        memset(samples, 0, rows * sizeof *samples);
    }
    return read;
}

struct tally *standings_measure(struct store *store, const struct standings *standings,
                                const struct measures *measures, struct error *err)
{
    struct listing listing = {.standings = standings};
    struct tally *tallies = alloc_zeroed(standings->count, sizeof *tallies);
    bool measured = store_each_entry(store, list_entry, &listing, err) &&
                    store_each_outcome(store, measures->game->name, list_match, &listing, err) &&
                    tally_matches(store, &listing, measures, tallies, err);
    buffer_free(&listing.matches);
    buffer_free(&listing.entries);
    if (measured)
        return tallies;
    free(tallies);
    return NULL;
}
