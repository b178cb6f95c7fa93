/*
 * Copies of positions. A freed copy's state goes back to the system, but its small handle is kept
 * for a later copy. So a bot that uses or frees it again gets a message, and corrupts nothing.
 */
#include "client/lib/luck.h"
#include "client/lib/misuse.h"
#include "client/lib/turns.h"

#include <pthread.h>
#include <stdlib.h>

static referee_position *freed_handles;
static pthread_mutex_t freed_handles_lock = PTHREAD_MUTEX_INITIALIZER;

static referee_position *take_handle(void)
{
    pthread_mutex_lock(&freed_handles_lock);
    referee_position *handle = freed_handles;
    if (handle)
        freed_handles = handle->next_freed;
    pthread_mutex_unlock(&freed_handles_lock);
    return handle ? handle : alloc_zeroed(1, sizeof *handle);
}

static void keep_handle(referee_position *handle)
{
    pthread_mutex_lock(&freed_handles_lock);
    *handle = (referee_position){.kind = POSITION_FREED, .next_freed = freed_handles};
    freed_handles = handle;
    pthread_mutex_unlock(&freed_handles_lock);
}

static size_t bytes_in_use(const referee_position *position)
{
    const struct game *game = position->game;
    return game->rules->bytes_in_use ? game->rules->bytes_in_use(position->state)
                                     : position->state_size;
}

static void fill(referee_position *copy, const referee_position *position)
{
    if (copy != position)
        memcpy(copy->state, position->state, bytes_in_use(position));
    /* Not the original's dice, or every playout from one position would have the same luck. */
    copy->dice = prng_seeded(luck_next());
    turns_open_next(copy);
}

referee_position *referee_position_copy(const referee_position *position)
{
    check_position(__func__, position);
    referee_position *copy = take_handle();
    *copy = (referee_position){
        .kind = POSITION_COPY,
        .game = position->game,
        .state_size = position->state_size,
        .state = alloc_resize(NULL, 1, position->state_size),
    };
    fill(copy, position);
    return copy;
}

void referee_position_copy_into(referee_position *copy, const referee_position *position)
{
    check_copy(__func__, copy);
    check_position(__func__, position);
    if (copy->game != position->game || copy->state_size != position->state_size)
        misuse(__func__, "the two positions are from different matches");
    fill(copy, position);
}

void referee_position_free(referee_position *copy)
{
    if (!copy)
        return;
    check_copy(__func__, copy);
    free(copy->state);
    keep_handle(copy);
}

void referee_position_seed(referee_position *copy, uint64_t seed)
{
    check_copy(__func__, copy);
    copy->dice = prng_seeded(seed);
}
