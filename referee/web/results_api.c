#include "referee/web/results_api.h"

#include "common/base/writer.h"
#include "common/games/registry.h"
#include "protocol/fields.h"
#include "protocol/result.h"
#include "referee/ratings/standings_view.h"
#include "referee/ratings/standings_write.h"
#include "referee/store/browse.h"
#include "referee/store/submissions.h"
#include "referee/web/frames.h"

#include <stdlib.h>
#include <uv.h>

enum {
    PATIENCE_MS = 5000,
    MATCHES_PER_QUERY = 2000,
    KEPT_LISTINGS = 1024,
    MOST_PARSED_BYTES = 4 << 20, /* for one page of the list */
};

struct game_memo {
    int64_t first_counting; /* no earlier match of this game counts */
    struct buffer standings;
    int64_t revision;
    uint64_t checked_at_ns; /* 0 until there are standings */
};

struct listing {
    int64_t number;
    enum stored_status status;
    struct buffer fields;
};

struct results_api {
    char *path;
    struct store *store;
    struct listing listings[KEPT_LISTINGS];
    struct game_memo memos[]; /* as in game_at */
};

/* The number of games, for NULL. */
static size_t index_of(const struct game *game)
{
    size_t index = 0;
    while (game_at(index) != game)
        index++;
    return index;
}

struct results_api *results_api_new(const char *path)
{
    struct results_api *api = alloc_zeroed(1, sizeof *api + index_of(NULL) * sizeof api->memos[0]);
    api->path = alloc_text(path);
    return api;
}

void results_api_free(struct results_api *api)
{
    if (!api)
        return;
    for (size_t i = 0; i < KEPT_LISTINGS; i++)
        buffer_free(&api->listings[i].fields);
    for (size_t i = 0; game_at(i); i++)
        buffer_free(&api->memos[i].standings);
    store_close(api->store);
    free(api->path);
    free(api);
}

struct store *results_api_store(struct results_api *api, struct error *err)
{
    if (!api->store && (api->store = store_open(api->path, STORE_READ, err)))
        store_set_patience(api->store, PATIENCE_MS);
    return api->store;
}

static bool write_ranked_games(struct results_api *api, int64_t last, struct buffer *out,
                               struct error *err)
{
    AUTO_FREE char *format = NULL;
    AUTO_FREE char *game = NULL;
    AUTO_FREE char *kind = NULL;
    if (!store_get_term(api->store, "format", &format, err) ||
        !store_get_term(api->store, "kind", &kind, err) ||
        !store_get_term(api->store, "game", &game, err))
        return false;
    /* Its first pairings are worth showing before any match counts. */
    bool has_rounds = format && game && (!strcmp(format, "swiss") || !strcmp(format, "knockout"));
    bool is_contest = kind && game && strcmp(kind, STORE_CONTEST_KIND) == 0;
    writer_string_field(out, "format", has_rounds ? format : NULL);
    writer_key(out, "standings");
    writer_begin_array(out);
    for (size_t i = 0; game_at(i); i++) {
        int64_t *first = &api->memos[i].first_counting;
        bool is_found = (has_rounds || is_contest) && strcmp(game, game_at(i)->name) == 0;
        while (!is_found && !is_contest && *first <= last) {
            int64_t end = *first + MATCHES_PER_QUERY < last ? *first + MATCHES_PER_QUERY : last;
            if (!store_find_counting(api->store, game_at(i)->name, first, end, err))
                return false;
            is_found = *first <= end;
        }
        if (is_found)
            writer_string(out, game_at(i)->name);
    }
    writer_end_array(out);
    return true;
}

bool results_api_write_summary(struct results_api *api, uint32_t first_revision, struct buffer *out,
                               struct error *err)
{
    int64_t revision;
    int64_t last;
    char *decision;
    if (!results_api_store(api, err) || !store_get_revision(api->store, &revision, err) ||
        !store_get_last_number(api->store, &last, err) ||
        !store_get_note(api->store, STORE_DECISION_NOTE, &decision, err))
        return false;
    writer_integer_field(out, "finished", last);
    writer_integer_field(out, "revision", first_revision + revision);
    writer_string_field(out, "decision", decision && *decision ? decision : NULL);
    free(decision);
    return write_ranked_games(api, last, out, err);
}

void results_api_write_listing(const json_t *record, enum stored_status status, struct buffer *out)
{
    struct result whole;
    struct error ignored;
    if (!result_read(json_object_get(record, "result"), &whole, &ignored))
        whole = (struct result){.reason = RESULT_VOID};
    struct result result;
    audience_result((struct audience){0}, &whole, &result);
    if (status == STORED_VOIDED)
        frames_void_result(&result);
    const char *game = fields_text(record, "game");
    writer_string_field(out, "match", frames_record_id(record));
    writer_string_field(out, "game", game);
    writer_key(out, "players");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result.players; seat++)
        writer_string(out, result.seats[seat].name);
    writer_end_array(out);
    writer_key(out, "verdicts");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result.players; seat++)
        writer_string(out, verdict_name(result.seats[seat].verdict));
    writer_end_array(out);
    writer_integer_field(out, "turns", (int64_t)json_array_size(json_object_get(record, "events")));
    writer_string_field(out, "reason", result.reason);
    frames_write_summary(&result, game ? game_find(game, &ignored) : NULL, out);
    writer_key(out, "winners");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result.players; seat++) {
        if (result_is_winner(&result, seat))
            writer_integer(out, seat);
    }
    writer_end_array(out);
    writer_string_field(out, "date", fields_text(json_object_get(record, "measured"), "date"));
    frames_write_counts(status, out);
}

static bool write_listed(struct results_api *api, int64_t number, size_t *parsed_bytes,
                         struct buffer *out, struct error *err)
{
    struct listing *listing = &api->listings[number % KEPT_LISTINGS];
    struct buffer record = {0};
    enum stored_status status;
    if (!store_get_status(api->store, number, &status, err))
        return false;
    bool is_known = listing->number == number && listing->status == status;
    bool is_read = is_known || store_get_numbered(api->store, number, &record, err);
    if (is_read && !is_known) {
        json_t *parsed = json_loads(buffer_text(&record), 0, NULL);
        *parsed_bytes += record.length;
        listing->number = number;
        listing->status = status;
        listing->fields.length = 0;
        results_api_write_listing(parsed, status, &listing->fields);
        json_decref(parsed);
    }
    buffer_free(&record);
    if (!is_read)
        return false;
    writer_begin_object(out);
    writer_raw(out, listing->fields.bytes, listing->fields.length);
    writer_end_object(out);
    return true;
}

bool results_api_write_matches(struct results_api *api, const struct match_filter *filter,
                               uint64_t from, uint64_t limit, struct buffer *out, struct error *err)
{
    struct found_matches found;
    if (!results_api_store(api, err) || !store_search(api->store, filter, from, limit, &found, err))
        return false;
    writer_begin_object(out);
    writer_integer_field(out, "total", found.total);
    writer_integer_field(out, "from", (int64_t)from);
    writer_key(out, "matches");
    writer_begin_array(out);
    size_t parsed_bytes = 0;
    for (size_t i = 0; i < found.count && parsed_bytes < MOST_PARSED_BYTES; i++) {
        if (!write_listed(api, found.numbers[i], &parsed_bytes, out, err))
            return false;
    }
    writer_end_array(out);
    writer_end_object(out);
    return true;
}

static bool compute_standings(struct store *store, const struct game *game, struct buffer *out,
                              struct error *err)
{
    struct standings standings;
    if (!standings_load(store, game->name, &standings, err))
        return false;
    out->length = 0;
    if (standings.games > 0 || standings.rounds)
        standings_write_json(&standings, game->name,
                             &(struct standings_extras){.cross = true, .for_page = true}, out);
    standings_free(&standings);
    return true;
}

bool results_api_write_standings(struct results_api *api, const struct game *game,
                                 uint64_t asked_at_ns, struct buffer *out, struct error *err)
{
    struct game_memo *memo = &api->memos[index_of(game)];
    if (memo->checked_at_ns <= asked_at_ns) {
        uint64_t now_ns = uv_hrtime();
        int64_t revision;
        if (!results_api_store(api, err) || !store_get_revision(api->store, &revision, err))
            return false;
        bool is_current = memo->checked_at_ns > 0 && memo->revision == revision;
        if (!is_current && !compute_standings(api->store, game, &memo->standings, err))
            return false;
        memo->revision = revision;
        memo->checked_at_ns = now_ns;
    }
    writer_raw(out, memo->standings.bytes, memo->standings.length);
    return true;
}
