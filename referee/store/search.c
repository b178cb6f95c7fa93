#include "referee/store/search.h"

#include "common/base/text.h"
#include "common/base/writer.h"
#include "referee/store/browse.h"
#include "referee/store/sql.h"

enum {
    MATCHES_PER_QUERY = 2000,
};

static const char search_text[] =
    "SELECT DISTINCT number FROM matches CROSS JOIN seats AS own ON own.match = number "
    "WHERE number BETWEEN ?1 AND ?2 AND ?3 IN ('', game) "
    "AND (?4 IN ('', verdict) OR (?4 = 'forfeit' AND verdict != 'ok')) "
    "AND (?5 = '' OR entry IN (SELECT value FROM json_each(?5))) "
    "AND (?6 = '' OR EXISTS (SELECT 1 FROM seats WHERE match = number AND seat != own.seat "
    "                        AND entry IN (SELECT value FROM json_each(?6)))) "
    "ORDER BY number DESC";

/* The ids of all versions with that name, as a JSON array. Nothing, for an empty name. */
static bool find_entries(struct store *store, const char *name, struct buffer *ids,
                         struct error *err)
{
    if (!*name)
        return true;
    struct query query = query_begin(store, "SELECT id, name FROM entries");
    writer_begin_array(ids);
    while (query_next(&query)) {
        if (text_equal_ignoring_case(query_text(&query, 1), name))
            writer_integer(ids, query_integer(&query, 0));
    }
    writer_end_array(ids);
    return query_end(&query, err);
}

bool store_search(struct store *store, const struct match_filter *filter, uint64_t from,
                  uint64_t limit, struct found_matches *found, struct error *err)
{
    int64_t last;
    AUTO(buffer) own = {0};
    AUTO(buffer) others = {0};
    if (!store_get_last_number(store, &last, err) ||
        !find_entries(store, filter->name, &own, err) ||
        !find_entries(store, filter->against, &others, err))
        return false;
    *found = (struct found_matches){0};
    size_t room = limit < SEARCH_MOST_FOUND ? limit : SEARCH_MOST_FOUND;
    if (!*filter->name && !*filter->against && !*filter->game && !*filter->verdict) {
        found->total = last;
        for (int64_t number = last - (int64_t)from; number > 0 && found->count < room; number--)
            found->numbers[found->count++] = number;
        return true;
    }
    for (; last > 0; last -= MATCHES_PER_QUERY) {
        struct query query = query_begin(store, search_text);
        query_bind_integer(&query, last - MATCHES_PER_QUERY + 1);
        query_bind_integer(&query, last);
        query_bind_text(&query, filter->game);
        query_bind_text(&query, filter->verdict);
        query_bind_text(&query, buffer_text(&own));
        query_bind_text(&query, buffer_text(&others));
        for (; query_next(&query); found->total++) {
            if ((uint64_t)found->total >= from && found->count < room)
                found->numbers[found->count++] = query_integer(&query, 0);
        }
        if (!query_end(&query, err))
            return false;
    }
    return true;
}
