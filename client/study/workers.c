/*
 * The rotations of all the points stand in one line. A worker takes the next, and plays it into a
 * ring of slots. Sums of doubles depend on their order, so a slot joins its tally only after all
 * before it have; a worker that gets a whole ring ahead of the slowest waits for it.
 */
#include "client/study/workers.h"

#include "client/study/rotation.h"
#include "common/io/progress.h"

#include <stdlib.h>
#include <uv.h>

enum {
    SLOTS_PER_JOB = 64,
    TICK_MS = 100,
};

struct slot {
    struct study_point *point;
    bool is_played;
    struct sample *samples;
};

struct crew {
    struct study *study;
    struct slot *slots;
    size_t slot_count;

    uv_mutex_t lock; /* of the tallies, the slots' marks and all that follows */
    uv_cond_t has_room;
    uv_cond_t has_finished;
    size_t next_point;
    size_t next_seed;
    size_t taken;
    size_t tallied;
    struct progress_meter progress;
};

/* NULL when none is left. */
static struct slot *take(struct crew *crew, size_t *seed_number)
{
    while (crew->taken - crew->tallied == crew->slot_count)
        uv_cond_wait(&crew->has_room, &crew->lock);
    if (crew->next_point == crew->study->point_count)
        return NULL;
    struct slot *slot = &crew->slots[crew->taken++ % crew->slot_count];
    slot->point = &crew->study->points[crew->next_point];
    *seed_number = ++crew->next_seed;
    if (crew->next_seed == slot->point->seeds) {
        crew->next_point++;
        crew->next_seed = 0;
    }
    return slot;
}

static void hand_in(struct crew *crew, struct slot *played)
{
    played->is_played = true;
    crew->progress.done += played->point->players;
    for (struct slot *slot; (slot = &crew->slots[crew->tallied % crew->slot_count])->is_played;
         crew->tallied++) {
        for (unsigned i = 0; i < crew->study->lineup.count; i++)
            tally_add(&slot->point->tallies[i], &slot->samples[i]);
        slot->is_played = false;
        uv_cond_broadcast(&crew->has_room);
    }
    if (crew->progress.done == crew->progress.total)
        uv_cond_signal(&crew->has_finished);
}

static void work(void *context)
{
    struct crew *crew = context;
    size_t seed_number;
    uv_mutex_lock(&crew->lock);
    for (struct slot *slot; (slot = take(crew, &seed_number));) {
        uv_mutex_unlock(&crew->lock);
        rotation_play(crew->study, slot->point, seed_number, slot->samples);
        uv_mutex_lock(&crew->lock);
        hand_in(crew, slot);
    }
    uv_mutex_unlock(&crew->lock);
}

static void show_progress_until_done(struct crew *crew)
{
    uv_mutex_lock(&crew->lock);
    while (crew->progress.done < crew->progress.total) {
        progress_show(&crew->progress);
        (void)uv_cond_timedwait(&crew->has_finished, &crew->lock, TICK_MS * NS_PER_MS);
    }
    progress_end(&crew->progress);
    uv_mutex_unlock(&crew->lock);
}

/* Fewer threads than were asked for give the same results, so any number but none will do. */
static bool run_threads(struct crew *crew, unsigned jobs, struct error *err)
{
    AUTO_FREE uv_thread_t *threads = alloc_zeroed(jobs, sizeof *threads);
    unsigned started = 0;
    int status = 0;
    while (started < jobs && (status = uv_thread_create(&threads[started], work, crew)) == 0)
        started++;
    if (started > 0)
        show_progress_until_done(crew);
    for (unsigned i = 0; i < started; i++)
        uv_thread_join(&threads[i]);
    return started > 0 ||
           error_set(err, ERROR_SYSTEM, "cannot start a thread: %s", uv_strerror(status));
}

bool workers_play(struct study *study, unsigned jobs, struct error *err)
{
    struct crew crew = {
        .study = study,
        .slot_count = (size_t)jobs * SLOTS_PER_JOB,
        .progress = progress_begin("games", study_count_games(study), 0),
    };
    if (uv_mutex_init(&crew.lock) || uv_cond_init(&crew.has_room) ||
        uv_cond_init(&crew.has_finished))
        return error_set(err, ERROR_SYSTEM, "cannot make the threads' locks");
    AUTO_FREE struct sample *samples =
        alloc_zeroed(crew.slot_count * study->lineup.count, sizeof *samples);
    crew.slots = alloc_zeroed(crew.slot_count, sizeof *crew.slots);
    for (size_t i = 0; i < crew.slot_count; i++)
        crew.slots[i].samples = &samples[i * study->lineup.count];

    bool played = run_threads(&crew, jobs, err);
    free(crew.slots);
    uv_cond_destroy(&crew.has_finished);
    uv_cond_destroy(&crew.has_room);
    uv_mutex_destroy(&crew.lock);
    return played;
}
