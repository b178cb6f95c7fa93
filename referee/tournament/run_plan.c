/* Which stored matches count, and which fixtures are still to be played. */
#include "referee/tournament/run.h"

#include "common/base/text.h"
#include "referee/store/replaced.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_JOBS = 4096,
};

static bool replace_entry(struct tournament_run *run, const char *name, struct error *err)
{
    const struct entrant *entrant = entrants_find(&run->entrants, name);
    entrant = entrant ? entrant : entrants_find_student(&run->entrants, name);
    if (!entrant)
        return error_set(err, ERROR_INPUT,
                         "--again: no entry is called \"%.100s\"; --dry-run lists their names",
                         name);
    return store_replace_entry(run->store, entrant->name, err);
}

/* Sound code can fail under an interpreter that is too old. */
static bool replace_crashes(struct tournament_run *run, struct error *err)
{
    json_auto_t *versions = json_array();
    for (unsigned i = 0; i < run->entrants.count; i++) {
        const struct entrant *entrant = &run->entrants.items[i];
        const char *version = entrant->entry ? entrant->entry->interpreter_version : NULL;
        if (version)
            json_array_append_new(versions, json_pack("[ss]", entrant->hash, version));
    }
    AUTO_FREE char *text = json_dumps(versions, JSON_COMPACT);
    return store_replace_crashes(run->store, text, err);
}

bool run_replace_matches(struct tournament_run *run, struct error *err)
{
    const struct run_config *config = run->config;
    for (size_t i = 0; i < config->again.count; i++) {
        if (!replace_entry(run, config->again.items[i], err))
            return false;
    }
    if (!replace_crashes(run, err))
        return false;
    int64_t unconfined = 0;
    bool demands_sandbox = !config->host.no_sandbox && !config->host.partial_sandbox;
    const char *layers = config->host.require_sandbox
                             ? "\"landlock\",\"seccomp\",\"seccomp-notify\""
                             : "\"landlock\",\"seccomp\"";
    if (demands_sandbox && !store_replace_unconfined(run->store, layers, &unconfined, err))
        return false;
    if (unconfined > 0)
        error_warn("%" PRId64 " stored games had only part of the sandbox, and are played again",
                   unconfined);
    return store_list_replaced(run->store, &run->replaced, err);
}

static int compare_with_stored_id(const void *id, const void *stored)
{
    uint64_t a = *(const uint64_t *)id;
    uint64_t b = strtoull(*(char *const *)stored, NULL, 16);
    return (a > b) - (a < b);
}

static bool is_replaced(const struct tournament_run *run, uint64_t id)
{
    const struct string_list *ids = &run->replaced;
    return ids->count > 0 &&
           bsearch(&id, ids->items, ids->count, sizeof *ids->items, compare_with_stored_id);
}

void run_get_fixture(const struct tournament_run *run, size_t index, struct fixture *fixture)
{
    run->fixtures->get(run->fixtures, index, fixture);
    fixture->id = fixture_id(fixture, run->entrants.items);
    while (is_replaced(run, fixture->id))
        fixture->id = fixture_next_id(fixture, fixture->id);
}

static bool store_entries(struct tournament_run *run, struct error *err)
{
    bool stored = store_retire_entries(run->store, err);
    for (unsigned i = 0; stored && i < run->entrants.count; i++) {
        struct entrant *entrant = &run->entrants.items[i];
        struct stored_entry entry = {
            .name = entrant->name,
            .hash = entrant->hash,
            .bot = entrant->bot,
            .problem = entrant->hold_reason ? entrant->hold_reason : entrant->problem,
            .is_current = true,
        };
        stored = store_put_entry(run->store, &entry, err);
        entrant->stored_id = entry.id;
    }
    for (size_t i = 0; stored && i < run->kept_count; i++)
        stored = store_restore_entry(run->store, run->kept[i], err);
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
    const struct tournament_run *run;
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
    if (is_replaced(plan->run, key.id))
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
    const struct tournament_run *run = plan->run;
    for (unsigned seat = 0; seat < outcome->players; seat++) {
        for (size_t i = 0; i < run->kept_count; i++) {
            if (outcome->seats[seat].entry == run->kept[i]) {
                add_planned(plan, (struct planned){.id = strtoull(outcome->match, NULL, 16)});
                return;
            }
        }
    }
}

static void identify_fixtures(struct tournament_run *run, struct plan *plan)
{
    const struct entrant *entrants = run->entrants.items;
    struct shard shard = run->config->shard;
    unsigned most_players = 1;
    int64_t most_memory_kb = 0;
    for (size_t index = 0; index < run->fixtures->count; index++) {
        struct fixture fixture;
        run_get_fixture(run, index, &fixture);
        if (fixture_find_held(&fixture, entrants))
            continue;
        bool is_ours =
            shard.count == 0 ||
            fixture_slot(&fixture, entrants) % (uint64_t)shard.count == (uint64_t)shard.index - 1;
        add_planned(plan, (struct planned){
                              .id = fixture.id,
                              .index = (uint32_t)index,
                              .is_wanted = is_ours && index < run->playable,
                          });
        for (unsigned seat = 0; seat < fixture_players(&fixture); seat++) {
            most_players = seat + 1 > most_players ? seat + 1 : most_players;
            if (fixture.budgets[seat].memory_kb > most_memory_kb)
                most_memory_kb = fixture.budgets[seat].memory_kb;
        }
    }
    qsort(plan->matches, plan->count, sizeof *plan->matches, compare_ids);
    int64_t wanted = run->config->jobs < MOST_JOBS ? run->config->jobs : MOST_JOBS;
    run->jobs = queue_fit_slots((unsigned)wanted, most_players, most_memory_kb);
}

static void list_pending(struct tournament_run *run, const struct plan *plan)
{
    run->pending = alloc_zeroed(plan->count, sizeof *run->pending);
    for (size_t i = 0; i < plan->count; i++) {
        run->wanted_count += plan->matches[i].is_wanted;
        if (plan->matches[i].is_wanted && !plan->matches[i].is_stored)
            run->pending[run->pending_count++] = plan->matches[i].index;
    }
    qsort(run->pending, run->pending_count, sizeof *run->pending, compare_indexes);
}

/* After --again they may be paired as before, but are then new matches. */
static bool replace_later_rounds(struct tournament_run *run, struct error *err)
{
    string_list_free(&run->replaced);
    return store_replace_uncounted(run->store, err) &&
           store_list_replaced(run->store, &run->replaced, err);
}

bool run_plan(struct tournament_run *run, const struct fixture_list *fixtures, size_t playable,
              struct error *err)
{
    run->fixtures = fixtures;
    run->playable = playable;
    struct plan plan = {.matches = alloc_zeroed(1, sizeof *plan.matches), .run = run};
    bool planned = run->kept_count == 0 ||
                   store_each_outcome(run->store, run->game->name, keep_match, &plan, err);
    identify_fixtures(run, &plan);
    planned =
        planned && store_entries(run, err) && store_recount(run->store, note_stored, &plan, err) &&
        store_set_count(run->store, "planned", (int64_t)(plan.count + run->unpaired_count), err);
    planned = planned && (!run->on_exhausted || replace_later_rounds(run, err));
    list_pending(run, &plan);
    free(plan.matches);
    planned = planned && run_note_shard(run, run->pending_count == 0, err);
    if (planned && plan.set_aside > 0)
        error_warn("%zu stored games are of entries or tables that have since changed; they are "
                   "kept, but do not count",
                   plan.set_aside);
    if (planned && run->config->dry_run)
        run_print_dry_run(run);
    bool keeps = planned && !run->config->dry_run;
    return store_end(run->store, keeps, err) || (planned && !keeps);
}

void run_add_pending(struct tournament_run *run, size_t first)
{
    size_t added = run->fixtures->count - first;
    run->pending = alloc_resize(run->pending, run->pending_count + added, sizeof *run->pending);
    for (size_t index = first; index < run->fixtures->count; index++)
        run->pending[run->pending_count++] = index;
    run->wanted_count += added;
    run->progress.total = run->wanted_count + run->unpaired_count;
}

bool run_note_shard(struct tournament_run *run, bool is_finished, struct error *err)
{
    struct shard shard = run->config->shard;
    char name[64];
    snprintf(name, sizeof name, "shard %" PRId64 "/%" PRId64, shard.index, shard.count);
    /* A size rather than a yes, which would go stale when another shard adds rounds. */
    int64_t finished_of = is_finished ? (int64_t)run->playable : 0;
    return shard.count == 0 || store_set_count(run->store, name, finished_of, err);
}
