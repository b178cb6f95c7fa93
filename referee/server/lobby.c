#include "referee/server/lobby.h"

#include "common/base/index.h"
#include "common/base/name.h"
#include "common/games/config_file.h"
#include "common/games/registry.h"
#include "referee/match/audience.h"
#include "referee/server/served_match.h"
#include "referee/server/server_log.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /* Events are kept in memory, and skipped turns are played without a pause. */
    MOST_TURNS = 1000000,
    /* A board is drawn, and sent to every seat, without a pause too. */
    MOST_STATE_BYTES = 1 << 20,
    STORE_WATCH_MS = 20,
};

/* It has more clients than seats only while the server is paused. */
struct waiting_list {
    struct match_terms terms;
    char *table; /* may be NULL */
    TAILQ_HEAD(, client) clients;
    unsigned count;
    /* Against house bots, a client has a list to itself, which is not in the index. */
    struct entry *house_bots[GAME_MAX_PLAYERS];
    unsigned house_count;
};

static struct lobby *lobby_of(struct server *server)
{
    return CONTAINER_OF(server, struct lobby, server);
}

static int compare_lists(const void *left_list, const void *right_list)
{
    const struct waiting_list *left = left_list;
    const struct waiting_list *right = right_list;
    int order = strcmp(left->terms.game->name, right->terms.game->name);
    if (order == 0)
        order = memcmp(&left->terms.settings, &right->terms.settings, sizeof left->terms.settings);
    if (order == 0)
        order = strcmp(left->table ? left->table : "", right->table ? right->table : "");
    return order ? order : left->terms.untimed - right->terms.untimed;
}

static unsigned players_of(const struct match_terms *terms)
{
    return terms->game->players(&terms->settings);
}

static unsigned empty_seats(const struct waiting_list *list)
{
    unsigned taken = list->count + list->house_count;
    return taken < players_of(&list->terms) ? players_of(&list->terms) - taken : 0;
}

static struct waiting_list *new_list(const struct match_terms *terms, const char *table)
{
    struct waiting_list *list = alloc_zeroed(1, sizeof *list);
    list->terms = *terms;
    list->table = table ? alloc_text(table) : NULL;
    TAILQ_INIT(&list->clients);
    return list;
}

static void free_list(struct lobby *lobby, struct waiting_list *list)
{
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++) {
        lobby->house_bots -= list->house_bots[seat] != NULL;
        entry_free(list->house_bots[seat]);
    }
    free(list->table);
    free(list);
}

static struct waiting_list *find_or_make_list(struct lobby *lobby, const struct match_terms *terms,
                                              const char *table)
{
    struct waiting_list key = {.terms = *terms, .table = (char *)table};
    struct waiting_list *found = index_find(&lobby->waiting_lists, &key, compare_lists);
    if (found)
        return found;
    struct waiting_list *list = new_list(terms, table);
    index_add(&lobby->waiting_lists, list, compare_lists);
    return list;
}

static void leave(struct client *client)
{
    struct lobby *lobby = lobby_of(client->server);
    struct waiting_list *list = client->waiting_for;
    client->waiting_for = NULL;
    TAILQ_REMOVE(&list->clients, client, waiting_link);
    if (--list->count > 0)
        return;
    if (list->house_count == 0)
        index_remove(&lobby->waiting_lists, list, compare_lists);
    free_list(lobby, list);
}

bool lobby_heads_open_table(const struct client *client)
{
    const struct waiting_list *list = client->waiting_for;
    return list && TAILQ_FIRST(&list->clients) == client && empty_seats(list) > 0;
}

const struct match_terms *lobby_terms(const struct client *client, const char **table,
                                      unsigned *needs)
{
    const struct waiting_list *list = client->waiting_for;
    *table = list->table;
    *needs = empty_seats(list);
    return &list->terms;
}

int64_t lobby_wall_ms(const struct client *client)
{
    const struct waiting_list *list = client->waiting_for;
    const struct budget_flags *budgets = &lobby_of(client->server)->config->budgets;
    if (list->terms.untimed)
        return NO_LIMIT;
    return budget_flags_resolve(budgets, 0, list->terms.game, &list->terms.settings).wall_ms;
}

static void tell_waiting(struct client *client)
{
    const char *table;
    unsigned needs;
    const struct match_terms *terms = lobby_terms(client, &table, &needs);
    server_message_write_waiting(terms->game, &terms->settings, table, needs,
                                 client->server->is_paused ? SERVER_PAUSED : NULL,
                                 connection_begin_message(client->connection));
    connection_end_message(client->connection);
}

/* It may free the list. */
static void seat_first_clients(struct lobby *lobby, struct waiting_list *list)
{
    struct match_terms terms = list->terms;
    struct seating seating = {0};
    struct client *client = TAILQ_FIRST(&list->clients);
    for (unsigned seat = 0; seat < players_of(&terms); seat++) {
        seating.house_bots[seat] = list->house_bots[seat];
        list->house_bots[seat] = NULL;
        if (!seating.house_bots[seat]) {
            seating.clients[seat] = client;
            client = TAILQ_NEXT(client, waiting_link);
        }
    }
    for (unsigned seat = 0; seat < players_of(&terms); seat++) {
        if (seating.clients[seat])
            client_stop_waiting(seating.clients[seat]);
    }
    served_match_begin(lobby, &terms, &seating);
}

static bool can_be_seated(const struct client *client)
{
    return client->waiting_for && empty_seats(client->waiting_for) == 0 &&
           !client->server->is_paused;
}

/* Once a pause begins or ends: seats those who can be, and tells the others how it stands. */
static void review(struct lobby *lobby)
{
    struct client *client;
    LIST_FOREACH (client, &lobby->server.clients, link) {
        while (can_be_seated(client))
            seat_first_clients(lobby, client->waiting_for);
        if (client->waiting_for)
            tell_waiting(client);
    }
}

static void enqueue(struct client *client, struct waiting_list *list)
{
    TAILQ_INSERT_TAIL(&list->clients, client, waiting_link);
    list->count++;
    client_wait(client);
    client->waiting_for = list;
    if (can_be_seated(client))
        seat_first_clients(lobby_of(client->server), list);
    else
        tell_waiting(client);
}

static bool load_house_bots(struct lobby *lobby, struct waiting_list *list,
                            const struct client_message *join, struct error *err)
{
    const json_t *against = join->join.against;
    int64_t own_seat = join->join.seat == CLIENT_ABSENT ? 0 : join->join.seat;
    for (unsigned seat = 0; seat < players_of(&list->terms); seat++) {
        if (seat == own_seat)
            continue;
        const json_t *word = json_array_get(against, list->house_count % json_array_size(against));
        list->house_bots[seat] = entry_load_house(list->terms.game, json_string_value(word), err);
        if (!list->house_bots[seat])
            return false;
        list->house_count++;
        lobby->house_bots++;
    }
    return true;
}

static void refuse_house_bot(struct client *client, const struct error *err)
{
    const char *message = err->text;
    if (err->code == ERROR_SYSTEM) {
        server_log_line(client->server->log, "no house bot for %s: %s", client->name, err->text);
        message = audience_failure((struct audience){0}, err->text);
    }
    connection_refuse(client->connection, REFUSAL_UNKNOWN_BOT, message);
}

static void play_against_house(struct client *client, const struct match_terms *terms,
                               const struct client_message *join)
{
    struct lobby *lobby = lobby_of(client->server);
    if (lobby->house_bots + players_of(terms) - 1 > lobby->server.most_hosted_bots) {
        connection_refuse(client->connection, REFUSAL_LIMIT,
                          "too many house bots are playing; join again in a moment");
        return;
    }
    struct waiting_list *list = new_list(terms, NULL);
    struct error err;
    if (load_house_bots(lobby, list, join, &err)) {
        enqueue(client, list);
    } else {
        free_list(lobby, list);
        refuse_house_bot(client, &err);
    }
}

/* Naming more house bots than the default table holds asks for a larger one. */
static bool fit_house_bots(const struct client_message *join, struct match_terms *terms,
                           struct error *err)
{
    int64_t wanted = (int64_t)json_array_size(join->join.against) + 1;
    const struct setting *players = settings_find(terms->game, "players");
    if (players && !json_object_get(join->join.settings, "players") && wanted > players_of(terms) &&
        wanted <= players->parts[0].most)
        terms->settings.values[players->index] = wanted;
    if (wanted > players_of(terms))
        return error_set(err, ERROR_INPUT,
                         "\"against\" names %" PRId64 " house bots, but there are seats for %u",
                         wanted - 1, players_of(terms) - 1);
    if (join->join.seat >= players_of(terms))
        return error_set(err, ERROR_INPUT, "\"seat\" must be from 0 to %u", players_of(terms) - 1);
    return true;
}

static bool read_config(const char *text, struct match_terms *terms, struct error *err)
{
    AUTO(buffer) warnings = {0};
    return !text ||
           config_file_parse(terms->game, text, strlen(text), &terms->settings, &warnings, err) ||
           error_prefix(err, "\"config\"");
}

static bool read_settings(const struct client_message *join, struct match_terms *terms,
                          struct error *err)
{
    const char *table = join->join.table;
    if (table && *table && !name_check(table, err))
        return error_prefix(err, "\"table\"");
    if (join->join.seat != CLIENT_ABSENT && !join->join.against)
        return error_set(err, ERROR_INPUT,
                         "\"seat\" goes with \"against\"; others sit as they join");
    return settings_from_json(terms->game, join->join.settings, &terms->settings, err) &&
           read_config(join->join.config, terms, err) && fit_house_bots(join, terms, err);
}

/* Refuses the join if its terms are wrong. */
static bool read_terms(struct connection *connection, const struct client_message *join,
                       struct match_terms *terms)
{
    struct error err;
    terms->untimed = join->join.untimed;
    terms->game = game_find(join->join.game ? join->join.game : "", &err);
    if (!terms->game)
        connection_refuse(connection, REFUSAL_UNKNOWN_GAME, err.text);
    else if (!read_settings(join, terms, &err))
        connection_refuse(connection, REFUSAL_BAD_SETTINGS, err.text);
    else if (game_most_turns(terms->game, &terms->settings) > MOST_TURNS)
        connection_refuse(connection, REFUSAL_LIMIT,
                          "a match here may have at most 1000000 turns; lower max_rounds");
    else if (terms->game->state_size(&terms->settings) > MOST_STATE_BYTES)
        connection_refuse(connection, REFUSAL_LIMIT,
                          "that board is too large for a match here: its state is over 1 MB");
    else
        return true;
    return false;
}

static void on_join(struct client *client, const struct client_message *join)
{
    struct match_terms terms;
    if (!read_terms(client->connection, join, &terms))
        return;
    if (!terms.game->rules &&
        lobby_of(client->server)->house_bots >= client->server->most_hosted_bots) {
        connection_refuse(client->connection, REFUSAL_LIMIT,
                          "too many matches are being played; join again in a moment");
        return;
    }
    buffer_free(&client->last_end);
    if (join->join.against)
        play_against_house(client, &terms, join);
    else
        enqueue(client, find_or_make_list(lobby_of(client->server), &terms, join->join.table));
}

static bool check_name(struct server *server, const char *name, struct error *err)
{
    const struct lobby_store *store = lobby_of(server)->store;
    if (server->roster->count == 0 && store && name_is_taken(&store->roster_names, name))
        return error_set(err, ERROR_INPUT,
                         "that name has a password here, but the host gave no --roster this time; "
                         "choose another");
    return true;
}

static void watch_store(uv_timer_t *timer)
{
    struct lobby *lobby = CONTAINER_OF(timer, struct lobby, store_watch);
    struct server *server = &lobby->server;
    if (store_writer_is_idle(lobby->store->writer))
        uv_timer_stop(timer);
    struct error cause;
    if (lobby_store_is_blocked(lobby->store, &cause) == server->is_paused)
        return;
    server->is_paused = !server->is_paused;
    if (server->is_paused)
        server_log_line(server->log,
                        "paused: %s. Finished matches are held in memory, and nobody is seated "
                        "until they are stored; make room, and leave the referee running",
                        cause.text);
    else
        server_log_line(server->log, "the matches that were held are stored, and play goes on");
    if (!server->is_draining)
        review(lobby);
}

void lobby_save(struct lobby *lobby, struct save_job *save)
{
    store_writer_add(lobby->store->writer, &save->job);
    if (!lobby->server.is_stopping && !uv_is_active((uv_handle_t *)&lobby->store_watch))
        uv_timer_start(&lobby->store_watch, watch_store, STORE_WATCH_MS, STORE_WATCH_MS);
}

static void on_stopped(struct server *server)
{
    struct lobby *lobby = lobby_of(server);
    uv_close((uv_handle_t *)&lobby->store_watch, NULL);
    if (lobby->on_stopped)
        lobby->on_stopped(lobby);
}

bool lobby_open(struct lobby *lobby, struct error *err)
{
    static const struct server_events events = {
        .join = on_join,
        .leave = leave,
        .resume = tell_waiting,
        .check_name = check_name,
        .uncount = served_match_uncount,
        .on_stopped = on_stopped,
    };
    lobby->server.events = &events;
    lobby->server.most_hosted_bots = (size_t)lobby->config->most_house_bots;
    uv_timer_init(lobby->server.loop->uv, &lobby->store_watch);
    return server_open(&lobby->server, err);
}
