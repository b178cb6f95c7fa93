/* A campaign up to its plan. campaign_play.c has the rest. */
#include "referee/cli/campaign.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "referee/daemon/runner.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_SHARDS = 100000,
    MOST_JOBS = 4096,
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

static bool check_output(const struct campaign_config *config, const char *output,
                         struct error *err)
{
    const char *inputs[] = {config->db, config->seed_path, config->field.class_list};
    for (size_t i = 0; output && i < COUNT_OF(inputs); i++) {
        if (inputs[i] && path_is_same_file(inputs[i], output))
            return error_set(err, ERROR_INPUT, "%s would be overwritten; name another file",
                             inputs[i]);
    }
    return true;
}

bool campaign_gather(struct campaign *campaign, char *const *words, size_t word_count,
                     const char *own_file, struct error *err)
{
    const struct campaign_config *config = campaign->config;
    if (config->shard.count > 0 && !config->db && !config->dry_run)
        return error_set(err, ERROR_INPUT, "--shard needs a file of its own; add --db FILE");
    if (!check_output(config, own_file, err) || !read_given_seed(campaign, err) ||
        !read_roster(campaign, err) || !host_open(&campaign->host, &config->host, err))
        return false;
    struct field_request request = {
        .host = &campaign->host,
        .game = campaign->game,
        .config = &config->field,
        .words = words,
        .word_count = word_count,
        .roster = &campaign->roster,
        .own_files = {config->db, config->server.roster_path, config->seed_path, own_file,
                      campaign->more_own_files[0], campaign->more_own_files[1]},
    };
    for (size_t i = 0; i < COUNT_OF(request.own_files); i++)
        host_hide(&campaign->host, request.own_files[i]);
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

bool campaign_open(struct campaign *campaign, const char *kind, struct error *err)
{
    const struct campaign_config *config = campaign->config;
    bool is_new = !config->db || !path_exists(config->db) || file_is_empty(config->db);
    if (config->shard.count > 0 && !campaign->seed && is_new)
        return refuse_seedless_shard(err);
    campaign->store = open_store(campaign, is_new, err);
    return campaign->store && store_begin(campaign->store, err) &&
           campaign_require(campaign, "kind", kind, err) &&
           campaign_require(campaign, "game", campaign->game->name, err) &&
           settle_seed(campaign, err) && require_hosting(campaign, err);
}

static bool store_entries(struct campaign *campaign, struct error *err)
{
    bool stored = store_retire_entries(campaign->store, err);
    for (unsigned i = 0; stored && i < campaign->field.count; i++) {
        struct contestant *contestant = &campaign->field.contestants[i];
        struct stored_entry entry = {
            .name = contestant->name,
            .hash = contestant->hash,
            .bot = contestant->bot,
            .problem = contestant->problem,
            .is_current = true,
        };
        stored = store_put_entry(campaign->store, &entry, err);
        contestant->stored_id = entry.id;
    }
    return stored;
}

struct planned {
    uint64_t id;
    uint32_t index;
    bool is_wanted;
    bool is_stored;
};

struct plan {
    struct planned *matches;
    size_t count;
    size_t set_aside;
};

static int compare_ids(const void *left, const void *right)
{
    uint64_t a = ((const struct planned *)left)->id;
    uint64_t b = ((const struct planned *)right)->id;
    return (a > b) - (a < b);
}

static int compare_indexes(const void *left, const void *right)
{
    return (*(const size_t *)left > *(const size_t *)right) -
           (*(const size_t *)left < *(const size_t *)right);
}

static bool note_stored(void *context, const char *match)
{
    struct plan *plan = context;
    struct planned key = {.id = strtoull(match, NULL, 16)};
    struct planned *found = bsearch(&key, plan->matches, plan->count, sizeof key, compare_ids);
    if (found)
        found->is_stored = true;
    plan->set_aside += !found;
    return found != NULL;
}

static struct plan identify_fixtures(struct campaign *campaign, size_t playable)
{
    const struct fixture_list *fixtures = campaign->fixtures;
    const struct contestant *contestants = campaign->field.contestants;
    struct shard shard = campaign->config->shard;
    struct plan plan = {.matches = alloc_zeroed(fixtures->count, sizeof *plan.matches)};
    unsigned most_players = 1;
    int64_t most_memory_kb = 0;
    for (; plan.count < fixtures->count; plan.count++) {
        struct fixture fixture;
        fixtures->get(fixtures, plan.count, &fixture);
        bool is_ours =
            shard.count == 0 || fixture_slot(&fixture, contestants) % (uint64_t)shard.count ==
                                    (uint64_t)shard.index - 1;
        plan.matches[plan.count] = (struct planned){
            .id = fixture_id(&fixture, contestants),
            .index = (uint32_t)plan.count,
            .is_wanted = is_ours && plan.count < playable,
        };
        for (unsigned seat = 0; seat < fixture_players(&fixture); seat++) {
            most_players = seat + 1 > most_players ? seat + 1 : most_players;
            if (fixture.budgets[seat].memory_kb > most_memory_kb)
                most_memory_kb = fixture.budgets[seat].memory_kb;
        }
    }
    qsort(plan.matches, plan.count, sizeof *plan.matches, compare_ids);
    int64_t wanted = campaign->config->jobs < MOST_JOBS ? campaign->config->jobs : MOST_JOBS;
    campaign->jobs = runner_fit_jobs((unsigned)wanted, most_players, most_memory_kb);
    return plan;
}

static void list_pending(struct campaign *campaign, const struct plan *plan)
{
    campaign->pending = alloc_zeroed(plan->count, sizeof *campaign->pending);
    for (size_t i = 0; i < plan->count; i++) {
        campaign->wanted_count += plan->matches[i].is_wanted;
        if (plan->matches[i].is_wanted && !plan->matches[i].is_stored)
            campaign->pending[campaign->pending_count++] = plan->matches[i].index;
    }
    qsort(campaign->pending, campaign->pending_count, sizeof *campaign->pending, compare_indexes);
}

bool campaign_plan(struct campaign *campaign, const struct fixture_list *fixtures, size_t playable,
                   struct error *err)
{
    campaign->fixtures = fixtures;
    campaign->playable = playable;
    struct plan plan = identify_fixtures(campaign, playable);
    bool planned = store_entries(campaign, err) &&
                   store_recount(campaign->store, note_stored, &plan, err) &&
                   store_set_count(campaign->store, "planned", (int64_t)plan.count, err);
    list_pending(campaign, &plan);
    free(plan.matches);
    planned = planned && campaign_note_shard(campaign, campaign->pending_count == 0, err);
    if (planned && plan.set_aside > 0)
        error_warn("%zu stored games are of entries or tables that have since changed; they are "
                   "kept, but do not count",
                   plan.set_aside);
    if (planned && campaign->config->dry_run)
        campaign_print_dry_run(campaign);
    bool keeps = planned && !campaign->config->dry_run;
    return store_end(campaign->store, keeps, err) || (planned && !keeps);
}

bool campaign_note_shard(struct campaign *campaign, bool is_finished, struct error *err)
{
    struct shard shard = campaign->config->shard;
    char name[64];
    snprintf(name, sizeof name, "shard %" PRId64 "/%" PRId64, shard.index, shard.count);
    /* A size rather than a yes, which would go stale when another shard adds rounds. */
    int64_t finished_of = is_finished ? (int64_t)campaign->playable : 0;
    return shard.count == 0 || store_set_count(campaign->store, name, finished_of, err);
}

void campaign_close(struct campaign *campaign)
{
    store_close(campaign->store);
    field_free(&campaign->field);
    roster_free(&campaign->roster);
    host_close(&campaign->host);
    free(campaign->pending);
    free(campaign->seed);
}
