#include "referee/server/lobby.h"

#include "common/base/index.h"
#include "common/base/name.h"
#include "common/games/registry.h"
#include "referee/match/audience.h"
#include "referee/server/server_log.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /* Events are kept in memory, and skipped turns are played without a pause. */
    MOST_TURNS = 1000000,
    /* A board is drawn, and sent to every seat, without a pause too. */
    MOST_STATE_BYTES = 1 << 20,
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

static void free_list(struct server *server, struct waiting_list *list)
{
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++) {
        server->house_bots -= list->house_bots[seat] != NULL;
        entry_free(list->house_bots[seat]);
    }
    free(list->table);
    free(list);
}

static struct waiting_list *find_or_make_list(struct server *server,
                                              const struct match_terms *terms, const char *table)
{
    struct waiting_list key = {.terms = *terms, .table = (char *)table};
    struct waiting_list *found = index_find(&server->waiting_lists, &key, compare_lists);
    if (found)
        return found;
    struct waiting_list *list = new_list(terms, table);
    index_add(&server->waiting_lists, list, compare_lists);
    return list;
}

void lobby_leave(struct client *client)
{
    struct waiting_list *list = client->waiting_for;
    client->is_ready = false;
    if (!list)
        return;
    client->waiting_for = NULL;
    TAILQ_REMOVE(&list->clients, client, waiting_link);
    if (--list->count > 0)
        return;
    if (list->house_count == 0)
        index_remove(&client->server->waiting_lists, list, compare_lists);
    free_list(client->server, list);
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

void lobby_tell_waiting(struct client *client)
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
static void seat_first_clients(struct server *server, struct waiting_list *list)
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
            lobby_leave(seating.clients[seat]);
    }
    served_match_begin(server, &terms, &seating);
}

static bool can_be_seated(const struct client *client)
{
    return client->waiting_for && empty_seats(client->waiting_for) == 0 &&
           !client->server->is_paused;
}

void lobby_review(struct server *server)
{
    struct client *client;
    LIST_FOREACH (client, &server->clients, link) {
        while (can_be_seated(client))
            seat_first_clients(server, client->waiting_for);
        if (client->waiting_for)
            lobby_tell_waiting(client);
    }
}

static void enqueue(struct client *client, struct waiting_list *list)
{
    TAILQ_INSERT_TAIL(&list->clients, client, waiting_link);
    list->count++;
    client->waiting_for = list;
    if (can_be_seated(client))
        seat_first_clients(client->server, list);
    else
        lobby_tell_waiting(client);
}

static bool load_house_bots(struct server *server, struct waiting_list *list,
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
        server->house_bots++;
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
    struct server *server = client->server;
    if (server->house_bots + players_of(terms) - 1 > server->most_house_bots) {
        connection_refuse(client->connection, REFUSAL_LIMIT,
                          "too many house bots are playing; join again in a moment");
        return;
    }
    struct waiting_list *list = new_list(terms, NULL);
    struct error err;
    if (load_house_bots(server, list, join, &err)) {
        enqueue(client, list);
    } else {
        free_list(server, list);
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
           fit_house_bots(join, terms, err);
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
    else if (terms->game->most_turns(&terms->settings) > MOST_TURNS)
        connection_refuse(connection, REFUSAL_LIMIT,
                          "a match here may have at most 1000000 turns; lower max_rounds");
    else if (terms->game->state_size(&terms->settings) > MOST_STATE_BYTES)
        connection_refuse(connection, REFUSAL_LIMIT,
                          "that board is too large for a match here: its state is over 1 MB");
    else
        return true;
    return false;
}

static void get_ready(struct client *client, const struct client_message *join)
{
    struct server *server = client->server;
    if (join->join.game && strcmp(join->join.game, server->tournament_game->name) != 0) {
        char *message = alloc_printf("this referee holds a tournament in %s, and nothing else",
                                     server->tournament_game->name);
        connection_refuse(client->connection, REFUSAL_UNKNOWN_GAME, message);
        free(message);
        return;
    }
    buffer_free(&client->last_end);
    client->is_ready = true;
    server->on_ready(server->owner);
}

void lobby_join(struct client *client, const struct client_message *join)
{
    if (client->waiting_for || client->is_ready || client->seat.table) {
        connection_refuse(client->connection, REFUSAL_ALREADY_JOINED,
                          "you have joined already; join again after `end`");
        return;
    }
    if (client->server->is_draining) {
        connection_dismiss(client->connection, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
        return;
    }
    if (client->server->tournament_game) {
        get_ready(client, join);
        return;
    }
    struct match_terms terms;
    if (!read_terms(client->connection, join, &terms))
        return;
    buffer_free(&client->last_end);
    if (join->join.against)
        play_against_house(client, &terms, join);
    else
        enqueue(client, find_or_make_list(client->server, &terms, join->join.table));
}
