#include "referee/web/gallery.h"

#include "referee/daemon/table.h"
#include "referee/store/browse.h"
#include "referee/web/archive.h"
#include "referee/web/film.h"

#include <stdlib.h>

enum {
    /* Twice what the file's writer may fall behind in a tournament. */
    MOST_RECENT = 2048,
    MOST_RECENT_BYTES = 64 << 20,
    MOST_FILMS = 256,
    MOST_FILM_BYTES = 64 << 20,
    MOST_PAGE_BYTES = 1 << 20,
};

struct shelved_film {
    struct film *film;
    const struct match
        *source; /* NULL for a record. It is only compared: it may have been freed. */
};

struct gallery {
    struct hall *hall;
    bool is_tournament;
    struct audience audience;

    /* The loop's alone. */
    struct match *recent[MOST_RECENT]; /* a ring */
    size_t oldest;
    size_t recent_count;
    size_t recent_bytes;
    bool has_stale_films;

    /* The lane's. */
    struct archive *archive;
    struct shelved_film films[MOST_FILMS]; /* the last used first */
    size_t film_count;
    struct film *current; /* NULL if it is to be looked for in the file */
    bool is_caught_up;
    bool is_record_due;
};

static size_t match_bytes(const struct match *match)
{
    const struct timeline *timeline = match->timeline;
    return timeline->events.capacity + match->turn_times.capacity +
           timeline->game->state_size(&timeline->settings);
}

static bool will_be_played_again(const struct gallery *gallery, const struct match *match)
{
    return gallery->is_tournament && match->void_detail;
}

static void forget_oldest(struct gallery *gallery)
{
    struct match *match = gallery->recent[gallery->oldest];
    gallery->recent_bytes -= match_bytes(match);
    gallery->oldest = (gallery->oldest + 1) % MOST_RECENT;
    gallery->recent_count--;
    /* The next attempt has its id, and could get its address too. */
    gallery->has_stale_films = gallery->has_stale_films || will_be_played_again(gallery, match);
    match_free(match);
}

static void inherit_match(void *heir, struct match *match)
{
    struct gallery *gallery = heir;
    while (gallery->recent_count == MOST_RECENT || gallery->recent_bytes > MOST_RECENT_BYTES)
        forget_oldest(gallery);
    gallery->recent[(gallery->oldest + gallery->recent_count++) % MOST_RECENT] = match;
    gallery->recent_bytes += match_bytes(match);
}

struct gallery *gallery_new(struct hall *hall, const char *store_path, bool is_tournament,
                            struct audience audience)
{
    struct gallery *gallery = alloc_zeroed(1, sizeof *gallery);
    gallery->hall = hall;
    gallery->is_tournament = is_tournament;
    gallery->audience = audience;
    gallery->archive = archive_new(store_path);
    hall->inherit_match = inherit_match;
    hall->heir = gallery;
    return gallery;
}

static void keep_films(struct gallery *gallery, size_t count)
{
    while (gallery->film_count > count)
        film_free(gallery->films[--gallery->film_count].film);
}

void gallery_free(struct gallery *gallery)
{
    while (gallery->recent_count > 0)
        forget_oldest(gallery);
    keep_films(gallery, 0);
    archive_free(gallery->archive);
    free(gallery);
}

static const struct match *find_match(const struct gallery *gallery, const char *id)
{
    for (struct table *table = table_first(gallery->hall); table; table = table_next(table)) {
        if (strcmp(table->match->id, id) == 0)
            return table->match;
    }
    for (size_t i = gallery->recent_count; i-- > 0;) {
        const struct match *match = gallery->recent[(gallery->oldest + i) % MOST_RECENT];
        if (strcmp(match->id, id) == 0)
            return match;
    }
    return NULL;
}

/* Puts it in the first place, and moves those before `place` back. */
static struct film *put_first(struct gallery *gallery, size_t place, struct shelved_film shelved)
{
    memmove(&gallery->films[1], &gallery->films[0], place * sizeof shelved);
    gallery->films[0] = shelved;
    return shelved.film;
}

static struct film *find_film(struct gallery *gallery, const char *id, const struct match *source)
{
    for (size_t i = 0; i < gallery->film_count; i++) {
        struct shelved_film shelved = gallery->films[i];
        if (shelved.source == source && strcmp(film_id(shelved.film), id) == 0)
            return put_first(gallery, i, shelved);
    }
    return NULL;
}

static struct film *shelve(struct gallery *gallery, struct film *film, const struct match *source)
{
    return put_first(gallery, gallery->film_count++, (struct shelved_film){film, source});
}

/* Keeps the film that was used last, and leaves room for one more. */
static void clear_shelf(struct gallery *gallery)
{
    size_t kept = 0;
    for (size_t bytes = 0;
         kept < gallery->film_count && kept < MOST_FILMS - 1 && bytes < MOST_FILM_BYTES; kept++)
        bytes += film_bytes(gallery->films[kept].film);
    keep_films(gallery, kept);
}

static void prepare_film(void *context, struct errand *errand)
{
    struct gallery *gallery = context;
    if (gallery->has_stale_films)
        keep_films(gallery, 0);
    gallery->has_stale_films = false;
    const struct match *match = find_match(gallery, errand->subject);
    gallery->current = find_film(gallery, errand->subject, match);
    if (match && !gallery->current)
        gallery->current = shelve(gallery, film_of_match(match), match);
    gallery->is_caught_up = !match || film_follow(gallery->current, match,
                                                  hall_now_ns(gallery->hall), gallery->audience);
}

/* If it is answered, call recorded_free. */
static enum errand_outcome read_record(struct gallery *gallery, struct errand *errand,
                                       struct recorded *record)
{
    struct store *store = archive_store(gallery->archive, &errand->error);
    int64_t number;
    if (!store || !store_get_number(store, errand->subject, &number, &errand->error))
        return ERRAND_FAILED;
    if (number == 0) {
        error_set(&errand->error, ERROR_INPUT, "there is no match %.64s", errand->subject);
        return ERRAND_NOT_FOUND;
    }
    struct buffer text = {0};
    bool counts;
    bool is_read = store_get_numbered(store, number, &counts, &text, &errand->error) &&
                   recorded_parse((struct span){text.bytes, text.length}, record, &errand->error);
    buffer_free(&text);
    return is_read ? ERRAND_ANSWERED : ERRAND_FAILED;
}

static enum errand_outcome load_film(struct gallery *gallery, struct errand *errand)
{
    struct recorded record;
    enum errand_outcome outcome = read_record(gallery, errand, &record);
    if (outcome != ERRAND_ANSWERED)
        return outcome;
    gallery->current = film_of_record(&record, gallery->audience, &errand->error);
    recorded_free(&record);
    if (!gallery->current)
        return ERRAND_FAILED;
    shelve(gallery, gallery->current, NULL);
    return ERRAND_ANSWERED;
}

static enum errand_outcome develop(struct gallery *gallery, struct errand *errand)
{
    enum errand_outcome outcome = ERRAND_ANSWERED;
    if (gallery->current)
        film_develop(gallery->current);
    else
        outcome = load_film(gallery, errand);
    clear_shelf(gallery);
    return outcome;
}

static enum errand_outcome answer_match(void *context, struct errand *errand)
{
    struct gallery *gallery = context;
    enum errand_outcome outcome = develop(gallery, errand);
    if (outcome == ERRAND_ANSWERED)
        film_write_match(gallery->current, &errand->answer);
    return outcome;
}

static enum errand_outcome answer_frames(void *context, struct errand *errand)
{
    struct gallery *gallery = context;
    enum errand_outcome outcome = develop(gallery, errand);
    if (!gallery->is_caught_up)
        return ERRAND_AGAIN;
    if (outcome == ERRAND_ANSWERED)
        film_write_frames(gallery->current, errand->paging.from, errand->paging.limit,
                          MOST_PAGE_BYTES, &errand->answer);
    return outcome;
}

static void prepare_record(void *context, struct errand *errand)
{
    struct gallery *gallery = context;
    const struct match *match = find_match(gallery, errand->subject);
    gallery->is_record_due =
        match && match->phase == MATCH_OVER && !will_be_played_again(gallery, match);
}

static enum errand_outcome answer_record(void *context, struct errand *errand)
{
    struct gallery *gallery = context;
    struct recorded record;
    enum errand_outcome outcome = read_record(gallery, errand, &record);
    if (outcome == ERRAND_ANSWERED) {
        if (!audience_write_record(gallery->audience, record.root, &errand->answer, &errand->error))
            outcome = ERRAND_FAILED;
        recorded_free(&record);
    }
    if (outcome != ERRAND_NOT_FOUND)
        return outcome;
    error_set(&errand->error, ERROR_INPUT, "there is no finished match %.64s", errand->subject);
    return gallery->is_record_due ? ERRAND_LATER : ERRAND_NOT_FOUND;
}

const struct errand_kind gallery_match = {prepare_film, answer_match};
const struct errand_kind gallery_frames = {prepare_film, answer_frames};
const struct errand_kind gallery_record = {prepare_record, answer_record};
