/* Writes to the results file, and brings the teams' bots and the ladder into line with it. */
#include "referee/contest/internal.h"

static struct team **team_playing(struct contest *contest, uint32_t entry)
{
    size_t end = (entry + (size_t)1) * sizeof(struct team *);
    if (contest->playing.length < end)
        buffer_repeat(&contest->playing, 0, end - contest->playing.length);
    return (struct team **)(void *)contest->playing.bytes + entry;
}

void team_set_version(struct contest *contest, struct team *team, struct version *version)
{
    if (team->version)
        *team_playing(contest, team->version->stored_id) = NULL;
    version_release(contest, team->version);
    team->version = version;
    if (version)
        *team_playing(contest, version->stored_id) = team;
    team->benched_until = 0;
    team->version_revision = ++contest->revision;
    team->noted = (struct hourly){0};
    json_decref(team->standing);
    team->standing = NULL;
    ladder_reset(contest->ladder, team->slot, version != NULL);
    ladder_set_handicap(contest->ladder, team->slot, hourly_now(&team->games)->count);
    contest->is_resting = false;
}

void contest_add_game(void *context, const struct ladder_game *game)
{
    struct contest *contest = context;
    uint32_t table[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < contest->seats; seat++) {
        const struct team *team = *team_playing(contest, game->entries[seat]);
        if (!team)
            return;
        table[seat] = team->slot;
    }
    ladder_add_game(contest->ladder, table, game->ranks, game->is_repeat);
}

static void keep_game(void *games, const struct ladder_game *game)
{
    buffer_append(games, game, sizeof *game);
}

static bool write_change(struct store_job *job, struct store *store, struct error *err)
{
    struct change *change = CONTAINER_OF(job, struct change, job);
    if (!change->team)
        return change->write(change, store, err);
    const char *team = change->team->name;
    struct team_summary before;
    const struct team_summary *after = &change->summary;
    change->games.length = 0;
    return store_get_team(store, team, &before, err) && change->write(change, store, err) &&
           store_get_team(store, team, &change->summary, err) &&
           store_set_version(store, team, after->entry, err) &&
           (!after->entry || after->entry == before.entry ||
            store_each_ladder_game(store, after->entry, keep_game, &change->games, err));
}

static void mark_done(struct store_job *job)
{
    CONTAINER_OF(job, struct change, job)->is_done = true;
}

void change_submit(struct contest *contest, struct change *change)
{
    change->contest = contest;
    change->job.write = write_change;
    change->job.release = mark_done;
    TAILQ_INSERT_TAIL(&contest->changes, change, link);
    store_writer_add(contest->run.writer, &change->job);
}

void change_free(struct change *change)
{
    version_release(change->contest, change->version);
    buffer_free(&change->games);
    free(change);
}

static void update_team(struct contest *contest, const struct change *change)
{
    struct team *team = change->team;
    const struct team_summary *now = &change->summary;
    bool is_same = now->entry == team->summary.entry;
    team->summary = *now;
    if (is_same)
        return;
    struct version *version = NULL;
    if (change->version && change->version->submission == now->playing)
        version = version_use(change->version);
    else if (now->entry)
        version = version_new(now->playing, 0);
    if (version)
        version->stored_id = now->entry;
    team_set_version(contest, team, version);
    for (size_t at = 0; at < change->games.length; at += sizeof(struct ladder_game))
        contest_add_game(contest, (const void *)(change->games.bytes + at));
}

/* In order, or an earlier summary could replace a later one. A failed change has none. */
bool changes_settle(struct contest *contest)
{
    bool is_awaited = false;
    bool is_in_order = true;
    for (struct change *change = TAILQ_FIRST(&contest->changes), *next; change; change = next) {
        next = TAILQ_NEXT(change, link);
        if (!change->is_done || !(is_in_order || change->job.has_failed)) {
            is_in_order = false;
            is_awaited |= change->job.is_tried_once;
            continue;
        }
        TAILQ_REMOVE(&contest->changes, change, link);
        if (change->team && !change->job.has_failed)
            update_team(contest, change);
        change->on_done(change);
    }
    return is_awaited;
}
