/* Which stored matches count, and which fixtures are still to be played. */
#include "referee/cli/campaign.h"

#include "common/base/text.h"
#include "referee/daemon/runner.h"
#include "referee/store/replaced.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_JOBS = 4096,
};

static bool replace_entry(struct campaign *campaign, const char *name, struct error *err)
{
    const struct contestant *contestant = field_find(&campaign->field, name);
    if (!contestant)
        return error_set(err, ERROR_INPUT,
                         "--again: no entry is called \"%.100s\"; --dry-run lists their names",
                         name);
    return store_replace_entry(campaign->store, contestant->name, err);
}

static bool replace_matches(struct campaign *campaign, struct error *err)
{
    const struct campaign_config *config = campaign->config;
    for (size_t i = 0; i < config->again.count; i++) {
        if (!replace_entry(campaign, config->again.items[i], err))
            return false;
    }
    int64_t unconfined = 0;
    bool demands_sandbox = !config->host.no_sandbox && !config->host.partial_sandbox;
    const char *layers = config->host.require_sandbox
                             ? "\"landlock\",\"seccomp\",\"seccomp-notify\""
                             : "\"landlock\",\"seccomp\"";
    if (demands_sandbox && !store_replace_unconfined(campaign->store, layers, &unconfined, err))
        return false;
    if (unconfined > 0)
        error_warn("%" PRId64 " stored games had only part of the sandbox, and are played again",
                   unconfined);
    return store_list_replaced(campaign->store, &campaign->replaced, err);
}

static int compare_with_stored_id(const void *id, const void *stored)
{
    uint64_t a = *(const uint64_t *)id;
    uint64_t b = strtoull(*(char *const *)stored, NULL, 16);
    return (a > b) - (a < b);
}

static bool is_replaced(const struct campaign *campaign, uint64_t id)
{
    const struct string_list *ids = &campaign->replaced;
    return ids->count > 0 &&
           bsearch(&id, ids->items, ids->count, sizeof *ids->items, compare_with_stored_id);
}

void campaign_get_fixture(const struct campaign *campaign, size_t index, struct fixture *fixture)
{
    campaign->fixtures->get(campaign->fixtures, index, fixture);
    fixture->id = fixture_id(fixture, campaign->field.contestants);
    while (is_replaced(campaign, fixture->id))
        fixture->id = fixture_next_id(fixture, fixture->id);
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
            .problem = contestant->hold_reason ? contestant->hold_reason : contestant->problem,
            .is_current = true,
        };
        stored = store_put_entry(campaign->store, &entry, err);
        contestant->stored_id = entry.id;
    }
    for (size_t i = 0; stored && i < campaign->kept_count; i++)
        stored = store_restore_entry(campaign->store, campaign->kept[i], err);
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
    const struct campaign *campaign;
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
    if (is_replaced(plan->campaign, key.id))
        return false;
    if (found)
        found->is_stored = true;
    plan->set_aside += !found;
    return found != NULL;
}

static void add_planned(struct plan *plan, struct planned planned)
{
    if ((plan->count & (plan->count - 1)) == 0)
        plan->matches = alloc_resize(plan->matches, 2 * plan->count + 1, sizeof planned);
    plan->matches[plan->count++] = planned;
}

static void keep_match(void *context, const struct outcome *outcome)
{
    struct plan *plan = context;
    const struct campaign *campaign = plan->campaign;
    for (unsigned seat = 0; seat < outcome->players; seat++) {
        for (size_t i = 0; i < campaign->kept_count; i++) {
            if (outcome->seats[seat].entry == campaign->kept[i]) {
                add_planned(plan, (struct planned){.id = strtoull(outcome->match, NULL, 16)});
                return;
            }
        }
    }
}

static void identify_fixtures(struct campaign *campaign, struct plan *plan)
{
    const struct contestant *contestants = campaign->field.contestants;
    struct shard shard = campaign->config->shard;
    unsigned most_players = 1;
    int64_t most_memory_kb = 0;
    for (size_t index = 0; index < campaign->fixtures->count; index++) {
        struct fixture fixture;
        campaign_get_fixture(campaign, index, &fixture);
        if (fixture_find_held(&fixture, contestants))
            continue;
        bool is_ours =
            shard.count == 0 || fixture_slot(&fixture, contestants) % (uint64_t)shard.count ==
                                    (uint64_t)shard.index - 1;
        add_planned(plan, (struct planned){
                              .id = fixture.id,
                              .index = (uint32_t)index,
                              .is_wanted = is_ours && index < campaign->playable,
                          });
        for (unsigned seat = 0; seat < fixture_players(&fixture); seat++) {
            most_players = seat + 1 > most_players ? seat + 1 : most_players;
            if (fixture.budgets[seat].memory_kb > most_memory_kb)
                most_memory_kb = fixture.budgets[seat].memory_kb;
        }
    }
    qsort(plan->matches, plan->count, sizeof *plan->matches, compare_ids);
    int64_t wanted = campaign->config->jobs < MOST_JOBS ? campaign->config->jobs : MOST_JOBS;
    campaign->jobs = runner_fit_jobs((unsigned)wanted, most_players, most_memory_kb);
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
    struct plan plan = {.matches = alloc_zeroed(1, sizeof *plan.matches), .campaign = campaign};
    bool planned =
        replace_matches(campaign, err) &&
        (campaign->kept_count == 0 ||
         store_each_outcome(campaign->store, campaign->game->name, keep_match, &plan, err));
    identify_fixtures(campaign, &plan);
    planned = planned && store_entries(campaign, err) &&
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
