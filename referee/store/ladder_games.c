#include "referee/store/ladder_games.h"

#include "referee/store/sql.h"

#define RECOUNT                                                                             \
    "UPDATE matches SET counts = NOT counts WHERE counts != ("                              \
    "EXISTS (SELECT 1 FROM ladder WHERE match = number AND NOT is_repeat) AND NOT EXISTS (" \
    "SELECT 1 FROM seats JOIN entries ON entries.id = entry WHERE match = number "          \
    "AND NOT is_current)) AND "

bool store_index_seats(struct store *store, struct error *err)
{
    return sql_execute(store, "CREATE INDEX IF NOT EXISTS seats_by_entry ON seats (entry)", err);
}

/* The low bits of a digest. The others are its table's, whose sets are so one range of the index.
 */
#define PLAY_BITS INT64_C(0xffffff)

int64_t ladder_set_digest(uint64_t seating, uint64_t play)
{
    return ((int64_t)seating & ~PLAY_BITS) | ((int64_t)play & PLAY_BITS);
}

bool store_is_repeated_set(struct store *store, int64_t digest, bool *is_repeat, struct error *err)
{
    struct query query = query_begin(store, "SELECT min(digest) = ?1 AND max(digest) = ?1 "
                                            "FROM ladder WHERE digest BETWEEN ?2 AND ?3");
    query_bind_integer(&query, digest);
    query_bind_integer(&query, digest & ~PLAY_BITS);
    query_bind_integer(&query, digest | PLAY_BITS);
    *is_repeat = query_next(&query) && query_integer(&query, 0);
    return query_end(&query, err);
}

bool store_rate_match(struct store *store, const char *match, int64_t digest, bool is_repeat,
                      struct error *err)
{
    struct query query =
        query_begin(store, "INSERT INTO ladder SELECT number, ?, ? FROM matches WHERE id = ?");
    query_bind_integer(&query, digest);
    query_bind_integer(&query, is_repeat);
    query_bind_text(&query, match);
    if (!query_run(&query, err))
        return false;
    query = query_begin(store, RECOUNT "id = ?");
    query_bind_text(&query, match);
    return query_run(&query, err);
}

bool store_set_version(struct store *store, const char *name, uint32_t entry, struct error *err)
{
    struct query query =
        query_begin(store, "UPDATE entries SET is_current = NOT is_current "
                           "WHERE name = ? AND is_current != (id = ?) RETURNING id");
    query_bind_text(&query, name);
    query_bind_integer(&query, entry);
    AUTO(buffer) changed = {0};
    buffer_append_char(&changed, '[');
    if (!query_write_json(&query, &changed, err))
        return false;
    buffer_append_char(&changed, ']');
    query = query_begin(store, RECOUNT "number IN (SELECT match FROM seats "
                                       "WHERE entry IN (SELECT value FROM json_each(?)))");
    query_bind_text(&query, buffer_text(&changed));
    return query_run(&query, err);
}

#define GAMES "SELECT seat, is_repeat, entry, rank FROM ladder CROSS JOIN seats USING (match) "
#define IN_ORDER "ORDER BY ladder.match, seat DESC"

bool store_each_ladder_game(struct store *store, uint32_t entry,
                            void (*visit)(void *, const struct ladder_game *), void *context,
                            struct error *err)
{
    struct query query = query_begin(
        store, entry ? GAMES "WHERE match IN (SELECT match FROM seats WHERE entry = ?) " IN_ORDER
                     : GAMES IN_ORDER);
    if (entry)
        query_bind_integer(&query, entry);
    struct ladder_game game = {0};
    while (query_next(&query)) {
        uint64_t seat = (uint64_t)query_integer(&query, 0) % GAME_MAX_PLAYERS;
        game.is_repeat = query_integer(&query, 1) != 0;
        game.entries[seat] = (uint32_t)query_integer(&query, 2);
        game.ranks[seat] = (unsigned)query_integer(&query, 3);
        if (seat == 0)
            visit(context, &game);
    }
    return query_end(&query, err);
}

bool store_add_ratings(struct store *store, int64_t time, const char *standings, struct error *err)
{
    struct query query =
        query_begin(store, "REPLACE INTO ratings SELECT key, ?, value FROM json_each(?)");
    query_bind_integer(&query, time);
    query_bind_text(&query, standings);
    return query_run(&query, err);
}

bool store_write_ratings(struct store *store, const char *team, struct buffer *out,
                         struct error *err)
{
    struct query query = query_begin(
        store, "SELECT json_insert(standing, '$.time', time) FROM (SELECT * FROM ratings "
               "WHERE team = ? ORDER BY time DESC LIMIT 1000) ORDER BY time");
    query_bind_text(&query, team);
    return query_write_json(&query, out, err);
}
