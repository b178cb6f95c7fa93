/* A store's matches, with their seats, records and logs. */
#include "referee/store/sql.h"

#include "common/base/text.h"

static bool put_seat(struct store *store, int64_t number, const struct stored_match *match,
                     unsigned seat, struct error *err)
{
    const struct placing *placing = &match->outcome.seats[seat];
    struct query query = query_begin(store, "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)");
    query_bind_integer(&query, number);
    query_bind_integer(&query, seat);
    query_bind_integer(&query, placing->entry);
    query_bind_integer(&query, placing->rank);
    query_bind_text(&query, verdict_name(placing->verdict));
    query_bind_integer(&query, placing->score);
    if (!query_run(&query, err))
        return false;
    if (match->logs[seat].length == 0)
        return true;

    query = query_begin(store, "INSERT INTO logs VALUES (?, ?, ?)");
    query_bind_integer(&query, number);
    query_bind_integer(&query, seat);
    query_bind_blob(&query, match->logs[seat]);
    return query_run(&query, err);
}

bool store_put_match(struct store *store, const struct stored_match *match, struct error *err)
{
    struct query query = query_begin(store, "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, 1) "
                                            "ON CONFLICT (id) DO NOTHING");
    query_bind_text(&query, match->outcome.match);
    query_bind_text(&query, match->game);
    query_bind_text(&query, match->outcome.reason);
    query_bind_integer(&query, match->outcome.dice_group);
    if (!query_run(&query, err))
        return false;
    if (sqlite3_changes(store->database) == 0)
        return true;

    int64_t number = sqlite3_last_insert_rowid(store->database);
    query = query_begin(store, "INSERT INTO records VALUES (?, ?)");
    query_bind_integer(&query, number);
    query_bind_span(&query, match->record);
    bool stored = query_run(&query, err);
    for (unsigned seat = 0; stored && seat < match->outcome.players; seat++)
        stored = put_seat(store, number, match, seat, err);
    return stored;
}

bool store_uncount(struct store *store, const char *match, struct error *err)
{
    struct query query = query_begin(store, "UPDATE matches SET counts = 0 WHERE id = ?");
    query_bind_text(&query, match);
    return query_run(&query, err);
}

static bool toggle_counting(struct store *store, int64_t number, struct error *err)
{
    struct query query =
        query_begin(store, "UPDATE matches SET counts = NOT counts WHERE number = ?");
    query_bind_integer(&query, number);
    return query_run(&query, err);
}

bool store_recount(struct store *store, bool (*counts)(void *context, const char *match),
                   void *context, struct error *err)
{
    AUTO(buffer) changed = {0};
    struct query query = query_begin(store, "SELECT number, id, counts FROM matches");
    while (query_next(&query)) {
        int64_t number = query_integer(&query, 0);
        if (counts(context, query_text(&query, 1)) != (query_integer(&query, 2) != 0))
            buffer_append(&changed, &number, sizeof number);
    }
    bool recounted = query_end(&query, err);
    for (size_t at = 0; recounted && at < changed.length; at += sizeof(int64_t)) {
        int64_t number;
        memcpy(&number, changed.bytes + at, sizeof number);
        recounted = toggle_counting(store, number, err);
    }
    return recounted;
}

bool store_list_games(struct store *store, struct string_list *games, struct error *err)
{
    struct query query =
        query_begin(store, "SELECT DISTINCT game FROM matches WHERE counts ORDER BY game");
    while (query_next(&query))
        string_list_add(games, query_text(&query, 0));
    return query_end(&query, err);
}

/* An outcome while its rows come in. */
struct gathering {
    struct outcome outcome;
    int64_t number;
    char match[64];
    char reason[64];
};

static void begin_outcome(struct gathering *gathering, const struct query *query)
{
    gathering->number = query_integer(query, 0);
    text_copy(gathering->match, sizeof gathering->match, query_text(query, 1));
    text_copy(gathering->reason, sizeof gathering->reason, query_text(query, 2));
    gathering->outcome.dice_group = query_integer(query, 3);
    gathering->outcome.players = 0;
}

static bool add_placing(struct outcome *outcome, const struct query *query)
{
    if (outcome->players == GAME_MAX_PLAYERS)
        return false;
    struct placing *placing = &outcome->seats[outcome->players++];
    placing->entry = (uint32_t)query_integer(query, 4);
    placing->rank = (unsigned)query_integer(query, 5);
    placing->score = query_integer(query, 7);
    return verdict_parse(query_text(query, 6), &placing->verdict);
}

bool store_each_outcome(struct store *store, const char *game,
                        void (*visit)(void *, const struct outcome *), void *context,
                        struct error *err)
{
    return store_each_outcome_between(store, game, 1, INT64_MAX, visit, context, err);
}

bool store_each_outcome_between(struct store *store, const char *game, int64_t first, int64_t last,
                                void (*visit)(void *, const struct outcome *), void *context,
                                struct error *err)
{
    struct query query = query_begin(
        store, "SELECT number, id, reason, dice_group, entry, rank, verdict, score_thousandths "
               "FROM matches CROSS JOIN seats ON match = number WHERE counts AND game = ? "
               "AND number BETWEEN ? AND ? ORDER BY number, seat");
    query_bind_text(&query, game);
    query_bind_integer(&query, first);
    query_bind_integer(&query, last);
    struct gathering gathering = {.number = -1};
    gathering.outcome.match = gathering.match;
    gathering.outcome.reason = gathering.reason;
    bool is_sound = true;
    while (is_sound && query_next(&query)) {
        bool is_new = query_integer(&query, 0) != gathering.number;
        if (is_new && gathering.outcome.players > 0)
            visit(context, &gathering.outcome);
        if (is_new)
            begin_outcome(&gathering, &query);
        is_sound = add_placing(&gathering.outcome, &query);
    }
    if (!query_end(&query, err))
        return false;
    if (!is_sound)
        return error_set(err, ERROR_INPUT, "%s is damaged: match %s has an impossible seat",
                         store->path, gathering.match);
    if (gathering.outcome.players > 0)
        visit(context, &gathering.outcome);
    return true;
}

/* One at a time, so that a slow reader of ours holds no lock against a running tournament. */
bool store_each_record(struct store *store, void (*visit)(void *, struct span record),
                       void *context, struct error *err)
{
    AUTO(buffer) last_id = {0};
    AUTO(buffer) record = {0};
    bool read = true;
    for (bool found = true; read && found;) {
        struct query query = query_begin(store, "SELECT id, record FROM matches CROSS JOIN records "
                                                "ON match = number WHERE counts AND id > ? "
                                                "ORDER BY id LIMIT 1");
        query_bind_text(&query, buffer_text(&last_id));
        found = query_next(&query);
        if (found) {
            struct span text = query_span(&query, 1);
            record.length = 0;
            buffer_append(&record, text.bytes, text.length);
            last_id.length = 0;
            buffer_append_text(&last_id, query_text(&query, 0));
        }
        read = query_end(&query, err);
        if (read && found)
            visit(context, (struct span){record.bytes, record.length});
    }
    return read;
}

static bool append_first_value(struct query *query, struct buffer *out)
{
    if (!query_next(query))
        return false;
    struct span value = query_span(query, 0);
    buffer_append(out, value.bytes, value.length);
    return true;
}

bool store_get_record(struct store *store, const char *match, struct buffer *out, struct error *err)
{
    struct query query = query_begin(
        store, "SELECT record FROM matches JOIN records ON match = number WHERE id = ?");
    query_bind_text(&query, match);
    bool found = append_first_value(&query, out);
    return query_end(&query, err) &&
           (found || error_set(err, ERROR_INPUT,
                               "%s has no match \"%.64s\"; `referee export` shows each one's id",
                               store->path, match));
}

bool store_get_ranks(struct store *store, const char *match,
                     unsigned ranks[static GAME_MAX_PLAYERS], struct error *err)
{
    struct query query = query_begin(
        store, "SELECT rank FROM matches JOIN seats ON match = number WHERE id = ? ORDER BY seat");
    query_bind_text(&query, match);
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS && query_next(&query); seat++)
        ranks[seat] = (unsigned)query_integer(&query, 0);
    return query_end(&query, err);
}

bool store_get_bot(struct store *store, const char *match, unsigned seat, struct buffer *out,
                   struct error *err)
{
    struct query query =
        query_begin(store, "SELECT bot FROM matches JOIN seats ON match = number "
                           "JOIN entries ON entries.id = entry WHERE matches.id = ? AND seat = ?");
    query_bind_text(&query, match);
    query_bind_integer(&query, seat);
    append_first_value(&query, out);
    return query_end(&query, err);
}

bool store_get_log(struct store *store, const char *match, unsigned seat, struct buffer *out,
                   struct error *err)
{
    struct query query = query_begin(
        store, "SELECT log FROM matches JOIN logs ON match = number WHERE id = ? AND seat = ?");
    query_bind_text(&query, match);
    query_bind_integer(&query, seat);
    append_first_value(&query, out);
    return query_end(&query, err);
}
