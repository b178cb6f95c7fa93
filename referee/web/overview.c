#include "referee/web/overview.h"

#include "common/base/writer.h"
#include "common/games/registry.h"
#include "referee/server/lobby.h"

enum {
    MOST_LISTED = 100,
};

static void write_play(const struct server *server, struct buffer *out)
{
    writer_key(out, "play");
    if (!server || server->is_draining || server->is_stopping) {
        writer_null(out);
        return;
    }
    writer_begin_object(out);
    writer_integer_field(out, "port", server->port);
    writer_bool_field(out, "roster", server->roster->count > 0);
    writer_end_object(out);
}

static void write_absent(const struct tournament_view *tournament, struct server *server,
                         struct buffer *out)
{
    for (unsigned i = 0; server && !server->is_stopping && i < tournament->entrant_count; i++) {
        const struct entrant *entrant = &tournament->entrants[i];
        const struct client *client =
            entrant->is_remote ? client_find(server, entrant->name) : NULL;
        if (entrant->is_remote && !(client && client->connection))
            writer_string(out, entrant->name);
    }
}

static void write_tournament(const struct overview_sources *sources, struct buffer *out)
{
    const struct tournament_view *tournament = sources->tournament;
    writer_key(out, "tournament");
    if (!tournament) {
        writer_null(out);
        return;
    }
    writer_begin_object(out);
    writer_string_field(out, "game", tournament->game->name);
    writer_integer_field(out, "played", (int64_t)tournament->progress->done);
    writer_integer_field(out, "total", (int64_t)tournament->progress->total);
    writer_key(out, "absent");
    writer_begin_array(out);
    write_absent(tournament, sources->server, out);
    writer_end_array(out);
    writer_end_object(out);
}

static void write_live_match(const struct match *match, struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "match", match->id);
    writer_string_field(out, "game", match->timeline->game->name);
    writer_key(out, "players");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        writer_string(out, match->seats[seat].name);
    writer_end_array(out);
    writer_integer_field(out, "turn", timeline_turn(match->timeline));
    writer_end_object(out);
}

static void write_live(struct loop *loop, struct buffer *out)
{
    /* The tables come newest first, so a ring is left holding the oldest. */
    const struct match *ring[MOST_LISTED];
    size_t total = 0;
    for (struct table *table = loop ? table_first(loop) : NULL; table; table = table_next(table)) {
        if (table->match->phase != MATCH_NEW && table->match->phase != MATCH_OVER)
            ring[total++ % MOST_LISTED] = table->match;
    }
    writer_key(out, "live");
    writer_begin_array(out);
    for (size_t i = 0; i < total && i < MOST_LISTED; i++)
        write_live_match(ring[(total - 1 - i) % MOST_LISTED], out);
    writer_end_array(out);
    writer_integer_field(out, "live_total", (int64_t)total);
}

static void write_waiting_table(const struct client *first, struct buffer *out)
{
    const char *table;
    unsigned needs;
    const struct match_terms *terms = lobby_terms(first, &table, &needs);
    writer_begin_object(out);
    writer_string_field(out, "game", terms->game->name);
    writer_key(out, "settings");
    settings_write(terms->game, &terms->settings, out);
    writer_string_field(out, "table", table);
    writer_bool_field(out, "untimed", terms->untimed);
    budget_write_ms(out, "wall_ms", lobby_wall_ms(first));
    writer_key(out, "players");
    writer_begin_array(out);
    for (const struct client *client = first; client; client = TAILQ_NEXT(client, waiting_link))
        writer_string(out, client->name);
    writer_end_array(out);
    writer_integer_field(out, "needs", needs);
    writer_end_object(out);
}

static void write_waiting(const struct server *server, struct buffer *out)
{
    writer_key(out, "waiting");
    writer_begin_array(out);
    const struct client *client = server ? LIST_FIRST(&server->clients) : NULL;
    for (size_t listed = 0; client && listed < MOST_LISTED; client = LIST_NEXT(client, link)) {
        if (lobby_heads_open_table(client)) {
            write_waiting_table(client, out);
            listed++;
        }
    }
    writer_end_array(out);
}

static void write_setting(const struct setting *setting, const struct settings *defaults,
                          struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "name", setting->name);
    writer_string_field(out, "help", setting->help);
    writer_key(out, "default");
    settings_write_value(setting, &defaults->values[setting->index], out);
    if (setting->kind == SETTING_CHOICE) {
        writer_key(out, "choices");
        writer_begin_array(out);
        for (const char *const *choice = setting->choices; *choice; choice++)
            writer_string(out, *choice);
        writer_end_array(out);
    } else if (setting->kind == SETTING_NUMBER) {
        unsigned decimals = setting_part_decimals(&setting->parts[0]);
        writer_key(out, "least");
        writer_decimal(out, setting->parts[0].least, decimals);
        writer_key(out, "most");
        writer_decimal(out, setting->parts[0].most, decimals);
        writer_key(out, "step");
        writer_decimal(out, 1, decimals);
    }
    writer_end_object(out);
}

static void write_house_bot(const char *name, const char *help, struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "name", name);
    writer_string_field(out, "help", help);
    writer_end_object(out);
}

static void write_game(const struct game *game, struct buffer *out)
{
    struct settings defaults = settings_default(game);
    writer_begin_object(out);
    writer_string_field(out, "name", game->name);
    writer_string_field(out, "title", game->title);
    if (game->description) {
        writer_key(out, "rules");
        writer_json(out, game->description);
    }
    writer_key(out, "settings");
    writer_begin_array(out);
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        if (setting->kind != SETTING_LINE)
            write_setting(setting, &defaults, out);
    }
    writer_end_array(out);
    writer_key(out, "house_bots");
    writer_begin_array(out);
    write_house_bot("random", "plays any legal move", out);
    for (const struct house_bot *bot = game->house_bots; bot && bot->name; bot++)
        write_house_bot(bot->name, bot->help, out);
    writer_end_array(out);
    writer_end_object(out);
}

void overview_write(const struct overview_sources *sources, struct buffer *out)
{
    static const char *const phases[] = {
        [PHASE_PLAYING] = "playing",
        [PHASE_FINISHED] = "finished",
        [PHASE_STOPPED] = "stopped",
        [PHASE_FILE] = "file",
    };
    writer_string_field(out, "version", REFEREE_VERSION);
    writer_string_field(out, "title", sources->title);
    writer_string_field(out, "phase", phases[sources->phase]);
    write_play(sources->server, out);
    bool is_paused = sources->server && sources->server->is_paused;
    writer_string_field(out, "paused", is_paused ? SERVER_PAUSED : NULL);
    write_tournament(sources, out);
    write_live(sources->loop, out);
    write_waiting(sources->server, out);
    writer_key(out, "games");
    writer_begin_array(out);
    for (size_t i = 0; game_at(i); i++)
        write_game(game_at(i), out);
    writer_end_array(out);
}
