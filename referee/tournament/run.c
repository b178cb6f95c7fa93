/* A run's flags, entries and terms. */
#include "referee/tournament/run.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "referee/rules/source.h"
#include "referee/store/games.h"
#include "referee/tournament/remote_entrants.h"

#include <stdlib.h>

enum {
    MOST_SHARDS = 100000,
};

static bool parse_shard(const char *text, void *value, struct error *err)
{
    struct shard *shard = value;
    AUTO(string_list) parts = string_list_split(text, '/');
    bool parsed = parts.count == 2 && cli_positive(parts.items[0], &shard->index, err) &&
                  cli_positive(parts.items[1], &shard->count, err) &&
                  shard->index <= shard->count && shard->count <= MOST_SHARDS;
    return parsed || error_set(err, ERROR_INPUT,
                               "give I/N, with I from 1 to N, such as 2/8; not \"%.40s\"", text);
}

const struct cli_option run_options[] = {
    {.name = "db",
     .value_name = "FILE",
     .help = "keep the results there; the same command then carries on where it stopped",
     .parse = cli_text,
     .offset = offsetof(struct run_config, db)},
    {.name = "jobs",
     .letter = 'j',
     .value_name = "N",
     .help = "matches at once (default: the cores)",
     .parse = cli_positive,
     .offset = offsetof(struct run_config, jobs)},
    {.name = "dry-run",
     .help = "list the entries, the number of games and the hours at worst, and play nothing",
     .parse = cli_switch,
     .offset = offsetof(struct run_config, dry_run)},
    {.name = "again",
     .value_name = "NAME",
     .help = "set that entry's stored games aside, and play them again; may be repeated",
     .parse = cli_texts,
     .offset = offsetof(struct run_config, again)},
    {.name = "seed",
     .value_name = "TEXT",
     .help = "the secret from which every match's seed follows (default: the file's, or random)",
     .parse = cli_seed,
     .offset = offsetof(struct run_config, seed)},
    {.name = "seed-file",
     .value_name = "FILE",
     .help = "the same, from a file's first line, where `ps` does not show it",
     .parse = cli_text,
     .offset = offsetof(struct run_config, seed_path)},
    {.name = "shard",
     .value_name = "I/N",
     .help = "play only the I-th of N fixed shares, for `referee merge`; needs --db and a seed",
     .parse = parse_shard,
     .offset = offsetof(struct run_config, shard)},
    {0},
};

static bool read_roster(struct tournament_run *run, struct error *err)
{
    const struct server_config *server = &run->config->server;
    bool is_lan_for_page = web_is_wanted(&run->config->web) && !server->roster_path;
    bool listens = server->address.host[0] || (server->lan && !is_lan_for_page);
    if (listens != (server->roster_path != NULL))
        return error_set(err, ERROR_INPUT,
                         "remote entries need both --listen (or --lan) and --roster CSV");
    if (listens && run->config->shard.count > 0)
        return error_set(err, ERROR_INPUT, "remote entries meet at one referee; leave out --shard");
    return !listens || roster_read(server->roster_path, &run->roster, err);
}

static bool read_given_seed(struct tournament_run *run, struct error *err)
{
    const struct run_config *config = run->config;
    if (config->seed && config->seed_path)
        return error_set(err, ERROR_INPUT, "give --seed or --seed-file, not both");
    if (!config->seed_path) {
        run->seed = config->seed ? alloc_text(config->seed) : NULL;
        return true;
    }
    run->seed = file_read_secret(config->seed_path, err);
    return run->seed != NULL;
}

void run_add_input(struct tournament_run *run, const char *path)
{
    output_plan_input(&run->outputs, path);
    if (path)
        string_list_add(&run->own_files, path);
}

static void note_own_files(struct tournament_run *run)
{
    const struct run_config *config = run->config;
    const struct rules_source *rules = rules_source_of(run->game);
    run_add_input(run, rules ? rules->entry->source : NULL);
    run_add_input(run, config->seed_path);
    run_add_input(run, config->server.roster_path);
    run_add_input(run, config->server.tls_key_path);
    run_add_input(run, config->entrants.class_list);
    output_plan_file(&run->outputs, "--db", config->db, OUTPUT_RESULTS);
    output_plan_list_paths(&run->outputs, &run->own_files);
    if (config->db)
        string_list_adopt(&run->own_files, alloc_printf("%s-journal", config->db));
    for (size_t i = 0; i < run->own_files.count; i++)
        host_hide(&run->host, run->own_files.items[i]);
}

bool run_gather(struct tournament_run *run, char *const *words, size_t word_count,
                struct error *err)
{
    const struct run_config *config = run->config;
    if (config->shard.count > 0 && !config->db && !config->dry_run)
        return error_set(err, ERROR_INPUT, "--shard needs a file of its own; add --db FILE");
    if (!read_given_seed(run, err) || !read_roster(run, err) ||
        !host_open(&run->host, &config->host, err))
        return false;
    note_own_files(run);
    struct entrants_request request = {
        .host = &run->host,
        .game = run->game,
        .config = &config->entrants,
        .words = words,
        .word_count = word_count,
        .roster = &run->roster,
        .libraries = run->libraries,
        .is_marking = run->is_marking,
        .marks_every_bot = run->marks_every_bot,
        .own_files = &run->own_files,
    };
    return entrants_load(&run->entrants, &request, err);
}

bool run_require(struct tournament_run *run, const char *term, const char *value, struct error *err)
{
    if (store_require_term(run->store, term, value, err))
        return true;
    if (err->code == ERROR_INPUT)
        error_set(err, ERROR_INPUT, "%s; repeat the earlier command, or name another --db",
                  err->text);
    return false;
}

static bool refuse_seedless_shard(struct error *err)
{
    return error_set(err, ERROR_INPUT,
                     "all shards need one seed; give each the same --seed or --seed-file");
}

static bool settle_seed(struct tournament_run *run, struct error *err)
{
    if (!run->seed && !store_get_term(run->store, "seed", &run->seed, err))
        return false;
    if (!run->seed && run->config->shard.count > 0)
        return refuse_seedless_shard(err);
    if (!run->seed) {
        run->seed = alloc_zeroed(1, DICE_SEED_SIZE);
        dice_random_seed(run->seed);
    }
    return run_require(run, "seed", run->seed, err);
}

/* The flags that change what a bot may do, and so its results. */
static bool require_hosting(struct tournament_run *run, struct error *err)
{
    const struct host_config *host = &run->config->host;
    AUTO(buffer) flags = {0};
    if (host->no_sandbox)
        text_list_add(&flags, "--no-sandbox");
    if (host->allow_threads)
        text_list_add(&flags, "--allow-threads");
    if (host->allow_globals)
        text_list_add(&flags, "--allow-globals");
    return run_require(run, "allowances", flags.length ? buffer_text(&flags) : "none", err);
}

static struct store *open_store(struct tournament_run *run, bool is_new, struct error *err)
{
    const struct run_config *config = run->config;
    if (config->db || config->dry_run || !web_is_wanted(&config->web))
        return store_open(config->dry_run && is_new ? NULL : config->db, STORE_WRITE, err);
    /* The page reads through connections of its own, which cannot see a store in memory. */
    AUTO_FREE char *path = web_temporary_store(&run->host, err);
    return path ? store_open(path, STORE_WRITE, err) : NULL;
}

static bool check_outputs(struct tournament_run *run, struct error *err)
{
    const struct string_list *sources = &run->entrants.sources;
    for (size_t i = 0; i < sources->count; i++)
        output_plan_input(&run->outputs, sources->items[i]);
    run->outputs.keeps_folders_unchanged = true;
    return output_plan_check(&run->outputs, err);
}

bool run_open(struct tournament_run *run, const char *kind, struct error *err)
{
    const struct run_config *config = run->config;
    if (!check_outputs(run, err))
        return false;
    bool is_new = !config->db || !path_exists(config->db) || file_is_empty(config->db);
    if (config->shard.count > 0 && !run->seed && is_new)
        return refuse_seedless_shard(err);
    run->store = open_store(run, is_new, err);
    return run->store && store_begin(run->store, err) && run_require(run, "kind", kind, err) &&
           run_require(run, "game", run->game->name, err) &&
           store_require_rules(run->store, run->game, err) && settle_seed(run, err) &&
           require_hosting(run, err) && run_replace_matches(run, err);
}

void run_close(struct tournament_run *run)
{
    run_finish_loop(run);
    web_close(run->web);
    if (run->remote)
        remote_entrants_close(run->remote);
    free(run->remote);
    store_close(run->store);
    entrants_free(&run->entrants);
    roster_free(&run->roster);
    host_close(&run->host);
    output_plan_free(&run->outputs);
    string_list_free(&run->own_files);
    string_list_free(&run->replaced);
    free(run->kept);
    free(run->pending);
    free(run->seed);
}

void run_config_free(struct run_config *config)
{
    string_list_free(&config->entrants.folders);
    string_list_free(&config->again);
}
