#include "referee/web/serve.h"

#include "common/base/output.h"
#include "referee/server/server_log.h"

#include <sodium.h>
#include <stdlib.h>

struct serving {
    const struct serve_config *config;
    char *store_path; /* NULL if no match is kept */
    struct lobby_store store;
    struct loop loop;
    struct lobby lobby;
    struct web *web;
};

static void on_stop(struct loop *loop)
{
    struct serving *serving = CONTAINER_OF(loop, struct serving, loop);
    struct server *server = &serving->lobby.server;
    if (loop->signals.last_signal == SIGTERM && !server->is_draining && !server->is_stopping) {
        server_log_line(server->log, "stopping once the running matches have finished; another "
                                     "signal stops at once");
        server_drain(server);
    } else {
        server_log_line(server->log, "stopping");
        server_stop(server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
        web_stop(serving->web);
    }
}

static void on_lobby_stopped(struct lobby *lobby)
{
    struct web *web = CONTAINER_OF(lobby, struct serving, lobby)->web;
    web_set_phase(web, PHASE_STOPPED);
    web_finish(web);
}

static bool open_web(struct serving *serving, struct error *err)
{
    const struct serve_config *config = serving->config;
    struct web_plan plan = {
        .config = &config->web,
        .network = &config->server,
        .store_path = serving->store_path,
        .is_store_temporary = !config->db,
        .loop = &serving->loop,
        .server = &serving->lobby.server,
    };
    return !web_is_wanted(&config->web) || (serving->web = web_open(&plan, err));
}

static bool run(struct serving *serving, struct error *err)
{
    struct server *server = &serving->lobby.server;
    loop_open(&serving->loop, on_stop);
    randombytes_buf(&serving->lobby.id_base, sizeof serving->lobby.id_base);
    bool is_open = lobby_open(&serving->lobby, err) && open_web(serving, err);
    if (is_open) {
        server_announce(server, stdout);
        web_announce(serving->web, stdout);
        server_give_out(server, "--game GAME", stdout);
    } else {
        server_stop(server, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
    }
    loop_finish(&serving->loop);
    web_close(serving->web);
    server_close(server);
    return is_open;
}

static bool run_with_store(struct serving *serving, struct error *err)
{
    struct lobby *lobby = &serving->lobby;
    lobby->store = &serving->store;
    bool served = lobby_store_open(lobby->store, serving->store_path, lobby->server.roster, err) &&
                  run(serving, err);
    return lobby_store_close(lobby->store, !serving->config->db, err) && served;
}

/* The page's standings and replays come from a results file, so it always needs one. */
static bool choose_store(struct serving *serving, struct error *err)
{
    const struct serve_config *config = serving->config;
    struct output_plan plan = {0};
    output_plan_input(&plan, config->server.roster_path);
    host_hide(serving->lobby.host, config->server.tls_key_path);
    output_plan_file(&plan, "--db", config->db, OUTPUT_RESULTS);
    if (!output_plan_check(&plan, err))
        return false;
    if (config->db)
        serving->store_path = alloc_text(config->db);
    else if (web_is_wanted(&config->web))
        return (serving->store_path = web_temporary_store(serving->lobby.host, err)) != NULL;
    return true;
}

static bool serve_lobby(const struct serve_config *config, struct error *err)
{
    struct host host = {0};
    struct roster roster = {0};
    struct serving serving = {
        .config = config,
        .lobby = {.config = &config->lobby, .host = &host, .on_stopped = on_lobby_stopped},
    };
    serving.lobby.server = (struct server){
        .config = &config->server,
        .loop = &serving.loop,
        .roster = &roster,
        .reserved_descriptors = web_descriptors(&config->web),
    };
    const char *roster_path = config->server.roster_path;
    bool served = (!roster_path || roster_read(roster_path, &roster, err)) &&
                  host_open(&host, &config->host, err) && choose_store(&serving, err) &&
                  (serving.store_path ? run_with_store(&serving, err) : run(&serving, err));
    free(serving.store_path);
    host_close(&host);
    roster_free(&roster);
    return served;
}

static void on_stop_showing(struct loop *loop)
{
    web_stop(CONTAINER_OF(loop, struct serving, loop)->web);
}

static bool show_file(const struct serve_config *config, struct error *err)
{
    if (!web_is_wanted(&config->web))
        return error_set(err, ERROR_INPUT,
                         "%s is a tournament's or a marking's, and takes no other matches; add "
                         "--web PORT to show it, or name another --db",
                         config->db);
    struct serving serving = {0};
    struct web_plan plan = {
        .config = &config->web,
        .network = &config->server,
        .store_path = config->db,
        .loop = &serving.loop,
        .phase = PHASE_FILE,
    };
    loop_open(&serving.loop, on_stop_showing);
    serving.web = web_open(&plan, err);
    bool is_open = serving.web != NULL;
    web_announce(serving.web, stdout);
    if (is_open)
        fprintf(stderr, "showing %s, read-only: nobody can join\n", config->db);
    loop_finish(&serving.loop);
    web_close(serving.web);
    return is_open;
}

/* A file that cannot be read is left to the lobby, which makes it or says what is wrong. */
static bool is_of_another_command(const char *path)
{
    struct error ignored;
    struct store *store = store_open(path, STORE_READ, &ignored);
    char *kind = NULL;
    bool is_other = store && store_get_term(store, "kind", &kind, &ignored) && kind &&
                    strcmp(kind, "serve") != 0;
    free(kind);
    store_close(store);
    return is_other;
}

bool serve(const struct serve_config *config, struct error *err)
{
    return config->db && is_of_another_command(config->db) ? show_file(config, err)
                                                           : serve_lobby(config, err);
}
