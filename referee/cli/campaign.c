/* A campaign's flags, entries and terms. */
#include "referee/cli/campaign.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <stdlib.h>

enum {
    MOST_SHARDS = 100000,
};

static bool parse_shard(const char *text, void *field, struct error *err)
{
    struct shard *shard = field;
    struct string_list parts = string_list_split(text, '/');
    bool parsed = parts.count == 2 && cli_positive(parts.items[0], &shard->index, err) &&
                  cli_positive(parts.items[1], &shard->count, err) &&
                  shard->index <= shard->count && shard->count <= MOST_SHARDS;
    string_list_free(&parts);
    return parsed || error_set(err, ERROR_INPUT,
                               "give I/N, with I from 1 to N, such as 2/8; not \"%.40s\"", text);
}

const struct cli_option campaign_options[] = {
    {.name = "db",
     .value_name = "FILE",
     .help = "keep the results there; the same command then carries on where it stopped",
     .parse = cli_text,
     .offset = offsetof(struct campaign_config, db)},
    {.name = "jobs",
     .letter = 'j',
     .value_name = "N",
     .help = "matches at once (default: the cores)",
     .parse = cli_positive,
     .offset = offsetof(struct campaign_config, jobs)},
    {.name = "dry-run",
     .help = "list the entries, the number of games and the hours at worst, and play nothing",
     .parse = cli_switch,
     .offset = offsetof(struct campaign_config, dry_run)},
    {.name = "again",
     .value_name = "NAME",
     .help = "set that entry's stored games aside, and play them again; may be repeated",
     .parse = cli_texts,
     .offset = offsetof(struct campaign_config, again)},
    {.name = "seed",
     .value_name = "TEXT",
     .help = "the secret from which every match's seed follows (default: the file's, or random)",
     .parse = cli_seed,
     .offset = offsetof(struct campaign_config, seed)},
    {.name = "seed-file",
     .value_name = "FILE",
     .help = "the same, from a file's first line, where `ps` does not show it",
     .parse = cli_text,
     .offset = offsetof(struct campaign_config, seed_path)},
    {.name = "shard",
     .value_name = "I/N",
     .help = "play only the I-th of N fixed shares, for `referee merge`; needs --db and a seed",
     .parse = parse_shard,
     .offset = offsetof(struct campaign_config, shard)},
    {0},
};

static bool read_roster(struct campaign *campaign, struct error *err)
{
    const struct server_config *server = &campaign->config->server;
    bool is_lan_for_page = web_is_wanted(&campaign->config->web) && !server->roster_path;
    bool listens = server->address.host[0] || (server->lan && !is_lan_for_page);
    if (listens != (server->roster_path != NULL))
        return error_set(err, ERROR_INPUT,
                         "remote entries need both --listen (or --lan) and --roster CSV");
    if (listens && campaign->config->shard.count > 0)
        return error_set(err, ERROR_INPUT, "remote entries meet at one referee; leave out --shard");
    return !listens || roster_read(server->roster_path, &campaign->roster, err);
}

static bool read_given_seed(struct campaign *campaign, struct error *err)
{
    const struct campaign_config *config = campaign->config;
    if (config->seed && config->seed_path)
        return error_set(err, ERROR_INPUT, "give --seed or --seed-file, not both");
    if (!config->seed_path) {
        campaign->seed = config->seed ? alloc_text(config->seed) : NULL;
        return true;
    }
    campaign->seed = file_read_secret(config->seed_path, err);
    return campaign->seed != NULL;
}

void campaign_add_input(struct campaign *campaign, const char *path)
{
    output_plan_input(&campaign->outputs, path);
    if (path)
        string_list_add(&campaign->own_files, path);
}

static void note_own_files(struct campaign *campaign)
{
    const struct campaign_config *config = campaign->config;
    campaign_add_input(campaign, config->seed_path);
    campaign_add_input(campaign, config->server.roster_path);
    campaign_add_input(campaign, config->field.class_list);
    output_plan_file(&campaign->outputs, "--db", config->db, OUTPUT_RESULTS);
    output_plan_list_paths(&campaign->outputs, &campaign->own_files);
    if (config->db)
        string_list_adopt(&campaign->own_files, alloc_printf("%s-journal", config->db));
    for (size_t i = 0; i < campaign->own_files.count; i++)
        host_hide(&campaign->host, campaign->own_files.items[i]);
}

bool campaign_gather(struct campaign *campaign, char *const *words, size_t word_count,
                     struct error *err)
{
    const struct campaign_config *config = campaign->config;
    if (config->shard.count > 0 && !config->db && !config->dry_run)
        return error_set(err, ERROR_INPUT, "--shard needs a file of its own; add --db FILE");
    if (!read_given_seed(campaign, err) || !read_roster(campaign, err) ||
        !host_open(&campaign->host, &config->host, err))
        return false;
    note_own_files(campaign);
    struct field_request request = {
        .host = &campaign->host,
        .game = campaign->game,
        .config = &config->field,
        .words = words,
        .word_count = word_count,
        .roster = &campaign->roster,
        .libraries = campaign->libraries,
        .is_marking = campaign->is_marking,
        .own_files = &campaign->own_files,
    };
    return field_load(&campaign->field, &request, err);
}

bool campaign_require(struct campaign *campaign, const char *term, const char *value,
                      struct error *err)
{
    if (store_require_term(campaign->store, term, value, err))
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

static bool settle_seed(struct campaign *campaign, struct error *err)
{
    if (!campaign->seed && !store_get_term(campaign->store, "seed", &campaign->seed, err))
        return false;
    if (!campaign->seed && campaign->config->shard.count > 0)
        return refuse_seedless_shard(err);
    if (!campaign->seed) {
        campaign->seed = alloc_zeroed(1, DICE_SEED_SIZE);
        dice_random_seed(campaign->seed);
    }
    return campaign_require(campaign, "seed", campaign->seed, err);
}

/* The flags that change what a bot may do, and so its results. */
static bool require_hosting(struct campaign *campaign, struct error *err)
{
    const struct host_config *host = &campaign->config->host;
    struct buffer flags = {0};
    if (host->no_sandbox)
        text_list_add(&flags, "--no-sandbox");
    if (host->allow_threads)
        text_list_add(&flags, "--allow-threads");
    if (host->allow_globals)
        text_list_add(&flags, "--allow-globals");
    bool is_same =
        campaign_require(campaign, "allowances", flags.length ? buffer_text(&flags) : "none", err);
    buffer_free(&flags);
    return is_same;
}

static struct store *open_store(struct campaign *campaign, bool is_new, struct error *err)
{
    const struct campaign_config *config = campaign->config;
    if (config->db || config->dry_run || !web_is_wanted(&config->web))
        return store_open(config->dry_run && is_new ? NULL : config->db, STORE_WRITE, err);
    /* The page reads through connections of its own, which cannot see a store in memory. */
    char *path = web_temporary_store(&campaign->host, err);
    struct store *store = path ? store_open(path, STORE_WRITE, err) : NULL;
    free(path);
    return store;
}

static bool check_outputs(struct campaign *campaign, struct error *err)
{
    const struct string_list *sources = &campaign->field.sources;
    for (size_t i = 0; i < sources->count; i++)
        output_plan_input(&campaign->outputs, sources->items[i]);
    campaign->outputs.keeps_folders_unchanged = true;
    return output_plan_check(&campaign->outputs, err);
}

bool campaign_open(struct campaign *campaign, const char *kind, struct error *err)
{
    const struct campaign_config *config = campaign->config;
    if (!check_outputs(campaign, err))
        return false;
    bool is_new = !config->db || !path_exists(config->db) || file_is_empty(config->db);
    if (config->shard.count > 0 && !campaign->seed && is_new)
        return refuse_seedless_shard(err);
    campaign->store = open_store(campaign, is_new, err);
    return campaign->store && store_begin(campaign->store, err) &&
           campaign_require(campaign, "kind", kind, err) &&
           campaign_require(campaign, "game", campaign->game->name, err) &&
           settle_seed(campaign, err) && require_hosting(campaign, err);
}

void campaign_close(struct campaign *campaign)
{
    store_close(campaign->store);
    field_free(&campaign->field);
    roster_free(&campaign->roster);
    host_close(&campaign->host);
    output_plan_free(&campaign->outputs);
    string_list_free(&campaign->own_files);
    string_list_free(&campaign->replaced);
    free(campaign->kept);
    free(campaign->pending);
    free(campaign->seed);
}

void campaign_config_free(struct campaign_config *config)
{
    string_list_free(&config->field.folders);
    string_list_free(&config->again);
}
