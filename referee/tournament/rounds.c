#include "referee/tournament/rounds.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /* For each pairing so far, since the note is written whole. */
    SAVE_INTERVAL_NS = 200 * 1000,
};

static void schedule_set(struct rounds *rounds, size_t index, unsigned set)
{
    const struct pairing *pairing = &rounds->pairings.items[index];
    struct fixture_list *list = &rounds->schedule->list;
    uint32_t group[GAME_MAX_PLAYERS];
    for (unsigned i = 0; i < pairing->size; i++)
        group[i] = rounds->seeds[pairing->entries[i]];
    size_t first = list->count;
    struct error impossible;
    for (size_t i = 0; i < rounds->variants->count; i++)
        schedule_add_table(rounds->schedule, &rounds->variants->items[i], pairing->round, set,
                           group, &impossible);
    rounds->matches = alloc_resize(rounds->matches, list->count, sizeof *rounds->matches);
    for (size_t i = first; i < list->count; i++) {
        struct fixture fixture;
        run_get_fixture(rounds->run, i, &fixture);
        rounds->matches[i] = (struct round_match){.pairing = index, .id = fixture.id};
    }
}

/* All earlier games have been played, so a pairing's unplayed sets are its new ones. */
static void schedule_new_sets(struct rounds *rounds)
{
    const struct pairings *pairings = &rounds->pairings;
    size_t tables_to_come = pairings->format->count_tables(pairings);
    for (size_t i = 0; i < pairings->count; i++) {
        const struct pairing *pairing = &pairings->items[i];
        tables_to_come -= pairing->size > 1;
        for (unsigned set = pairing->games_played / pairings->games_in_set; set < pairing->sets;
             set++)
            schedule_set(rounds, i, set);
    }
    rounds->run->unpaired_count = tables_to_come * pairings->sets * pairings->games_in_set;
}

static void add_game(struct rounds *rounds, size_t index, const unsigned *ranks_by_seat)
{
    struct pairing *pairing = &rounds->pairings.items[rounds->matches[index].pairing];
    struct fixture fixture;
    run_get_fixture(rounds->run, index, &fixture);
    unsigned ranks[GAME_MAX_PLAYERS] = {0};
    for (unsigned seat = 0; seat < pairing->size; seat++) {
        for (unsigned i = 0; i < pairing->size; i++) {
            if (rounds->seeds[pairing->entries[i]] == fixture.seats[seat])
                ranks[i] = ranks_by_seat[seat];
        }
    }
    pairing_add_game(pairing, ranks);
    rounds->matches[index].is_played = true;
    while (rounds->first_open < rounds->schedule->list.count &&
           rounds->matches[rounds->first_open].is_played)
        rounds->first_open++;
}

static bool has_open_games(const struct rounds *rounds)
{
    return rounds->first_open < rounds->schedule->list.count;
}

static bool add_stored_games(struct rounds *rounds, struct error *err)
{
    for (size_t i = rounds->first_open; i < rounds->schedule->list.count; i++) {
        char id[STORE_KEY_SIZE];
        unsigned ranks[GAME_MAX_PLAYERS] = {0};
        snprintf(id, sizeof id, "%016" PRIx64, rounds->matches[i].id);
        if (!store_get_ranks(rounds->run->store, id, ranks, err))
            return false;
        if (ranks[0] > 0)
            add_game(rounds, i, ranks);
    }
    return true;
}

bool rounds_resume(struct rounds *rounds, struct error *err)
{
    rounds->run->fixtures = &rounds->schedule->list;
    while (!has_open_games(rounds) && rounds->pairings.format->extend(&rounds->pairings)) {
        schedule_new_sets(rounds);
        if (!add_stored_games(rounds, err))
            return false;
    }
    AUTO_FREE char *note = rounds_to_json(rounds, !has_open_games(rounds));
    return store_set_note(rounds->run->store, STORE_ROUNDS_NOTE, note, err);
}

static void save(struct rounds *rounds, bool is_finished)
{
    const struct tournament_run *run = rounds->run;
    size_t planned = rounds->schedule->list.count + run->unpaired_count;
    store_writer_set_note(run->writer, STORE_ROUNDS_NOTE, rounds_to_json(rounds, is_finished));
    store_writer_set_note(run->writer, "planned", alloc_printf("%zu", planned));
    rounds->saved_at_ns = uv_hrtime();
}

void rounds_add_outcome(struct rounds *rounds, const struct outcome *outcome)
{
    uint64_t id = strtoull(outcome->match, NULL, 16);
    size_t index = rounds->first_open;
    while (rounds->matches[index].id != id)
        index++;
    unsigned ranks[GAME_MAX_PLAYERS] = {0};
    for (unsigned seat = 0; seat < outcome->players; seat++)
        ranks[seat] = outcome->seats[seat].rank;
    add_game(rounds, index, ranks);
    if (uv_hrtime() - rounds->saved_at_ns > rounds->pairings.count * SAVE_INTERVAL_NS)
        save(rounds, false);
}

enum job_supply rounds_go_on(struct rounds *rounds)
{
    struct tournament_run *run = rounds->run;
    if (has_open_games(rounds))
        return run->unplayed_count > 0 ? JOB_NO_MORE : JOB_NOT_YET;
    size_t first = rounds->schedule->list.count;
    bool goes_on = rounds->pairings.format->extend(&rounds->pairings);
    if (goes_on)
        schedule_new_sets(rounds);
    run_add_pending(run, first);
    save(rounds, !goes_on);
    return goes_on ? JOB_GIVEN : JOB_NO_MORE;
}

void rounds_free(struct rounds *rounds)
{
    pairings_free(&rounds->pairings);
    free(rounds->matches);
    free(rounds->seeds);
}
