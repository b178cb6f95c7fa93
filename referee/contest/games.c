/*
 * Games come in sets: one table in every rotation, under each variant of the settings. A set of the
 * ladder is rated once it is whole, so one that is cut short favours no seat.
 */
#include "referee/contest/internal.h"

#include "referee/tournament/schedule.h"

#include <inttypes.h>

enum {
    BENCHED_SECONDS = 60,
    /* A set holds no slot while its bots load, just after a crash, or while it is being stored. */
    SETS_PER_SLOT = 4,
};

struct game_set {
    struct change change; /* that rates it */
    TAILQ_ENTRY(game_set) link;
    struct contest *contest;
    struct match_owner owner;
    struct team *asker;                   /* NULL if it is the ladder's */
    uint32_t table[GAME_MAX_PLAYERS];     /* the ladder's choice */
    struct team *teams[GAME_MAX_PLAYERS]; /* NULL for a house bot that is not on the ladder */
    struct version *versions[GAME_MAX_PLAYERS];
    struct entrant names[GAME_MAX_PLAYERS]; /* all that the schedule needs of them */
    char seed[DICE_SEED_SIZE];
    struct schedule schedule;
    uint64_t first_id;
    size_t begun, ended, counted;
    bool is_given_up;
    /* Sums over its games, which may come in any order. */
    uint64_t seating_hash, play_hash;
    struct ladder_game games[];
};

static struct game_set *set_of(const struct match_job *job)
{
    return CONTAINER_OF(job->owner, struct game_set, owner);
}

static void write_id(const struct game_set *set, size_t game, char id[static STORE_KEY_SIZE])
{
    snprintf(id, STORE_KEY_SIZE, "%016" PRIx64, set->first_id + game);
}

static bool write_rated(struct change *change, struct store *store, struct error *err)
{
    struct game_set *set = CONTAINER_OF(change, struct game_set, change);
    int64_t digest = ladder_set_digest(set->seating_hash, set->play_hash);
    bool is_repeat;
    bool is_written = store_is_repeated_set(store, digest, &is_repeat, err);
    for (size_t game = 0; is_written && game < set->counted; game++) {
        char id[STORE_KEY_SIZE];
        write_id(set, game, id);
        set->games[game].is_repeat = is_repeat;
        is_written = store_rate_match(store, id, digest, is_repeat, err);
    }
    return is_written;
}

static void leave_ladder(struct game_set *set)
{
    ladder_add_busy(set->contest->ladder, set->table, -1);
    set->contest->ladder_sets--;
    set->contest->is_resting = false;
}

static void on_rated(struct change *change)
{
    struct game_set *set = CONTAINER_OF(change, struct game_set, change);
    for (size_t game = 0; game < set->counted; game++)
        contest_add_game(set->contest, &set->games[game]);
    leave_ladder(set);
    set->contest->revision++;
    change_free(change);
}

static void close_set(struct game_set *set)
{
    struct contest *contest = set->contest;
    bool is_whole = set->counted == set->schedule.list.count;
    TAILQ_REMOVE(&contest->sets, set, link);
    schedule_free(&set->schedule);
    for (unsigned seat = 0; seat < contest->seats; seat++)
        version_release(contest, set->versions[seat]);
    if (set->asker) {
        set->asker->has_asked_for_games = false;
        free(set);
    } else if (!is_whole) {
        leave_ladder(set);
        free(set);
    } else {
        for (unsigned seat = 0; seat < contest->seats; seat++)
            hourly_now(&set->teams[seat]->games)->count += (unsigned)set->counted;
        set->change = (struct change){.write = write_rated, .on_done = on_rated};
        change_submit(contest, &set->change);
    }
}

/* It sits out for a while, and is then loaded afresh: its copy may have been deleted. */
static void bench(struct contest *contest, struct team *team, const char *cause)
{
    if (contest->run.is_stopped || !team || !team->version || team->benched_until)
        return;
    contest_note_failure(contest, team->name, cause);
    team->benched_until = contest_now() + BENCHED_SECONDS;
    ladder_set_playing(contest->ladder, team->slot, false);
    struct version *old = team->version;
    if (old->submission) {
        team->version = version_new(old->submission, old->stored_id);
        version_release(contest, old);
    }
}

static void on_played(struct match_job *job, const struct table *table)
{
    if (!job->save)
        return;
    struct game_set *set = set_of(job);
    const struct outcome *outcome = &job->save->match.outcome;
    const struct timeline *timeline = table->match->timeline;
    struct ladder_game *game = &set->games[job->fixture.id - set->first_id];
    const char *key = set->contest->run.seed;
    AUTO(buffer) terms = {0};
    settings_write(timeline->game, &timeline->settings, &terms);
    for (unsigned seat = 0; seat < outcome->players; seat++) {
        game->entries[seat] = outcome->seats[seat].entry;
        buffer_printf(&terms, "\n%" PRIu32, game->entries[seat]);
    }
    set->seating_hash += seed_derive_number(key, buffer_text(&terms));
    for (unsigned seat = 0; seat < outcome->players; seat++) {
        game->ranks[seat] = outcome->seats[seat].rank;
        buffer_printf(&terms, "\n%u", game->ranks[seat]);
    }
    buffer_append(&terms, timeline->events.bytes, timeline->events.length);
    set->play_hash += seed_derive_number(key, buffer_text(&terms));
    job->save->counts = false;
}

/* The cause names no seat, so each sits out whose copy is lost, or else the first. */
static void on_void(struct match_job *job, const char *detail, bool was_last_try)
{
    struct game_set *set = set_of(job);
    if (!was_last_try)
        return;
    set->is_given_up = true;
    bool is_explained = false;
    for (unsigned seat = 0; seat < set->contest->seats; seat++) {
        if (set->teams[seat] && entry_find_lost_copy(set->versions[seat]->entrant->entry)) {
            bench(set->contest, set->teams[seat], detail);
            is_explained = true;
        }
    }
    if (!is_explained)
        bench(set->contest, set->teams[0], detail);
}

static void on_counted(struct match_job *job, const struct outcome *outcome)
{
    (void)outcome;
    set_of(job)->counted++;
}

static void on_end(struct match_job *job)
{
    struct game_set *set = set_of(job);
    if (++set->ended == set->schedule.list.count)
        close_set(set);
}

static struct budget budget_of(const void *context, const struct entrant *entrant,
                               const struct settings *settings)
{
    (void)entrant;
    const struct contest *contest = context;
    return budget_flags_resolve(&contest->config->budgets, 0, contest->run.game, settings);
}

/* A seat without a team goes to the house bot. */
static struct game_set *open_set(struct contest *contest, struct team *const *teams,
                                 struct entrant *house_bot)
{
    size_t count = contest->seats * contest->variants.count;
    struct game_set *set = alloc_zeroed(1, sizeof *set + count * sizeof set->games[0]);
    set->contest = contest;
    set->owner = (struct match_owner){
        .host = &contest->run.host,
        .writer = contest->run.writer,
        .on_played = on_played,
        .on_void = on_void,
        .on_counted = on_counted,
        .on_end = on_end,
    };
    uint32_t group[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < contest->seats; seat++) {
        struct team *team = set->teams[seat] = teams[seat];
        set->versions[seat] = team ? version_use(team->version) : version_of_entrant(house_bot);
        set->names[seat].name = team ? team->name : house_bot->name;
        group[seat] = seat;
    }
    dice_random_seed(set->seed);
    randombytes_buf(&set->first_id, sizeof set->first_id);
    set->schedule.plan = (struct schedule_plan){.game = contest->run.game,
                                                .seed = set->seed,
                                                .entrants = set->names,
                                                .budget_of = budget_of,
                                                .context = contest};
    struct error unreached;
    for (size_t i = 0; i < contest->variants.count; i++)
        schedule_add_table(&set->schedule, &contest->variants.items[i], 1, 0, group, &unreached);
    TAILQ_INSERT_TAIL(&contest->sets, set, link);
    return set;
}

static void on_loaded(struct contest *contest, void *version, const struct load_failure *failure)
{
    struct game_set *set;
    TAILQ_FOREACH (set, &contest->sets, link) {
        for (unsigned seat = 0; failure && seat < contest->seats; seat++) {
            if (set->versions[seat] != version)
                continue;
            set->is_given_up = true;
            if (set->teams[seat]->version == version)
                bench(contest, set->teams[seat], failure->text);
        }
    }
}

/* NULL if it has nothing to begin now. */
static struct job *next_of_set(struct game_set *set)
{
    if (set->is_given_up || set->begun == set->schedule.list.count)
        return NULL;
    bool is_loaded = true;
    for (unsigned seat = 0; seat < set->contest->seats; seat++) {
        struct version *version = set->versions[seat];
        if (!version->entrant && !version->is_loading)
            return version_load(set->contest, version, on_loaded, version);
        is_loaded = is_loaded && version->entrant;
    }
    if (!is_loaded)
        return NULL;
    struct fixture fixture = {.id = set->first_id + set->begun};
    set->schedule.list.get(&set->schedule.list, set->begun++, &fixture);
    struct match_job *job = match_job_new(&set->owner, &fixture);
    for (unsigned seat = 0; seat < set->contest->seats; seat++) {
        const struct version *version = set->versions[fixture.seats[seat]];
        job->entrants[seat] = version->entrant;
        version->entrant->stored_id = version->stored_id;
    }
    return &job->job;
}

static void end_benching(struct contest *contest)
{
    int64_t now = contest_now();
    for (uint32_t slot = 0; slot < contest->team_count; slot++) {
        struct team *team = contest->teams[slot];
        if (team->benched_until == 0 || team->benched_until > now)
            continue;
        team->benched_until = 0;
        ladder_set_playing(contest->ladder, slot, true);
        contest->is_resting = false;
    }
}

static struct job *next_of_ladder(struct contest *contest)
{
    end_benching(contest);
    if (contest->is_resting || contest->ladder_sets >= SETS_PER_SLOT * contest->run.queue.slots)
        return NULL;
    uint32_t table[GAME_MAX_PLAYERS] = {0};
    contest->is_resting = !ladder_choose(contest->ladder, randombytes_random(), table);
    if (contest->is_resting)
        return NULL;
    struct team *teams[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < contest->seats; seat++)
        teams[seat] = contest->teams[table[seat]];
    struct game_set *set = open_set(contest, teams, NULL);
    memcpy(set->table, table, sizeof table);
    ladder_add_busy(contest->ladder, table, 1);
    contest->ladder_sets++;
    return next_of_set(set);
}

struct job *games_next(struct contest *contest)
{
    for (struct game_set *set = TAILQ_FIRST(&contest->sets), *next; set; set = next) {
        next = TAILQ_NEXT(set, link);
        struct job *job = next_of_set(set);
        if (job)
            return job;
        if (set->is_given_up && set->ended == set->begun)
            close_set(set);
    }
    return next_of_ladder(contest);
}

size_t games_count_running(const struct contest *contest)
{
    size_t count = 0;
    const struct game_set *set;
    TAILQ_FOREACH (set, &contest->sets, link)
        count += set->begun - set->ended;
    return count;
}

bool games_are_open(const struct contest *contest, const char *match)
{
    uint64_t id = strtoull(match, NULL, 16);
    const struct game_set *set;
    TAILQ_FOREACH (set, &contest->sets, link) {
        if (id - set->first_id < set->schedule.list.count)
            return true;
    }
    return false;
}

static bool may_ask(const struct contest *contest, struct team *asker, struct http_call *call)
{
    if (!asker->version)
        return routes_refuse(call, HTTP_FORBIDDEN, "your team has no bot yet; upload one first");
    if (contest->is_paused)
        return routes_refuse(call, HTTP_UNAVAILABLE, "staff have paused the games");
    if (asker->has_asked_for_games)
        return routes_refuse(call, HTTP_TOO_MANY, "the games that you asked for are not over yet");
    return hourly_now(&asker->requests)->count < REQUESTS_PER_HOUR ||
           routes_refuse_for_an_hour(call, &asker->requests, "requests for games");
}

void games_post(struct contest *contest, const struct account *account, struct http_call *call,
                const char *subject)
{
    (void)subject;
    const char *name = http_query(call, "against");
    struct team *opponent = name ? teams_find(contest, name) : NULL;
    const struct entrant *house_bot = name ? entrants_find(&contest->run.entrants, name) : NULL;
    if (opponent ? !opponent->version || opponent == account->team : !house_bot) {
        routes_refuse(
            call, HTTP_NOT_FOUND,
            "`against` names another row of the standings, or a bot such as house:random");
        return;
    }
    if (!may_ask(contest, account->team, call))
        return;
    struct team *teams[GAME_MAX_PLAYERS] = {account->team};
    for (unsigned seat = 1; seat < contest->seats; seat++)
        teams[seat] = opponent;
    struct game_set *set = open_set(contest, teams, (struct entrant *)house_bot);
    set->asker = account->team;
    set->asker->has_asked_for_games = true;
    set->asker->requests.count++;
    set->owner.keeps_all_logs = true;
    json_t *ids = json_array();
    for (size_t game = 0; game < set->schedule.list.count; game++) {
        char id[STORE_KEY_SIZE];
        write_id(set, game, id);
        json_array_append_new(ids, json_string(id));
    }
    routes_answer(call, HTTP_ACCEPTED, json_pack("{so}", "matches", ids));
}

void games_free(struct contest *contest)
{
    for (struct game_set *set = TAILQ_FIRST(&contest->sets), *next; set; set = next) {
        next = TAILQ_NEXT(set, link);
        close_set(set);
    }
}
